"""Logging a match on the spot."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.formats.base import TableRules
from league.models import Attendance, Match
from league.queries.club_games import club_of
from league.queries.games import chosen_ruleset, games_for, over_preset
from league.queries.matches import match_in_words
from league.queries.plays import games_by_last_play
from league.queries.sessions.setups import RollLine, roll_of, usual_game
from league.services.changes import rehearsal
from league.services.results.scoresheets import was_played
from league.services.sessions.loose_matches import log_match, restore_match, strike_match
from league.web.sessions.forms import game_choices
from league.web.shared.offers import ask_first
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, match_for, session_for
from league.web.shared.values_forms import ValuesForm

SIDES_SHOWN = 4
GAMES_SHOWN = 12  # of the club's own; "Log a play" has them all


class SeatsForm(forms.Form):
    def __init__(self, roll: Sequence[RollLine], rules: TableRules, data: QueryDict | None) -> None:
        super().__init__(data)
        here = [(x.player.pk, x.player.name) for x in roll if x.status == Attendance.Status.PRESENT]
        rest = [(x.player.pk, x.player.name) for x in roll if x.status != Attendance.Status.PRESENT]
        people: Any = [(_("Here"), here), (_("Others"), rest)] if here and rest else here or rest
        self.names = [
            [f"seat_{side}_{seat}" for seat in range(rules.seats_per_side)]
            for side in range(rules.sides[-1])
        ]
        for number, side in enumerate(self.names, start=1):
            for seat, name in enumerate(side):
                label = _("Partner of player %(n)s") if seat else _("Player %(n)s")
                self.fields[name] = forms.TypedChoiceField(
                    label=label % {"n": number},
                    choices=[("", "–"), *people],
                    coerce=int,
                    required=False,
                )

    def first_seats(self) -> list[forms.BoundField]:
        return [self[name] for side in self.names[:SIDES_SHOWN] for name in side]

    def more_seats(self) -> list[forms.BoundField]:
        return [self[name] for side in self.names[SIDES_SHOWN:] for name in side]

    def sides(self) -> list[list[int]]:
        sides = [list(filter(None, map(self.cleaned_data.get, side))) for side in self.names]
        return [side for side in sides if side]


@login_required
def new_match(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    games = [game.key for game in games_for(session.club_id)]
    asked = request.GET.get("game", "")
    if not games or (asked and asked not in games):
        raise Http404
    rules = usual_game(session, asked)
    if rules is None or club_of(rules.game.key):  # a club's game starts from what it is now
        rules = chosen_ruleset(rules.game.key if rules else asked or games[0], {}, session.club_id)
    game, data = rules.game, request.POST or None
    options = ValuesForm(game.options_type, data, current=rules.options.as_json(), online=False)
    if options.is_valid():
        typed = over_preset(game.key, options.values)
        rules = chosen_ruleset(game.key, typed, session.club_id)
    seats = SeatsForm(roll_of(session), rules.table_rules, data)
    if options.is_valid() and seats.is_valid():
        with problems_on(seats):
            sides = seats.sides()
            return redirect(log_match(session, game.key, sides, options=typed, by=request.user))
    lately = {game.key, *games_by_last_play(session.club)[:GAMES_SHOWN]}
    return club_page(
        request,
        "league/sessions/loose_match.html",
        session.club,
        tab="sessions",
        session=session,
        game=game.key,
        games=[x for x in game_choices(session.club_id) if not club_of(x[0]) or x[0] in lately],
        summary=game.summary(rules.options),
        options=options,
        seats=seats,
    )


@login_required
@require_POST
def strike(request: SignedInRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    back = _where_listed(match)
    with reporting(request):
        with rehearsal():
            strike_match(match, by=request.user)
        loss = _("%(match)s no longer counts.") % {"match": match_in_words(match)}
        if asking := ask_first(
            request,
            match.club,
            question=_("Strike out this match?"),
            effects=[loss] if was_played(match) else [],
            way_back=_("You can put it back from the same list."),
            button=_("Strike out"),
            back=back,
        ):
            return asking
        strike_match(match, by=request.user)
        messages.success(request, _("The match is struck out."))
    return redirect(back)


@login_required
@require_POST
def restore(request: SignedInRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    with reporting(request, _("The match is put back.")):
        restore_match(match, by=request.user)
    return redirect(_where_listed(match))


def _where_listed(match: Match) -> str:
    if match.is_loose and match.club_session is None:
        return reverse("plays", args=[match.club.slug])
    return (match.club_session or match).get_absolute_url()
