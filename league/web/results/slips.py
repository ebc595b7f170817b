"""The ways in that need no account: a table's code and a scorer's pass."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from league.errors import Refused
from league.models import Match
from league.queries.results.table_codes import read_code
from league.queries.results.writers import CodeHolder, pass_with
from league.services.results.recording import require_match_open
from league.services.results.table_codes import TooManyGuesses, UnknownCode, check_code
from league.web.results.scoresheet import scoresheet
from league.web.results.scoresheet_viewer import (
    CODES_KEY,
    PASS_KEY,
    ScoresheetViewer,
    pass_over_page,
)
from league.web.shared.requests import shows_a_form

CODES_KEPT = 30


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The code on your slip"),
        help_text=gettext_lazy("Use the one under your own name."),
        max_length=100,
        widget=forms.TextInput(
            {
                "class": "code",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "autofocus": True,
            }
        ),
    )


@shows_a_form
def type_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "league/results/code.html", {"form": form})
    try:
        return redirect(_holder(request, form.cleaned_data["code"]).code.path)
    except Refused as refused:
        return _refusal(request, form.cleaned_data["code"], refused)


@shows_a_form
def slip(request: HttpRequest, code: str) -> HttpResponse:
    try:
        holder = _holder(request, code)
    except Refused as refused:
        return _refusal(request, code, refused)
    if holder.code != read_code(code):
        return redirect(holder.code.path)
    return scoresheet(request, holder.match, holder)


@require_safe
def use_pass(request: HttpRequest, secret: str) -> HttpResponse:
    scorer_pass = pass_with(secret)
    if scorer_pass is None:
        return pass_over_page(request)
    request.session.cycle_key()
    held = request.session.get(PASS_KEY, {})
    request.session[PASS_KEY] = held | {str(scorer_pass.tournament_id): secret}
    return redirect("desk", scorer_pass.tournament_id)


def _holder(request: HttpRequest, typed: str) -> CodeHolder:
    """A phone that had the sheet open still sees how it ended. To any other, the code is spent.

    While its meeting goes on, a spent code leads to the game that is being played.
    """
    opened = request.session.get(CODES_KEY, [])
    code = read_code(typed)
    known = code is not None and code.letters in opened
    address = request.META.get("REMOTE_ADDR", "")
    holder = check_code(typed, address=address, known=known)
    if not known and holder.match.status == Match.Status.FINISHED:
        next_code = ScoresheetViewer(holder.match, holder, request.path).next_code
        holder = check_code(next_code.letters, address=address) if next_code else holder
    if not known:
        require_match_open(holder.match)
        request.session[CODES_KEY] = [*opened, holder.code.letters][-CODES_KEPT:]
    return holder


def _refusal(request: HttpRequest, typed: str, refused: Refused) -> HttpResponse:
    form = CodeForm({"code": typed})
    form.add_error("code", str(refused))
    status = {UnknownCode: 404, TooManyGuesses: 429}.get(type(refused), 409)
    return render(request, "league/results/code.html", {"form": form}, status=status)
