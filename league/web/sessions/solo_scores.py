"""Typing an evening's solo scores as one list."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplugins.contract import Score
from gameplugins.contract.values import exact, json_number
from league.errors import Conflict, InvalidInput
from league.models import ClubSession, Match, Player, Role
from league.queries.access import Actor
from league.queries.club_games import club_of
from league.queries.games import game_name
from league.queries.sessions.setups import roll_of, usual_game
from league.queries.sessions.solo_scores import solo_games, solo_plays, solo_score
from league.services.input_checks import inside
from league.services.sessions.solo_scores import MOST_SCORES, record_solo_scores
from league.services.typed_names import add_by_name
from league.web.shared.figure_fields import FigureListField
from league.web.shared.problems import some_names, warn
from league.web.shared.rendering import club_page, viewer_in
from league.web.shared.requests import SignedInRequest, session_for

EVERYONE_UP_TO = 200  # a larger club gets a box only for those who are on the session's list
_FIGURE = re.compile(r"[-−]?[0-9][0-9.,]*")
_THOUSANDS = re.compile(r"[0-9][.,][0-9]{3}\b")


class ScoresField(FigureListField):
    def to_python(self, value: Any) -> list[int | float] | None:
        if _THOUSANDS.search(value or ""):  # 1.060 would silently be just over one
            raise forms.ValidationError(_("Write thousands without a point or a comma."))
        return super().to_python(value)


class ScoresForm(forms.Form):
    """A box counts only if it was changed, so two scorers can each type a part of the list."""

    def __init__(
        self,
        players: Sequence[Player],
        logged: Mapping[int, list[Match]],
        data: QueryDict | None,
        *,
        takes_names: bool,
    ) -> None:
        super().__init__(data)
        self.players = players
        box = {"inputmode": "decimal", "class": "figure", "data-signed": _("Plus or minus")}
        for player in players:
            scores = map(solo_score, logged.get(player.pk, ()))
            self.fields[f"score-{player.pk}"] = ScoresField(
                initial=[json_number(each) for each in scores if each is not None],
                show_hidden_initial=True,
                required=False,
                widget=forms.TextInput({**box, "aria-label": player.name}),
            )
        if takes_names:
            self.fields["typed"] = forms.CharField(
                label=_("Or type or paste names and scores"),
                help_text=_("One a line, such as: Ada Smit 1060. A new name joins the club."),
                required=False,
                max_length=100 * MOST_SCORES,
                widget=forms.Textarea({"rows": 4}),
            )

    def rows(self) -> list[tuple[Player, list[forms.BoundField]]]:
        return [(player, [self[f"score-{player.pk}"]]) for player in self.players]

    def clean_typed(self) -> list[tuple[str, list[int | float]]]:
        found = []
        for number, line in enumerate(self.cleaned_data["typed"].splitlines(), start=1):
            if line.strip():
                words = line.replace(":", " ").replace(";", " ").split()
                try:
                    found.append(_name_and_scores(words))
                except forms.ValidationError as error:
                    where = {"number": number, "problem": error.messages[0]}
                    raise forms.ValidationError(_("Line %(number)s: %(problem)s") % where) from None
        return found

    def changed_scores(self) -> dict[int, list[Score]]:
        names = {f"score-{player.pk}": player.pk for player in self.players}
        return {
            player: list(map(exact, self.cleaned_data[name] or ()))
            for name, player in names.items()
            if self.data.get(name, "").split() != self.data.get(f"initial-{name}", "").split()
        }


def _name_and_scores(words: list[str]) -> tuple[str, list[int | float]]:
    name = list(words)
    while name and _FIGURE.fullmatch(name[-1]):
        name.pop()
    if not name or name == words:
        raise forms.ValidationError(_("Give a name, a space and a score."))
    figures = ScoresField().clean(" ".join(words[len(name) :]))
    return " ".join(name).rstrip(" ,=-–"), figures


@login_required
def solo_scores(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk, Role.SCORER)
    games = solo_games(session.club_id)
    usual = usual_game(session)
    game = request.GET.get("game") or (usual.game.key if usual else "")
    if not games or ("game" in request.GET and game not in games):
        raise Http404
    game = game if game in games else games[0]
    options = (
        usual.options.as_json() if usual and usual.game.key == game and not club_of(game) else None
    )
    viewer, roll = viewer_in(request, session.club_id), roll_of(session)
    players = [each.player for each in roll if each.status or len(roll) <= EVERYONE_UP_TO]
    logged = solo_plays(session, game)
    form = ScoresForm(players, logged, request.POST or None, takes_names=viewer.organiser)
    if form.is_valid():
        try:
            with transaction.atomic():
                scores, warnings = _all_scores(session, form, request.user)
                count = record_solo_scores(session, game, scores, options=options, by=request.user)
        except InvalidInput as invalid:
            for problem in invalid.problems:
                names = (
                    f"score-{step}" if isinstance(step, int) else step for step in problem.path
                )
                form.add_error(next((x for x in names if x in form.fields), None), problem.message)
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            done = ngettext("%(n)s score is saved.", "%(n)s scores are saved.", count)
            messages.success(request, done % {"n": count})
            warn(request, warnings)
            return redirect(session)
    return club_page(
        request,
        "league/sessions/solo_scores.html",
        session.club,
        tab="sessions",
        viewer=viewer,
        session=session,
        game=game,
        games=[(key, game_name(key)) for key in games],
        form=form,
    )


def _all_scores(
    session: ClubSession, form: ScoresForm, by: Actor
) -> tuple[dict[int, list[Score]], list[str]]:
    """Those in the boxes and those that were typed with a name, with a word on who is new."""
    scores, typed = form.changed_scores(), form.cleaned_data.get("typed")
    if not typed:
        return scores, []
    with inside("typed"):
        named = add_by_name(session.club, [name for name, _figures in typed], by=by)
        if len(named.lines) < len(typed):
            raise InvalidInput(" ".join(named.warnings))
        for (player,), (_name, figures) in zip(named.lines, typed, strict=True):
            if player.pk in scores:
                message = _("%(name)s is in the list twice. Put several scores side by side.")
                raise InvalidInput(message % {"name": player})
            scores[player.pk] = list(map(exact, figures))
    new = [_("New in the club: %(names)s.") % {"names": some_names(named.new)}] if named.new else []
    return scores, [*named.warnings, *new]
