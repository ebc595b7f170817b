"""Club sessions' confirmed results, player by player, as the season's engine takes them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gameplugins.contract import Direction, Score
from league.engine.seasons.plays import play_maker, with_every_score
from league.engine.seasons.records import Meeting, Participation, PlayedRound, Turnout
from league.engine.standings import RoundKind
from league.models import Attendance, EntryPlayer, Match, Seat, Tournament
from league.queries.counters import counted
from league.queries.sessions.loose_results import loose_outings
from league.queries.stage_records import seat_penalties, stage_records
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
        begun = Tournament.objects.exclude(status=Tournament.Status.OPEN)
        for tournament in begun.filter(club_session__in=batch).order_by("id"):
            found[tournament.club_session_id] += _in_tournament(tournament, wanted)
        if wanted.loose_matches:
            for session, player, outing in loose_outings(batch, with_counters=wanted.counters):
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


def _in_tournament(tournament: Tournament, wanted: Wanted) -> Iterator[tuple[int, Participation]]:
    """A match belongs to whoever sat at it, so a substitute has a record of their own."""
    members: dict[int, list[Seated]] = defaultdict(list)
    for entry, player in EntryPlayer.objects.filter(tournament=tournament).values_list(
        "entry_id", "player_id"
    ):
        members[entry].append((player, 0, 0))
    penalties = seat_penalties(tournament.matches.filter(status=Match.Status.FINISHED))
    noted = counted(tournament.matches.all()) if wanted.counters else {}
    counts: dict[tuple[int | None, int], Counter[str]] = defaultdict(Counter)
    seated: dict[tuple[int, int], list[Seated]] = defaultdict(list)
    seats = Seat.objects.filter(side__match__tournament=tournament)
    where = ("side__match_id", "side__match__part_of", "side__index", "position")
    for entry, player, match, fixture, side, seat in seats.values_list("entry", "player", *where):
        if player and entry:
            penalty = penalties.get(match, {}).get((side, seat), 0)
            for name, figures in noted.get(match, {}).items():
                counts[fixture or match, player][name] += figures[side]
            there = seated[fixture or match, entry]  # a fixture is theirs who played its games
            if all(player != each[0] for each in there):
                there.append((player, side, penalty))
    for match, entry, side in seats.filter(player=None, bot="").values_list(
        "side__match_id", "entry", "side__index"
    ):
        seated.setdefault((match, entry), [(each[0], side, 0) for each in members[entry]])

    plays: dict[int, list[PlayedRound]] = defaultdict(list)
    entries: dict[int, int] = {}
    stages = list(tournament.stages.all())
    is_mixed = any(stage.config.games for stage in stages)
    games = dict(tournament.matches.games().values_list("pk", "game")) if is_mixed else {}
    for stage in stages:
        for record in stage_records(stage).values():
            ledger = with_every_score(record, stage.config)
            play_of = play_maker(ledger)
            for entry, account in ledger.accounts.items():
                for line in account.lines:
                    people = seated[line.match, entry] if line.match else members[entry]
                    for player, side, penalty in people:
                        counters = tuple(counts.get((line.match, player), Counter()).items())
                        play = play_of(line, side, penalty, counters)
                        game = games.get(line.match or 0)
                        plays[player].append(play._replace(game=game) if game else play)
                        entries[player] = entry
    ranks = (
        {line.entry: line.rank for line in rebuild_standings(tournament)} if wanted.ranks else {}
    )
    low_wins = stages[0].direction == Direction.LOWEST
    best = min(ranks.values(), default=1)
    for player, own in plays.items():
        if any(play.kind is not RoundKind.MISSED for play in own):
            entry = entries[player]
            rank = ranks.get(entry, 1)
            outing = Participation(
                tournament.pk, tournament.game, low_wins, tuple(own), entry, rank, best
            )
            yield player, outing
