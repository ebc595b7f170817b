"""Matches as plain data for lists and pictures, in three queries for any number of them."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gameplugins.contract import Score
from league.engine.scoresheets import side_result, stored_score
from league.models import Match, Seat, Side, Stage
from league.models.entries import bot_name, joined


@dataclass(frozen=True, slots=True)
class SideCard:
    names: dict[int, str]  # by entry: several where partners were drawn, none while it is open
    source: int | None  # the number of the match that feeds it
    source_place: int | None
    source_sides: int
    is_absent: bool
    total: Score | None
    forfeited: bool
    won: bool  # or, in a bracket, went through
    result: Score | str | None = None  # the total, or the place in words where there is none

    @property
    def name(self) -> str:
        """Who sits here, or else who will."""
        if self.names:
            return joined(self.names.values())
        if self.is_absent or self.source is None:
            return _("Nobody")
        where = {"match": self.source, "place": self.source_place}
        if self.source_place == 1:
            return _("Winner of match %(match)s") % where
        if self.source_sides == 2:
            return _("Loser of match %(match)s") % where
        return _("Place %(place)s in match %(match)s") % where


@dataclass(frozen=True, slots=True)
class MatchCard:
    id: int
    number: int | None  # in its bracket, from 1
    round: int
    section: str
    table: int | None
    status: Match.Status
    sides: tuple[SideCard, ...]

    @property
    def entries(self) -> set[int]:
        return {entry for side in self.sides for entry in side.names}


def match_cards(stage: Stage, matches: QuerySet[Match]) -> list[MatchCard]:
    """Some of one stage's matches, in the order given."""
    numbers = _bracket_numbers(stage) if stage.is_bracket else {}
    names = _names(matches)
    sides = defaultdict(list)
    links = ("match_id", "id", "source_id", "source_place", "is_absent")
    for match, *side in Side.objects.filter(match__in=matches).values_list(*links):
        sides[match].append(side)
    table_size = stage.config.chosen_table_size

    cards = []
    facts = ("id", "round__number", "section", "table", "status", "advancing")
    sheet = ("sheet__totals", "sheet__places", "sheet__forfeited")
    for row in matches.values(*facts, *sheet):
        status = Match.Status(row["status"])
        totals = row["sheet__totals"] if status != Match.Status.VOID else None
        forfeited = row["sheet__forfeited"] if totals else ()
        side_cards = tuple(
            SideCard(
                names=names.get(side, {}),
                source=numbers.get(source),
                source_place=place,
                source_sides=table_size or len(sides[row["id"]]),
                is_absent=absent,
                total=stored_score(totals[index]) if totals else None,
                forfeited=index in forfeited and not absent,
                won=status == Match.Status.FINISHED
                and index not in forfeited
                and _won(row["sheet__places"], index, row["advancing"]),
                result=side_result(totals, row["sheet__places"], forfeited, index)
                if totals
                else None,
            )
            for index, (side, source, place, absent) in enumerate(sides[row["id"]])
        )
        place_in_event = (numbers.get(row["id"]), row["round__number"], row["section"])
        cards.append(MatchCard(row["id"], *place_in_event, row["table"], status, side_cards))
    return cards


def _won(places: list[int], index: int, advancing: int) -> bool:
    return places[index] <= max(1, advancing) and len(set(places)) > 1


def _bracket_numbers(stage: Stage) -> dict[int | None, int]:
    matches = Match.objects.filter(round__stage=stage).values_list("id", flat=True)
    return {match: number for number, match in enumerate(matches, start=1)}


def _names(matches: QuerySet[Match]) -> dict[int, dict[int, str]]:
    """By side and entry. From the seats, so a substitute doesn't appear in earlier matches."""
    seats = Seat.objects.filter(side__match__in=matches)
    rows = seats.values_list("side_id", "entry_id", "entry__name", "player__name", "bot")
    found: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for side, entry, entry_name, player, bot in rows:
        found[side][entry].append(entry_name or player or bot_name(bot))
    return {
        side: {entry: joined(dict.fromkeys(names)) for entry, names in entries.items()}
        for side, entries in found.items()
    }
