"""What a draw gives up, worked out from its tables so that it holds after seats are swapped."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import Any

from gameplugins.contract import _, ngettext
from gameplugins.contract.values import json_number
from league.engine.formats.base import Draw, DrawInput, Format, Pair, RoundFormat, Table
from league.engine.formats.tables import byes_had, opponents_at, partners_at, present, teams_to_part
from league.engine.settings import StageSettings


class CompromiseCode(StrEnum):
    REMATCH = "rematch"  # detail: how often they have met
    REPEATED_PARTNER = "repeated_partner"  # detail: how often they have been partners
    KEPT_APART = "kept_apart"
    SCORE_GAP = "score_gap"  # detail: the gap; entries: the highest, then the lowest
    SMALL_TABLE = "small_table"  # detail: the size of a full table
    SECOND_BYE = "second_bye"  # detail: how often the entry has sat out
    TEAM_MATES = "team_mates"
    LEFT_OUT = "left_out"  # entries: all who have neither a table nor a bye
    VENUE_FULL = "venue_full"  # entries: those of this division that are at home there
    HOME_RUN = "home_run"  # detail: how many fixtures running
    AWAY_RUN = "away_run"


@dataclass(frozen=True, slots=True)
class Compromise:
    code: CompromiseCode
    entries: tuple[int, ...]
    table: int | None = None  # an index into `Draw.tables`
    detail: float = 0


def compromises(
    format: Format[Any], settings: StageSettings, field: DrawInput, draw: Draw
) -> tuple[Compromise, ...]:
    """By table, with byes last. A bracket has none."""
    if not isinstance(format, RoundFormat):
        return ()
    found = chain(
        _repeats(
            CompromiseCode.REMATCH, opponents_at, format.meetings_allowed(settings), field, draw
        ),
        _repeats(CompromiseCode.REPEATED_PARTNER, partners_at, 1, field, draw),
        _kept_apart(field, draw) if format.keeps_apart else (),
        _team_mates(field, draw) if format.parts_teams else (),
        _score_gaps(format, settings, field, draw),
        _small_tables(settings.chosen_table_size, draw),
    )
    by_table = sorted(found, key=lambda each: each.table or 0)
    return (*by_table, *_second_byes(format.byes_allowed(settings), field, draw))


def left_out(field: DrawInput, draw: Draw) -> tuple[Compromise, ...]:
    """For a round that was seated by hand."""
    placed = {*draw.byes, *(entry for table in draw.tables for entry in chain(*table))}
    missing = tuple(each.id for each in present(field) if each.id not in placed)
    return (Compromise(CompromiseCode.LEFT_OUT, missing),) if missing else ()


def describe(
    code: str, names: Sequence[str], detail: float = 0, *, figure: Callable[[float], str] = str
) -> str:
    """One sentence for the organiser. `names` follow the compromise's `entries`."""
    count = int(detail)
    sentences = {
        CompromiseCode.REMATCH: ngettext(
            "%(first)s and %(last)s have already met once.",
            "%(first)s and %(last)s have already met %(detail)s times.",
            count,
        ),
        CompromiseCode.REPEATED_PARTNER: ngettext(
            "%(first)s and %(last)s have already been partners once.",
            "%(first)s and %(last)s have already been partners %(detail)s times.",
            count,
        ),
        CompromiseCode.KEPT_APART: _(
            "%(first)s and %(last)s were to be kept apart, but share a table."
        ),
        CompromiseCode.TEAM_MATES: _("%(first)s and %(last)s are team-mates, but share a table."),
        CompromiseCode.LEFT_OUT: ngettext(
            "%(names)s has no table and no bye, and misses this round.",
            "%(names)s have no table and no bye, and miss this round.",
            len(names),
        ),
        CompromiseCode.SCORE_GAP: _(
            "%(first)s and %(last)s are %(detail)s apart in the standings."
        ),
        CompromiseCode.SMALL_TABLE: _(
            "%(names)s play at a table of %(size)s instead of %(detail)s."
        ),
        CompromiseCode.VENUE_FULL: _("%(names)s: at home on a night when the venue is too full."),
        CompromiseCode.HOME_RUN: _("%(first)s is at home %(detail)s times running."),
        CompromiseCode.AWAY_RUN: _("%(first)s is away %(detail)s times running."),
        CompromiseCode.SECOND_BYE: ngettext(
            "%(first)s sits out, and has already sat out once.",
            "%(first)s sits out, and has already sat out %(detail)s times.",
            count,
        ),
    }
    return sentences[CompromiseCode(code)] % {
        "first": names[0],
        "last": names[-1],
        "names": ", ".join(names),
        "size": len(names),
        "detail": figure(detail),
    }


def _repeats(
    code: CompromiseCode,
    pairs_at: Callable[[Table], Iterable[Pair]],
    allowed: int | None,
    field: DrawInput,
    draw: Draw,
) -> Iterator[Compromise]:
    if allowed is None:
        return
    drawn = {each: index for index, table in enumerate(draw.tables) for each in pairs_at(table)}
    earlier = (each for past in field.history for table in past.tables for each in pairs_at(table))
    for entries, times in Counter(each for each in earlier if each in drawn).items():
        if times >= allowed:
            yield Compromise(code, entries, drawn[entries], times)


def _kept_apart(field: DrawInput, draw: Draw) -> Iterator[Compromise]:
    for index, table in enumerate(draw.tables):
        for entries in chain(partners_at(table), opponents_at(table)):
            if entries in field.apart:
                yield Compromise(CompromiseCode.KEPT_APART, entries, index)


def _team_mates(field: DrawInput, draw: Draw) -> Iterator[Compromise]:
    teams = teams_to_part(field)
    for index, table in enumerate(draw.tables):
        for one, other in opponents_at(table):
            if one in teams and teams[one] == teams.get(other):
                yield Compromise(CompromiseCode.TEAM_MATES, (one, other), index)


def _score_gaps(
    format: RoundFormat[Any], settings: StageSettings, field: DrawInput, draw: Draw
) -> Iterator[Compromise]:
    allowed = format.gap_allowed(settings, field)
    if allowed is None:
        return
    points = {each.id: each.points for each in field.entrants}
    for index, table in enumerate(draw.tables):
        ranked = sorted(chain(*table), key=points.__getitem__)
        gap = points[ranked[-1]] - points[ranked[0]]
        if gap > allowed:
            entries = (ranked[-1], ranked[0])
            yield Compromise(CompromiseCode.SCORE_GAP, entries, index, json_number(round(gap, 2)))


def _small_tables(wanted: int | None, draw: Draw) -> Iterator[Compromise]:
    full = wanted or max(map(len, draw.tables), default=0)
    for index, table in enumerate(draw.tables):
        if len(table) < full:
            yield Compromise(CompromiseCode.SMALL_TABLE, tuple(chain(*table)), index, full)


def _second_byes(allowed: int | None, field: DrawInput, draw: Draw) -> Iterator[Compromise]:
    had = byes_had(field)
    for entry in draw.byes:
        if allowed is not None and had[entry] >= allowed:
            yield Compromise(CompromiseCode.SECOND_BYE, (entry,), None, had[entry])
