"""Last time's set-up, and the list of names on which an organiser ticks off who is there."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.errors import Conflict
from league.models import (
    Attendance,
    Club,
    ClubSession,
    Entry,
    EntryPlayer,
    Match,
    Mode,
    Player,
    Seat,
    Tournament,
)
from league.queries.dates_of_play import latest_loose_matches, latest_tournaments
from league.queries.games import Ruleset, games_for, match_ruleset

_DATE_AT_THE_END = re.compile(r" · \d{4}-\d\d-\d\d$")


@dataclass(frozen=True)
class RollLine:
    player: Player
    status: str  # an `Attendance.Status`, or empty
    tournaments: tuple[int, ...]  # those of the line-up that they would play in
    is_entered: bool

    @property
    def is_expected(self) -> bool:
        if not self.status:
            return self.is_entered
        return self.status in (Attendance.Status.COMING, Attendance.Status.PRESENT)


def last_setup(session: ClubSession) -> list[Tournament]:
    """The tournaments of the latest earlier session that had any, if possible in its season."""
    earlier = Tournament.objects.filter(
        Q(club_session__date__lt=session.date)
        | Q(club_session__date=session.date, club_session__lt=session.pk),
        club=session.club_id,
        game__in=[game.key for game in games_for(session.club_id)],
    ).order_by("-club_session__date", "-club_session_id")
    latest = earlier.filter(club_session__season=session.season).first() or earlier.first()
    return list(earlier.filter(club_session=latest.club_session).order_by("id")) if latest else []


def line_up_of(session: ClubSession) -> list[Tournament]:
    """Its own tournaments or, until it has any, those that starting it would repeat."""
    return list(session.tournaments.order_by("id")) or last_setup(session)


def usual_game(session: ClubSession, game: str = "") -> Ruleset | None:
    """The game as it was last played in this session, or else at the club."""
    matches = Match.objects.games().filter(club=session.club_id, mode=Mode.TABLE)
    matches = matches.filter(game=game) if game else matches
    begun = session.club.tournaments.filter(Exists(matches.filter(tournament=OuterRef("pk"))))
    tournament: Any = latest_tournaments(begun, session.club).first()
    loose = latest_loose_matches(matches)
    if tournament:
        loose = loose.filter(club_session__date__gte=tournament.played_on)
    latest = matches.filter(club_session=session).last() or loose.first()
    latest = latest or (tournament.matches.games().last() if tournament else None)
    with suppress(Conflict):
        return match_ruleset(latest) if latest else None
    return None


def plain_name(tournament: Tournament) -> str:
    return _DATE_AT_THE_END.sub("", tournament.name)


def dated_name(name: str, session: ClubSession) -> str:
    """Tells one week's tournament from the next in the club's lists."""
    return f"{name[:60]} · {session.date.isoformat()}"


def usual_tournaments(line_up: Sequence[Tournament]) -> dict[int, tuple[int, ...]]:
    """Which of them each player is in. Anyone else gets the first, or all if everyone plays all."""
    entered: dict[int, list[int]] = defaultdict(list)
    members = EntryPlayer.objects.filter(tournament__in=line_up).order_by("tournament_id")
    for player, tournament in members.values_list("player_id", "tournament_id"):
        entered[player].append(tournament)
    ids = tuple(each.pk for each in line_up)
    mostly_all = 2 * sum(len(own) == len(ids) for own in entered.values()) > len(entered)
    default = ids if mostly_all else ids[:1]
    return defaultdict(lambda: default, {player: tuple(own) for player, own in entered.items()})


def roll_of(session: ClubSession, line_up: Sequence[Tournament] = ()) -> list[RollLine]:
    """Everyone who might come, by name, and anyone else who is already down."""
    statuses = dict(session.attendances.values_list("player_id", "status"))
    usual, entered = usual_tournaments(line_up), entered_players(session)
    return [
        RollLine(player, statuses.get(player.pk, ""), usual[player.pk], player.pk in entered)
        for player in session.club.players.all()
        if _might_come(player) or player.pk in statuses or player.pk in entered
    ]


def _might_come(player: Player) -> bool:
    """An open brings dozens of guests who have never been to an evening."""
    return not player.is_retired and not (player.is_guest and player.is_from_signup)


def entered_players(session: ClubSession) -> set[int]:
    """Those who are in one of its tournaments at the tables, and have not left it."""
    members = EntryPlayer.objects.filter(
        tournament__club_session=session,
        tournament__mode=Mode.TABLE,
        entry__status=Entry.Status.ACTIVE,
    )
    return set(members.values_list("player_id", flat=True))


def players_in_play(session: ClubSession) -> set[int]:
    """Those who are in a tournament of it that has begun, or have sat down to a loose match."""
    begun = session.tournaments.exclude(status=Tournament.Status.OPEN)
    loose = session.loose_matches.exclude(status=Match.Status.VOID)
    members = EntryPlayer.objects.filter(tournament__in=begun).values_list("player", flat=True)
    seats = Seat.objects.filter(side__match__in=loose).values_list("player", flat=True)
    return {*members, *filter(None, seats)}


def last_together(
    players: Sequence[int], size: int, tournaments: QuerySet[Tournament], club: Club
) -> list[tuple[int, ...]]:
    """The pairs in which these players were entered in these tournaments. The latest one counts."""
    if size == 1:
        return []
    members = EntryPlayer.objects.filter(tournament__in=tournaments)
    shared = members.filter(entry__in=members.filter(player__in=players).values("entry_id"))
    entries: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for tournament, entry, player in shared.values_list("tournament_id", "entry_id", "player_id"):
        entries[tournament][entry].append(player)
    free, teams = set(players), []
    for tournament in latest_tournaments(tournaments, club).values_list("pk", flat=True):
        for team in entries[tournament].values():
            if len(team) == size and free.issuperset(team):
                teams.append(tuple(team))
                free.difference_update(team)
    return teams


def in_entries(
    players: Sequence[int],
    size: int,
    together: Sequence[tuple[int, ...]] = (),
    *,
    first_with_last: bool = False,
) -> list[tuple[int, ...]]:
    """Those not `together` yet pair up, in order unless told otherwise. Leftovers are in none.

    The entries come in the order of their first players.
    """
    taken = {player for team in together for player in team}
    free = [player for player in players if player not in taken]
    count = len(free) // size
    if first_with_last:
        rows = [free[n * count : (n + 1) * count][:: -1 if n % 2 else 1] for n in range(size)]
        new = list(zip(*rows, strict=True))
    else:
        new = [tuple(free[n * size : (n + 1) * size]) for n in range(count)]
    position = {player: index for index, player in enumerate(players)}
    return sorted([*together, *new], key=lambda team: min(position[player] for player in team))
