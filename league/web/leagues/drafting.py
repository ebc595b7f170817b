"""The organiser's page of a league: checking, changing and publishing its draft."""

from datetime import date

from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from league.engine.formats.compromises import CompromiseCode
from league.models import Division, League, Role, Team
from league.queries.leagues.drafts import (
    divisions_to_import,
    draft_fixtures,
    is_published,
    list_warnings,
)
from league.queries.leagues.fixtures import FixtureLine, fixture_lines
from league.services.leagues import draft_changes
from league.services.leagues.drafting import (
    check_publishing,
    draft_again,
    publish_league,
    stages_to_draft,
)
from league.services.leagues.next_season import check_next_season
from league.web.leagues.drafting_forms import MoveForm
from league.web.leagues.pages import league_for
from league.web.shared.offers import allows, why_not
from league.web.shared.problems import problems_on, reporting, some_names
from league.web.shared.rendering import club_page
from league.web.shared.requests import shows_a_form, whole_number


@shows_a_form
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk, Role.ORGANISER)
    if request.method == "POST":
        return _act(request, league)
    drafted = [stage.tournament.division for stage in stages_to_draft(league)]
    asked = request.GET.get("division")
    shown = next((each for each in drafted if str(each.pk) == asked), next(iter(drafted), None))
    warnings = list_warnings(league)
    fixtures = draft_fixtures(league).filter(match__tournament__division=shown)
    checked = drafted or league.divisions.all()
    homeless = Team.objects.filter(entries__tournament__division__in=checked, venue=None)
    return club_page(
        request,
        "league/leagues/drafting/draft.html",
        league.club,
        tab="club",
        league=league,
        division=shown,
        to_import=divisions_to_import(league),
        is_published=is_published(league),
        pills=[_pill(each, shown) for each in drafted],
        lines=fixture_lines(fixtures),
        last_night=draft_fixtures(league).aggregate(last=Max("date"))["last"],
        warnings=warnings,
        marked={fixture for each in warnings for fixture in each.fixtures},
        has_full_venue=any(each.code == CompromiseCode.VENUE_FULL for each in warnings),
        homeless=some_names(list(homeless)),
        why_not_publish=why_not(check_publishing, league),
        has_next_season=allows(check_next_season, league),
    )


@shows_a_form
def move(request: HttpRequest, pk: int) -> HttpResponse:
    """One fixture, or with `night` all that share its date."""
    league = league_for(request, pk, Role.ORGANISER)
    fixtures = draft_fixtures(league).filter(pk=whole_number(request.GET.get("fixture")))
    line: FixtureLine | None = next(iter(fixture_lines(fixtures)), None)
    if line is None:
        raise Http404
    night: date | None = line.date if "night" in request.GET else None
    form = MoveForm(request.POST or None, initial={"date": line.date})
    back = _url(Division.objects.get(tournament=line.tournament))
    if form.is_valid():
        to = form.cleaned_data["date"]
        with problems_on(form):
            if night:
                draft_changes.move_night(league, night, to, by=request.user)
            else:
                draft_changes.move_fixture(league, line.id, to, by=request.user)
            messages.success(request, _("The draft is changed."))
            return redirect(back)
    template = "league/leagues/drafting/move.html"
    context = {"league": league, "line": line, "night": night, "form": form, "back": back}
    return club_page(request, template, league.club, tab="club", **context)


def _act(request: HttpRequest, league: League) -> HttpResponse:
    if "swap" in request.POST:
        with reporting(request):
            fixture = whole_number(request.POST["swap"])
            if len(draft_changes.swap_home(league, fixture, by=request.user)) > 1:
                messages.success(
                    request, _("Home and away are swapped, in the return fixture too.")
                )
            else:
                messages.success(request, _("The draft is changed."))
    elif request.POST.get("do") == "publish":
        with reporting(request):
            publish_league(league, by=request.user)
            messages.success(request, _("The fixtures are published."))
            return redirect("league", league.pk)
    elif request.POST.get("do") == "again":
        with reporting(request, _("The fixtures are drafted again.")):
            draft_again(league, by=request.user)
    return redirect(request.get_full_path())


def _url(division: Division) -> str:
    return reverse("league-draft", args=[division.league_id], query={"division": division.pk})


def _pill(division: Division, shown: Division | None) -> dict[str, object]:
    return {"label": division.name, "url": _url(division), "is_current": division == shown}
