"""Setting up a league: a new one, its settings, its next season and its cups."""

from collections.abc import Callable
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplugins.contract import Json
from league.errors import Conflict, InvalidInput
from league.models import Club, League, Role
from league.queries.games import games_for, preset_of
from league.queries.leagues.drafts import is_published
from league.services.leagues.cups import start_cup
from league.services.leagues.leagues import (
    CALENDAR,
    LeagueRules,
    create_league,
    delete_league,
    division_plans,
    rules_of,
    update_league,
)
from league.services.leagues.next_season import (
    check_next_season,
    propose_next_season,
    start_next_season,
)
from league.services.leagues.rule_books import USUAL_SETTINGS, league_rule_books
from league.services.setups import Setup
from league.web.leagues.drafting_forms import CalendarForm, CupForm, DivisionsForm
from league.web.leagues.drafting_rules import RulesForm
from league.web.leagues.pages import league_for
from league.web.shared.offers import why_not
from league.web.shared.problems import add_problems, problems_on
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, shows_a_form

OWN_RULES = "own"


@dataclass
class LeagueSetup:
    calendar: CalendarForm
    divisions: DivisionsForm | None
    rules: RulesForm | None = None

    @property
    def has_errors(self) -> bool:
        parts: list[forms.Form | None] = [self.calendar, self.divisions]
        parts += self.rules.parts if self.rules else []
        return any(part.errors for part in parts if part)

    def saved(self, save: Callable[[Json], HttpResponse]) -> HttpResponse | None:
        """None means that the page is shown, with any problems beside their fields."""
        if not self.calendar.is_bound:
            return None
        if "do" in self.calendar.data:  # it only asks to see other fields
            self.calendar.errors.clear()
            return None
        if self.has_errors:
            return None
        asked = self.calendar.cleaned_data | (self.rules.chosen() if self.rules else {})
        try:
            return save(asked | {"divisions": self.divisions and self.divisions.plans()})
        except InvalidInput as invalid:
            self._show(invalid)
        except Conflict as conflict:
            self.calendar.add_error(None, str(conflict))
        return None

    def _show(self, invalid: InvalidInput) -> None:
        for problem in invalid.problems:
            form = self.rules and self.rules.form_for(problem)
            if problem.path[:1] == ("divisions",):
                form = self.divisions
            form = form if form and form.is_bound else self.calendar
            add_problems(form, InvalidInput(problem.message, *problem.path))


@shows_a_form
def new(request: HttpRequest, slug: str) -> HttpResponse:
    club, data = club_for(request, slug, Role.ORGANISER), request.POST or None
    books = {each.key: each for each in league_rule_books()}
    book = request.POST.get("rulebook", request.GET.get("rulebook"))
    book = book if book and book in books else OWN_RULES
    rules = _in_own_words(books[book].setup) if book in books else _usual_rules(club)
    setup = LeagueSetup(
        CalendarForm(data, initial=vars(League())),
        DivisionsForm(club, [], data),
        RulesForm(club, rules, data, book=book),
    )

    def create(asked: Json) -> HttpResponse:
        return redirect("league-draft", create_league(club, by=request.user, **asked).pk)

    return setup.saved(create) or club_page(
        request,
        "league/leagues/drafting/new.html",
        club,
        tab="club",
        setup=setup,
        books=[(OWN_RULES, _("Our own rules")), *((key, x.name) for key, x in books.items())],
        book=book,
    )


@shows_a_form
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    league, data = league_for(request, pk, Role.ORGANISER), request.POST or None
    has_begun, plans = is_published(league), division_plans(league)
    keeps_teams = has_begun or not any(plan.teams for plan in plans)
    setup = LeagueSetup(
        CalendarForm(data, initial=vars(league)),
        None if keeps_teams else DivisionsForm(league.club, plans, data),
        RulesForm(league.club, rules_of(league), data, has_begun=has_begun),
    )
    for name in CALENDAR if has_begun else ():
        del setup.calendar.fields[name]

    def save(asked: Json) -> HttpResponse:
        changing = League.objects.get(pk=pk)  # a refusal must not show in the page's heading
        drafted = update_league(changing, by=request.user, **asked)
        messages.success(request, _("The settings are saved."))
        if drafted:
            messages.success(request, _("The fixtures are drafted again."))
        return redirect("league" if has_begun and not drafted else "league-draft", pk)

    return setup.saved(save) or _page(request, "settings", league, setup=setup, has_begun=has_begun)


@shows_a_form
def next_season(request: HttpRequest, pk: int) -> HttpResponse:
    league, data = league_for(request, pk, Role.ORGANISER), request.POST or None
    if refusal := why_not(check_next_season, league):
        messages.error(request, refusal)
        return redirect("league-draft", getattr(league, "following", league).pk)
    proposal = propose_next_season(league)
    notes = dict.fromkeys(proposal.promoted, _("Promoted"))
    notes |= dict.fromkeys(proposal.relegated, _("Relegated"))
    initial = {"name": proposal.name, "first_date": proposal.first_date, "skip_dates": []}
    setup = LeagueSetup(
        CalendarForm(data, initial=vars(league) | initial),
        DivisionsForm(league.club, proposal.divisions, data, notes),
    )

    def start(asked: Json) -> HttpResponse:
        return redirect("league-draft", start_next_season(league, by=request.user, **asked).pk)

    return setup.saved(start) or _page(request, "next", league, setup=setup, proposal=proposal)


@shows_a_form
def cup(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk, Role.ORGANISER)
    form = CupForm(request.POST or None)
    if form.is_valid():
        with problems_on(form):
            return redirect("entries", start_cup(league, by=request.user, **form.cleaned_data).pk)
    return _page(request, "cup", league, form=form)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk, Role.ORGANISER)
    if "sure" not in request.POST:
        messages.error(request, _("Tick the box to say that you are sure."))
        return redirect("league-settings", pk)
    delete_league(league, by=request.user)
    messages.success(request, _("%(tournament)s is deleted.") % {"tournament": league})
    return redirect(league.club)


def _page(request: HttpRequest, name: str, league: League, **context: object) -> HttpResponse:
    template = f"league/leagues/drafting/{name}.html"
    return club_page(request, template, league.club, tab="club", league=league, **context)


def _usual_rules(club: Club) -> LeagueRules:
    game = games_for(club.pk)[0].key
    return LeagueRules(game, preset_of(game), USUAL_SETTINGS)


def _in_own_words(setup: Setup) -> LeagueRules:
    """The names on a rule book's card become the league's own, in the organiser's language."""
    settings = setup.stages[0].settings
    card = [part | {"name": _(part["name"])} for part in settings.get("card", ())]
    return LeagueRules(setup.game, setup.options, {"cycles": 1} | settings | {"card": card})
