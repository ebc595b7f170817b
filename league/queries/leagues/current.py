"""Which leagues are on, for the home pages."""

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from league.models import Club, Division, League, Round, Tournament
from league.queries.access import Actor, leagues_visible_to, tournaments_visible_to

MOST_SHOWN = 12


def listed_leagues(actor: Actor, club: Club | None = None) -> QuerySet[League]:
    """Each with `is_on`, `is_published`, and the divisions that this reader may see."""
    leagues = leagues_visible_to(actor)
    divisions = Division.objects.filter(league=OuterRef("pk"))
    rounds = Round.objects.filter(tournament__division__league=OuterRef("pk"))
    shown = Division.objects.filter(tournament__in=tournaments_visible_to(actor))
    return (
        (leagues.filter(club=club) if club else leagues)
        .annotate(
            is_on=Exists(divisions.exclude(tournament__status=Tournament.Status.FINISHED)),
            is_published=Exists(rounds.exclude(published_at=None)),
        )
        .prefetch_related(Prefetch("divisions", shown))
    )


def current_leagues(actor: Actor, club: Club | None = None) -> list[League]:
    """Between seasons, the last one's final tables stay up."""
    leagues = listed_leagues(actor, club)
    latest = leagues.values_list("pk", flat=True)[:1]
    return list(leagues.filter(Q(is_on=True) | Q(pk__in=latest))[:MOST_SHOWN])


def current_tournaments(entered: QuerySet[Tournament]) -> list[int]:
    """Of a team's own: those that are on, its latest division, and the cups begun since."""
    begun = entered.exclude(status=Tournament.Status.OPEN).filter(division__isnull=False)
    latest = begun.order_by("-division__league__first_date", "-id").first()
    since = Q(created_at__gte=latest.created_at) if latest else Q(pk__isnull=False)
    is_on = ~Q(status=Tournament.Status.FINISHED)
    return list(entered.filter(is_on | since).values_list("pk", flat=True))
