"""A team's own page, its calendar, and the page that its captain's link opens."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.models import Division, Match, Role, SquadMember, Team, Tournament
from league.queries.access import leagues_visible_to, teams_visible_to, tournaments_visible_to
from league.queries.leagues.averages import averages
from league.queries.leagues.current import current_tournaments
from league.queries.leagues.fixtures import fixture_lines, fixtures_of
from league.queries.leagues.late_cards import open_cards
from league.queries.leagues.tables import division_table
from league.queries.online.lobby import lobby_from, with_lobbies
from league.queries.sessions.planning import today_at
from league.queries.teams.calendar_feed import team_calendar, team_calendar_key
from league.queries.teams.captains import captain_path, teams_with
from league.queries.teams.squads import captains_first, spells_from
from league.services.permissions import require_role
from league.web.shared.links import has_public_address, shared_url
from league.web.shared.rendering import club_page, viewer_in
from league.web.teams.captains import captained_teams, remember_link

NEXT_FIXTURES = 3


def team_for(request: HttpRequest, pk: int, least: Role | None = None) -> Team:
    team = get_object_or_404(teams_visible_to(request.user), pk=pk)
    if least:
        require_role(request.user, team.club_id, least)
    return team


@require_safe
def team(request: HttpRequest, pk: int) -> HttpResponse:
    team = team_for(request, pk)
    viewer = viewer_in(request, team.club_id)
    entered = tournaments_visible_to(request.user).filter(entries__club_team=team)
    current = current_tournaments(entered)
    lines = fixture_lines(fixtures_of(team, current))
    divisions = Division.objects.filter(
        tournament__in=entered, league__in=leagues_visible_to(request.user)
    ).select_related("league", "tournament__club")
    records = averages(current, team=team)
    return club_page(
        request,
        "league/teams/team.html",
        team.club,
        viewer=viewer,
        team=team,
        places=[
            (division, line)
            for division in divisions.filter(tournament__in=current)
            for line in division_table(division).lines
            if line.team == team.pk
        ],
        earlier=divisions.exclude(tournament__in=current).order_by("-league__first_date"),
        cups=entered.filter(pk__in=current, division=None),
        to_play=[line for line in lines if line.is_to_play],
        played=[line for line in reversed(lines) if not line.is_to_play],
        averages=records,
        has_draws=any(each.draws for each in records),
        squad=_squad(team) if viewer.member else [],
        captain_path=captain_path(team) if team.pk in captained_teams(request) else "",
        feed=_feed(request, team, entered),
        has_public_address=has_public_address(),
    )


@require_safe
@never_cache
def captain(request: HttpRequest, secret: str) -> HttpResponse:
    team = next(iter(teams_with([secret])), None)
    if team is None:
        reason = _("This captain's link doesn't work any more. Ask the organiser for the new one.")
        return render(request, "league/refused.html", {"reason": reason}, status=404)
    remember_link(request, team)
    entered = Tournament.objects.filter(entries__club_team=team)
    current = current_tournaments(entered)
    fixtures = fixtures_of(team, current)
    cards = open_cards(fixtures, today_at(team.club))
    awaiting_us = [card for card in cards.to_agree if team.pk in card.owed_by]
    offers = with_lobbies(Match.objects.filter(fixture__in=fixtures).exclude(appointment=None))
    lobbies = {match.pk: lobby_from(match, AnonymousUser(), {team.pk}) for match in offers}
    to_answer = {pk for pk, lobby in lobbies.items() if lobby.may_agree}
    asked = {pk for pk, lobby in lobbies.items() if lobby.standing_time and not lobby.is_agreed}
    unplayed = [*cards.due, *cards.postponed, *cards.to_come]
    offered = [card for card in unplayed if card.line.id in to_answer]
    undated = [card for card in cards.postponed if card.line.id not in asked]
    tasks = [
        (_("The reports differ"), _("Look at it"), "fixture", cards.disputed),
        (_("The other captain has sent a card"), _("Check the card"), "fixture", awaiting_us),
        (_("The other captain offers a date"), _("Answer"), "fixture-date", offered),
        (_("No card yet"), _("Fill in the card"), "fixture", cards.due),
        (_("Postponed"), _("Agree a date"), "fixture-date", undated),
    ]
    coming = [card.line for card in cards.to_come]
    # A cup's tie has no date, and would come after the whole season.
    to_arrange = [line for line in coming if not line.date and line.status in Match.AT_A_TABLE]
    soon = to_arrange[:NEXT_FIXTURES] + [line for line in coming if line.date][:NEXT_FIXTURES]
    return club_page(
        request,
        "league/teams/captain.html",
        team.club,
        team=team,
        tasks=[(*words, card.line) for *words, listed in tasks for card in listed],
        sent=[
            *(card.line for card in cards.to_agree if card not in awaiting_us),
            *(card.line for card in cards.postponed if card.line.id in asked - to_answer),
        ],
        soon=soon,
        later=[line for line in coming if line not in soon],
        played=[line for line in reversed(fixture_lines(fixtures)) if line.is_played],
        squad=_squad(team),
        leagues=leagues_visible_to(request.user).filter(
            pk__in=Division.objects.filter(tournament__in=current).values("league")
        ),
        has_page=teams_visible_to(request.user).filter(pk=team.pk).exists(),
        feed=_feed(request, team, entered),
        has_public_address=has_public_address(),
    )


@require_safe
def calendar(request: HttpRequest, pk: int, key: str | None = None) -> HttpResponse:
    if key is None:
        team, among = team_for(request, pk), tournaments_visible_to(request.user)
    else:
        team = get_object_or_404(Team, pk=pk)
        if not constant_time_compare(key, team_calendar_key(team)):
            raise Http404
        among = team.club.tournaments.all()
    feed = team_calendar(team, among, lambda path: shared_url(request, path))
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"Cache-Control": "private"})


def _squad(team: Team) -> list[SquadMember]:
    spells = spells_from(today_at(team.club)).filter(team=team)
    return captains_first(spells.select_related("player"))


def _feed(request: HttpRequest, team: Team, shown: QuerySet[Tournament]) -> str:
    """A calendar can't sign in, so it needs the key if the reader sees more than a visitor."""
    needs_key = shown.filter(visibility=Tournament.Visibility.MEMBERS).exists()
    arguments = [team.pk, team_calendar_key(team)] if needs_key else [team.pk]
    return shared_url(request, reverse("team-calendar", args=arguments))
