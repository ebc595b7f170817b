"""One page for a match's whole life: the wait, the board and the result. Then its replay."""

import math
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplugins.registry import registry
from league.engine.online_settings import TIMEOUTS_ALLOWED
from league.models import Match, Mode, PlayState
from league.queries.access import account_of
from league.queries.fixtures.best_of import best_of_for
from league.queries.online import (
    Lobby,
    Narration,
    PlayView,
    has_more_to_play,
    lobby_of,
    my_matches,
    play_view,
    replay_of,
    settings_of,
)
from league.queries.online.narration import LogLine
from league.queries.online.rematches import match_before_rematch
from league.queries.online.reviews import has_reviews
from league.queries.rules_in_words.games import house_rules
from league.services.online.friendlies import check_call_off
from league.services.online.moves import make_move
from league.web.online.answers import answer_at_table, is_scripted
from league.web.online.boards import draw_board, posted_move, question_before, stylesheet_url
from league.web.online.player_actions import offered_to_player
from league.web.online.refereeing import offered
from league.web.shared.offers import allows, ask_first
from league.web.shared.rendering import club_page, viewer_in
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
    if match.mode != Mode.ONLINE or match.is_fixture:
        return redirect(match)
    play, lobby = play_view(match, request.user), lobby_of(match, request.user)
    is_over, viewer = match.status not in Match.STILL_OUT, viewer_in(request, match.club_id)
    narration = Narration(match, play)
    log = narration.log(play.recent)
    coming = _what_comes_next(request, match, lobby) if is_over else {}
    next_match = coming.get("next_match")
    return match_page(
        request,
        "table.html",
        match,
        viewer=viewer,
        play=play,
        lobby=lobby,
        narration=narration,
        log=log[::-1],
        latest=_latest(log),
        stream=_stream(match, is_over),
        own_stream=_own_stream(match),
        is_over=is_over,
        # In this match, or in a later one of its tournament.
        is_still_playing=any(coming.values()) if is_over else lobby.me is not None,
        must_check_in=lobby.is_time_to_check_in
        or bool(next_match and next_match.lobby.is_time_to_check_in),
        is_at_the_board=match.status == Match.Status.PLAYING,
        best_of=None if match.status == Match.Status.PLAYING else best_of_for(match),
        offered_after=None
        if match.tournament_id or play.seed_hash
        else match_before_rematch(match),
        is_urgent=_is_urgent(match, play, lobby),
        places=sorted(match.playing_sides, key=lambda side: side.place or 0),
        offered=offered(match, lobby, play.turn_seconds) if viewer.organiser else {},
        may_call_off=allows(check_call_off, match, request.user),
        **offered_to_player(request, match, lobby),
        **coming,
        **(_at_the_board(match, play, narration.names()) if play.view is not None else {}),
    )


@require_POST
@login_required
def move(request: SignedInRequest, pk: int) -> HttpResponse:
    match, seq = match_for(request, pk), whole_number(request.POST.get("seq"))
    # The script has asked already.
    if not is_scripted(request) and (asking := _ask_about_move(request, match)):
        return asking

    def make() -> None:
        # The same move on the same board is a retry, however often that board was drawn.
        chosen = posted_move(request.POST)
        make_move(match, seq=seq, move=chosen, by=request.user, key=f"page:{seq}")

    return answer_at_table(request, match, make)


def _ask_about_move(request: HttpRequest, match: Match) -> HttpResponse | None:
    question = question_before(request.POST)
    return ask_first(
        request,
        match.club,
        question=question,
        effects=[_("A move can't be taken back.")] if question else [],
        button=_("Make the move"),
        back=reverse("play", args=[match.pk]),
    )


def _at_the_board(match: Match, play: PlayView, names: Sequence[str]) -> dict[str, Any]:
    missed = 0 if play.seat is None or play.bots[play.seat] else play.timeouts[play.seat]
    return {
        "board": draw_board(match.game, play.view or {}, play.legal_moves, names, _sand_left(play)),
        "movers": [names[seat] for seat in play.to_move],
        "misses_left": TIMEOUTS_ALLOWED - missed if missed else None,
    }


def _latest(log: Sequence[LogLine]) -> list[LogLine]:
    """The last few lines, and with them the timeout that any of their moves came from."""
    last = log[-LINES_IN_STATUS:]
    moves = {line.seq for line in last if not line.is_host_event}
    return [line for line in log if line in last or (line.is_timeout and line.seq in moves)]


def _sand_left(play: PlayView) -> int | None:
    if play.sand_timer is None or play.deadline is None:
        return None
    return max(0, math.ceil((play.deadline - timezone.now()).total_seconds()))


def _stream(match: Match, is_over: bool) -> str:
    """Before and after a match, what matters happens at the other tables."""
    if match.tournament_id and (is_over or match.status == Match.Status.WAITING):
        return f"/api/v1/tournaments/{match.tournament_id}/events/"
    return _own_stream(match)


def _own_stream(match: Match) -> str:
    return f"/api/v1/matches/{match.pk}/events/"


def _is_urgent(match: Match, play: PlayView, lobby: Lobby) -> bool:
    """Whether the reader's short clock may start at any moment."""
    is_waiting = lobby.is_open and not lobby.may_check_in
    is_there = is_waiting or play.status == PlayState.Status.RUNNING
    is_playing = lobby.me is not None and not lobby.me.bot and match.status in Match.STILL_OUT
    return is_playing and is_there and not settings_of(match).is_correspondence


def _what_comes_next(request: HttpRequest, match: Match, lobby: Lobby) -> dict[str, Any]:
    user = account_of(request.user)
    if user is None or match.tournament is None:
        return {}
    if coming := my_matches(user, tournament=match.tournament):
        return {"next_match": coming[0]}
    return {"may_play_again": bool(lobby.me and has_more_to_play(match, lobby.me))}


def match_page(request: HttpRequest, template: str, match: Match, **context: Any) -> HttpResponse:
    return club_page(
        request,
        f"league/online/{template}",
        match.club,
        match=match,
        game=registry().games.get(match.game),
        has_reviews=has_reviews(match),
        house_rules=house_rules(match),
        stylesheet=stylesheet_url(match.game),
        now=timezone.now(),
        **context,
    )


@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    """`?step=` is the number of moves made."""
    match = match_for(request, pk)
    played = replay_of(match)
    number, last = whole_number(request.GET.get("step", "0")), len(played.steps) - 1
    if number > last:
        raise Http404
    step, view = played.steps[number], played.view_after(number)
    narration = played.narration
    names = narration.names(number + 1)  # as they are for the next move
    return match_page(
        request,
        "replay.html",
        match,
        step=number,
        last=last,
        lines=narration.step(number, step.happenings),
        narration=narration,
        board=None if view is None else draw_board(match.game, view, (), names),
        seed=played.seed,
        seed_hash=played.seed_hash,
    )
