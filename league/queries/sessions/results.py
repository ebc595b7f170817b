"""Club sessions' confirmed results, player by player, as the season's engine takes them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import F, QuerySet

from gameplugins.contract import Direction, Score
from league.engine.counters import counter_of
from league.engine.records import Record
from league.engine.seasons.plays import play_maker, with_every_score
from league.engine.seasons.records import Counts, Meeting, Participation, PlayedRound, Turnout
from league.engine.standings import RoundKind
from league.models import Attendance, EntryPlayer, Match, Seat, Stage, Tournament
from league.queries.counters import counted
from league.queries.sessions.loose_results import loose_outings
from league.queries.stage_records import group_rows, records_of, seat_penalties
from league.queries.standings import rebuild_standings

Seated = tuple[int, int, Score]  # a player, their side, and a referee's points for them alone
SESSIONS_AT_ONCE = 400


class Wanted(NamedTuple):
    """What costs extra to read, and so is read only if one of the season's tables uses it."""

    ranks: bool
    loose_matches: bool
    counters: bool


def session_results(sessions: Sequence[int], wanted: Wanted) -> Iterator[tuple[int, Meeting]]:
    """Each is empty until something has been played. Guests are not marked."""
    for start in range(0, len(sessions), SESSIONS_AT_ONCE):
        batch = sessions[start : start + SESSIONS_AT_ONCE]
        found: dict[int | None, list[tuple[int, Participation]]] = defaultdict(list)
        loose = loose_outings(batch, with_counters=wanted.counters) if wanted.loose_matches else ()
        for session, player, outing in (*_in_tournaments(batch, wanted), *loose):
            found[session].append((player, outing))
        listed: dict[int, dict[int, Turnout]] = defaultdict(dict)
        known = Attendance.objects.filter(session__in=batch).exclude(
            status=Attendance.Status.COMING
        )
        for session, player, status in known.values_list("session", "player", "status"):
            listed[session][player] = Turnout(excused=status == Attendance.Status.EXCUSED)
        yield from ((each, _meeting(listed[each], found[each])) for each in batch)


def _meeting(meeting: dict[int, Turnout], found: Sequence[tuple[int, Participation]]) -> Meeting:
    if not any(play.match for _player, outing in found for play in outing.plays):
        return {}
    for player, outing in found:
        meeting[player] = Turnout((*meeting.get(player, Turnout()).outings, outing))
    return meeting


def _in_tournaments(
    sessions: Sequence[int], wanted: Wanted
) -> Iterator[tuple[int | None, int, Participation]]:
    """Each with its session and its player. They are read together, as there may be hundreds."""
    begun = Tournament.objects.filter(club_session__in=sessions).exclude(
        status=Tournament.Status.OPEN
    )
    stages = Stage.objects.filter(tournament__in=begun).select_related("tournament")
    in_order = list(stages.order_by("tournament_id", "number"))
    if not in_order:
        return
    seating, records = _Seating(begun, wanted), records_of(in_order, counters=False)
    for tournament, own in groupby(in_order, lambda stage: stage.tournament):
        played = [(stage, each) for stage in own for each in records[stage.pk].values()]
        for player, outing in _outings(tournament, played, seating, wanted):
            yield tournament.club_session_id, player, outing


class _Seating:
    """A match belongs to whoever sat at it, so a substitute has a record of their own."""

    def __init__(self, tournaments: QuerySet[Tournament], wanted: Wanted) -> None:
        self.members: dict[int, list[Seated]] = defaultdict(list)
        entered = EntryPlayer.objects.filter(tournament__in=tournaments)
        for entry, player in entered.values_list("entry_id", "player_id"):
            self.members[entry].append((player, 0, 0))
        matches = Match.objects.filter(tournament__in=tournaments)
        others = matches.exclude(game="").exclude(game=F("tournament__game"))
        self.other_games = dict(others.filter(part_of=None).values_list("pk", "game"))
        penalties = seat_penalties(matches.filter(status=Match.Status.FINISHED))
        noted = counted(matches) if wanted.counters else {}
        self.counts: dict[tuple[int | None, int], Counter[str]] = defaultdict(Counter)
        self.seated: dict[tuple[int, int], list[Seated]] = defaultdict(list)
        seats = Seat.objects.filter(side__match__tournament__in=tournaments)
        where = ("side__match_id", "side__match__part_of", "side__index", "position")
        for entry, player, match, fixture, side, seat in seats.values_list(
            "entry", "player", *where
        ):
            if player and entry:
                penalty = penalties.get(match, {}).get((side, seat), 0)
                for name, figures in noted.get(match, {}).items():
                    self.counts[fixture or match, player][name] += figures[side]
                there = self.seated[fixture or match, entry]  # it is theirs who played its games
                if all(player != each[0] for each in there):
                    there.append((player, side, penalty))
        for match, entry, side in seats.filter(player=None, bot="").values_list(
            "side__match_id", "entry", "side__index"
        ):
            self.seated.setdefault((match, entry), [(x[0], side, 0) for x in self.members[entry]])

    def people(self, match: int | None, entry: int) -> list[Seated]:
        return self.seated[match, entry] if match else self.members[entry]

    def counters(self, match: int | None, player: int) -> Counts:
        found = self.counts.get((match, player))
        return tuple(found.items()) if found else ()


def _outings(
    tournament: Tournament,
    played: Sequence[tuple[Stage, Record]],
    seating: _Seating,
    wanted: Wanted,
) -> Iterator[tuple[int, Participation]]:
    plays: dict[int, list[PlayedRound]] = defaultdict(list)
    entries: dict[int, int] = {}
    for stage, record in played:
        ledger = with_every_score(record, stage.config)
        play_of = play_maker(ledger)
        for entry, account in ledger.accounts.items():
            for line in account.lines:
                for player, side, penalty in seating.people(line.match, entry):
                    play = play_of(line, side, penalty, seating.counters(line.match, player))
                    if line.match in seating.other_games:
                        play = play._replace(game=seating.other_games[line.match])
                    plays[player].append(play)
                    entries[player] = entry
    ranks = _ranks(tournament, played) if wanted.ranks else {}
    best = min(ranks.values(), default=1)
    for player, own in plays.items():
        if any(play.kind is not RoundKind.MISSED for play in own):
            entry, low_wins = entries[player], played[0][0].direction == Direction.LOWEST
            rank = ranks.get(entry, 1)
            outing = Participation(
                tournament.pk, tournament.game, low_wins, tuple(own), entry, rank, best
            )
            yield player, outing


def _ranks(tournament: Tournament, played: Sequence[tuple[Stage, Record]]) -> dict[int, int]:
    """Most evenings are one plain table, whose order follows from what has been read already."""
    if len(played) == 1:
        stage, record = played[0]
        config = stage.config
        if not stage.is_bracket and not any(map(counter_of, config.tiebreaks)):
            return {row.entry: row.rank for row in group_rows(record, config)}
    return {line.entry: line.rank for line in rebuild_standings(tournament)}
