"""Who sits where. The game numbers seats clockwise, so partners are opposite each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models.expressions import Col

from league.models import Match, Player, PlayState, Seat, User
from league.queries.access import Actor
from league.queries.sessions.planning import today_at
from league.queries.teams.squads import spells_on

# Every move asks these two. Through the ORM too, moves would lose over a fifth of their rate.
_FIELDS = PlayState._meta.concrete_fields
_PLAY = "SELECT {} FROM league_playstate WHERE match_id = %s".format(
    ", ".join(f'"{field.column}"' for field in _FIELDS)
)
_PLACE = """
    SELECT side."index", seat."position"
    FROM league_side side
    JOIN league_seat seat ON seat.side_id = side.id
    JOIN league_player player ON player.id = seat.player_id
    JOIN league_membership m ON m.club_id = player.club_id AND m.user_id = player.user_id
    WHERE side.match_id = %s AND player.user_id = %s AND NOT side.is_absent
"""


@dataclass(frozen=True)
class SeatOccupant:
    seat: int
    side: int
    name: str
    player: Player | None
    bot: str  # the bot that plays here, which may have taken over from `player`

    @property
    def has_stand_in(self) -> bool:
        return bool(self.player and self.bot)


def play_of(match: Match) -> PlayState | None:
    """As it is now, whatever the match has cached."""
    return play_in(match.pk)


def play_in(match_id: int) -> PlayState | None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_PLAY, [match_id])
        row = list(cursor.fetchone() or ())
    for index, column, convert in _converters() if row else ():
        row[index] = convert(row[index], column, database)
    return PlayState.from_db(DEFAULT_DB_ALIAS, [f.attname for f in _FIELDS], row) if row else None


@cache
def _converters() -> list[tuple[int, Col, Callable[..., object]]]:
    """What the ORM would work out again for each query: how to read each column."""
    columns = [field.get_col(PlayState._meta.db_table) for field in _FIELDS]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in (
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        )
    ]


def seat_number(side: int, position: int, sides: int) -> int:
    return position * sides + side


def occupants_of(match: Match, play: PlayState | None = None) -> list[SeatOccupant]:
    """In the order of the seats. Prefetch: `queries.matches.with_sides`."""
    sides = match.playing_sides
    seats = {
        seat_number(side.index, seat.position, len(sides)): (side.index, seat)
        for side in sides
        for seat in side.seats.all()
    }
    taken_over = dict(enumerate(play.bots)) if play else {}
    return [
        SeatOccupant(number, side, _name(seat), seat.player, taken_over.get(number) or seat.bot)
        for number, (side, seat) in sorted(seats.items())
    ]


def speakers_of(fixture: Match) -> list[SeatOccupant]:
    """A fixture seats no players. Its entries' own speak for it, or else a team's captains."""
    found: list[SeatOccupant] = []
    for side in fixture.playing_sides:
        for entry in (seat.entry for seat in side.seats.all() if seat.entry):
            people: Sequence[Player | None] = entry.players
            if entry.club_team_id:
                spells = spells_on(today_at(fixture.club)).filter(team=entry.club_team_id)
                people = [spell.player for spell in spells.filter(is_captain=True)]
            for player in people or [None]:
                name = str(entry) if entry.club_team_id or player is None else str(player)
                found.append(SeatOccupant(len(found), side.index, name, player, entry.bot))
    return found


def seat_names(match: Match) -> list[str]:
    """One for each seat, as a board and `describe_event` take them. Namesakes get a number."""
    sitters = occupants_of(match)
    names = [sitter.name for sitter in sitters]

    def marked(seat: int, name: str) -> str:
        nth = names[: seat + 1].count(name)
        # A bot that plays both seats of a pair may have a number already.
        return f"{name} {nth if sitters[seat].player else ascii_uppercase[nth - 1]}"

    return [marked(*each) if names.count(each[1]) > 1 else each[1] for each in enumerate(names)]


def seat_of(actor: Actor, match: Match) -> int | None:
    """None for a spectator."""
    place = place_at(actor, match.pk)
    return seat_number(*place, len(match.playing_sides)) if place else None


def place_at(actor: Actor, match_id: int) -> tuple[int, int] | None:
    """The side and the position in it, for a member of the club who plays in this match."""
    if not isinstance(actor, User):
        return None
    if not 0 < match_id < 2**63:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_PLACE, [match_id, actor.pk])
        place: tuple[int, int] | None = cursor.fetchone()
    return place


def _name(seat: Seat) -> str:
    return str(seat) if seat.player else seat.entry_name
