"""A captain's link. It is worked out and not stored, so an organiser can look it up again."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from league.models import Team, User
from league.queries.ids import id_in_secret
from league.queries.sessions.planning import today_at
from league.queries.teams.squads import spells_on


def captain_secret(team: Team) -> str:
    """The team's id and 128 bits."""
    which = f"{team.pk} {team.link_made_at.timestamp():.6f}"
    signature = salted_hmac("league.captain-link", which, algorithm="sha256").hexdigest()
    return f"{team.pk}-{signature[:32]}"


def captain_path(team: Team) -> str:
    return reverse("captain", args=[captain_secret(team)])


def teams_with(secrets: Iterable[str]) -> list[Team]:
    """A secret that is wrong or has been replaced gives none."""
    given = {pk: each for each in secrets if (pk := id_in_secret(each))}
    teams = Team.objects.filter(pk__in=given).select_related("club", "venue")
    return [team for team in teams if constant_time_compare(captain_secret(team), given[team.pk])]


def teams_led_by(user: User) -> list[Team]:
    """Those of which this account's player is a captain today."""
    return [
        spell.team
        for player in user.players.filter(spells__is_captain=True).select_related("club").distinct()
        for spell in spells_on(today_at(player.club)).filter(player=player, is_captain=True)
    ]
