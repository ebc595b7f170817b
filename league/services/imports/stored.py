"""What tournaments hold when an import is planned, read in the same queries for any number."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Model, Q

from league.models import (
    Bye,
    Entry,
    EntryPlayer,
    Match,
    Round,
    Scoresheet,
    Seat,
    Stage,
    StageEntry,
    Tournament,
)
from league.services.imports.planning import Plan


class KnownEntry(NamedTuple):
    id: int
    name: str
    team: str
    seed: int
    bot: str
    status: str


class KnownRound(NamedTuple):
    id: int
    stage: int
    number: int
    is_draft: bool


class KnownMatch(NamedTuple):
    id: int
    round: int  # its id
    table: int | None
    is_void: bool


class KnownSeat(NamedTuple):
    side: int  # its index
    entry: int | None
    player: int | None


@dataclass
class Seating:
    """Who is entered, and who sits where. Entering a result changes none of it."""

    entries: list[KnownEntry] = field(default_factory=list)
    members: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # by entry
    entrants: list[tuple[int, int]] = field(default_factory=list)  # stage and entry
    rounds: list[KnownRound] = field(default_factory=list)
    matches: list[KnownMatch] = field(default_factory=list)
    seats: dict[int, list[KnownSeat]] = field(default_factory=lambda: defaultdict(list))  # by match
    byes: list[tuple[int, int, Decimal | None]] = field(default_factory=list)  # round and entry


@dataclass
class Stored:
    """A plan changes its `tournament` and `stages` in memory. One that is new holds nothing."""

    tournament: Tournament
    stages: list[Stage]
    seating: Seating = field(default_factory=Seating)
    matches: dict[int, Match] = field(default_factory=dict)  # with their sheets
    revisions: dict[int, int] = field(default_factory=dict)  # the latest, by unfinished match
    is_reopened: bool = False  # the plan takes its closed stage as open, and drops any draft
    compared: set[int] = field(default_factory=set)  # the matches whose results the plan read


def read_tournaments(
    plan: Plan, ids: Collection[int], rounds: range | None = None
) -> dict[int, Stored]:
    """With the matches and byes of these `rounds`, or of all.

    The plan holds while each has the same version, or has changed only in results that the plan
    didn't look at. So scorers at other tables can't keep an import from being applied.
    """
    found = _read(ids, rounds)
    versions = {pk: each.tournament.version for pk, each in found.items()}
    settings = {pk: _settings(each) for pk, each in found.items()}
    played = _matches(ids, rounds)
    for match in Match.objects.filter(played).select_related("sheet"):
        if stored := found.get(match.tournament_id or 0):
            stored.matches[match.pk] = match
    waiting = Match.objects.filter(played, status__in=Match.STILL_OUT)
    latest = Scoresheet.objects.filter(match__in=waiting).order_by()
    for pk, match_id, number in latest.values_list("match__tournament", "match").annotate(
        Max("number")
    ):
        if stored := found.get(pk):
            stored.revisions[match_id] = number

    def is_unchanged() -> bool:
        now = dict(Tournament.objects.filter(pk__in=ids).values_list("id", "version"))
        if now.keys() != versions.keys():
            return False
        moved = [pk for pk in now if now[pk] != versions[pk]]
        match_versions = dict(
            Match.objects.filter(_matches(moved, rounds)).values_list("id", "version")
        )
        return all(
            _settings(again) == settings[pk]
            and again.seating == found[pk].seating
            and all(
                match_versions.get(x) == found[pk].matches[x].version for x in found[pk].compared
            )
            for pk, again in _read(moved, rounds).items()
        )

    plan.rely_on(is_unchanged)
    return found


def _read(ids: Collection[int], rounds: range | None) -> dict[int, Stored]:
    """The versions are read first, so a change in between the queries shows as a later one."""
    found = {x.pk: Stored(x, []) for x in Tournament.objects.filter(pk__in=ids).order_by("id")}
    ids = list(found)
    for stage in Stage.objects.filter(tournament__in=ids):
        stage.tournament = found[stage.tournament_id].tournament
        found[stage.tournament_id].stages.append(stage)
    seating = {pk: each.seating for pk, each in found.items()}

    entries = Entry.objects.filter(tournament__in=ids)
    for pk, *entry in entries.values_list("tournament", *KnownEntry._fields):
        seating[pk].entries.append(KnownEntry(*entry))
    members = EntryPlayer.objects.filter(tournament__in=ids)
    for pk, entry_id, player in members.values_list("tournament", "entry", "player"):
        seating[pk].members[entry_id].append(player)
    entrants = StageEntry.objects.filter(stage__tournament__in=ids)
    for pk, stage_id, entry_id in entrants.values_list("stage__tournament", "stage", "entry"):
        seating[pk].entrants.append((stage_id, entry_id))
    for pk, round_id, stage_id, number, published in Round.objects.filter(
        tournament__in=ids
    ).values_list("tournament", "id", "stage", "number", "published_at"):
        seating[pk].rounds.append(KnownRound(round_id, stage_id, number, published is None))

    matches = Match.objects.filter(_matches(ids, rounds))
    rows: Any = matches.values_list("tournament", "id", "round", "table", "status")
    for pk, match_id, round_id, table, status in rows:
        seating[pk].matches.append(
            KnownMatch(match_id, round_id, table, status == Match.Status.VOID)
        )
    rows = (
        Seat.objects.filter(side__match__in=matches)
        .order_by("side__match_id", "side__index", "position")
        .values_list("side__match__tournament", "side__match", "side__index", "entry", "player")
    )
    for pk, match_id, *seat in rows:
        seating[pk].seats[match_id].append(KnownSeat(*seat))
    byes = Bye.objects.filter(_in_rounds(rounds), round__tournament__in=ids)
    rows = byes.values_list("round__tournament", "round", "entry", "points")
    for pk, round_id, entry_id, points in rows:
        seating[pk].byes.append((round_id, entry_id, points))
    return found


def _matches(ids: Collection[int], rounds: range | None) -> Q:
    return Q(tournament__in=ids) & _in_rounds(rounds)


def _in_rounds(rounds: range | None) -> Q:
    if rounds is None:
        return Q()
    return Q(round__number__gte=rounds.start, round__number__lt=rounds.stop)


def _settings(stored: Stored) -> list[Sequence[object]]:
    instances: list[Model] = [stored.tournament, *stored.stages]
    counters = ("version", "sheet_changes")  # these rise with any table's hand or result
    return [
        [getattr(each, x.attname) for x in each._meta.concrete_fields if x.name not in counters]
        for each in instances
    ]
