"""Points that add up, with the highest or the lowest total winning."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from pydantic import Field, field_validator

from gameplugins.contract import (
    N_,
    Direction,
    Exact,
    Game,
    Hand,
    InvalidInput,
    Length,
    Options,
    Score,
    _,
    json_number,
)

MOST_PLAYERS = 8


class PointsOptions(Options):
    winner: Literal["highest", "lowest"] = Field(
        default="highest",
        title=N_("Who wins"),
        json_schema_extra={
            "x-labels": {"highest": N_("The highest total"), "lowest": N_("The lowest total")}
        },
    )
    target: Exact | None = Field(
        default=None,
        title=N_("Play to"),
        description=N_(
            "The match ends when any side reaches this total. "
            "Leave it blank if the table decides when to stop."
        ),
    )
    partners: bool = Field(
        default=False,
        title=N_("Play in pairs"),
        description=N_("Two players form a side and share one score, as in whist."),
    )

    @field_validator("target")
    @classmethod
    def _above_zero(cls, target: Fraction | None) -> Fraction | None:
        if target is not None and target <= 0:
            raise InvalidInput(_("Enter more than %(gt)s.") % {"gt": 0})
        return target


class PointsHand(Hand):
    points: tuple[Exact, ...] = Field(title=N_("Points"), max_length=MOST_PLAYERS)


class Points(Game[PointsOptions, PointsHand]):
    key = "points"
    version = 1
    name = N_("Any game, by points")
    rules = N_(
        "Play any game by your own rules, and write down each side's points: once for the whole "
        "match, or hand by hand. Points may be negative or have decimals, such as 0.5 for a draw."
        "\n\n"
        "The highest total wins, or the lowest if the organiser chose so. Equal totals share a "
        "place. With a target, the match ends when any side reaches it."
    )
    players = range(2, MOST_PLAYERS + 1)
    options_type = PointsOptions
    hand_type = PointsHand

    def score_hand(self, options: PointsOptions, hand: PointsHand) -> Sequence[Score]:
        return hand.points

    def direction(self, options: PointsOptions) -> Direction:
        return Direction(options.winner)

    def sides(self, options: PointsOptions) -> range:
        return range(2, MOST_PLAYERS // self.seats_per_side(options) + 1)

    def seats_per_side(self, options: PointsOptions) -> int:
        return 2 if options.partners else 1

    def target(self, options: PointsOptions) -> Score | None:
        return options.target

    def length(self, options: PointsOptions) -> Length:
        return Length.OPEN if options.target is None else Length.UNTIL_OVER

    def summary(self, options: PointsOptions) -> str:
        parts = [_("highest total wins") if options.winner == "highest" else _("lowest total wins")]
        if options.target is not None:
            parts.append(_("to %(target)s") % {"target": json_number(options.target)})
        if options.partners:
            parts.append(_("in pairs"))
        return ", ".join(parts)

    def rules_in_words(self, options: PointsOptions, *, online: bool) -> dict[str, str]:
        return {
            "sides": _("Two players form a side and share one score.")
            if options.partners
            else _("Everyone plays for themselves."),
            "end": _("The table decides when the match is over.")
            if options.target is None
            else _("The match ends when any side reaches %(target)s.")
            % {"target": json_number(options.target)},
            "winner": _("The highest total wins.")
            if options.winner == "highest"
            else _("The lowest total wins."),
        }
