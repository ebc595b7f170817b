"""The review of a finished match: each player's accuracy, and the moves that cost most."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gameplugins.contract import View
from gameplugins.reviews import Choice
from league.models import Job
from league.queries.online import seat_of
from league.queries.online.reviews import MatchReview
from league.services.jobs.asking import ask_for_review
from league.services.jobs.pulse import Pulse
from league.web.online.boards import draw_board, move_in_words
from league.web.online.play import match_page
from league.web.shared.rendering import club_page
from league.web.shared.requests import match_for
from league.web.shared.waiting import while_waiting

MISTAKES_SHOWN = 3  # of the reader's, and as many of the others'


@require_safe
def review_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    review = ask_for_review(match, by=request.user)

    def waiting(pulse: Pulse | None) -> HttpResponse:
        return club_page(
            request,
            "league/waiting.html",
            match.club,
            frame="league/online/at_table.html",
            match=match,
            title=_("Review"),
            doing=_("Looking at each move…"),
            pulse=pulse,
        )

    if response := while_waiting(request, review if isinstance(review, Job) else None, waiting):
        return response
    assert isinstance(review, MatchReview)
    me = seat_of(request.user, match)
    own = [choice for choice in review.mistakes if choice.seat == me][:MISTAKES_SHOWN]
    others = [choice for choice in review.mistakes if choice.seat != me][:MISTAKES_SHOWN]
    views = review.views_at(own + others)

    def shown(choices: Sequence[Choice]) -> list[dict[str, Any]]:
        return [_mistake(review, choice, views[choice.seq]) for choice in choices]

    return match_page(
        request,
        "review.html",
        match,
        review=review,
        me=None if me is None else review.seats[me],
        own=shown(own),
        others=shown(others),
    )


def _mistake(review: MatchReview, choice: Choice, view: View) -> dict[str, Any]:
    game, names = review.match.game, review.names_at(choice)
    marks = {"made": choice.move, "best": choice.best}
    return {
        "seq": choice.seq,
        "name": names[choice.seat],
        "cost": Decimal(f"{choice.cost:.2g}"),  # an estimate has no more figures than that
        "made": move_in_words(game, choice.move),
        "best": move_in_words(game, choice.best),
        "board": draw_board(game, view, (), names, review=marks),
    }
