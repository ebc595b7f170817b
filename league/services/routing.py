"""Carrying a result onward: along a bracket's links, and into the stage after."""

import heapq
from enum import Enum

from league.engine.bracket_results import side_in_place
from league.engine.formats.base import Section
from league.models import Appointment, Bye, Fixture, Match, Mode, Seat, Side, Stage, StageEntry
from league.queries.draw_input import cut_of
from league.queries.matches import fresh_match, with_sides
from league.services.events import (
    ForfeitUndone,
    LaterMatches,
    MatchForfeited,
    ResultEvent,
)
from league.services.fixtures.best_of import drop_games
from league.services.match_opening import open_match
from league.services.results.scoresheets import has_begun, set_aside_sheet
from league.services.seating import EntryLineups, host_at_home


class _Vacant(Enum):
    FOR_NOW = "for now"
    FOR_GOOD = "for good"


_Occupant = tuple[int, ...] | _Vacant


def move_on_in_bracket(event: ResultEvent) -> None:
    for match in event.matches:
        _follow_links(match, event.later)


def move_on_after_forfeit(event: MatchForfeited | ForfeitUndone) -> None:
    _follow_links(event.match, LaterMatches())


def replace_qualifiers(event: ResultEvent) -> None:
    """If the result alters who went on to a later stage, the newcomer takes the other's place.

    A change of seeding alone leaves the later stage as it was drawn.
    """
    for cut in event.cuts_before:
        before, through = cut.qualified, cut.through
        after = cut_of(cut.stage, already_through=through)
        leaving = [entry for entry in before if entry in through and entry not in after.entries]
        rising = (*after.entries, *after.tied)
        coming = [entry for entry in rising if entry not in before and entry not in through]
        for old, new in zip(leaving, coming, strict=False):
            _replace_entry(cut.next_stage, old, new, event.later)


def _follow_links(changed: Match, later: LaterMatches) -> None:
    """Brings every match that this one feeds, at any remove, in line with it."""
    if not changed.section:
        return
    queue = _fed_by(changed.pk)
    while queue:
        _round, match_id = heapq.heappop(queue)
        if _reseat_from_links(fresh_match(match_id), later):
            for fed in _fed_by(match_id):
                if fed not in queue:
                    heapq.heappush(queue, fed)


def _fed_by(match_id: int) -> list[tuple[int, int]]:
    sides = Side.objects.filter(source_id=match_id)
    return sorted(set(sides.values_list("match__round__number", "match_id")))


def _reseat_from_links(match: Match, later: LaterMatches) -> bool:
    linked = [side for side in match.sides.all() if side.source_id]
    sources = with_sides(Match.objects.filter(pk__in=[side.source_id for side in linked])).in_bulk()
    wanted = {side: _through(side, sources[side.source_id]) for side in linked}
    changes = {side: occupant for side, occupant in wanted.items() if occupant != _seated(side)}
    if changes:
        _reseat(match, changes, later)
    return bool(changes)


def _seated(side: Side) -> _Occupant:
    return side.entry_ids or (_Vacant.FOR_GOOD if side.is_absent else _Vacant.FOR_NOW)


def _through(link: Side, source: Match) -> _Occupant:
    if source.status == Match.Status.VOID:
        return _Vacant.FOR_GOOD
    sheet = source.sheet
    if source.status != Match.Status.FINISHED or sheet is None or link.source_place is None:
        return _Vacant.FOR_NOW
    # The unbeaten side sits first in the grand final. Unless it loses, there is no replay.
    if link.match.section == Section.RESET and sheet.places[0] == 1:
        return _Vacant.FOR_GOOD
    index = side_in_place(link.source_place, sheet.places, sheet.forfeited, source.advancing)
    if index is None:
        return _Vacant.FOR_GOOD
    return source.sides.all()[index].entry_ids or _Vacant.FOR_GOOD


def _reseat(match: Match, changes: dict[Side, _Occupant], later: LaterMatches) -> None:
    if any(side.entry_ids for side in changes) or match.sheet:
        before = later.rerouted.setdefault(match.pk, fresh_match(match.pk))
        if match.mode == Mode.TABLE:  # the time was agreed by others
            Appointment.objects.filter(match=match).delete()
        if has_begun(before):
            later.voided[match.pk] = before
    if match.section:
        match.table = None
    set_aside_sheet(match)
    drop_games(match)
    Seat.objects.filter(side__in=changes).delete()
    for side in match.sides.all():
        occupant = changes.get(side, _seated(side))
        Side.objects.filter(pk=side.pk).update(is_absent=occupant is _Vacant.FOR_GOOD)
        if side in changes and isinstance(occupant, tuple) and match.tournament:
            lineups = EntryLineups(match.tournament, occupant)
            Seat.objects.bulk_create(lineups.seats(side, occupant, fixture=match.is_fixture))
    if match.is_fixture and any(side.index == 0 for side in changes):
        host_at_home(Fixture.objects.filter(match=match))
    if match.round and not match.round.is_draft:
        open_match(fresh_match(match.pk))


def _replace_entry(stage: Stage, old: int, new: int, later: LaterMatches) -> None:
    StageEntry.objects.filter(stage=stage, entry_id=old).update(entry_id=new)
    Bye.objects.filter(round__stage=stage, entry_id=old).update(entry_id=new)
    seeded = Side.objects.filter(
        match__round__stage=stage, match__part_of=None, source=None, seats__entry=old
    )
    for side_id, match_id in sorted(set(seeded.values_list("id", "match_id"))):
        match = fresh_match(match_id)
        (side,) = (each for each in match.sides.all() if each.pk == side_id)
        occupant = tuple(new if entry == old else entry for entry in side.entry_ids)
        _reseat(match, {side: occupant}, later)
        _follow_links(match, later)
