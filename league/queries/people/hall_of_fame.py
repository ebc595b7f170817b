"""A club's champions, winners and records."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Score
from league.models import Attendance, Champion, Club, Player, Rating, Season, Tournament
from league.queries.access import Actor, seasons_visible_to, sees_everything, tournaments_visible_to
from league.queries.dates_of_play import dated_seasons, latest_tournaments
from league.queries.plays import best_scores, wins_together
from league.queries.ratings import BULKY, rating_lists
from league.queries.seasons.seasons import SeasonTitle, titles_of

RECORDS = {
    "peak": _("Highest rating"),
    "won": _("Most wins"),
    "best_run": _("Most wins in a row"),
    "played": _("Most matches"),
    "best_score": _("Best score"),
    "won_together": _("Most wins against the game"),
    "titles": _("Most seasons won"),
    "sessions": _("Most sessions attended"),
}
OF_A_GAME = {"peak": "peak_points", "won": "won", "best_run": "best_run", "played": "played"}


@dataclass(frozen=True)
class ClubRecord:
    key: str
    game: str  # empty if it is about the whole club
    figure: Score
    holders: list[Player]

    @property
    def label(self) -> str:
        return str(RECORDS[self.key])


def titles_in(club: Club, actor: Actor) -> list[SeasonTitle]:
    """The latest first."""
    visible = seasons_visible_to(actor).filter(club=club)
    by_season: dict[int, list[SeasonTitle]] = defaultdict(list)
    for title in titles_of(Champion.objects.filter(season__in=visible)):
        by_season[title.season.pk].append(title)
    won = dated_seasons(club, Season.objects.filter(pk__in=by_season))
    return [title for each in won for title in by_season[each.season.pk]]


def finished_tournaments(club: Club, actor: Actor) -> QuerySet[Tournament]:
    """Those that someone won. The latest comes first, with its day as `played_on`."""
    finished = tournaments_visible_to(actor).filter(club=club, status=Tournament.Status.FINISHED)
    return latest_tournaments(finished.filter(has_winner=True), club)


def records_of(club: Club, actor: Actor) -> list[ClubRecord]:
    """For members only, as they draw on all of the club's results."""
    if not sees_everything(actor, club.pk):
        return []
    came = Attendance.objects.filter(session__club=club, status__in=Attendance.CAME)
    highest = Q(season_class=None) | Q(season_class__position=0)
    found: list[tuple[str, str, Score, list[int]]] = [
        _best(
            "titles", "", _counts(Champion.objects.filter(highest, season__club=club, table=None))
        ),
        _best("sessions", "", _counts(came)),
    ]
    ratings = list(Rating.objects.filter(rating_list__club=club).defer(*BULKY))
    for rating_list in rating_lists(club):
        own = [each for each in ratings if each.rating_list_id == rating_list.pk]
        for key, figure in OF_A_GAME.items():
            figures = {each.player_id: getattr(each, figure) or 0 for each in own}
            found.append(_best(key, rating_list.game, figures))
    found += [_best("won_together", game, wins) for game, wins in wins_together(club).items()]
    found = [each for each in found if each[2]]
    found += [("best_score", *each) for each in best_scores(club)]
    order = {game: at for at, game in enumerate(dict.fromkeys(each[1] for each in found))}
    found.sort(key=lambda each: order[each[1]])
    players = club.players.in_bulk()
    return [
        ClubRecord(key, game, figure, [players[pk] for pk in holders])
        for key, game, figure, holders in found
        if holders
    ]


def _counts(rows: QuerySet[Attendance] | QuerySet[Champion]) -> dict[int, int]:
    return dict(rows.order_by().values_list("player").annotate(Count("id")))


def _best(key: str, game: str, figures: dict[int, int]) -> tuple[str, str, int, list[int]]:
    best = max(figures.values(), default=0)
    return key, game, best, sorted(player for player, x in figures.items() if x == best)
