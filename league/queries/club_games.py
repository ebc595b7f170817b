"""A club's own games: their keys, and finding one without a query for each row of a page."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

from django.utils.text import slugify

from league.models import ClubGame

# No plugin's key starts with an underscore. The number is the club's.
_KEY = re.compile(r"_([0-9]{1,18})-[a-z0-9-]+")

_remembered: ContextVar[dict[int, dict[str, ClubGame]] | None] = ContextVar("games", default=None)


def new_key(club_id: int, name: str, taken: Container[str]) -> str:
    stem = f"_{club_id}-{slugify(name).replace('_', '-')[:36].strip('-') or 'game'}"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)


def club_of(key: str) -> int | None:
    """Whose key this would be. None for a plugin's."""
    found = _KEY.fullmatch(key)
    return int(found[1]) if found else None


def games_of(club_id: int) -> dict[str, ClubGame]:
    """By key, in order of name."""
    memory = _remembered.get()
    if memory is None:
        memory = {}
    if club_id not in memory:
        games = sorted(ClubGame.objects.filter(club=club_id), key=lambda x: x.name.casefold())
        memory[club_id] = {game.key: game for game in games}
    return memory[club_id]


def club_game(key: str) -> ClubGame | None:
    club_id = club_of(key)
    return None if club_id is None else games_of(club_id).get(key)


@contextmanager
def remembering_games() -> Iterator[None]:
    """Inside it, as in every request, a club's games are read once."""
    token = _remembered.set({})
    try:
        yield
    finally:
        _remembered.reset(token)


def forget_games() -> None:
    if memory := _remembered.get():
        memory.clear()
