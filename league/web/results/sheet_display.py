"""A sheet laid out for reading: the sides with their totals, and a row for each hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from django.utils.translation import gettext as _

from gameplugins.contract import Json, Score
from league.engine.stored_results import stored_score
from league.errors import Conflict, InvalidInput
from league.models import Match, Scoresheet, Side
from league.queries.counters import counted_in, counters_of
from league.queries.games import Ruleset, match_ruleset, plugin_guard
from league.queries.matches import outcome_of
from league.queries.schemas import field_schemas


@dataclass(frozen=True)
class SideTotal:
    side: Side
    letter: str  # heads its column where names don't fit
    total: Score | None
    place: int | None
    forfeited: bool
    resigned: bool
    to_go: Score | None
    percent: int
    result: Score | str | None  # the total, or the place in words where there is none
    counted: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class HandCell:
    written: list[object]
    running: Score | None = None
    name: str = ""  # of its side


@dataclass(frozen=True)
class HandRow:
    position: int
    cells: list[HandCell]
    note: str
    is_penalty: bool = False
    player: str = ""  # whose alone the penalty is


@dataclass(frozen=True)
class SheetDisplay:
    standings: list[SideTotal]
    rows: list[HandRow]
    titles: list[str]  # of the figures in each cell
    target: Score | None
    is_only_a_score: bool = False  # of one side alone, which neither won nor lost

    @property
    def has_places(self) -> bool:
        forfeits = any(each.forfeited for each in self.standings)
        return len(self.standings) > 1 and (forfeits or bool(self.winners))

    @property
    def playing(self) -> list[SideTotal]:
        return [each for each in self.standings if not each.side.is_absent]

    @property
    def winners(self) -> list[Side]:
        if self.is_only_a_score:
            return []
        return [each.side for each in self.standings if each.place == 1 and not each.forfeited]


def display_of(match: Match, sheet: Scoresheet | None) -> SheetDisplay:
    """The stored totals always show. The hands need the game, which may have gone or changed."""
    try:
        with plugin_guard(match.game, secret=False):
            rules = match_ruleset(match)
            target = rules.game.target(rules.options)
            schemas = _schemas(rules)
            rows = list(_rows(match, sheet, schemas)) if sheet and not match.is_fixture else []
    except (Conflict, InvalidInput):
        target, schemas, rows = None, {}, []
    titles = [_(each["title"]) for each in schemas.values() if each.get("type") == "array"]
    standings = [_standing(side, sheet, target) for side in match.sides.all()]
    if sheet is None:
        return SheetDisplay(standings, rows, titles, target)
    if headings := counters_of(match.game, match.options):
        noted = counted_in(match, sheet.submission).items()
        for at in range(len(match.playing_sides)):
            counted = [(headings[name], figures[at]) for name, figures in noted if figures[at]]
            standings[at] = replace(standings[at], counted=counted)
    return SheetDisplay(standings, rows, titles, target, sheet.is_only_a_score)


def hand_display(match: Match, hand: Json) -> HandRow:
    """One hand on its own, which need not be on the sheet."""
    names = [str(side) for side in match.playing_sides]
    with plugin_guard(match.game, secret=False):
        schemas = _schemas(match_ruleset(match))
    return _hand_row(0, hand, [None] * len(names), schemas, names)


def _schemas(rules: Ruleset) -> dict[str, Json]:
    """The columns that the sheet asks for, and any remark that a hand can have."""
    every = field_schemas(rules.game.hand_type)
    remarks = {name: each for name, each in every.items() if each.get("type") != "array"}
    return remarks | field_schemas(rules.hand_asked)


def _standing(side: Side, sheet: Scoresheet | None, target: Score | None) -> SideTotal:
    is_over = sheet is not None and sheet.is_complete
    total = stored_score(sheet.totals[side.index]) if sheet else 0 if side.seats.all() else None
    counts_down = target and total is not None and not is_over
    return SideTotal(
        side,
        ascii_uppercase[side.index],
        total,
        place=sheet.places[side.index] if sheet and is_over else None,
        forfeited=sheet is not None and side.index in sheet.forfeited,
        resigned=sheet is not None and side.index in sheet.resigned,
        to_go=max(target - total, 0) if counts_down and target and total is not None else None,
        percent=max(0, min(100, int(100 * total / target))) if target and total else 0,
        result=sheet.results[side.index] if sheet else total,
    )


def _rows(match: Match, sheet: Scoresheet, schemas: dict[str, Json]) -> Iterator[HandRow]:
    written, names = sheet.submission, [str(side) for side in match.playing_sides]
    hands = written.hands or ()
    running = outcome_of(match, written).running if hands else ()
    for played in range(len(hands) + 1):
        if played:
            yield _hand_row(played - 1, hands[played - 1], running[played - 1], schemas, names)
        for position, given in enumerate(written.adjustments):
            due = len(hands) if given.after_hand is None else min(given.after_hand, len(hands))
            if due == played:
                cells = [
                    HandCell([given.points] if at == given.side else []) for at in range(len(names))
                ]
                seats = match.playing_sides[given.side].seats.all()
                player = "" if given.seat is None else str(seats[given.seat])
                yield HandRow(position, cells, given.reason, is_penalty=True, player=player)


def _hand_row(
    position: int,
    hand: Json,
    running: Sequence[Score | None],
    schemas: dict[str, Json],
    names: Sequence[str],
) -> HandRow:
    lists = [value for name in schemas if isinstance(value := hand.get(name), list)]
    cells = [
        HandCell([_shown(each[at]) for each in lists], total, names[at])
        for at, total in enumerate(running)
    ]
    notes = [
        f"{_(schema['title'])}: {names[value] if schema.get('x-side') else _shown(value, schema)}"
        for name, schema in schemas.items()
        if (value := hand.get(name)) is not None
        and value != schema.get("default")
        and not isinstance(value, list | dict)
    ]
    notes += [
        f"{counter}: {names[side]}" + (f" ({figure})" if figure > 1 else "")
        for name, schema in schemas.items()
        if "x-counters" in schema
        for counter, figures in hand.get(name, {}).items()
        for side, figure in enumerate(figures)
        if figure
    ]
    if not lists and not notes:
        notes = [_(each["x-nobody"]) for each in schemas.values() if "x-nobody" in each]
    return HandRow(position, cells, " · ".join(notes))


def _shown(value: object, schema: Json | None = None) -> object:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    label = (schema or {}).get("x-labels", {}).get(value)
    return _(label) if label else value
