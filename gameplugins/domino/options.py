"""How a club plays domino."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from gameplugins.contract import N_, InvalidInput, Json, _
from gameplugins.double_six.options import TileOptions
from gameplugins.double_six.tiles import TILES

MOST_HANDS_TO_WIN = 100
MOST_IN_A_ROW = 10
MOST_BONUS = 200
_USUAL: Mapping[str, Mapping[str, Any]] = {
    "penalty": {"target": 100, "opening": "die"},
    "collect": {"target": 121, "opening": "draw"},
    "hands": {"target": 5, "opening": "draw"},
}
# Stored only where they are used, so that a game from before they existed replays to the letter.
_REGIONAL = {
    "hand_winner": "pips",
    "blocked_winner": "side",
    "next_starter": "winner",
    "anticlockwise": False,
    "in_a_row": False,
    "capicua_bonus": 0,
    "pass_bonus": 0,
}


class DominoOptions(TileOptions):
    scoring: Literal["penalty", "collect", "hands"] = Field(
        default="penalty",
        title=N_("Scoring"),
        json_schema_extra={
            "x-labels": {
                "penalty": N_("Penalty points: your own pips count against you"),
                "collect": N_("Collect: the winner of a hand scores the pips"),
                "hands": N_("Hands: a point for each hand won"),
            }
        },
    )
    target: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        title=N_("Play to"),
        description=N_("Leave it blank for 100 penalty points, 121 when collecting, or 5 hands."),
        json_schema_extra={"x-suggestions": [100, 121, 200]},
    )
    partners: bool = Field(
        default=False,
        title=N_("Play in pairs"),
        description=N_("Two against two. Partners sit opposite and add their pips."),
    )
    hand_size: int | None = Field(
        default=None,
        ge=1,
        le=len(TILES) // 2,
        title=N_("Tiles for each player"),
        description=N_("Leave it blank for 7 with two players, and 5 with three or four."),
        json_schema_extra={"x-suggestions": [5, 7]},
    )
    max_hands: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        title=N_("Most hands in a match"),
        description=N_("The match ends after this many hands, even if nobody reached the target."),
    )
    collect_from: Literal["all", "opponents"] = Field(
        default="all",
        title=N_("Pips that the winner collects"),
        description=N_("This counts only when collecting."),
        json_schema_extra={
            "x-labels": {
                "all": N_("All that are left, the winner's own too"),
                "opponents": N_("Only the opponents'"),
            }
        },
    )
    hand_ends: Literal["out", "blocked"] = Field(
        default="out",
        title=N_("A hand ends"),
        json_schema_extra={
            "x-labels": {
                "out": N_("When a player lays their last tile, or nobody can lay"),
                "blocked": N_("Only when nobody can lay"),
            }
        },
    )
    opening: Literal["die", "draw", "draw_and_lay", "double_six"] | None = Field(
        default=None,
        title=N_("Who starts the match"),
        description=N_("Leave it blank to throw a die with penalty points, and otherwise draw."),
        json_schema_extra={
            "x-labels": {
                "die": N_("The highest throw of a die"),
                "draw": N_("The highest tile drawn"),
                "draw_and_lay": N_("The highest tile drawn, which is laid first"),
                "double_six": N_("Whoever holds 6-6, which is laid first"),
            }
        },
    )
    hand_winner: Literal["pips", "out"] = Field(
        default="pips",
        title=N_("When a player goes out, the hand is won by"),
        json_schema_extra={
            "x-rare": True,
            "x-labels": {
                "pips": N_("The side with the fewest pips"),
                "out": N_("That player's side, whatever the partner holds"),
            },
        },
    )
    blocked_winner: Literal["side", "player"] = Field(
        default="side",
        title=N_("When nobody can lay, the hand is won by"),
        json_schema_extra={
            "x-rare": True,
            "x-labels": {
                "side": N_("The side with the fewest pips"),
                "player": N_("The side of the player with the fewest pips"),
            },
        },
    )
    next_starter: Literal["winner", "rotate"] = Field(
        default="winner",
        title=N_("Who starts the next hand"),
        json_schema_extra={
            "x-rare": True,
            "x-labels": {
                "winner": N_("The winner of the last"),
                "rotate": N_("The player after the last starter"),
            },
        },
    )
    anticlockwise: bool = Field(
        default=False, title=N_("Play goes anticlockwise"), json_schema_extra={"x-rare": True}
    )
    in_a_row: bool = Field(
        default=False,
        title=N_("Hands must be won in a row"),
        description=N_(
            "When the side on 0 wins a hand while the other has points, both go back to 0."
        ),
        json_schema_extra={"x-rare": True},
    )
    capicua_bonus: int = Field(
        default=0,
        ge=0,
        le=MOST_BONUS,
        title=N_("Bonus for a capicúa"),
        description=N_("For going out with a tile, not a double, that fits both ends."),
        json_schema_extra={"x-rare": True, "x-suggestions": [25]},
    )
    pass_bonus: int = Field(
        default=0,
        ge=0,
        le=MOST_BONUS,
        title=N_("Bonus for making everyone pass"),
        description=N_("For a tile after which all the others pass, and its player lays again."),
        json_schema_extra={"x-rare": True, "x-suggestions": [25]},
    )

    @model_validator(mode="before")
    @classmethod
    def _fill_in_what_is_usual(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        usual = _USUAL.get(str(data.get("scoring")), _USUAL["penalty"])
        return {**data, **{name: value for name, value in usual.items() if data.get(name) is None}}

    @model_validator(mode="after")
    def _someone_holds_the_double_six(self) -> Self:
        if self.opening == "double_six" and self.hand_size not in (7, 14):
            message = _(
                "To open with 6-6, all 28 tiles must be dealt: 7 each to four players, or 14 each "
                "to two."
            )
            raise InvalidInput(message, "opening")
        return self

    @model_validator(mode="after")
    def _fits_the_scoring(self) -> Self:
        for name in ("capicua_bonus", "pass_bonus"):
            if getattr(self, name) and self.scoring != "collect":
                raise InvalidInput(_("A bonus counts only when collecting."), name)
        if self.in_a_row and self.scoring != "hands":
            raise InvalidInput(_("This needs the scoring that counts hands won."), "in_a_row")
        if self.in_a_row and 2 not in self.sides:
            message = _("This needs two sides. Play in pairs, or don't open with 6-6.")
            raise InvalidInput(message, "in_a_row")
        most = MOST_IN_A_ROW if self.in_a_row else MOST_HANDS_TO_WIN
        if self.scoring == "hands" and self.goal > most:
            message = _("Play to at most %(most)s hands, or the match may never end.")
            raise InvalidInput(message % {"most": most}, "target")
        return self

    @model_serializer(mode="wrap")
    def _without_what_is_unused(self, plain: SerializerFunctionWrapHandler) -> Json:
        written: Json = plain(self)
        for name, unused in _REGIONAL.items():
            if written.get(name) == unused:
                del written[name]
        return written

    @property
    def sides(self) -> range:
        most = super().sides[-1]
        least = most if self.opening == "double_six" else 2
        return range(least, (2 if self.in_a_row else most) + 1)

    @property
    def has_bonuses(self) -> bool:
        return bool(self.capicua_bonus or self.pass_bonus)

    @property
    def lightest_player_wins(self) -> bool:
        """Whether a blocked hand turns on more than each side's pips."""
        return self.partners and self.blocked_winner == "player"

    @property
    def goal(self) -> int:
        """The target, which parsing has always filled in."""
        assert self.target is not None
        return self.target
