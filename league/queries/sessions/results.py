"""One club session's confirmed results, player by player, as the season's engine takes them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from gameplugins.contract import Direction, Score
from league.engine.records import Record, Result, SideResult
from league.engine.scoresheets import stored_score
from league.engine.seasons.records import Meeting, Participation, PlayedRound, Turnout
from league.engine.seasons.settings import SeasonSettings
from league.engine.settings import OLD_RULES, StandingsSettings
from league.engine.standings import RoundKind, standings
from league.engine.standings.entry_rounds import EntryRound
from league.engine.standings.ledger import Ledger
from league.errors import Conflict
from league.models import Attendance, ClubSession, EntryPlayer, Match, Seat, Tournament
from league.queries.games import ruleset
from league.queries.stage_records import seat_penalties, stage_records, with_places_only
from league.queries.standings import rebuild_standings

# Loose matches have no byes and no title, so their ranks stay as they have always been.
LOOSE_RULES = StandingsSettings(tiebreaks=(), unplayed_rounds=OLD_RULES)

Seated = tuple[int, int, Score]  # a player, their side, and a referee's points for them alone


def session_results(session: ClubSession, settings: SeasonSettings) -> Meeting:
    """Empty until something has been played. Guests are not marked."""
    found = [
        each
        for tournament in session.tournaments.exclude(status=Tournament.Status.OPEN).order_by("id")
        for each in _in_tournament(tournament, ranked=settings.points_by == "place")
    ]
    if settings.count_friendlies:
        found += _in_loose_matches(session)
    if not any(play.match for _player, outing in found for play in outing.plays):
        return {}
    meeting = {
        player: Turnout(excused=status == Attendance.Status.EXCUSED)
        for player, status in session.attendances.values_list("player_id", "status")
        if status != Attendance.Status.COMING
    }
    for player, outing in found:
        meeting[player] = Turnout((*meeting.get(player, Turnout()).outings, outing))
    return meeting


def _in_tournament(tournament: Tournament, *, ranked: bool) -> Iterator[tuple[int, Participation]]:
    """A match belongs to whoever sat at it, so a substitute has a record of their own."""
    members: dict[int, list[Seated]] = defaultdict(list)
    for entry, player in EntryPlayer.objects.filter(tournament=tournament).values_list(
        "entry_id", "player_id"
    ):
        members[entry].append((player, 0, 0))
    penalties = seat_penalties(tournament.matches.filter(status=Match.Status.FINISHED))
    seated: dict[tuple[int, int], list[Seated]] = defaultdict(list)
    seats = Seat.objects.filter(side__match__tournament=tournament)
    where = ("side__match_id", "side__match__part_of", "side__index", "position")
    for entry, player, match, fixture, side, seat in seats.values_list("entry", "player", *where):
        if player and entry:
            penalty = penalties.get(match, {}).get((side, seat), 0)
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
    for stage in stages:
        for record in stage_records(stage).values():
            ledger = _with_every_score(record, stage.config)
            play_of = _play_maker(ledger)
            for entry, account in ledger.accounts.items():
                for line in account.lines:
                    people = seated[line.match, entry] if line.match else members[entry]
                    for player, side, penalty in people:
                        plays[player].append(play_of(line, side, penalty))
                        entries[player] = entry
    ranks = {line.entry: line.rank for line in rebuild_standings(tournament)} if ranked else {}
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


def _in_loose_matches(session: ClubSession) -> Iterator[tuple[int, Participation]]:
    """Each game's loose matches are ranked together, as if they were a tournament."""
    for (game, direction), results in _loose_results(session).items():
        sides = {
            (result.match, player): index
            for result in results
            for index, side in enumerate(result.sides)
            for player in side.entries
        }
        players = tuple(dict.fromkeys(player for _match, player in sides))
        record = Record(players, tuple(results), (), (), direction, seed="")
        ledger = _with_every_score(record, LOOSE_RULES)
        play_of, unit = _play_maker(ledger), ledger.worth.score_unit
        for row in standings(record, LOOSE_RULES):
            lines = ledger.accounts[row.entry].lines
            plays = tuple(
                play_of(line, sides[line.match or 0, row.entry], Fraction(line.penalty, unit))
                for line in lines
            )
            low_wins = direction is Direction.LOWEST
            yield row.entry, Participation(None, game, low_wins, plays, row.entry, row.rank)


def _loose_results(session: ClubSession) -> dict[tuple[str, Direction], list[Result]]:
    finished = session.loose_matches.filter(status=Match.Status.FINISHED)
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    with_bots: set[int] = set()
    for match, side, player in Seat.objects.filter(side__match__in=finished).values_list(
        "side__match_id", "side__index", "player_id"
    ):
        if player is None:
            with_bots.add(match)
        else:
            tables[match][side].append(player)
    results = defaultdict(list)
    unscored, penalties = (
        (with_places_only(finished), seat_penalties(finished)) if tables else ((), {})
    )
    for match, game, options, totals, places, forfeited in finished.values_list(
        "id", "game", "options", "sheet__totals", "sheet__places", "sheet__forfeited"
    ):
        if match not in with_bots:
            sides = tuple(
                SideResult(tuple(players), stored_score(totals[n]), places[n], n in forfeited)
                for n, players in sorted(tables[match].items())
            )
            given = penalties.get(match, {}).items()
            own = tuple((tables[match][side][seat], points) for (side, seat), points in given)
            result = Result(match, match, sides, match in unscored, own)
            results[game, _direction(game, options, sides)].append(result)
    return results


def _direction(game: str, options: dict[str, object], sides: tuple[SideResult, ...]) -> Direction:
    try:
        rules = ruleset(game, options)
    except Conflict:  # the game has gone, but its results still show which way they pointed
        totals = [side.total or 0 for side in sorted(sides, key=lambda side: side.place)]
        return Direction.LOWEST if totals[0] < totals[-1] else Direction.HIGHEST
    return rules.direction


def _with_every_score(record: Record, settings: StandingsSettings) -> Ledger:
    """Ranking by score fills in the gaps, or arriving late or giving only places could pay."""
    return Ledger(record, settings.model_copy(update={"rank_by": "score"}))


def _play_maker(ledger: Ledger) -> Callable[[EntryRound, int, Score], PlayedRound]:
    exact = cache(Fraction)  # most figures recur, which also keeps the cached season small
    point_unit, score_unit = ledger.worth.point_unit, ledger.worth.score_unit

    def play_of(line: EntryRound, side: int, penalty: Score) -> PlayedRound:
        points, score = exact(line.points, point_unit), exact(line.score, score_unit)
        # A season pays for a bye, and a free round is to earn nothing.
        kind = RoundKind.MISSED if ledger.is_free_round(line) else line.kind
        return PlayedRound(
            kind, points, score, line.outcome, line.match, side, line.place, line.wins, penalty
        )

    return play_of
