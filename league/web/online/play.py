"""One page for a match's whole life: the wait, the board and the result. Then its replay."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplugins.contract import IllegalMove
from gameplugins.registry import registry
from league.engine.online_settings import DAY, TIMEOUTS_ALLOWED
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Match, Mode, Move
from league.queries.access import account_of
from league.queries.online import (
    Lobby,
    MyMatch,
    NumberedEvent,
    PlayView,
    lobby_of,
    my_matches,
    play_view,
    replay_of,
    seat_names,
)
from league.services.online.moves import make_move
from league.web.online.boards import draw_board, posted_move, stylesheet_url
from league.web.online.times import HOUR, MINUTE, durations
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, match_for, whole_number

LINES_IN_STATUS = 2


@require_safe
@never_cache
def play_page(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        match = match_for(request, pk)
    except Http404:
        if request.user.is_authenticated:
            raise
        # A link to a friendly, opened by its player before signing in.
        return redirect_to_login(request.path)
    if match.mode != Mode.ONLINE:
        return redirect(match)
    play, lobby = play_view(match, request.user), lobby_of(match, request.user)
    is_over = match.status not in Match.STILL_OUT
    return match_page(
        request,
        "table.html",
        match,
        play=play,
        lobby=lobby,
        stream=_stream(match, is_over),
        is_over=is_over,
        places=sorted(match.playing_sides, key=lambda side: side.place or 0),
        next_match=_next_match(request, match) if is_over else None,
        **_controls(match, play, lobby),
        **(_at_the_board(match, play) if play.view is not None else {}),
    )


@require_POST
@login_required
def move(request: SignedInRequest, pk: int) -> HttpResponse:
    """The page's script gets only whether it worked. A plain form goes back to the table."""
    match, seq = match_for(request, pk), whole_number(request.POST.get("seq"))
    is_scripted = not request.accepts("text/html")
    try:
        # The same move on the same board is a retry, however often that board was drawn.
        make_move(
            match, seq=seq, move=posted_move(request.POST), by=request.user, key=f"page:{seq}"
        )
    except (IllegalMove, InvalidInput, Conflict, Forbidden) as refusal:
        reason = refusal.problems[0].message if isinstance(refusal, InvalidInput) else str(refusal)
        if is_scripted:
            return JsonResponse({"reason": reason}, status=_status_of(refusal))
        messages.error(request, reason)
    return HttpResponse(status=204) if is_scripted else redirect("play", pk)


def _status_of(refusal: Exception) -> int:
    if isinstance(refusal, Forbidden):
        return 403
    return 409 if isinstance(refusal, Conflict) else 400


def _at_the_board(match: Match, play: PlayView) -> dict[str, Any]:
    names = seat_names(match)
    log = in_words(play.recent, match.game, names)
    missed = 0 if play.seat is None or play.bots[play.seat] else play.timeouts[play.seat]
    return {
        "board": draw_board(match.game, play.view or {}, play.legal_moves, names, _sand_left(play)),
        "log": log[::-1],
        "latest": log[-LINES_IN_STATUS:],
        "movers": [names[seat] for seat in play.to_move],
        "misses_left": TIMEOUTS_ALLOWED - missed if missed else None,
    }


def _controls(match: Match, play: PlayView, lobby: Lobby) -> dict[str, Any]:
    """Which buttons are worth offering. The services decide what is allowed."""
    people = [sitter for sitter in lobby.sitters if not sitter.bot]
    awaited = lobby.missing if len(lobby.missing) == 1 else []
    is_slow = (play.turn_seconds or 0) >= HOUR
    return {
        "extra_times": durations(HOUR, DAY) if is_slow else durations(MINUTE, 5 * MINUTE),
        "replaceable": awaited if lobby.is_open else people,
        "may_call_off": lobby.me and not match.tournament and (lobby.is_open or len(people) == 1),
    }


def _sand_left(play: PlayView) -> int | None:
    if play.sand_timer is None or play.deadline is None:
        return None
    return max(0, math.ceil((play.deadline - timezone.now()).total_seconds()))


def _stream(match: Match, is_over: bool) -> str:
    """Before and after a match, what matters happens at the other tables."""
    if match.tournament_id and (is_over or match.status == Match.Status.WAITING):
        return f"/api/v1/tournaments/{match.tournament_id}/events/"
    return f"/api/v1/matches/{match.pk}/events/"


def _next_match(request: HttpRequest, match: Match) -> MyMatch | None:
    user = account_of(request.user)
    if user is None or match.tournament is None:
        return None
    return next(iter(my_matches(user, tournament=match.tournament)), None)


class EventLine(NamedTuple):
    id: str
    words: str
    is_new: bool  # the latest move led to it


def match_page(request: HttpRequest, template: str, match: Match, **context: Any) -> HttpResponse:
    return club_page(
        request,
        f"league/online/{template}",
        match.club,
        match=match,
        game=registry().games.get(match.game),
        stylesheet=stylesheet_url(match.game),
        now=timezone.now(),
        **context,
    )


def in_words(
    happenings: Sequence[NumberedEvent], game: str, names: Sequence[str]
) -> list[EventLine]:
    """Oldest first. A line's id counts back from its move's last, so it holds as the log is cut."""
    lines = []
    for index, each in enumerate(happenings):
        later = sum(other.seq == each.seq for other in happenings[index + 1 :])
        is_new = each.seq == happenings[-1].seq
        lines.append(EventLine(f"{each.seq}.{later}", each.in_words(game, names), is_new))
    return lines


@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    """`?step=` is the number of moves made."""
    match = match_for(request, pk)
    played, names = replay_of(match), seat_names(match)
    number, last = whole_number(request.GET.get("step", "0")), len(played.steps) - 1
    if number > last:
        raise Http404
    step, view = played.steps[number], played.view_after(number)
    return match_page(
        request,
        "replay.html",
        match,
        step=number,
        last=last,
        lines=in_words(step.happenings, match.game, names),
        timed_out=step.origin == Move.Origin.TIMEOUT,
        board=None if view is None else draw_board(match.game, view, (), names),
        seed=played.seed,
        seed_hash=played.seed_hash,
    )
