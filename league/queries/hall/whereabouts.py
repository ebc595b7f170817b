"""Who sits where: the whole hall by surname, and one player's evening."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from league.engine.names import sort_name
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
from league.queries.matches import in_playing_order, matches_of, with_sides
from league.queries.progress import has_results, round_in_play
from league.queries.standings import StandingsLine, standings_of


@dataclass(frozen=True)
class SeatingPlace:
    """One player in a seating list. With no table, they have a bye."""

    player: int
    name: str
    table: int | None

    @property
    def filed_as(self) -> tuple[str, str]:
        """The name as it is sorted: ("Berg", "Daniël van den")."""
        words = self.name.split()
        plain, key = [sort_name(word) for word in words], sort_name(self.name).split()
        start = next((i for i in range(len(words)) if plain[i:] + plain[:i] == key), 0)
        return " ".join(words[start:]), " ".join(words[:start])


# A player, and their place in each of some rounds: None where they have no part.
SeatingLine = tuple[SeatingPlace, list[SeatingPlace | None]]


@dataclass(frozen=True)
class PlayerRound:
    """One player in one round. With no match, it is a bye."""

    round: Round
    match: Match | None = None
    side: Side | None = None
    partners: tuple[str, ...] = ()
    opponents: tuple[Side, ...] = ()


@dataclass(frozen=True)
class Whereabouts:
    player: Player
    entry: Entry
    now: PlayerRound | None
    later: list[PlayerRound]
    earlier: list[PlayerRound]  # the latest first
    line: StandingsLine | None  # None until they have a result
    field_size: int  # of their group, if there are groups
    is_out: bool  # knocked out, or left behind at a cut


def seating_of(round_: Round) -> list[SeatingPlace]:
    matches = round_.matches.exclude(status=Match.Status.VOID)
    return _by_surname(_seated(matches) + _sitting_out(round_))


def seating_now(round_: Round) -> list[SeatingPlace]:
    """A bracket calls a match as soon as its sides are known, whichever round it is in."""
    if not round_.stage.is_bracket:
        return seating_of(round_)
    called = Match.objects.filter(round__stage=round_.stage, status__in=Match.AT_A_TABLE)
    return _by_surname(_seated(called))


def evening_seating(rounds: Sequence[Round]) -> list[SeatingLine]:
    """Several rounds side by side, by surname."""
    by_round = [{place.player: place for place in seating_of(each)} for each in rounds]
    everyone = {player: place for places in by_round for player, place in places.items()}
    return [
        (place, [places.get(place.player) for places in by_round])
        for place in _by_surname(list(everyone.values()))
    ]


def entered_players(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(entered__tournament=tournament)


def whereabouts_of(tournament: Tournament, player: Player) -> Whereabouts:
    """The player must be one of `entered_players`."""
    entry = tournament.entries.get(members__player=player)
    playing = round_in_play(tournament)
    coming: list[PlayerRound] = []
    earlier: list[PlayerRound] = []
    for each in _rounds_played_in(entry, player):
        (coming if _is_to_come(each, playing) else earlier).append(each)
    # Someone who has played on is past a bye, even if another table is still in that round.
    while coming and earlier and _is_overtaken(coming[0], earlier[-1]):
        earlier = sorted([*earlier, coming.pop(0)], key=lambda each: each.round.number)
    line, field_size = _standing(entry, playing)
    now = coming[0] if coming else None
    is_out = now is None and playing is not None and _has_no_way_on(entry, playing.stage)
    return Whereabouts(player, entry, now, coming[1:], earlier[::-1], line, field_size, is_out)


def _seated(matches: QuerySet[Match]) -> list[SeatingPlace]:
    seats = Seat.objects.filter(
        side__match__in=matches.exclude(table=None), side__is_absent=False, player__isnull=False
    )
    rows = seats.values_list("player_id", "player__name", "side__match__table")
    return [SeatingPlace(*row) for row in rows]


def _sitting_out(round_: Round) -> list[SeatingPlace]:
    members = EntryPlayer.objects.filter(entry__byes__round=round_)
    return [SeatingPlace(*row, None) for row in members.values_list("player_id", "player__name")]


def _by_surname(places: list[SeatingPlace]) -> list[SeatingPlace]:
    return sorted(places, key=lambda place: (sort_name(place.name), place.player))


def _rounds_played_in(entry: Entry, player: Player) -> list[PlayerRound]:
    matches = matches_of(entry).exclude(round__published_at=None).exclude(status=Match.Status.VOID)
    found = [_at_table(match, entry, player) for match in with_sides(in_playing_order(matches))]
    byes = Bye.objects.filter(entry=entry, round__published_at__isnull=False)
    found += [PlayerRound(bye.round) for bye in byes.select_related("round") if bye.round]
    return sorted(found, key=lambda each: each.round.number)


def _at_table(match: Match, entry: Entry, player: Player) -> PlayerRound:
    assert match.round is not None
    own = next(side for side in match.sides.all() if entry.pk in side.entry_ids)
    partners = tuple(str(seat) for seat in own.seats.all() if seat.player_id != player.pk)
    opponents = tuple(side for side in match.playing_sides if side != own)
    return PlayerRound(match.round, match, own, partners, opponents)


def _is_to_come(their_round: PlayerRound, playing: Round | None) -> bool:
    if their_round.match:
        return their_round.match.status in Match.STILL_OUT and not (
            their_round.side and their_round.side.is_absent
        )
    if playing is None or playing.tournament.status == Tournament.Status.FINISHED:
        return False
    return their_round.round.number >= playing.number


def _is_overtaken(coming: PlayerRound, done: PlayerRound) -> bool:
    return coming.match is None and coming.round.number < done.round.number


def _has_no_way_on(entry: Entry, stage: Stage) -> bool:
    """For an entry with no match to come. A bracket seats its winners at once."""
    if not stage.entrants.filter(entry=entry).exists():
        return stage.number > 1 or stage.is_bracket
    return stage.is_bracket and not entry.tournament.stages.filter(number__gt=stage.number).exists()


def _standing(entry: Entry, playing: Round | None) -> tuple[StandingsLine | None, int]:
    tournament = entry.tournament
    if playing is None or not has_results(tournament):
        return None, 0
    under_way = tournament.status != Tournament.Status.FINISHED and not playing.stage.is_bracket
    for stage in [playing.stage, None] if under_way else [None]:
        lines = standings_of(tournament, stage)
        if own := next((line for line in lines if line.entry == entry.pk), None):
            rivals = [line for line in lines if stage is None or line.group == own.group]
            return (own if own.row.played or own.row.byes else None), len(rivals)
    return None, 0
