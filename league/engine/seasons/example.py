"""An invented season to try settings on."""

from collections import defaultdict
from fractions import Fraction
from itertools import count

from league.engine.seasons.records import Meeting, Participation, PlayedRound, Turnout
from league.engine.seasons.settings import SeasonSettings
from league.engine.seasons.table import SeasonRow, SeasonTally
from league.engine.standings.entry_rounds import AHEAD, BEHIND, RoundKind

NAMES = {1: "Ada", 2: "Bram", 3: "Mei", 4: "Luis"}
# Each session's matches, as (winner, their score, loser, their score), and who is excused.
_SESSIONS = (
    ([(1, 12, 2, 7), (3, 10, 4, 9), (1, 11, 3, 8), (2, 14, 4, 6)], ()),
    ([(2, 13, 3, 9), (2, 10, 4, 8), (4, 12, 3, 11)], (1,)),
    ([(1, 10, 4, 9), (3, 15, 2, 5), (3, 12, 1, 10), (4, 11, 2, 7)], ()),
    ([(1, 13, 2, 10), (1, 11, 3, 9), (2, 12, 3, 8)], ()),
)


def example_rows(settings: SeasonSettings) -> list[SeasonRow]:
    ids = count(1)
    meetings: list[Meeting] = []
    for matches, excused in _SESSIONS:
        plays = defaultdict(list)
        for match, (winner, high, loser, low) in zip(ids, matches, strict=False):
            plays[winner].append(
                PlayedRound(RoundKind.PLAYED, Fraction(1), Fraction(high), AHEAD, match, 0, 1)
            )
            plays[loser].append(
                PlayedRound(RoundKind.PLAYED, Fraction(0), Fraction(low), BEHIND, match, 1, 2)
            )
        merit = {p: (sum(x.points for x in v), sum(x.score for x in v)) for p, v in plays.items()}
        meeting = dict.fromkeys(excused, Turnout(excused=True))
        for rank, player in enumerate(sorted(merit, key=merit.__getitem__, reverse=True), start=1):
            outing = Participation(None, "example", False, tuple(plays[player]), player, rank)
            meeting[player] = Turnout((outing,))
        meetings.append(meeting)
    return SeasonTally(meetings, (), settings).rows()
