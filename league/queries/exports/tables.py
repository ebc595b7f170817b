"""A club's players, and a tournament's standings and results."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count, groupby

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.counters import Counted
from league.files import ExportTable, name_key
from league.files.numbers import plain_number
from league.files.results.notes import OWN_PENALTY, RESIGNED
from league.files.results.vocabulary import COUNTER
from league.files.writers import Cell
from league.models import Bye, Club, Entry, Match, Side, Stage, Tournament
from league.models.entries import bot_name, joined
from league.queries.categories import standings_in
from league.queries.counters import counted
from league.queries.entries import entries_of
from league.queries.games import players_per_entry
from league.queries.matches import in_playing_order, with_sides
from league.queries.standings import line_as_json

Record = dict[str, Cell]
RESULT_COLUMNS = ("round", "table", "side", "entry", "player", "score", "place", "note")


def players_table(club: Club, *, with_emails: bool) -> ExportTable:
    """Email addresses are for organisers only."""
    columns = ("id", "name", "email") if with_emails else ("id", "name")
    return ExportTable(_("Players"), columns, list(club.players.values_list(*columns)))


def standings_table(
    tournament: Tournament, stage: Stage | None = None, category: str = ""
) -> ExportTable:
    """Its JSON form is the API's."""
    lines = standings_in(tournament, stage, category)
    tiebreaks = dict.fromkeys(key for line in lines for key in line.row.tiebreaks)
    optional = [
        key for key in ("group", "team", "categories") if any(getattr(line, key) for line in lines)
    ]
    columns = ["rank", "entry", "name", *optional, "played", "points", "score", *tiebreaks]
    counters = dict.fromkeys(name for line in lines for name in line.row.counters)
    results = [line_as_json(line) for line in lines]
    records = [x | x["tiebreaks"] | {"categories": ", ".join(x["categories"])} for x in results]
    rows = _rows(records, columns)
    for row, line in zip(rows, lines, strict=True):
        row += [line.row.counters.get(name) for name in counters]
    return ExportTable(_("Standings"), [*columns, *counters], rows, {"results": results})


def _rows(records: Sequence[Record], columns: Sequence[str]) -> list[list[Cell]]:
    return [[record.get(column) for column in columns] for record in records]


def results_table(tournament: Tournament, stage: Stage | None = None) -> ExportTable:
    """Confirmed results and byes in the long form, which imports again to the same standings."""
    rounds = (stage or tournament).rounds.exclude(published_at=None)
    finished = tournament.matches.meetings().filter(round__in=rounds, status=Match.Status.FINISHED)
    still_out = tournament.matches.filter(round__in=rounds, status__in=Match.STILL_OUT)
    byes = Bye.objects.filter(round__in=rounds).select_related("round")
    # As in the standings, a bye in a round that was drawn ahead counts once play gets there.
    if reached := min(still_out.values_list("round__number", flat=True), default=None):
        byes = byes.filter(round__number__lte=reached)

    writer = _ResultRows(tournament, counted(finished))
    played = [x for x in with_sides(in_playing_order(finished)) if len(_seated(x)) > 1]
    records: list[Record] = []
    items: list[Match | Bye] = [*played, *byes]
    for number, group in groupby(sorted(items, key=_round_of), key=_round_of):
        for table, item in _with_tables(list(group)):
            rows = writer.of_bye(item) if isinstance(item, Bye) else writer.of_match(item)
            records += [{"round": number, "table": table, **row} for row in rows]
    unused = {"side", "entry", "place"} - writer.needed
    columns = [column for column in RESULT_COLUMNS if column not in unused]
    columns += dict.fromkeys(COUNTER + x for each in writer.counted.values() for x in each)
    return ExportTable(_("Results"), columns, _rows(records, columns))


def _round_of(item: Match | Bye) -> int:
    return item.round.number if item.round else 0


def _penalty_notes(written: Json, side: int, seat: int) -> Iterator[str]:
    for given in written.get("adjustments", ()):
        if (given["side"], given.get("seat")) == (side, seat):
            yield f"{OWN_PENALTY} ({plain_number(given['points'])})"


def _seated(match: Match) -> list[Side]:
    return [side for side in match.sides.all() if side.entry_ids]


def _with_tables(items: Sequence[Match | Bye]) -> Iterator[tuple[int, Match | Bye]]:
    """Byes and walkovers have no table, and a bracket may use one twice in a round."""
    wishes = [item.table if isinstance(item, Match) else None for item in items]
    spare = count(max(filter(None, wishes), default=0) + 1)
    taken = set()
    for wish, item in zip(wishes, items, strict=True):
        table = next(spare) if wish is None or wish in taken else wish
        taken.add(table)
        yield table, item


def forfeit_note(is_resignation: bool) -> str:
    return RESIGNED if is_resignation else "forfeit"


class DistinctNames:
    """Numbers namesakes, "Jan Smit (2)", since a file tells people apart by name alone."""

    def __init__(self) -> None:
        self.given: dict[Hashable, str] = {}
        self.times: Counter[str] = Counter()

    def of(self, who: Hashable, name: str) -> str:
        if who not in self.given:
            self.times[name_key(name)] += 1
            times = self.times[name_key(name)]
            self.given[who] = name if times == 1 else f"{name} ({times})"
        return self.given[who]


class _ResultRows:
    """Also notes which of the optional columns are `needed`."""

    def __init__(self, tournament: Tournament, counted: Mapping[int, Counted]) -> None:
        self.counted = counted
        self.entries = {entry.pk: entry for entry in entries_of(tournament)}
        self.free_rounds = {x.pk for x in tournament.stages.all() if x.config.has_free_rounds}
        self.size = (
            players_per_entry(tournament) if any(x.bot for x in self.entries.values()) else 0
        )
        self.people, labels = DistinctNames(), DistinctNames()
        self.members = {pk: self._members(entry) for pk, entry in self.entries.items()}
        self.labels = {
            pk: labels.of(pk, entry.name or joined(self.members[pk]))
            for pk, entry in self.entries.items()
        }
        self.needed = {"entry"} if any(entry.name for entry in self.entries.values()) else set()

    def _members(self, entry: Entry) -> list[str]:
        if entry.bot:
            return [self.people.of((entry.pk, n), bot_name(entry.bot)) for n in range(self.size)]
        if entry.club_team_id:
            return [self.people.of((entry.pk, 0), entry.name)]
        return [self.people.of(player.pk, player.name) for player in entry.players]

    def of_bye(self, bye: Bye) -> Iterator[Record]:
        points = bye.points
        if points is None and bye.round and bye.round.stage_id in self.free_rounds:
            points = Decimal(0)  # or an import would pay a win for it
        note = "bye" if points is None else f"bye ({plain_number(float(points))})"
        return self._of_side(1, [(bye.entry_id, x) for x in self.members[bye.entry_id]], note=note)

    def of_match(self, match: Match) -> Iterator[Record]:
        sides = _seated(match)
        written = match.sheet.written if match.sheet else {}
        stopped = "stopped" if written.get("stopped") else None
        stayed = [side for side in sides if not side.forfeited]
        splits_a_tie = len({(x.total, x.place) for x in stayed}) > len({x.total for x in stayed})
        if splits_a_tie or "places" in written:
            self.needed.add("place")
        for number, side in enumerate(sides, start=1):
            note = forfeit_note(side.resigned) if side.forfeited else stopped
            noted = self.counted.get(match.pk, {}).items()
            figures: Record = {"score": side.total, "place": side.place}
            figures |= {COUNTER + name: each[side.index] for name, each in noted}
            rows = self._of_side(number, self._seats(side), **figures)
            for seat, row in enumerate(rows):
                notes = [note, *_penalty_notes(written, side.index, seat)]
                yield row | {"note": "; ".join(filter(None, notes)) or None}

    def _seats(self, side: Side) -> list[tuple[int, str]]:
        seats = []
        for entry in side.entry_ids:
            players = [x.player for x in side.seats.all() if x.entry_id == entry and x.player]
            names = [self.people.of(x.pk, x.name) for x in players] or self.members[entry]
            if set(names) != set(self.members[entry]):  # there has been a substitution
                self.needed.add("entry")
            seats += [(entry, name) for name in names]
        return seats

    def _of_side(self, number: int, seats: list[tuple[int, str]], **rest: Cell) -> Iterator[Record]:
        if len(seats) > 1:
            self.needed.add("side")
        for entry, name in seats:
            yield {"side": number, "entry": self.labels[entry], "player": name, **rest}
