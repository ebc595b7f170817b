"""How a club plays domino, and what its scorers write down."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gameplugins.contract import N_, Hand, InvalidInput, Options, _
from gameplugins.double_six.tiles import ALL_PIPS, TILES

MOST_SEATS = 4
_USUAL: Mapping[str, Mapping[str, Any]] = {
    "penalty": {"target": 100, "opening": "die"},
    "collect": {"target": 121, "opening": "draw"},
}


class DominoOptions(Options):
    scoring: Literal["penalty", "collect"] = Field(
        default="penalty",
        title=N_("Scoring"),
        json_schema_extra={
            "x-labels": {
                "penalty": N_("Penalty points: your own pips count against you"),
                "collect": N_("Collect: the winner of a hand scores the pips"),
            }
        },
    )
    target: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        title=N_("Play to"),
        description=N_("Leave it blank for 100 penalty points, or 121 when collecting."),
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
    opening: Literal["die", "draw", "draw_and_lay"] | None = Field(
        default=None,
        title=N_("Who starts the match"),
        description=N_("Leave it blank to throw a die with penalty points, and otherwise draw."),
        json_schema_extra={
            "x-labels": {
                "die": N_("The highest throw of a die"),
                "draw": N_("The highest tile drawn"),
                "draw_and_lay": N_("The highest tile drawn, which is laid first"),
            }
        },
    )

    @model_validator(mode="before")
    @classmethod
    def _fill_in_what_is_usual(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        usual = _USUAL["collect" if data.get("scoring") == "collect" else "penalty"]
        return {**data, **{name: value for name, value in usual.items() if data.get(name) is None}}

    @model_validator(mode="after")
    def _enough_tiles_for_partners(self) -> Self:
        most = len(TILES) // MOST_SEATS
        if self.partners and self.tiles_each(MOST_SEATS) > most:
            message = _("Four players can take at most %(most)s tiles each.") % {"most": most}
            raise InvalidInput(message, "hand_size")
        return self

    @property
    def goal(self) -> int:
        """The target, which parsing has always filled in."""
        assert self.target is not None
        return self.target

    def tiles_each(self, seats: int) -> int:
        return self.hand_size or (7 if seats == 2 else 5)


class DominoHand(Hand):
    pips: tuple[Annotated[int, Field(ge=0, le=ALL_PIPS)], ...] = Field(
        title=N_("Pips left"), max_length=MOST_SEATS
    )
    went_out: int | None = Field(
        default=None,
        title=N_("Went out first"),
        description=N_("Needed only when two sides show 0."),
        json_schema_extra={"x-side": True},
    )
