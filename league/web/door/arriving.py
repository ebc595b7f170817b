"""The door's two QR codes: the sign that players scan, and a player's own, which the door scans."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.models import Entry, Role, Signup, Tournament
from league.queries.access import may_see
from league.queries.door import (
    expects_arrivals,
    has_door,
    holder_of,
    left_out_of,
    line_id,
    lines_behind_sign,
    section_with,
    sign_secret,
    tournament_of_sign,
)
from league.queries.sections import whole_field
from league.services import door
from league.web.door.door_list import LINES_A_PAGE, searched_text
from league.web.shared.links import qr_code, reach_of_links, shared_url
from league.web.shared.offers import why_not
from league.web.shared.problems import reporting
from league.web.shared.rendering import page_of, tournament_page
from league.web.shared.requests import shows_a_form, tournament_for


@never_cache
@require_safe
def sign(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.SCORER)
    if refusal := why_not(door.check_sign, tournament):
        messages.error(request, refusal)
        return redirect("door", pk)
    link = shared_url(request, reverse("arrive", args=[sign_secret(tournament)]))
    context = {"link": link, "qr": qr_code(link), **reach_of_links(request)}
    context["name"] = whole_field(tournament)[0].name
    return tournament_page(request, "league/door/sign.html", tournament, tab="hall", **context)


@require_POST
def replace_sign(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        door.replace_sign(tournament, by=request.user)
        messages.success(request, _("The old sign no longer works. Print this one."))
        return redirect("door-sign", pk)
    return redirect("door", pk)


@never_cache
@shows_a_form
def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    tournament = tournament_of_sign(secret)
    if tournament is None:
        raise Http404
    why_closed = why_not(door.check_sign, tournament)
    if request.method == "POST" and not why_closed:
        with reporting(request):
            door.arrive(tournament, line := request.POST.get("line", ""))
            return redirect(f"{request.path}?line={line}")
    lines = [] if why_closed else lines_behind_sign(tournament)
    section = section_with(tournament, asked := request.GET.get("line", ""))
    holder = holder_of(section, asked)
    own = (line for line in lines if holder and line.id == line_id(holder) and line.has_arrived)
    arrived = next(own, None)
    page = page_of(request, lines, LINES_A_PAGE, searched_text)
    context = {
        "tournament": tournament,
        "section": section,
        "why_closed": why_closed,
        "has_begun": not all(map(expects_arrivals, whole_field(tournament))),
        "arrived": arrived,
        "entry": holder if arrived and isinstance(holder, Entry) else None,
        "page": page,
        "is_whole": not page.has_other_pages() and not request.GET.get("q"),
        "is_visible": may_see(request.user, section),
    }
    return render(request, "league/door/arrive.html", context)


def own_code(request: HttpRequest, signup: Signup) -> SafeString | None:
    """It holds no secret. It leads to the sign-up's line on a page that only scorers can open."""
    tournament = signup.tournament
    is_left_out = left_out_of(tournament).filter(signups=signup).exists()
    is_expected = is_left_out or signup.current_status != Signup.Status.CANCELLED
    if (
        not (is_expected and has_door(tournament))
        or tournament.status == Tournament.Status.FINISHED
    ):
        return None
    # The top section outlasts a split that is undone, and leads on to the others.
    path = reverse("door", args=[whole_field(tournament)[0].pk])
    return qr_code(shared_url(request, f"{path}?line={line_id(signup)}"))
