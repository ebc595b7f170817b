from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.models import Move
from league.queries.online import replay_of, seat_names
from league.web.online.boards import draw_board
from league.web.online.frame import in_words, match_page
from league.web.shared.requests import match_for, whole_number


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
