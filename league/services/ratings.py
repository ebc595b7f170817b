"""Keeps the stored ratings equal to what the confirmed results give.

A result that is the latest of all its players is applied in its own transaction. Any other change
marks the list as outdated, and a task rebuilds it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.config.workers import Task
from league.engine.ratings import Career, comes_after, rate
from league.models import Club, Match, Rating, RatingList, Role, Scoresheet
from league.queries.access import Actor
from league.queries.rated_results import (
    CAREER_FIELDS,
    career_fields,
    career_of,
    finished_matches,
    results_of,
)
from league.services.audit import audit
from league.services.enqueue import enqueue
from league.services.events import (
    HistoryChanged,
    MatchEvent,
    PlaysImported,
    emit,
)
from league.services.permissions import require_role

MOST_AT_ONCE = 500  # matches; more would keep others waiting for the lock
ABANDONED_AFTER = timedelta(minutes=5)


def update_ratings(event: MatchEvent) -> None:
    """For the matches that gained, lost or changed a confirmed result."""
    counted = [x for x in event.matches if event.had_result or x.status == Match.Status.FINISHED]
    for game in sorted({match.game for match in counted if not match.is_fixture}):
        _rate(counted[0].club_id, game, [match.pk for match in counted if match.game == game])


def rate_plays(event: PlaysImported) -> None:
    """A long log's ratings are rebuilt afterwards, like those of any large import."""
    club_id, by_game = event.matches[0].club_id, defaultdict(list)
    for match in event.matches:
        by_game[match.game].append(match.pk)
    for game, matches in sorted(by_game.items()):
        if len(event.matches) > MOST_AT_ONCE:
            _outdate(_locked(club_id, game))
        else:
            _rate(club_id, game, matches)


def outdate_ratings(event: HistoryChanged) -> None:
    games = RatingList.objects.filter(club_id=event.club_id).values_list("game", flat=True)
    for each in games.filter(game=event.game) if event.game else games:
        _outdate(_locked(event.club_id, each))


def outdate_games(club_id: int, games: Iterable[str]) -> None:
    """After matches have moved among them. One with none left loses its list."""
    for game in sorted(games):
        rating_list = _locked(club_id, game)
        if finished_matches(club_id, game).exists():
            _outdate(rating_list)
        else:
            rating_list.delete()


@transaction.atomic
def request_rebuild(club: Club, *, by: Actor) -> None:
    require_role(by, club.pk, Role.ORGANISER)
    played = club.matches.games().filter(status=Match.Status.FINISHED).order_by("game")
    for game in played.values_list("game", flat=True).distinct():
        _locked(club.pk, game)
    emit(HistoryChanged(club.pk))
    audit(by, "ratings.rebuild_requested", club)


def rebuilds_owed() -> QuerySet[RatingList]:
    """Those that nobody is working on."""
    idle = Q(rebuild_began=None) | Q(rebuild_began__lt=timezone.now() - ABANDONED_AFTER)
    return RatingList.objects.filter(idle, is_outdated=True)


def queue_missed_rebuilds() -> None:
    """Those that no worker heard of, such as after a restart or a command-line import."""
    for list_id in rebuilds_owed().values_list("pk", flat=True):
        enqueue(Task.REBUILD_RATINGS, list_id)


def rebuild_ratings(list_id: int) -> None:
    """Does nothing unless it is owed. Results can be entered while it thinks."""
    began = timezone.now()
    if not rebuilds_owed().filter(pk=list_id).update(rebuild_began=began, changed_meanwhile=[]):
        return
    mine = RatingList.objects.filter(pk=list_id, rebuild_began=began)
    try:
        careers = careers_from_scratch(RatingList.objects.get(pk=list_id))
        with transaction.atomic():
            if rating_list := mine.select_for_update().first():
                rating_list.ratings.all().delete()
                _store(rating_list, careers)
                mine.update(is_outdated=False, rebuild_began=None, changed_meanwhile=[])
                if meanwhile := rating_list.changed_meanwhile:
                    _rate(rating_list.club_id, rating_list.game, meanwhile)
    finally:
        mine.update(rebuild_began=None)


def careers_from_scratch(rating_list: RatingList) -> dict[int, Career]:
    matches = finished_matches(rating_list.club_id, rating_list.game)
    return rate(results_of(rating_list.club, matches))


def _rate(club_id: int, game: str, matches: Sequence[int]) -> None:
    rating_list = _locked(club_id, game)
    if rating_list.rebuild_began:
        rating_list.changed_meanwhile += matches
        rating_list.save(update_fields=["changed_meanwhile"])
    elif not rating_list.is_outdated and not _apply(rating_list, matches):
        _outdate(rating_list)


def _locked(club_id: int, game: str) -> RatingList:
    RatingList.objects.bulk_create([RatingList(club_id=club_id, game=game)], ignore_conflicts=True)
    lists = RatingList.objects.select_for_update(of=["self"]).select_related("club")
    return lists.get(club_id=club_id, game=game)


def _apply(rating_list: RatingList, ids: Sequence[int]) -> bool:
    """False, with nothing written, if it takes a rebuild."""
    if len(ids) > MOST_AT_ONCE:
        return False
    matches = Match.objects.filter(pk__in=ids, status=Match.Status.FINISHED)
    results = list(results_of(rating_list.club, matches))
    if uncounted := set(ids) - {result.moment[-1] for result in results}:
        # An earlier revision may have counted.
        earlier = Scoresheet.objects.filter(match__in=uncounted, is_confirmed=False)
        if earlier.filter(is_complete=True).exists() or matches.count() < len(set(ids)):
            return False
    players = {player for result in results for side in result.sides for player in side}
    careers = {x.player_id: career_of(x) for x in rating_list.ratings.filter(player__in=players)}
    if not all(comes_after(result, careers) for result in results):
        return False
    _store(rating_list, rate(results, careers))
    return True


def _store(rating_list: RatingList, careers: dict[int, Career]) -> None:
    Rating.objects.bulk_create(
        (
            Rating(rating_list=rating_list, player_id=player, **career_fields(career))
            for player, career in careers.items()
        ),
        update_conflicts=True,
        unique_fields=["rating_list", "player"],
        update_fields=CAREER_FIELDS,
    )


def _outdate(rating_list: RatingList) -> None:
    """Also disowns a rebuild that is under way, since it read too early."""
    RatingList.objects.filter(pk=rating_list.pk).update(is_outdated=True, rebuild_began=None)
    enqueue(Task.REBUILD_RATINGS, rating_list.pk)
