"""Which teams a browser speaks for."""

from django.http import HttpRequest

from league.models import Team
from league.queries.access import account_of
from league.queries.teams.captains import captain_secret, teams_led_by, teams_with

LINKS_KEY = "captain_links"  # in the session: each link's secret, by team
LATEST_KEY = "latest_captain_link"  # a team


def captained_teams(request: HttpRequest) -> set[int]:
    """Those whose link this browser has opened, or whose captain is signed in."""
    user = account_of(request.user)
    linked = teams_with(request.session.get(LINKS_KEY, {}).values())
    return {team.pk for team in [*linked, *(teams_led_by(user) if user else [])]}


def last_opened(request: HttpRequest, teams: set[int]) -> set[int]:
    """The team that a phone speaks for where it holds both teams' links, as a pub's may."""
    return teams & {request.session.get(LATEST_KEY)}


def remember_link(request: HttpRequest, team: Team) -> None:
    held, secret = request.session.get(LINKS_KEY, {}), captain_secret(team)
    if held.get(str(team.pk)) != secret:
        request.session.cycle_key()
        request.session[LINKS_KEY] = held | {str(team.pk): secret}
    if request.session.get(LATEST_KEY) != team.pk:
        request.session[LATEST_KEY] = team.pk
