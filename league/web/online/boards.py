"""Drawing a game's board, and reading the move that its form sends back."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template import Context, Engine
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from gameplugins.contract import Board, Json, Move, View
from league.errors import GameFault, InvalidInput
from league.queries.games import plugin_guard
from league.queries.online import online_games
from league.queries.online.game_rules import rules_of

LONGEST_VALUE = 4000


def draw_board(
    game: str,
    view: View,
    moves: Sequence[Move],
    names: Sequence[str],
    seconds_left: int | None = None,
    review: Json | None = None,
) -> str:
    """The game's own board. Without one that works, the view and a button for each move."""
    play = rules_of(game)
    given = {"view": view, "moves": moves, "names": names, "seconds_left": seconds_left}
    if play.board is not None:
        with suppress(GameFault), plugin_guard(game, secret=True):
            more = {"describe_move": play.describe_move, "review": review}
            return _own_board(play.board, given | more)
    plain = {
        "fields": [(key.replace("_", " "), _plainly(value)) for key, value in view.items()],
        "buttons": [(json.dumps(move), move_in_words(game, move)) for move in moves],
        "has_failed": play.board is not None,
    }
    return render_to_string("league/online/plain_board.html", plain)


def _own_board(board: Board, given: Json) -> str:
    more = board.context(given["view"], given["moves"], given["names"]) if board.context else {}
    folders = tuple(each.template.parent for each in board.layers)
    template = _engine(folders).get_template(board.template.name)
    # Unlocalised, or Dutch would put commas in the coordinates of a drawing.
    return template.render(Context({**given, **more}, use_l10n=False))


@cache
def _engine(folders: tuple[Path, ...]) -> Engine:
    """A board sees the templates in its own folders, and nothing of the site or the request."""
    tags = ["django.templatetags.i18n", "league.web.online.board_tags"]
    return Engine(dirs=list(map(str, folders)), builtins=tags, libraries={"i18n": tags[0]})


def move_in_words(game: str, move: Move) -> str:
    with suppress(GameFault), plugin_guard(game, secret=True):
        return rules_of(game).describe_move(move)
    return _plainly(move)


def _plainly(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def posted_move(form: QueryDict) -> object:
    """Whether it is legal is for the game to say."""
    try:
        if "compose" in form:
            return _composed(_value(form.get("compose", "")), form)
        return _value(form.get("move", ""))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InvalidInput(_("That move could not be read. Try again."), "move") from None


def question_before(form: QueryDict) -> str:
    """What the board wants asked before a move is sent for which nothing is ticked."""
    try:
        outline = _value(form.get("compose", ""))
        is_empty = not any(form.getlist(f"{outline['type']}.{field}") for field in outline)
        return form.get(f"{outline['type']}:if-empty", "")[:LONGEST_VALUE] if is_empty else ""
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""


def _composed(outline: Json, form: QueryDict) -> Move:
    """A list takes all that is ticked, sorted. Any other field takes its control's value."""
    move = {**outline}
    for field, default in move.items():
        given = [_value(text) for text in form.getlist(f"{outline['type']}.{field}")]
        if isinstance(default, list):
            move[field] = sorted(given)
        elif given:
            move[field] = given[-1]
    return move


def _value(text: str) -> Any:
    if len(text) > LONGEST_VALUE:
        raise ValueError
    return json.loads(text)


@require_safe
@cache_control(max_age=60)
@conditional_page
def board_stylesheet(request: HttpRequest, game: str) -> HttpResponse:
    """From the plugin's own folder, which is no app's static folder."""
    board = _board_of(game)
    if board is None:
        raise Http404
    sheets = dict.fromkeys(each.stylesheet for each in reversed(board.layers))
    return HttpResponse(b"\n".join(map(Path.read_bytes, sheets)), "text/css; charset=utf-8")


def stylesheet_url(game: str) -> str | None:
    return reverse("board-stylesheet", args=[game]) if _board_of(game) else None


def _board_of(key: str) -> Board | None:
    boards = (game.play.board for game in online_games() if game.key == key and game.play)
    return next((board for board in boards if board and board.stylesheet.is_file()), None)
