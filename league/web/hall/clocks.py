"""The clock on a page, its buttons, and the reading that keeps each page's countdown true."""

from dataclasses import dataclass

from django import forms
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.errors import InvalidInput
from league.models import Match, Mode, Round
from league.queries.access import rounds_visible_to
from league.queries.hall.clocks import Clock, ClockState, clock_at, clock_of, usual_minutes
from league.services import hall
from league.web.shared.problems import reporting

_SALT = "league.round-clock"
_OF_A_MATCH = "match-"


@dataclass(frozen=True)
class ClockPanel:
    """What `league/hall/clock.html` takes as `round_clock`."""

    clock: Clock
    source: str
    controls: bool
    usual_minutes: int | None
    names_round: bool = True


def clock_panel(
    round_: Round | None, *, controls: bool = False, offer: bool = False
) -> ClockPanel | None:
    """None if no table is playing in the round, or if it has no clock and none is on `offer`.

    Give `controls` to scorers and above.
    """
    if not round_ or not round_.matches.filter(status__in=Match.AT_A_TABLE).exists():
        return None
    clock = clock_of(round_)
    may_start = controls and clock.state == ClockState.UNSTARTED
    usual = usual_minutes(round_) if may_start else None
    if not (clock.minutes or usual or offer):
        return None
    return ClockPanel(clock, reading_url(round_), controls, usual)


def table_clock_panel(match: Match) -> ClockPanel | None:
    """A page that stays open gets one even with no clock yet. It is hidden until one starts."""
    if match.round is None or match.status not in Match.AT_A_TABLE:
        return None
    clock = clock_at(match)
    if match.mode == Mode.ONLINE and not clock.minutes:
        return None
    source = reading_url(match if match.section else match.round)
    return ClockPanel(
        clock, source, controls=False, usual_minutes=None, names_round=not match.section
    )


def reading_url(timed: Round | Match) -> str:
    """Signed, as a table's code shows the clock to people who may not see the tournament."""
    which = f"{_OF_A_MATCH if isinstance(timed, Match) else ''}{timed.pk}"
    return reverse("clock-reading", args=[Signer(salt=_SALT).sign(which)])


@never_cache
@require_safe
def reading(request: HttpRequest, key: str) -> HttpResponse:
    try:
        which = Signer(salt=_SALT).unsign(key)
    except BadSignature:
        raise Http404 from None
    if which.startswith(_OF_A_MATCH):
        matches = Match.objects.select_related("round__stage")
        clock = clock_at(get_object_or_404(matches, pk=which.removeprefix(_OF_A_MATCH)))
    else:
        clock = clock_of(get_object_or_404(Round.objects.select_related("stage"), pk=which))
    state = clock.state if clock.minutes else "none"
    return JsonResponse({"state": state, "left": clock.seconds_left})


@require_POST
def work_clock(request: HttpRequest, pk: int) -> HttpResponse:
    round_ = get_object_or_404(rounds_visible_to(request.user), pk=pk)
    with reporting(request):
        match request.POST.get("action"):
            case "start":
                hall.start_clock(round_, minutes=_minutes(request), by=request.user)
            case "pause":
                hall.pause_clock(round_, by=request.user)
            case "resume":
                hall.resume_clock(round_, by=request.user)
            case "extend":
                hall.extend_clock(round_, _minutes(request) or 0, by=request.user)
            case "reset":
                hall.reset_clock(round_, by=request.user)
            case _:
                raise Http404
    back = request.POST.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
        return redirect(back)
    return redirect("hall", round_.tournament_id)


def _minutes(request: HttpRequest) -> int | None:
    try:
        return forms.IntegerField(required=False).to_python(request.POST.get("minutes"))
    except forms.ValidationError as invalid:
        raise InvalidInput(invalid.messages[0], "minutes") from None
