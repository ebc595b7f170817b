"""One entry's rounds, as standings count them.

Figures are multiples of the ledger's units, so that sums run on integers. Only an average may be
left as a fraction of a unit.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from gameplugins.contract import N_, Score

# A result against one opponent, in halves.
BEHIND, LEVEL, AHEAD = 0, 1, 2


class RoundKind(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"  # another side forfeited, and nothing was played
    FORFEIT = "forfeit"
    MISSED = "missed"  # late, absent or withdrawn
    RESIGNED = "resigned"
    OPPONENT_RESIGNED = "opponent_resigned"  # and so the match was not played out

    @property
    def is_contested(self) -> bool:
        """The entry sat down to a match, whether or not that was played to its end."""
        return self in _CONTESTED

    @property
    def label(self) -> str:
        """Not yet translated."""
        return {
            RoundKind.PLAYED: N_("Played"),
            RoundKind.BYE: N_("Bye"),
            RoundKind.WALKOVER: N_("Opponent forfeited"),
            RoundKind.FORFEIT: N_("Forfeited"),
            RoundKind.MISSED: N_("Missed"),
            RoundKind.RESIGNED: N_("Resigned"),
            RoundKind.OPPONENT_RESIGNED: N_("Opponent resigned"),
        }[self]


_CONTESTED = (RoundKind.PLAYED, RoundKind.RESIGNED, RoundKind.OPPONENT_RESIGNED)


class ScoreBasis(StrEnum):
    """Where a counted score comes from."""

    TOTAL = "total"
    CAPPED = "capped"
    TURNED = "turned"
    SETTING = "setting"
    OWN_AVERAGE = "own_average"
    FIELD_AVERAGE = "field_average"
    WORST = "worst"
    REACHED = "reached"
    NOTHING = "nothing"

    @property
    def label(self) -> str:
        """Not yet translated."""
        return {
            ScoreBasis.TOTAL: N_("The total on the scoresheet"),
            ScoreBasis.CAPPED: N_("The most that one match counts"),
            ScoreBasis.TURNED: N_("Taken off, since this game is won the other way round"),
            ScoreBasis.SETTING: N_("The score that the organiser set for this"),
            ScoreBasis.OWN_AVERAGE: N_("Their own average"),
            ScoreBasis.FIELD_AVERAGE: N_("Everyone's average, until they have played"),
            ScoreBasis.WORST: N_("The worst score so far, and never better than 0"),
            ScoreBasis.REACHED: N_("The total that they had reached"),
            ScoreBasis.NOTHING: N_("No score"),
        }[self]


@dataclass(slots=True)
class EntryRound:
    round: int
    kind: RoundKind
    points: int = 0
    score: Score = 0
    against: Score = 0
    basis: ScoreBasis = ScoreBasis.NOTHING
    opponents: tuple[int, ...] = ()
    halves: tuple[int, ...] = ()  # the result against each opponent
    outcome: int = BEHIND  # AHEAD alone in first place, LEVEL sharing it
    place: int | None = None
    sides: int = 0
    match: int | None = None
    side: tuple[int, ...] = ()  # the entry itself, with any partners that were drawn
    wins: Fraction | None = None  # the entry's wins per match, for a bye that is worth its average
    penalty: int = 0  # a referee's points for this entry alone, on top of `score`
    reached: tuple[int, int] | None = None  # its total and the best other, if a side resigned

    @property
    def has_figures(self) -> bool:
        return self.basis in (ScoreBasis.TOTAL, ScoreBasis.CAPPED, ScoreBasis.TURNED)

    @property
    def own_score(self) -> Score:
        return self.score + self.penalty


@dataclass(slots=True)
class EntryRounds:
    """An entry's lines in order of round, and their sums."""

    entry: int
    lines: list[EntryRound] = field(default_factory=list)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    alone: int = 0  # scores with no opponents
    contested: int = 0  # matches that were really played
    byes: int = 0
    points: int = 0
    bye_points: int = 0
    deducted: Fraction = Fraction(0)  # not in units, and already taken off
    score: Score = 0
    against: Score = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses + self.alone

    @property
    def matches(self) -> list[EntryRound]:
        return [line for line in self.lines if line.match is not None]

    @property
    def has_no_score(self) -> bool:
        """It has played, and only ever for a place."""
        return bool(self.contested) and all(
            line.basis is ScoreBasis.NOTHING and not line.penalty for line in self.lines
        )

    def add_up(self) -> None:
        for line in self.lines:
            self.points += line.points
            self.score += line.score + line.penalty
            self.against += line.against
            if line.match is not None:
                self.contested += line.kind.is_contested
                if line.sides == 1:
                    self.alone += 1
                elif line.outcome == AHEAD:
                    self.wins += 1
                elif line.outcome == LEVEL:
                    self.draws += 1
                else:
                    self.losses += 1
            elif line.kind is RoundKind.BYE:
                self.byes += 1
                self.bye_points += line.points
