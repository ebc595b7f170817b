"""The club's log of plays, and adding one. Each step's answers are in the next one's address."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.errors import Forbidden, InvalidInput
from league.models import Club, Match, Player, Role
from league.models.entries import joined
from league.queries.access import has_role, own_player
from league.queries.club_games import club_game
from league.queries.games import Ruleset, chosen_ruleset, game_name
from league.queries.matches import with_sides
from league.queries.plays import games_by_last_play, plays_of, regulars_first, usual_options
from league.queries.sessions.planning import today_at
from league.services.sessions.loose_matches import check_sides, log_play
from league.web.club_games.play_forms import (
    ALONE,
    TEAMS,
    TOGETHER,
    PeopleForm,
    ResultForm,
    TeamsForm,
)
from league.web.shared.problems import problems_on
from league.web.shared.rendering import club_page, page_of
from league.web.shared.requests import club_for, shows_a_form

PLAYS_A_PAGE = 50
GAMES_A_PAGE = 20

Sides = Sequence[Sequence[Player]]


@require_safe
def plays(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    game, found = request.GET.get("game", ""), plays_of(club)
    if game and game not in games_by_last_play(club):
        raise Http404
    if not has_role(request.user, club.pk, Role.ORGANISER):
        found = found.exclude(status=Match.Status.VOID)
    shown = with_sides(found.filter(game=game) if game else found)
    page = Paginator(shown, PLAYS_A_PAGE).get_page(request.GET.get("page"))
    return _page(request, club, "plays", page=page, game=game)


@shows_a_form
def new_play(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    games, game = games_by_last_play(club), request.GET.get("game")
    if not game:
        return _page(
            request, club, "which_game", page=page_of(request, games, GAMES_A_PAGE, game_name)
        )
    if game not in games:
        raise Http404
    rules = chosen_ruleset(game, usual_options(club, game), club.pk)
    people = _people_form(request, club, rules)
    asking: PeopleForm | TeamsForm = people
    if people.is_valid():
        how, chosen = people.cleaned_data["how"], people.chosen
        sides: Sides = [chosen] if how == TOGETHER else [[player] for player in chosen]
        if how == TEAMS:
            is_answered = any(name.startswith("team-") for name in request.GET)
            asking = TeamsForm(chosen, request.GET if is_answered else None)
            sides = asking.sides if asking.is_valid() else []
        if sides:
            with problems_on(asking):
                return _result_step(request, club, _fitting(rules, sides), sides)
    step = "who" if asking is people else "teams"
    return _page(request, club, step, game=game, form=asking, people=people)


def _people_form(request: HttpRequest, club: Club, rules: Ruleset) -> PeopleForm:
    own, own_game = own_player(request.user, club), club_game(rules.game.key)
    ways = [ALONE, TEAMS, TOGETHER] if rules.game.is_generic else [ALONE]
    if own_game and own_game.is_cooperative:
        ways.reverse()
    elif not rules.game.is_generic and rules.for_pairs().table_rules.seats_per_side > 1:
        ways = [TEAMS, ALONE] if rules.table_rules.seats_per_side > 1 else [ALONE, TEAMS]
    is_scorer = has_role(request.user, club.pk, Role.SCORER)
    ticked = request.GET.getlist("player") or ([str(own.pk)] if own and not is_scorer else [])
    return PeopleForm(
        regulars_first(club),
        request.GET if "how" in request.GET else None,
        ways=ways,
        initial={"player": ticked},
    )


def _fitting(rules: Ruleset, sides: Sides) -> Ruleset:
    """With the options that take these sides, such as pairs. Raises `InvalidInput` if none do."""

    def fits(each: Ruleset) -> bool:
        with suppress(InvalidInput):
            check_sides(_ids(sides), each)
            return True
        return False

    fitting = rules if rules.people else rules.such_that(fits)
    check_sides(_ids(sides), fitting)
    return fitting


def _result_step(request: HttpRequest, club: Club, rules: Ruleset, sides: Sides) -> HttpResponse:
    names, game = [joined(player.name for player in side) for side in sides], rules.game.key
    form = ResultForm(names, rules, _day_asked(request, club), request.POST or None)
    if form.is_valid():
        with problems_on(form):
            try:
                match = log_play(
                    club,
                    game,
                    _ids(sides),
                    result=None if "by_hands" in request.POST else form.submission(),
                    date=form.cleaned_data["date"],
                    options=rules.options.as_json(),
                    by=request.user,
                )
            except Forbidden as refused:
                raise InvalidInput(str(refused)) from None
            if match.sheet is None:
                return redirect(match)
            waits = _("The play is logged. It counts when a scorer confirms it.")
            is_in = match.status == Match.Status.FINISHED
            messages.success(request, _("The play is logged.") if is_in else waits)
            return redirect("plays", club.slug)
    return _page(request, club, "result", game=game, form=form)


def _day_asked(request: HttpRequest, club: Club) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(request.GET.get("date", ""))
    return today_at(club)


def _ids(sides: Sides) -> list[list[int]]:
    return [[player.pk for player in side] for side in sides]


def _page(request: HttpRequest, club: Club, name: str, **context: Any) -> HttpResponse:
    return club_page(request, f"league/club_games/{name}.html", club, tab="club", **context)
