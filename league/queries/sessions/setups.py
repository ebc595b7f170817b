"""Last time's set-up, and the list of names on which an organiser ticks off who is there."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Q

from league.errors import Conflict
from league.models import Attendance, ClubSession, EntryPlayer, Match, Mode, Player, Tournament
from league.queries.games import Ruleset, installed_games, match_ruleset

_DATE_AT_THE_END = re.compile(r" · \d{4}-\d\d-\d\d$")


@dataclass(frozen=True)
class RollLine:
    player: Player
    status: str  # an `Attendance.Status`, or empty
    tournaments: tuple[int, ...]  # those of the line-up that they would play in

    @property
    def is_expected(self) -> bool:
        return self.status in (Attendance.Status.COMING, Attendance.Status.PRESENT)


def last_setup(session: ClubSession) -> list[Tournament]:
    """The tournaments of the latest earlier session that had any, if possible in its season."""
    earlier = Tournament.objects.filter(
        Q(club_session__date__lt=session.date)
        | Q(club_session__date=session.date, club_session__lt=session.pk),
        club=session.club_id,
        game__in=[game.key for game in installed_games()],
    ).order_by("-club_session__date", "-club_session_id")
    latest = earlier.filter(club_session__season=session.season).first() or earlier.first()
    return list(earlier.filter(club_session=latest.club_session).order_by("id")) if latest else []


def line_up_of(session: ClubSession) -> list[Tournament]:
    """Its own tournaments or, until it has any, those that starting it would repeat."""
    return list(session.tournaments.order_by("id")) or last_setup(session)


def usual_game(session: ClubSession, game: str = "") -> Ruleset | None:
    """The game as it was last played in this session, or else at the club."""
    matches = Match.objects.filter(club=session.club_id, mode=Mode.TABLE).order_by("-id")
    matches = matches.filter(game=game) if game else matches
    latest = matches.filter(club_session=session).first() or matches.first()
    with suppress(Conflict):
        return match_ruleset(latest) if latest else None
    return None


def plain_name(tournament: Tournament) -> str:
    return _DATE_AT_THE_END.sub("", tournament.name)


def dated_name(name: str, session: ClubSession) -> str:
    """Tells one week's tournament from the next in the club's lists."""
    return f"{name[:60]} · {session.date.isoformat()}"


def usual_visibility(session: ClubSession) -> str:
    """A season that is kept to members doesn't show its evenings either."""
    private = session.season is not None and not session.season.is_public
    return Tournament.Visibility.MEMBERS if private else Tournament.Visibility.PUBLIC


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
    """Everyone who might come, by name. Retired players only if they are already down."""
    statuses = dict(session.attendances.values_list("player_id", "status"))
    usual = usual_tournaments(line_up)
    return [
        RollLine(player, statuses.get(player.pk, ""), usual[player.pk])
        for player in session.club.players.all()
        if not player.is_retired or player.pk in statuses
    ]


def in_entries(players: Sequence[int], size: int, season_id: int | None) -> list[tuple[int, ...]]:
    """Those who were last entered together stay together, and the rest pair up in order.

    Whoever is left over is in none.
    """
    if size == 1:
        return [(player,) for player in players]
    members = EntryPlayer.objects.filter(tournament__club_session__season=season_id)
    shared = members.filter(player__in=players).values("entry_id")
    entries: dict[int, list[int]] = defaultdict(list)
    for entry, player in members.filter(entry__in=shared).values_list("entry_id", "player_id"):
        entries[entry].append(player)
    free, teams = dict.fromkeys(players), []
    for _entry, team in sorted(entries.items(), reverse=True):
        if len(team) == size and all(player in free for player in team):
            teams.append(tuple(team))
            for player in team:
                del free[player]
    teams += zip(*[iter(free)] * size, strict=False)
    position = {player: index for index, player in enumerate(players)}
    return sorted(teams, key=lambda team: min(position[player] for player in team))
