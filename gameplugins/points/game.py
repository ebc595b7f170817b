"""Points that add up, with the highest or the lowest total winning."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictInt, StringConstraints, field_validator, model_validator

from gameplugins.contract import (
    N_,
    Direction,
    Exact,
    Game,
    Hand,
    InvalidInput,
    Length,
    Options,
    RuleBook,
    Score,
    _,
    json_number,
)
from gameplugins.points.rulebooks import WEEKLY_CUP

MOST_PLAYERS = 8  # at a tournament's table
MOST_PEOPLE = 20  # in a logged play
MOST_COUNTERS = 6

CounterName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=30)]
Count = Annotated[StrictInt, Field(ge=0, le=9999)]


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
    fewest_players: int | None = Field(
        default=None,
        ge=1,
        le=MOST_PEOPLE,
        title=N_("Fewest players at a table"),
        json_schema_extra={"x-rare": True},
    )
    most_players: int | None = Field(
        default=None,
        ge=1,
        le=MOST_PEOPLE,
        title=N_("Most players at a table"),
        json_schema_extra={"x-rare": True},
    )
    counters: tuple[CounterName, ...] = Field(
        default=(),
        max_length=MOST_COUNTERS,
        title=N_("Also count"),
        description=N_("What you keep count of beside the points, such as: mars, slam."),
        json_schema_extra={"x-rare": True},
    )

    @field_validator("counters")
    @classmethod
    def _each_has_its_own_name(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for index, name in enumerate(names):
            if not name or not name.isprintable() or "," in name:
                raise InvalidInput(_("A counter needs a name on one line, with no comma."))
            if name.casefold() in map(str.casefold, names[:index]):
                raise InvalidInput(_("“%(name)s” is in the list twice.") % {"name": name})
        return names

    @model_validator(mode="after")
    def _someone_can_play(self) -> Self:
        if (self.fewest_players or 1) > (self.most_players or MOST_PEOPLE):
            raise InvalidInput(
                _("Enter %(ge)s or more.") % {"ge": self.fewest_players}, "most_players"
            )
        return self

    @field_validator("target")
    @classmethod
    def _above_zero(cls, target: Fraction | None) -> Fraction | None:
        if target is not None and target <= 0:
            raise InvalidInput(_("Enter more than %(gt)s.") % {"gt": 0})
        return target


class PointsHand(Hand):
    points: tuple[Exact, ...] = Field(title=N_("Points"), max_length=MOST_PEOPLE)
    counters: dict[str, tuple[Count, ...]] = Field(
        default_factory=dict,
        title=N_("Counters"),
        max_length=MOST_COUNTERS,
        json_schema_extra={"x-counters": True},
    )

    def as_json(self) -> dict[str, Any]:
        """With nothing counted, it stays equal to the same hand as 0.1.0 stored it."""
        written = super().as_json()
        counted = {name: each for name, each in written.pop("counters").items() if any(each)}
        return written | {"counters": counted} if counted else written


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
    is_generic = True
    rule_books = (RuleBook("", name), WEEKLY_CUP)

    def score_hand(self, options: PointsOptions, hand: PointsHand) -> Sequence[Score]:
        for name, figures in hand.counters.items():
            if name not in options.counters:
                raise InvalidInput(_("This game has no such counter."), "counters", name)
            if len(figures) != len(hand.points):
                message = _("Give one figure for each of %(n)s sides.")
                raise InvalidInput(message % {"n": len(hand.points)}, "counters", name)
        return hand.points

    def counters(self, options: PointsOptions) -> Mapping[str, str]:
        return {name: name for name in options.counters}

    def count(self, options: PointsOptions, hand: PointsHand) -> Mapping[str, Sequence[int]]:
        return hand.counters

    def people(self, options: PointsOptions) -> range | None:
        if options.partners:
            return None
        return range(options.fewest_players or 1, (options.most_players or MOST_PEOPLE) + 1)

    def direction(self, options: PointsOptions) -> Direction:
        return Direction(options.winner)

    def sides(self, options: PointsOptions) -> range:
        seats = self.seats_per_side(options)
        most = max(2, min(options.most_players or MOST_PLAYERS, MOST_PLAYERS) // seats)
        fewest = max(2, -(-(options.fewest_players or 0) // seats))
        return range(min(fewest, most), most + 1)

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
        people = {"fewest": options.fewest_players or 1, "most": options.most_players}
        sentences = {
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
        if options.most_players:
            sentences["players"] = (
                _("A table seats %(most)s.")
                if options.fewest_players == options.most_players
                else _("A table seats from %(fewest)s to %(most)s.")
                if options.fewest_players
                else _("A table seats at most %(most)s.")
            ) % people
        elif options.fewest_players:
            sentences["players"] = _("A table seats at least %(fewest)s.") % people
        if options.counters:
            names = {"counters": ", ".join(options.counters)}
            sentences["counters"] = _("Counted beside the points: %(counters)s.") % names
        return sentences
