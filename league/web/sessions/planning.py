"""The list of sessions, planning them, and the calendar feed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from league.models import Role
from league.queries.access import own_player
from league.queries.seasons.seasons import current_season
from league.queries.sessions.calendar_feed import calendar_key, calendar_of, opens_calendar
from league.queries.sessions.planning import coming_sessions, today_at, with_answers, with_counts
from league.services.sessions import planning
from league.web.sessions.forms import SessionForm
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, session_for

SHOWN_AHEAD = 4
PAGE_SIZE = 25


@login_required
@require_safe
def session_list(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    me, today = own_player(request.user, club), today_at(club)
    coming = list(with_answers(with_counts(coming_sessions(club)), me))
    past = with_counts(club.sessions.filter(date__lt=today)).select_related("season").reverse()
    feed = reverse("calendar", args=[slug, calendar_key(club, request.user)])
    return club_page(
        request,
        "league/sessions/sessions.html",
        club,
        tab="sessions",
        me=me,
        today=today,
        soon=coming[:SHOWN_AHEAD],
        later=coming[SHOWN_AHEAD:],
        past=Paginator(past, PAGE_SIZE).get_page(request.GET.get("page")),
        feed=request.build_absolute_uri(feed),
    )


@login_required
def plan(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    last = club.sessions.last()
    usual = model_to_dict(last, ["time", "place", "minutes"]) if last else {}
    initial = {"date": today_at(club), "season": current_season(club), **usual}
    form = SessionForm(club, request.POST or None, initial=initial)
    if form.is_valid():
        with problems_on(form):
            made = planning.plan_sessions(club, by=request.user, **form.cleaned_data)
            if len(made) == 1:
                return redirect(made[0])
            text = ngettext("%(n)s session is planned.", "%(n)s sessions are planned.", len(made))
            messages.success(request, text % {"n": len(made)})
            return redirect("sessions", slug)
    return club_page(request, "league/sessions/session_form.html", club, tab="sessions", form=form)


@login_required
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk, Role.ORGANISER)
    form = SessionForm(session.club, request.POST or None, session, initial=model_to_dict(session))
    if form.is_valid():
        with problems_on(form):
            planning.update_session(session, by=request.user, **form.cleaned_data)
            return redirect(session)
        session.refresh_from_db()
    template = "league/sessions/session_form.html"
    return club_page(request, template, session.club, tab="sessions", form=form, session=session)


@login_required
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    with reporting(request, _("Removed.")):
        planning.delete_session(session, following="following" in request.POST, by=request.user)
    return redirect("sessions", session.club.slug)


@require_safe
def calendar(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    club = club_for(request, slug)
    if not opens_calendar(club, key):
        raise Http404
    feed = calendar_of(club, request.build_absolute_uri)
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"Cache-Control": "private"})
