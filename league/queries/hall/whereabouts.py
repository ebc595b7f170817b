"""Players' evenings: where each sits now, what follows, what they played, and their rank.

It is plain data, read for many players at once, since a whole hall asks after every result.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache, partial
from typing import NamedTuple

from django.db.models import QuerySet

from gameplugins.contract import Score
from league.engine.stored_results import side_result
from league.models import (
    Bye,
    Entry,
    EntryPlayer,
    Match,
    Player,
    Round,
    Seat,
    Side,
    Stage,
    Tournament,
)
from league.models.entries import bot_name, joined
from league.queries.entries import entry_names
from league.queries.progress import has_results, round_in_play
from league.queries.standings import standings_of


class SideAtTable(NamedTuple):
    name: str  # empty while nobody sits there
    result: Score | str | None  # its total or, where the sheet has only places, how it did
    forfeited: bool
    resigned: bool
    is_absent: bool
    seats: tuple[tuple[int, int | None, str], ...]  # each entry, player and name

    @property
    def has_only_a_place(self) -> bool:
        return isinstance(self.result, str)

    def __str__(self) -> str:
        return self.name


class PlayerRound(NamedTuple):
    """One player in one round. With no match, it is a bye."""

    round: int  # its number
    match: int | None = None
    table: int | None = None
    status: str = ""
    side: SideAtTable | None = None
    partners: tuple[str, ...] = ()
    opponents: tuple[SideAtTable, ...] = ()


class Rank(NamedTuple):
    rank: int
    field_size: int  # of their group, if there are groups
    group: int
    leads: bool


class Whereabouts(NamedTuple):
    player: int
    entry: int
    entry_status: str
    now: PlayerRound | None
    later: tuple[PlayerRound, ...]
    earlier: tuple[PlayerRound, ...]  # the latest first
    rank: Rank | None  # None until they have a result
    is_out: bool  # knocked out, or left behind at a cut


class _Table(NamedTuple):
    round: int
    match: int
    number: int | None
    status: str
    sides: list[SideAtTable]


def entered_players(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(entered__tournament=tournament)


def whereabouts_of(tournament: Tournament, players: Collection[int]) -> dict[int, Whereabouts]:
    """By player, for those who are among `entered_players`."""
    members = EntryPlayer.objects.filter(tournament=tournament, player__in=players)
    entries = Entry.objects.filter(pk__in=members.values("entry"))
    playing = round_in_play(tournament)
    is_under_way = playing and tournament.status != Tournament.Status.FINISHED
    byes_from = playing.number if playing and is_under_way else None
    tables, byes = _tables_by_entry(tournament, entries), _byes_by_entry(entries)
    ranks, stranded = _ranks(tournament, playing), _with_no_way_on(tournament, playing)
    found = {}
    for player, entry, status in members.values_list("player", "entry", "entry__status"):
        rounds = [_at_table(table, entry, player) for table in tables[entry]] + byes[entry]
        coming, earlier = _coming_and_earlier(rounds, byes_from)
        found[player] = Whereabouts(
            player,
            entry,
            status,
            now=coming[0] if coming else None,
            later=tuple(coming[1:]),
            earlier=tuple(reversed(earlier)),
            rank=ranks.get(entry),
            is_out=not coming and entry in stranded,
        )
    return found


def _tables_by_entry(tournament: Tournament, entries: QuerySet[Entry]) -> dict[int, list[_Table]]:
    seated_in = Seat.objects.filter(entry__in=entries).values("side__match")
    matches = Match.objects.filter(pk__in=seated_in, round__published_at__isnull=False)
    matches = matches.at_tables().exclude(status=Match.Status.VOID)
    sides: dict[int, dict[int, list[tuple[int, int | None, str, str]]]] = defaultdict(dict)
    names = cache(partial(entry_names, tournament))  # a fixture seats no players
    absent, of_a_seat = set(), ("entry", "entry__name", "player", "player__name", "bot")
    for match, index, is_absent, entry, entry_name, player, name, bot in (
        Side.objects.filter(match__in=matches)
        .order_by("match_id", "index", "seats__position")
        .values_list("match", "index", "is_absent", *(f"seats__{each}" for each in of_a_seat))
    ):
        seats = sides[match].setdefault(index, [])
        if is_absent:
            absent.add((match, index))
        if entry:
            name = name or (bot_name(bot) if bot else names()[entry])
            seats.append((entry, player, name, entry_name or name))

    by_entry = defaultdict(list)
    sheet = ("sheet__totals", "sheet__places", "sheet__forfeited", "sheet__resigned")
    rows = matches.values_list("round__number", "id", "table", "status", *sheet)
    for number, match, table, status, totals, places, forfeited, resigned in rows:
        at_table = [
            SideAtTable(
                joined(dict.fromkeys([seat[3] for seat in seats])),
                side_result(totals, places, forfeited, index) if totals else None,
                index in (forfeited or ()),
                index in (resigned or ()),
                (match, index) in absent,
                tuple([seat[:3] for seat in seats]),
            )
            for index, seats in sides[match].items()
        ]
        for entry in {seat[0] for side in at_table for seat in side.seats}:
            by_entry[entry].append(_Table(number, match, table, status, at_table))
    return by_entry


def _byes_by_entry(entries: QuerySet[Entry]) -> dict[int, list[PlayerRound]]:
    byes = Bye.objects.filter(entry__in=entries, round__published_at__isnull=False)
    by_entry = defaultdict(list)
    for entry, number in byes.values_list("entry", "round__number"):
        by_entry[entry].append(PlayerRound(number))
    return by_entry


def _at_table(table: _Table, entry: int, player: int) -> PlayerRound:
    own = next(side for side in table.sides if any(seat[0] == entry for seat in side.seats))
    partners = tuple(
        [name for of, seated, name in own.seats if seated != player and (seated or of != entry)]
    )
    opponents = tuple([side for side in table.sides if side is not own and not side.is_absent])
    return PlayerRound(*table[:4], own, partners, opponents)


def _coming_and_earlier(
    rounds: list[PlayerRound], byes_from: int | None
) -> tuple[list[PlayerRound], list[PlayerRound]]:
    coming: list[PlayerRound] = []
    earlier: list[PlayerRound] = []
    for each in sorted(rounds, key=_number):
        (coming if _is_to_come(each, byes_from) else earlier).append(each)
    # Someone who has played on is past a bye, even if another table is still in that round.
    while coming and earlier and not coming[0].match and coming[0].round < earlier[-1].round:
        earlier = sorted([*earlier, coming.pop(0)], key=_number)
    return coming, earlier


def _number(their_round: PlayerRound) -> int:
    return their_round.round


def _is_to_come(their_round: PlayerRound, byes_from: int | None) -> bool:
    if their_round.side:
        return their_round.status in Match.STILL_OUT and not their_round.side.is_absent
    return byes_from is not None and their_round.round >= byes_from


def _with_no_way_on(tournament: Tournament, playing: Round | None) -> set[int]:
    """Who is out if they have no match to come. A bracket seats its winners at once."""
    if playing is None or (playing.stage.number == 1 and not playing.stage.is_bracket):
        return set()
    stage, entries = playing.stage, tournament.entries.all()
    if not stage.is_bracket or tournament.stages.filter(number__gt=stage.number).exists():
        entries = entries.exclude(pk__in=stage.entrants.values("entry"))
    return set(entries.values_list("pk", flat=True))


def _ranks(tournament: Tournament, playing: Round | None) -> dict[int, Rank | None]:
    """In the stage that is being played or, for whoever has no part in that, overall."""
    if playing is None or not has_results(tournament):
        return {}
    under_way = tournament.status != Tournament.Status.FINISHED and not playing.stage.is_bracket
    tables: list[Stage | None] = [playing.stage] if under_way else []
    if not under_way or playing.stage.number > 1:
        tables.insert(0, None)
    ranks = {}
    for stage in tables:
        lines = standings_of(tournament, stage)
        sizes = Counter(line.group for line in lines)
        for line in lines:
            size = sizes[line.group] if stage else len(lines)
            rank = Rank(line.rank, size, line.group, line.leads)
            ranks[line.entry] = rank if line.row.played or line.row.byes else None
    return ranks
