"""The part that every game provides: what it is, and how hands add up to a result."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic, TypeVar

from gameplugins.contract.play import Play
from gameplugins.contract.rulebooks import RuleBook
from gameplugins.contract.text import _
from gameplugins.contract.values import Hand, InvalidInput, Options, json_number

Score = int | Fraction
OptionsT = TypeVar("OptionsT", bound=Options)
HandT = TypeVar("HandT", bound=Hand)


class Direction(StrEnum):
    """Which scores are good."""

    HIGHEST = "highest"
    LOWEST = "lowest"

    @property
    def sign(self) -> int:
        """Multiplied by this, more is always better."""
        return 1 if self is Direction.HIGHEST else -1


class Length(StrEnum):
    """How many hands make a match."""

    SINGLE = "single"  # exactly one
    UNTIL_OVER = "until_over"  # until `Game.is_over` says so
    OPEN = "open"  # one or more: the table decides


@dataclass(frozen=True)
class Adjustment:
    """A referee's points for one side, given after `after_hand` hands (by default, all)."""

    side: int
    points: Score
    after_hand: int | None = None


@dataclass(frozen=True)
class Doubt:
    """A figure that is accepted, but is usually a slip of the pen."""

    side: int
    message: str


@dataclass(frozen=True)
class Tally:
    running: tuple[tuple[Score, ...], ...]  # the totals after each hand
    totals: tuple[Score, ...]
    over: bool
    places: tuple[int, ...]  # as it stands; level sides share one: 1, 1, 3


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Places for comparable values where more is better."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class Game(ABC, Generic[OptionsT, HandT]):
    key: str
    version: int  # raise it when the same moves or hands would give another result
    name: str
    rules: str  # plain text; a blank line starts a paragraph
    credits: str = ""  # shown wherever the game is described
    players: range  # people at one table, under any options
    options_type: type[OptionsT]
    hand_type: type[HandT]
    play: Play[OptionsT, Any] | None = None  # None: scores are only typed in
    rule_books: Sequence[RuleBook] = ()  # none: the host makes one from the defaults
    league_books: Sequence[RuleBook] = ()  # for team leagues: one round robin, with a card
    reports_places: bool = False  # its tables often say only who won, so pages offer that first
    is_generic: bool = False  # it stands for any game, and a club's own games are presets of it

    @abstractmethod
    def score_hand(self, options: OptionsT, hand: HandT) -> Sequence[Score]:
        """What one hand adds to each side. Raises `InvalidInput` for an impossible hand."""

    def totals_after(
        self, options: OptionsT, totals: Sequence[Score], hand: HandT
    ) -> Sequence[Score]:
        """The totals after one more hand, for a game in which they don't simply add up."""
        after = list(totals)
        for side, points in enumerate(self.score_hand(options, hand)):
            after[side] += points
        return after

    def hand_asked(self, options: OptionsT) -> type[Hand]:
        """The fields of `hand_type` that a scoresheet asks for under these options."""
        return self.hand_type

    def direction(self, options: OptionsT) -> Direction:
        return Direction.HIGHEST

    def sides(self, options: OptionsT) -> range:
        """How many sides may sit at one table."""
        return self.players

    def seats_per_side(self, options: OptionsT) -> int:
        return 1

    def people(self, options: OptionsT) -> range | None:
        """How many may join a logged play, for a game that takes any sides, or only one."""
        return None

    def counters(self, options: OptionsT) -> Mapping[str, str]:
        """What is counted beside the score, such as a capicúa: a heading under each name."""
        return {}

    def count(self, options: OptionsT, hand: HandT) -> Mapping[str, Sequence[int]]:
        """What one hand adds to each side's counters. By default, its fields of those names."""
        return {name: getattr(hand, name) or () for name in self.counters(options)}

    def target(self, options: OptionsT) -> Score | None:
        """The total that ends the match, if one does."""
        return None

    def length(self, options: OptionsT) -> Length:
        return Length.SINGLE if self.target(options) is None else Length.UNTIL_OVER

    def is_over(self, options: OptionsT, totals: Sequence[Score], hands_played: int) -> bool:
        target = self.target(options)
        return hands_played > 0 if target is None else max(totals) >= target

    def tiebreak(self, options: OptionsT, hands: Sequence[HandT], side: int) -> Score:
        """Decides between equal totals; more is better."""
        return 0

    def tiebreak_name(self, options: OptionsT) -> str:
        """What `tiebreak` measures. With a name, whoever types level totals is asked for it."""
        return ""

    def check_tiebreak(self, options: OptionsT, total: Score, figure: Score) -> None:
        """Raises `InvalidInput` for a typed tie-break that a side with this total can't have."""

    def total_in_words(self, options: OptionsT) -> str:
        """How a table works out a side's total, for the printed slip of a single hand."""
        return ""

    def doubts(self, options: OptionsT, hand: HandT) -> Iterable[Doubt]:
        return ()

    def check_totals(self, options: OptionsT, totals: Sequence[Score], *, stopped: bool) -> None:
        """Raises `InvalidInput` for final totals that no match can give."""
        target = self.target(options)
        if target is not None and not stopped and max(totals) < target:
            raise InvalidInput(
                _("Nobody reached %(target)s. Check the totals, or say that time ran out.")
                % {"target": json_number(target)}
            )

    def minutes(self, options: OptionsT, sides: int) -> int:
        """A rough length of one match at a real table, for planning an evening."""
        return 30

    def summary(self, options: OptionsT) -> str:
        """The options in a few words, such as "penalty points to 100"."""
        return ""

    def rules_in_words(self, options: OptionsT, *, online: bool) -> Mapping[str, str]:
        """Whole sentences for a notice board, each under a name for its subject.

        Where a final has other options, the host shows the subjects that then read differently.
        """
        return {}

    def score(
        self,
        options: OptionsT,
        sides: int,
        hands: Sequence[HandT],
        *,
        adjustments: Sequence[Adjustment] = (),
        needs_winner: bool = False,
    ) -> Tally:
        """Adds up a match. With `needs_winner`, a level match goes on if the game can."""
        if any(each.side not in range(sides) for each in adjustments):
            raise InvalidInput(_("The referee's points are for a side that isn't at this table."))
        length = self.length(options)
        sign = self.direction(options).sign
        totals: list[Score] = [0] * sides
        running: list[tuple[Score, ...]] = []

        def adjust(played: int) -> None:
            for each in adjustments:
                due = len(hands) if each.after_hand is None else min(each.after_hand, len(hands))
                if max(due, 0) == played:
                    totals[each.side] += each.points

        def places(played: int) -> tuple[int, ...]:
            so_far = hands[:played]
            return places_by(
                [(sign * t, self.tiebreak(options, so_far, side)) for side, t in enumerate(totals)]
            )

        def over(played: int) -> bool:
            if not self.is_over(options, totals, played):
                return False
            plays_on = needs_winner and length is Length.UNTIL_OVER
            return not plays_on or places(played).count(1) == 1

        adjust(0)
        for index, hand in enumerate(hands):
            try:
                if length is not Length.OPEN and over(index):
                    raise InvalidInput(_("The match was already over before this hand."))
                _check_shape(hand, sides)
                totals[:] = self.totals_after(options, tuple(totals), hand)
            except InvalidInput as invalid:
                raise invalid.inside(index) from None
            adjust(index + 1)
            running.append(tuple(totals))
        return Tally(tuple(running), tuple(totals), over(len(hands)), places(len(hands)))


def _check_shape(hand: Hand, sides: int) -> None:
    for name, field in type(hand).model_fields.items():
        value = getattr(hand, name)
        if isinstance(value, tuple | list) and len(value) != sides:
            raise InvalidInput(_("Give one figure for each of %(n)s sides.") % {"n": sides}, name)
        extra = field.json_schema_extra
        names_a_side = isinstance(extra, dict) and extra.get("x-side")
        if names_a_side and value is not None and value not in range(sides):
            raise InvalidInput(_("There is no such side at this table."), name)
