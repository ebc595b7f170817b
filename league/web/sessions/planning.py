"""The list of sessions, planning them, and the calendar feed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from league.models import Role
from league.queries.access import own_player
from league.queries.seasons.current import current_seasons, old_season_warnings
from league.queries.seasons.visibility import visibility_warnings
from league.queries.sessions.calendar_feed import calendar_key, calendar_of, opens_calendar
from league.queries.sessions.planning import (
    coming_sessions,
    has_begun,
    today_at,
    tonights_session,
    with_answers,
    with_counts,
)
from league.services.seasons.checks import require_season_open
from league.services.sessions import planning
from league.web.sessions.forms import SessionForm
from league.web.shared.offers import allows, why_not
from league.web.shared.problems import problems_on, reporting, warn
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, session_for

SHOWN_AHEAD = 4
PAGE_SIZE = 25


@login_required
@require_safe
def session_list(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    me, today = own_player(request.user, club), today_at(club)
    coming = list(with_answers(with_counts(coming_sessions(club)), me).select_related("season"))
    tonight = tonights_session(club)
    past = with_counts(club.sessions.filter(date__lt=today)).select_related("season").reverse()
    feed = reverse("calendar", args=[slug, calendar_key(club, request.user)])
    return club_page(
        request,
        "league/sessions/sessions.html",
        club,
        tab="sessions",
        me=me,
        today=today,
        under_way=tonight if tonight and has_begun(tonight) else None,
        soon=coming[:SHOWN_AHEAD],
        later=coming[SHOWN_AHEAD:],
        names_seasons=len({each.season_id for each in coming}) > 1,
        past=Paginator(past, PAGE_SIZE).get_page(request.GET.get("page")),
        feed=request.build_absolute_uri(feed),
    )


@login_required
def plan(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    # Imported sessions, and those that were started on the spot, have neither time nor place.
    last = club.sessions.exclude(time=None, place="").last()
    usual = model_to_dict(last, ["time", "place", "minutes"]) if last else {}
    season = request.GET.get("season") or next(iter(current_seasons(club)), None)
    initial = {"date": today_at(club), "season": season, **usual}
    form = SessionForm(club, request.POST or None, initial=initial)
    if form.is_valid():
        with problems_on(form):
            planned = planning.plan_sessions(club, by=request.user, **form.cleaned_data)
            _tell_planned(request, planned)
            only, *more = planned.sessions
            # The first one's page offers the way out of an old season.
            to_list = more and not old_season_warnings(only)
            return redirect("sessions", slug) if to_list else redirect(only)
    return club_page(request, "league/sessions/session_form.html", club, tab="sessions", form=form)


def _tell_planned(request: HttpRequest, planned: planning.PlannedSessions) -> None:
    if added := len(planned.added):
        text = ngettext("%(n)s session is planned.", "%(n)s sessions are planned.", added)
        messages.success(request, text % {"n": added})
    if planned.skipped:
        text = ngettext(
            "This date already had its session, and was skipped: %(dates)s.",
            "These dates already had their session, and were skipped: %(dates)s.",
            len(planned.skipped),
        )
        dates = ", ".join(date_format(each.date, "BRIEF_DATE") for each in planned.skipped)
        messages.warning(request, text % {"dates": dates})


@login_required
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk, Role.ORGANISER)
    if refusal := why_not(require_season_open, session.season):
        messages.error(request, refusal)
        return redirect(session)
    form = SessionForm(session.club, request.POST or None, session, initial=model_to_dict(session))
    if form.is_valid():
        with problems_on(form):
            later = len(planning.update_session(session, by=request.user, **form.cleaned_data))
            text = ngettext(
                "Saved, also for %(n)s later session.",
                "Saved, also for %(n)s later sessions.",
                later,
            )
            messages.success(request, text % {"n": later} if later else _("Saved."))
            if "season" in form.changed_data:
                warn(request, visibility_warnings(session))
            return redirect(session)
        session.refresh_from_db()
    return club_page(
        request,
        "league/sessions/session_form.html",
        session.club,
        tab="sessions",
        form=form,
        session=session,
        can_remove=allows(planning.check_removal, session),
    )


@login_required
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    with reporting(request):
        following = "following" in request.POST
        removed = planning.delete_session(session, following=following, by=request.user)
        text = ngettext("%(n)s session is deleted.", "%(n)s sessions are deleted.", removed)
        messages.success(request, text % {"n": removed})
        return redirect("sessions", session.club.slug)
    return redirect(session)


@require_safe
def calendar(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    club = club_for(request, slug)
    if not opens_calendar(club, key):
        raise Http404
    feed = calendar_of(club, request.build_absolute_uri)
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"Cache-Control": "private"})
