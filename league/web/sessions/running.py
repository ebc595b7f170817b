"""One session: who is coming, starting it, and people at the door."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.formats import get_format
from league.models import Attendance, ClubSession, Match, Role, Tournament
from league.queries.access import own_player
from league.queries.matches import with_sides
from league.queries.seasons.current import old_season_warnings, seasons_for_tonight
from league.queries.sessions.planning import can_start, has_begun, today_at
from league.queries.sessions.setups import entered_players, line_up_of, plain_name, roll_of
from league.queries.sessions.solo_scores import expects_solo_scores
from league.services.changes import rehearsal
from league.services.seasons.checks import require_season_open
from league.services.sessions import attendance, running
from league.services.sessions.planning import open_tonight
from league.services.sessions.repeating import stages_to_repeat
from league.web.sessions.forms import ArrivalForm, StartForm
from league.web.shared.offers import ask_first, why_not
from league.web.shared.problems import problems_on, reporting, show_notes
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, session_for, whole_number
from league.web.tournaments.entry_words import departure_effects


@login_required
def session_page(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    roll = roll_of(session)
    tournaments = list(session.tournaments.order_by("id"))
    under_way = [each for each in tournaments if each.status != Tournament.Status.FINISHED]
    away = [
        each
        for each in roll
        if each.status != Attendance.Status.PRESENT or (under_way and not each.is_entered)
    ]
    form = ArrivalForm(away, under_way, request.POST or None)
    if form.is_valid():
        data = form.cleaned_data
        chosen = next((each for each in under_way if each.pk == data.get("tournament")), None)
        with problems_on(form):
            players = [data["players"]] if data["players"] else []
            night = running.arrive(
                session, players, guests=data["guests"], tournament=chosen, by=request.user
            )
            show_notes(request, [_arrived(session, night), *night.notes], night.warnings)
            return redirect(session)
    me = own_player(request.user, session.club)
    return club_page(
        request,
        "league/sessions/session.html",
        session.club,
        tab="sessions",
        session=session,
        today=today_at(session.club),
        is_open=not session.is_cancelled and not (session.season and session.season.is_closed),
        me=me,
        answer=next((each.status for each in roll if each.player == me), ""),
        tournaments=tournaments,
        running=under_way,
        to_start=not has_begun(session),
        takes_solo_scores=expects_solo_scores(session),
        old_season=old_season_warnings(session),
        matches=with_sides(session.loose_matches.exclude(status=Match.Status.VOID)),
        struck_out=with_sides(session.loose_matches.filter(status=Match.Status.VOID)),
        here=[each for each in roll if each.status in Attendance.CAME],
        coming=[each for each in roll if each.status == Attendance.Status.COMING],
        excused=[each for each in roll if each.status == Attendance.Status.EXCUSED],
        roll=roll,
        statuses=Attendance.Status.choices,
        form=form,
    )


@login_required
@require_POST
def tonight(request: SignedInRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    season = None
    if "season" in request.POST:
        season = get_object_or_404(club.seasons, pk=whole_number(request.POST["season"]))
    elif len(seasons := seasons_for_tonight(club)) > 1:
        template = "league/sessions/which_season.html"
        return club_page(request, template, club, tab="sessions", seasons=seasons)
    session = open_tonight(club, season=season, by=request.user)
    return redirect("session" if has_begun(session) else "session-start", session.pk)


@login_required
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk, Role.ORGANISER)
    refusal = why_not(require_season_open, session.season) or why_not(
        attendance.require_going_ahead, session
    )
    if refusal:
        messages.error(request, refusal)
        return redirect(session)
    line_up = line_up_of(session)
    form = StartForm(session.club, roll_of(session, line_up), line_up, request.POST or None)
    if form.is_valid():
        data, by = form.cleaned_data, request.user
        with problems_on(form):
            if "only_ticks" in request.POST:
                night = running.save_list(session, data["players"], guests=data["guests"], by=by)
                messages.success(request, _("The list is saved."))
            else:
                night = running.start_session(
                    session, plays_in=form.plays_in(), whole_list=True, by=by, **data
                )
            show_notes(request, night.notes, night.warnings)
            return redirect(night.tournaments[0] if len(night.tournaments) == 1 else session)
    return club_page(
        request,
        "league/sessions/start.html",
        session.club,
        tab="sessions",
        session=session,
        line_up=[(plain_name(each), each, _formats(each, session)) for each in line_up],
        can_start=can_start(session),
        old_season=old_season_warnings(session),
        is_repeat=bool(line_up) and line_up[0].club_session_id != session.pk,
        form=form,
    )


@login_required
@require_POST
def answer(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    coming = request.POST.get("coming") == "yes"
    with reporting(request, _("See you there.") if coming else _("Thanks for letting us know.")):
        attendance.reply(session, coming=coming, by=request.user)
    back = request.POST.get("back")
    return redirect(back, session.club.slug) if back in ("club", "sessions") else redirect(session)


@login_required
@require_POST
def leave(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    player = get_object_or_404(session.club.players, pk=whole_number(request.POST.get("player")))

    def go_home() -> list[str]:
        departures = running.leave(session, player, by=request.user)
        return [effect for each in departures for effect in departure_effects(each)]

    with reporting(request):
        with rehearsal():
            effects = go_home()
        if asking := ask_first(
            request,
            session.club,
            question=_("Is %(player)s leaving?") % {"player": player},
            effects=effects,
            way_back=_(
                "“Bring back”, beside their entry, undoes it until the others have played on."
            ),
            button=_("They are leaving"),
            back=session.get_absolute_url(),
        ):
            return asking
        gone = _("%(player)s has left.") % {"player": player}
        messages.success(request, " ".join([gone, *go_home()]))
    return redirect(session)


@login_required
@require_POST
def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    player = get_object_or_404(session.club.players, pk=whole_number(request.POST.get("player")))
    status = {each.value: each for each in Attendance.Status}.get(request.POST.get("status", ""))
    with reporting(request):
        attendance.set_attendance(session, player, status, by=request.user)
        label = status.label if status else _("Not on the list")
        messages.success(request, f"{player}: {label}.")
        if status not in Attendance.CAME and player.pk in entered_players(session):
            message = _("%(player)s is still entered in a tournament of this session.")
            messages.warning(request, message % {"player": player})
    return redirect(session)


def _formats(tournament: Tournament, session: ClubSession) -> list[str]:
    """As it will be played tonight, which need not be as it was last time."""
    is_own = tournament.club_session_id == session.pk
    stages = tournament.stages.all() if is_own else stages_to_repeat(tournament, session)
    return [_(get_format(stage.format).name) for stage in stages]


def _arrived(session: ClubSession, night: running.RunningSession) -> str:
    if not night.tournaments and has_begun(session):
        return _("They are on the list. Play is over, but they can still log a loose match.")
    return _("They are on the list.")
