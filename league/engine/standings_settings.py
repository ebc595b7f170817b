"""The settings that say how results become standings."""

from collections.abc import Mapping
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise
from typing import Any, ClassVar, Final, Literal, Self

from pydantic import Field, field_validator, model_validator

from gameplugins.contract import N_, Exact, InvalidInput, _
from gameplugins.contract.values import Values
from league.engine.result_points import ResultPoints
from league.engine.tiebreak_names import TIEBREAKS, Tiebreak, tiebreak_named

MAX_SIDES = 8

DEFAULT_TIEBREAKS: tuple[Tiebreak, ...] = ("buchholz", "head_to_head", "score_difference")

# The `unplayed_rounds` of a stage that 0.1.0 stored. That version also stored `DEFAULT_TIEBREAKS`
# for every format, so in such a stage they are not a choice of the club's.
OLD_RULES: Final = "0.1.0"


class ByeWorth(Enum):
    WIN = auto()
    AVERAGE = auto()  # the entry's own, so that sitting out is neither a gain nor a loss
    NOTHING = auto()  # a free round, where no match is lost by it


def tiebreaks_field(default: tuple[Tiebreak, ...]) -> Any:
    return Field(
        default,
        title=N_("Tie-breaks"),
        description=N_("Tried in this order. Entries that are still level share a rank."),
        json_schema_extra={"x-labels": {key: each.name for key, each in TIEBREAKS.items()}},
    )


def under_todays_rules(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Without what only an old stage keeps. Whatever its club chose stays."""
    today = dict(settings)
    if today.get("unplayed_rounds") == OLD_RULES:
        del today["unplayed_rounds"]
        if today.get("tiebreaks") == list(DEFAULT_TIEBREAKS):
            del today["tiebreaks"]
    return today


class StandingsSettings(Values):
    usual_bye: ClassVar[ByeWorth] = ByeWorth.WIN  # a format's settings say what is fair there

    rank_by: Literal["points", "score"] = Field(
        "points",
        title=N_("Rank by"),
        description=N_("Points come from places at the table; scores are the game's own totals."),
        json_schema_extra={"x-labels": {"points": N_("Points"), "score": N_("Game score")}},
    )
    placing_points: tuple[Exact, ...] | None = Field(
        None,
        title=N_("Points by place"),
        description=N_(
            "First place first; places past the list get 0, and tied places share theirs. "
            "Left empty, points run evenly from 1 to 0 at any table."
        ),
    )
    placing_points_by_size: dict[str, tuple[Exact, ...]] | None = Field(
        None,
        title=N_("Points by size of table"),
        description=N_("First place first. A size that is left empty earns the points by place."),
    )
    result_points: ResultPoints | None = Field(
        None,
        title=N_("Points for a win, a draw and a loss"),
        description=N_("For tables of two, in place of points by place."),
    )
    score_cap: Exact | None = Field(
        None,
        title=N_("Most that one match counts"),
        description=N_("A higher total counts as this, so one match can't decide the evening."),
    )
    bye_points: Exact | None = Field(
        None,
        title=N_("Points for a bye"),
        description=N_("Left empty, it is what is fair for this format."),
    )
    bye_score: Exact | None = Field(
        None,
        title=N_("Game score for a bye"),
        description=N_(
            "Left empty, it is the entry's own average. In a round robin it is nothing."
        ),
    )
    forfeit_score: tuple[Exact, Exact] | None = Field(
        None,
        title=N_("Game scores for a forfeit"),
        description=N_(
            "First for the side that turned up, then for the side that forfeited. "
            "Left empty, the first gets its own average and the second the worst score."
        ),
    )
    tiebreaks: tuple[Tiebreak, ...] = tiebreaks_field(DEFAULT_TIEBREAKS)
    unplayed_rounds: Literal["fair", "0.1.0"] = Field(
        "fair",
        title=N_("Byes, forfeits and missed rounds"),
        description=N_(
            "A stage that began in version 0.1.0 keeps that version's rules, "
            "so that its standings stay as they were published."
        ),
        json_schema_extra={
            "x-labels": {"fair": N_("By today's rules"), OLD_RULES: N_("As in version 0.1.0")}
        },
    )

    @property
    def keeps_old_rules(self) -> bool:
        return self.unplayed_rounds == OLD_RULES

    @property
    def bye_worth(self) -> ByeWorth:
        """Unless the organiser has set its figures."""
        return ByeWorth.WIN if self.keeps_old_rules else self.usual_bye

    @property
    def has_free_rounds(self) -> bool:
        """Whether a bye earns no points without anyone having said so."""
        return self.bye_worth is ByeWorth.NOTHING and self.bye_points is None

    def points_by_place(self, sides: int) -> tuple[Fraction, ...] | None:
        """For a table of this size. None where they run evenly from 1 to 0."""
        return (self.placing_points_by_size or {}).get(str(sides), self.placing_points)

    def why_not_scored(self, sides: int) -> str:
        """Why a table with this many sides can't be scored. Empty if it can."""
        if self.result_points is None or sides <= 2:
            return ""
        return _(
            "Points for a win, a draw and a loss need tables of two sides, not of %(sides)s. "
            "For larger tables, use points by place."
        ) % {"sides": sides}

    def check_sides(self, sides: int) -> None:
        if refusal := self.why_not_scored(sides):
            raise InvalidInput(refusal, "result_points")

    @model_validator(mode="before")
    @classmethod
    def _old_rules_have_their_own_defaults(cls, data: Any) -> Any:
        if isinstance(data, Mapping) and data.get("unplayed_rounds") == OLD_RULES:
            return {"tiebreaks": DEFAULT_TIEBREAKS, **data}
        return data

    @model_validator(mode="after")
    def _one_kind_of_points(self) -> Self:
        if self.result_points and (self.placing_points or self.placing_points_by_size):
            message = _("Give points by place, or points for a win, a draw and a loss, not both.")
            raise InvalidInput(message, "result_points")
        return self

    @field_validator("placing_points")
    @classmethod
    def _points_fall_by_place(
        cls, points: tuple[Fraction, ...] | None
    ) -> tuple[Fraction, ...] | None:
        if not points:
            return None
        if len(points) > MAX_SIDES:
            raise InvalidInput(_("A table has at most %(n)s places.") % {"n": MAX_SIDES})
        if any(better < worse for better, worse in pairwise(points)):
            raise InvalidInput(_("A lower place can't be worth more. Start with first place."))
        return points

    @field_validator("placing_points_by_size")
    @classmethod
    def _points_fit_their_tables(
        cls, by_size: dict[str, tuple[Fraction, ...]] | None
    ) -> dict[str, tuple[Fraction, ...]] | None:
        for size, points in (by_size or {}).items():
            if size not in map(str, range(2, MAX_SIDES + 1)):
                raise InvalidInput(_("A table has from 2 to %(n)s sides.") % {"n": MAX_SIDES}, size)
            if len(points) > int(size):
                raise InvalidInput(_("This table has only %(n)s places.") % {"n": size}, size)
            try:
                cls._points_fall_by_place(points)
            except InvalidInput as invalid:
                raise invalid.inside(size) from None
        given = sorted((by_size or {}).items(), reverse=True)
        return {size: points for size, points in given if points} or None

    @field_validator("score_cap")
    @classmethod
    def _cap_is_positive(cls, cap: Fraction | None) -> Fraction | None:
        if cap is not None and cap <= 0:
            raise InvalidInput(_("Enter more than %(gt)s.") % {"gt": 0})
        return cap

    @field_validator("tiebreaks")
    @classmethod
    def _each_tiebreak_once(cls, keys: tuple[Tiebreak, ...]) -> tuple[Tiebreak, ...]:
        for index, key in enumerate(keys):
            if key in keys[:index]:
                name = _(tiebreak_named(key, {}).name)
                raise InvalidInput(_("“%(name)s” is in the list twice.") % {"name": name})
        return keys
