"""What players do at a table besides moving: remarks, resigning and a rematch."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.online_settings import DAY
from league.models import Match, PlayState, Remark
from league.queries.online import Lobby, SeatOccupant, lobby_of
from league.queries.online.lobby import lobby_from
from league.queries.online.remarks import remarks_at
from league.queries.online.rematches import rematch_of
from league.queries.online.seats import play_of
from league.queries.results.scoresheets import resigned_sides
from league.services.online import remarks, rematches, resigning
from league.services.online.friendlies import call_off_friendly
from league.web.online.answers import answer_at_table
from league.web.shared.offers import allows, ask_first, why_not
from league.web.shared.problems import reporting
from league.web.shared.requests import SignedInRequest, match_for

MUTED = "remarks_muted"  # a cookie
REMARKS_SHOWN = 4


def offered_to_player(request: HttpRequest, match: Match, lobby: Lobby) -> dict[str, Any]:
    if lobby.me is None:
        return {}
    play = play_of(match)
    has_forfeited = play is not None and lobby.me.side in play.forfeited
    return {
        "may_resign": allows(resigning.check_resign, play, lobby.me),
        "has_resigned": has_forfeited and lobby.me.side in resigned_sides(match),
        "talk": _talk(request, match, lobby),
        **(_rematch(request, match, play, lobby) if match.status == Match.Status.FINISHED else {}),
    }


def _talk(request: HttpRequest, match: Match, lobby: Lobby) -> dict[str, Any] | None:
    if not allows(remarks.check_table_talks, match, lobby):
        return None
    if request.COOKIES.get(MUTED):
        return {"is_muted": True}
    return {
        "said": remarks_at(match, lobby)[-REMARKS_SHOWN:],
        "phrases": Remark.Phrase.choices,
        "why_not": why_not(remarks.check_remark, match, lobby),
    }


def _rematch(
    request: HttpRequest, match: Match, play: PlayState | None, lobby: Lobby
) -> dict[str, Any]:
    again = rematch_of(match)
    if again is None:
        return {"may_rematch": allows(rematches.check_rematch, match, play, lobby.me)}
    theirs = lobby_from(again, request.user)
    if not theirs.may_check_in:
        return {"rematch": again}
    may_join = allows(rematches.check_rematch, match, play, lobby.me)
    return {"may_rematch": may_join, "wanting_rematch": theirs.present if may_join else []}


@require_POST
@login_required
def remark(request: SignedInRequest, pk: int) -> HttpResponse:
    match, phrase = match_for(request, pk), request.POST.get("phrase", "")
    return answer_at_table(
        request, match, lambda: remarks.make_remark(match, phrase, by=request.user)
    )


@require_POST
@login_required
def mute(request: SignedInRequest, pk: int) -> HttpResponse:
    """At every table, in this browser. Nobody else can tell."""
    response = redirect("play", match_for(request, pk).pk)
    if request.POST.get("muted"):
        response.set_cookie(MUTED, "1", max_age=365 * DAY, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(MUTED, samesite="Lax")
    return response


@require_POST
@login_required
def resign(request: SignedInRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    lobby, play = lobby_of(match, request.user), play_of(match)
    if allows(resigning.check_resign, play, lobby.me):
        asking = ask_first(
            request,
            match.club,
            question=_("Resign this match?"),
            effects=_effects(match, lobby, *resigning.check_resign(play, lobby.me)),
            button=_("Resign"),
            back=reverse("play", args=[pk]),
            way_back=_("The clock is still running."),
        )
        if asking:
            return asking
    with reporting(request):
        resigning.resign(match, by=request.user)
    return redirect("play", pk)


def _effects(match: Match, lobby: Lobby, play: PlayState, me: SeatOccupant) -> list[str]:
    if resigning.others_play_on(match, me.side, play):
        effects = [_("You come last, whatever the score. The others play on with a bot.")]
    else:
        effects = [_("The match ends, and you lose it, whatever the score.")]
    for each in lobby.sitters:
        if each.side == me.side and each != me and each.player:
            effects.append(_("You resign for your partner too: %(name)s.") % {"name": each.name})
    if match.part_of_id:
        effects.append(_("You resign only this game, and not the whole meeting."))
    return effects


@require_POST
@login_required
def rematch(request: SignedInRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    with reporting(request):
        if "decline" not in request.POST:
            return redirect("play", rematches.rematch(match, by=request.user).pk)
        if (again := rematch_of(match)) and again.status == Match.Status.READY:
            call_off_friendly(again, by=request.user)
    return redirect("play", pk)
