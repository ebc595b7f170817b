"""What a scorer writes down for a hand, and how much of that each way of playing needs."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, SerializerFunctionWrapHandler, create_model, model_serializer

from gameplugins.contract import N_, Hand, Json
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.tiles import ALL_PIPS, MOST_SEATS

Pips = tuple[Annotated[int, Field(ge=0, le=ALL_PIPS)], ...]
Bonus = tuple[Annotated[int, Field(ge=0, le=9999)], ...]


class DominoHand(Hand):
    pips: Pips | None = Field(default=None, title=N_("Pips left"), max_length=MOST_SEATS)
    went_out: int | None = Field(
        default=None, title=N_("Went out first"), json_schema_extra={"x-side": True}
    )
    won_by: int | None = Field(default=None, title=N_("Won by"), json_schema_extra={"x-side": True})
    bonus: Bonus | None = Field(default=None, title=N_("Bonus"), max_length=MOST_SEATS)

    @model_serializer(mode="wrap")
    def _without_what_is_unused(self, plain: SerializerFunctionWrapHandler) -> Json:
        """A hand of pips stays equal to the same hand as 0.1.0 stored it."""
        written: Json = plain(self)
        if not any(self.bonus or ()):
            written.pop("bonus", None)
        return {name: v for name, v in written.items() if v is not None or name == "went_out"}


def _side(title: str, help_text: str | None = None, *, nobody: str = "") -> tuple[Any, Any]:
    extra: Json = {"x-side": True, "x-nobody": nobody} if nobody else {"x-side": True}
    return int | None, Field(None, title=title, description=help_text, json_schema_extra=extra)


_PIPS = (Pips, Field(title=N_("Pips left")))
_BONUS = (
    Bonus | None,
    Field(None, title=N_("Bonus"), json_schema_extra={"x-blank": 0, "x-rare": True}),
)
_FIRST_OUT = _side(N_("Went out first"), N_("Needed only when two sides show 0."))
_WENT_OUT = _side(N_("Went out"), nobody=N_("Nobody: the hand was blocked"))
_LIGHTEST = _side(
    N_("Won the blocked hand"),
    N_("The side of the player with the fewest pips. Leave it empty after a tie."),
)
_WON_BY = _side(N_("Won by"), nobody=N_("Nobody: it was a tie"))


def hand_asked(options: DominoOptions) -> type[Hand]:
    fields: Json = {"pips": _PIPS, "went_out": _FIRST_OUT}
    if options.scoring == "hands":
        fields = {"won_by": _WON_BY}
    elif options.scoring == "collect":
        # A single player who went out shows 0, which says enough.
        if options.partners and options.hand_winner == "out":
            fields["went_out"] = _WENT_OUT
        if options.lightest_player_wins:
            fields |= {"went_out": _WENT_OUT, "won_by": _LIGHTEST}
        if options.has_bonuses:
            fields["bonus"] = _BONUS
    return _model(*fields.items())


@cache
def _model(*fields: tuple[str, Any]) -> type[Hand]:
    return create_model("DominoHandAsked", __base__=Hand, **dict(fields))
