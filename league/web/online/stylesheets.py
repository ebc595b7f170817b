from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from gameplugins.contract import Board
from league.queries.online import online_games


@require_safe
@cache_control(max_age=60)
@conditional_page
def board_stylesheet(request: HttpRequest, game: str) -> HttpResponse:
    """From the plugin's own folder, which is no app's static folder."""
    board = _board_of(game)
    if board is None:
        raise Http404
    return HttpResponse(board.stylesheet.read_bytes(), "text/css; charset=utf-8")


def stylesheet_url(game: str) -> str | None:
    return reverse("board-stylesheet", args=[game]) if _board_of(game) else None


def _board_of(key: str) -> Board | None:
    boards = (game.play.board for game in online_games() if game.key == key and game.play)
    return next((board for board in boards if board and board.stylesheet.is_file()), None)
