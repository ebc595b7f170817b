"""Who may have sat in whose seat."""

from dataclasses import dataclass

from league.engine.formats.base import Section
from league.engine.formats.round_robin import RoundRobinSettings
from league.models import Entry, Match, Mode, Side
from league.queries.fixtures.dates import teams_at
from league.queries.matches import in_playing_order, with_sides


@dataclass(frozen=True)
class Place:
    """Where the draw has an entry in a round. Without a side, it sits out."""

    entry: Entry
    side: Side | None = None

    @property
    def match(self) -> Match | None:
        return self.side.match if self.side else None


def has_lineup_to_correct(match: Match) -> bool:
    """Online, nobody can take another's seat. A grand final's seats say who is unbeaten.

    A game follows its meeting, and a team's card names its own players.
    """
    is_called = match.status in (*Match.AT_A_TABLE, Match.Status.FINISHED)
    is_walkover = match.sheet is not None and match.sheet.is_automatic
    return (
        match.round_id is not None
        and match.mode == Mode.TABLE
        and match.part_of_id is None
        and not teams_at(match)
        and match.section not in (Section.GRAND_FINAL, Section.RESET)
        and is_called
        and not is_walkover
    )


def places_around(match: Match) -> dict[int, Place]:
    """By entry: those at this match, and all in its round who could have changed places with them.

    That keeps to its group and to its part of a bracket.
    """
    assert match.round is not None
    matches = with_sides(in_playing_order(match.round.matches.filter(section=match.section)))
    places = [
        Place(seat.entry, side)
        for each in filter(has_lineup_to_correct, matches)
        for side in each.playing_sides
        for seat in side.seats.all()
        if seat.entry
    ]
    byes = match.round.byes.filter(is_awarded=False).select_related("entry")
    places += [Place(bye.entry) for bye in byes]
    groups = dict(match.round.stage.entrants.values_list("entry_id", "group"))
    ours = {groups.get(entry) for side in match.entry_ids for entry in side}
    return {place.entry.pk: place for place in places if groups.get(place.entry.pk) in ours}


def surplus_meetings(match: Match) -> list[Match]:
    """The other matches of its two sides, if they meet more often than their round robin says."""
    assert match.round is not None
    stage = match.round.stage
    if not isinstance(settings := stage.config, RoundRobinSettings):
        return []
    meetings = Match.objects.meetings().filter(round__stage=stage).exclude(round__published_at=None)
    for entries in match.entry_ids:
        meetings = meetings.filter(sides__seats__entry__in=entries)
    others = list(in_playing_order(meetings.exclude(pk=match.pk).select_related("round")))
    return others if len(others) >= settings.cycles else []
