"""Plays: loose matches, with or without a session, and what the club's own games add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from zoneinfo import ZoneInfo

from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Coalesce, Now, TruncDate

from gameplugins.contract import Json, Score
from league.engine.stored_results import stored_score
from league.errors import Conflict
from league.models import Club, ClubGame, Match, Mode, Player, Seat
from league.queries.club_games import club_of, games_of
from league.queries.games import games_for, generic_game, match_ruleset, ruleset

LATELY = 3  # plays


def plays_of(club: Club) -> QuerySet[Match]:
    """The latest first, each with its `day`."""
    typed_on = TruncDate(Coalesce("played_at", Now()), tzinfo=ZoneInfo(club.time_zone))
    plays = club.matches.filter(tournament=None, mode=Mode.TABLE)
    return plays.annotate(day=Coalesce("club_session__date", typed_on)).order_by("-day", "-id")


def finished_by_game(club_id: int) -> dict[str, int]:
    finished = Match.objects.filter(club=club_id, status=Match.Status.FINISHED)
    return dict(finished.order_by().values_list("game").annotate(Count("id")))


def games_by_last_play(club: Club) -> list[str]:
    """Every game that the club can play, starting with those that it played last."""
    latest = dict(club.matches.order_by().values_list("game").annotate(Max("id")))
    return sorted((game.key for game in games_for(club.pk)), key=lambda key: -latest.get(key, 0))


def regulars_first(club: Club) -> list[Player]:
    """Who can play: those of the latest plays, and then the others, each by name."""
    latest = list(plays_of(club).values_list("pk", flat=True)[:LATELY])
    regulars = set(Seat.objects.filter(side__match__in=latest).values_list("player", flat=True))
    return sorted(club.players.filter(is_retired=False), key=lambda x: x.pk not in regulars)


def usual_options(club: Club, game: str) -> Json:
    """An installed game is played as it was last time, and the club's own as it is set now."""
    latest = None if club_of(game) else club.matches.filter(game=game, mode=Mode.TABLE).last()
    with suppress(Conflict):
        return match_ruleset(latest).options.as_json() if latest else {}
    return {}


def best_scores(club: Club) -> Iterator[tuple[str, Score, list[int]]]:
    """For each of its own games: the best total of a match, and the players who made it."""
    signs = {game.key: _sign(game) for game in games_of(club.pk).values()} if generic_game() else {}
    best: dict[str, tuple[Score, list[tuple[int, int]]]] = {}
    finished = club.matches.filter(game__in=signs, status=Match.Status.FINISHED)
    for match, game, totals in finished.values_list("pk", "game", "sheet__totals").iterator():
        for side, total in enumerate(map(stored_score, totals)):
            if total is None:
                continue
            if game not in best or signs[game] * total > signs[game] * best[game][0]:
                best[game] = (total, [])
            if total == best[game][0]:
                best[game][1].append((match, side))
    seated = defaultdict(list)
    matches = {match for _total, sides in best.values() for match, _side in sides}
    seats = Seat.objects.filter(side__match__in=matches).exclude(player=None)
    for match, side, player in seats.values_list("side__match", "side__index", "player"):
        seated[match, side].append(player)
    for game, (total, sides) in best.items():
        yield game, total, sorted({player for side in sides for player in seated[side]})


def wins_together(club: Club) -> dict[str, Counter[int]]:
    """By game and player: the plays that one side won against the game itself."""
    won = club.matches.filter(
        status=Match.Status.FINISHED, sheet__written__has_key="winners", sheet__places=[1]
    )
    found: dict[str, Counter[int]] = defaultdict(Counter)
    seats = Seat.objects.filter(side__match__in=won).exclude(player=None)
    for game, player in seats.values_list("side__match__game", "player"):
        found[game][player] += 1
    return found


def _sign(game: ClubGame) -> int:
    return ruleset(game.key, game.options).direction.sign
