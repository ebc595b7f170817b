"""The categories of a tournament's entries, and the standings within one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import groupby

from django.utils.translation import gettext as _

from league.engine.names import name_key, search_key
from league.engine.standings.table import shared_ranks
from league.errors import InvalidInput
from league.models import Stage, Tournament
from league.queries.standings import StandingsLine, standings_of


def categories_in(lines: Iterable[StandingsLine]) -> list[str]:
    return sorted({name for line in lines for name in line.categories}, key=search_key)


def categories_of(tournament: Tournament) -> list[str]:
    """Those that an entry has."""
    return categories_in(standings_of(tournament))


def category_named(tournament: Tournament, asked: str) -> str:
    """As the tournament spells it. Asking for none gives none."""
    if not asked:
        return ""
    for name in categories_of(tournament):
        if name_key(name) == name_key(asked):
            return name
    raise InvalidInput(_("No entry of this tournament is in that category."), "category")


def slot_of(category: str) -> str:
    """Its part in a cache's key or an ETag, where a user's text can't go."""
    return f"-{sha256(category.encode()).hexdigest()[:16]}" if category else ""


def standings_in(tournament: Tournament, stage: Stage | None, category: str) -> list[StandingsLine]:
    """In the order of the whole table, and ranked among themselves. No category means everyone."""
    lines = standings_of(tournament, stage)
    if not category:
        return lines
    members = (line for line in lines if category in line.categories)
    tables = groupby(members, lambda line: line.group if stage else 0)
    return [line for _group, table in tables for line in _ranked_again(list(table))]


def _ranked_again(lines: Sequence[StandingsLine]) -> list[StandingsLine]:
    ranks = shared_ranks([line.rank for line in lines])
    return [replace(line, rank=rank) for line, rank in zip(lines, ranks, strict=True)]
