"""What players did in sessions' loose matches. Each game's are ranked together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from django.db.models import QuerySet

from gameplugins.contract import Direction, Json, Score
from league.engine.counters import Counted
from league.engine.records import Record, Result, SideResult
from league.engine.seasons.plays import play_maker, with_every_score
from league.engine.seasons.records import UNDECIDED, UNPLACED, Counts, Participation, PlayedRound
from league.engine.standings import RoundKind, standings
from league.engine.standings_settings import OLD_RULES, StandingsSettings
from league.errors import Conflict
from league.models import Match, Seat
from league.queries.counters import counted
from league.queries.games import ruleset
from league.queries.stage_records import (
    SHEET_FIGURES,
    seat_penalties,
    sides_on_sheet,
    with_places_only,
)

# Loose matches have no byes and no title, so their ranks stay as they have always been.
LOOSE_RULES = StandingsSettings(tiebreaks=(), unplayed_rounds=OLD_RULES)


def loose_outings(
    sessions: Sequence[int], *, with_counters: bool
) -> Iterator[tuple[int, int, Participation]]:
    """Each with its session and its player."""
    finished = Match.objects.filter(club_session__in=sessions, status=Match.Status.FINISHED)
    noted = counted(finished) if with_counters else {}
    for (session, game, direction), results in _results(finished).items():
        plays, ranks = _contested([x for x in results if _is_contested(x)], direction, noted)
        for result in results:
            if not _is_contested(result):
                for player, play in _undecided(result, noted):
                    plays[player].append(play)
        ranks = ranks or _by_solo_scores(results, direction)
        low_wins = direction is Direction.LOWEST
        for player, own in plays.items():
            rank = ranks.get(player, UNPLACED)
            yield session, player, Participation(None, game, low_wins, tuple(own), player, rank)


def _is_contested(result: Result) -> bool:
    sides = result.sides
    return len(sides) > 1 and any(side.place == 1 or side.forfeited for side in sides)


def _contested(
    results: Sequence[Result], direction: Direction, noted: Mapping[int, Counted]
) -> tuple[dict[int, list[PlayedRound]], dict[int, int]]:
    """Each player's matches, and their rank."""
    sides = {
        (result.match, player): index
        for result in results
        for index, side in enumerate(result.sides)
        for player in side.entries
    }
    plays: dict[int, list[PlayedRound]] = defaultdict(list)
    if not sides:
        return plays, {}
    players = tuple(dict.fromkeys(player for _match, player in sides))
    record = Record(players, tuple(results), (), (), direction, seed="")
    ledger = with_every_score(record, LOOSE_RULES)
    play_of, unit = play_maker(ledger), ledger.worth.score_unit
    ranks = {row.entry: row.rank for row in standings(record, LOOSE_RULES)}
    for player in ranks:
        for line in ledger.accounts[player].lines:
            side = sides[line.match or 0, player]
            counters = _counts(noted, line.match or 0, side)
            plays[player].append(play_of(line, side, Fraction(line.penalty, unit), counters))
    return plays, ranks


def _undecided(result: Result, noted: Mapping[int, Counted]) -> Iterator[tuple[int, PlayedRound]]:
    """A solo score, a co-operative game or one without a winner has a score, but earns nothing."""
    penalties = dict(result.penalties)
    for index, side in enumerate(result.sides):
        score, counters = Fraction(side.total or 0), _counts(noted, result.match, index)
        play = PlayedRound(RoundKind.PLAYED, Fraction(0), score, UNDECIDED, result.match, index)
        play = play._replace(counters=counters, has_figures=side.total is not None)
        for player in side.entries:
            yield player, play._replace(penalty=penalties.get(player, 0))


def _by_solo_scores(results: Sequence[Result], direction: Direction) -> dict[int, int]:
    """For an evening on which nobody had an opponent."""
    merit: dict[int, Score] = defaultdict(int)
    for result in results:
        match result.sides:
            case [SideResult(entries=[player], total=score)] if score is not None:
                merit[player] += direction.sign * (score + dict(result.penalties).get(player, 0))
    order = sorted(merit.values(), reverse=True)
    return {player: order.index(figure) + 1 for player, figure in merit.items()}


def _counts(noted: Mapping[int, Counted], match: int, side: int) -> Counts:
    return tuple((name, figures[side]) for name, figures in noted.get(match, {}).items())


def _results(finished: QuerySet[Match]) -> dict[tuple[int, str, Direction], list[Result]]:
    """By session and game. A match with a bot is left out."""
    tables: dict[int, dict[int, list[int | None]]] = defaultdict(lambda: defaultdict(list))
    with_bots: set[int] = set()
    for match, side, player, is_anonymous in Seat.objects.filter(
        side__match__in=finished
    ).values_list("side__match_id", "side__index", "player_id", "is_anonymous"):
        tables[match][side].append(player)
        if player is None and not is_anonymous:
            with_bots.add(match)
    results = defaultdict(list)
    unscored, penalties = (
        (with_places_only(finished), seat_penalties(finished)) if tables else ((), {})
    )
    for match, session, game, options, totals, places, forfeited, *more in finished.values_list(
        "id", "club_session", "game", "options", *SHEET_FIGURES
    ):
        if match not in with_bots:
            seated = tables[match]
            known = {n: tuple(filter(None, players)) for n, players in sorted(seated.items())}
            sides = sides_on_sheet(known, totals, places, forfeited, *more)
            given = penalties.get(match, {}).items()
            own = tuple((who, points) for (n, seat), points in given if (who := seated[n][seat]))
            lacks_figures = any(x.total is None for x in sides) and not forfeited
            result = Result(match, match, sides, match in unscored or lacks_figures, own)
            results[session, game, _direction(game, options, sides)].append(result)
    return results


def _direction(game: str, options: Json, sides: tuple[SideResult, ...]) -> Direction:
    try:
        rules = ruleset(game, options)
    except Conflict:  # the game has gone, but its results still show which way they pointed
        ranked = sorted(sides, key=lambda side: side.place)
        totals = [side.total or 0 for side in ranked if not side.resigned] or [0]
        return Direction.LOWEST if totals[0] < totals[-1] else Direction.HIGHEST
    return rules.direction
