"""The night itself: starting with whoever is there, late arrivals and early leavers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Attendance, ClubSession, Entry, EntryPlayer, Mode, Player, Tournament
from league.queries.access import Actor
from league.queries.entries import entries_by_player
from league.queries.games import players_per_entry
from league.queries.late_entries import late_start
from league.queries.seasons.current import old_season_warnings
from league.queries.seasons.table import players_in_order
from league.queries.seasons.visibility import visibility_warnings
from league.queries.sections import playing_in_other_sections
from league.queries.sessions.planning import has_begun
from league.queries.sessions.setups import (
    in_entries,
    last_setup,
    last_together,
    players_in_play,
    usual_tournaments,
)
from league.services.audit import audit
from league.services.draws import draw_round
from league.services.entries import EntryDetails, add_entries, remove_entry
from league.services.locks import lock_tournaments
from league.services.rulebooks.offering import plain_rule_book, rule_book_for
from league.services.sessions.attendance import (
    mark,
    require_going_ahead,
    require_players,
)
from league.services.sessions.planning import changing_session
from league.services.sessions.repeating import first_tournament, repeat
from league.services.typed_names import guests_named
from league.services.withdrawals import Departure, reinstate, withdraw


@dataclass
class RunningSession:
    tournaments: list[Tournament] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # such as when and where latecomers play
    warnings: list[str] = field(default_factory=list)  # what the organiser still has to settle


def start_session(
    session: ClubSession,
    players: Sequence[int],
    *,
    guests: Sequence[str] = (),
    plays_in: Mapping[int, Collection[int]] | None = None,
    game: str = "",
    rulebook: str = "",
    draw: bool = True,
    whole_list: bool = False,
    by: Actor,
) -> RunningSession:
    """Ticks these people off, enters them, and draws and publishes the first round.

    A session without tournaments repeats last time's, or gets one from the key of a `rulebook`,
    or a simple one of `game`. People play in the ones they did then, unless `plays_in` gives a
    player the ids of others. One that nobody plays in is not repeated. Sent twice, it changes
    nothing the second time.

    With `whole_list` nobody else is here: see `save_list`.
    """
    order = _table_order(session)
    night = RunningSession()
    with _changing_night(session, by=by):
        if not has_begun(session) and (old := old_season_warnings(session)):
            way_out = _("If it is over, start a new season from the session's page.")
            night.warnings.append(" ".join([*old, way_out]))
        people = _let_in(session, players, guests, night, by=by)
        if not people:
            raise InvalidInput(_("Tick who is here."), "players")
        require_players(session, plays_in or {}, "plays_in")
        people.sort(key=lambda player: order.get(player, len(order)))
        line_up = list(session.tournaments.order_by("id"))
        if not line_up and (rulebook or game):
            book = rule_book_for(session.club, rulebook) if rulebook else plain_rule_book(game)
            line_up = [first_tournament(session, book, by=by)]
        line_up = line_up or last_setup(session)
        if not line_up:
            raise InvalidInput(_("There is no earlier session to repeat. Choose a game."), "game")
        shares = _share_out(people, line_up, plays_in or {})
        if whole_list:
            if not shares:
                raise InvalidInput(_("Tick what they play."), "plays_in")
            _keep_only(session, people, shares, night, by=by)
        for source, wanting in shares.items():
            own = source if source.club_session == session else repeat(source, session, by=by)
            if source.club_session and source.club_session.season != session.season:
                night.warnings += visibility_warnings(own)
            _join(own, wanting, night, by=by)
        _warn_of_idle(session, night, but=people)
        audit(by, "session.started", session, players=people)
    for tournament in night.tournaments:
        if draw and tournament.status == Tournament.Status.OPEN:
            _draw(tournament, night, by=by)
    return night


def save_list(
    session: ClubSession, players: Sequence[int], *, guests: Sequence[str] = (), by: Actor
) -> RunningSession:
    """These people are here, and nobody else. Whoever has been seated stays on the list."""
    night = RunningSession()
    with _changing_night(session, by=by):
        people = _let_in(session, players, guests, night, by=by)
        shares = _share_out(people, _unfinished(session), {})
        _keep_only(session, people, shares, night, by=by)
        # Or they would be ticked again, and drawn, when the list is next opened.
        session.attendances.filter(status=Attendance.Status.COMING).delete()
        for each, wanting in shares.items():
            _join(each, wanting, night, by=by)
        audit(by, "session.attendance_changed", session, players=people)
    return night


def arrive(
    session: ClubSession,
    players: Sequence[int],
    *,
    guests: Sequence[str] = (),
    tournament: Tournament | None = None,
    by: Actor,
) -> RunningSession:
    """Latecomers, or leavers who are back, play as soon as they can. The result says when."""
    night = RunningSession()
    with _changing_night(session, by=by):
        people = _let_in(session, players, guests, night, by=by)
        if not people:
            raise InvalidInput(_("Choose a player, or give a guest's name."), "players")
        line_up = list(_unfinished(session))
        chosen = dict.fromkeys(people, (tournament.pk,)) if tournament else {}
        for each, wanting in _share_out(people, line_up, chosen).items():
            _join(each, wanting, night, by=by)
        audit(by, "session.arrived", session, players=people)
    return night


def leave(session: ClubSession, player: Player, *, by: Actor) -> list[Departure]:
    """They withdraw, with a fixed partner, and are taken off what has not begun."""
    departures = []
    with _changing_night(session, by=by):
        require_players(session, [player.pk], "player")
        mark(session, [player.pk], Attendance.Status.LEFT)
        entries = Entry.objects.filter(tournament__in=_unfinished(session), members__player=player)
        for entry in entries.filter(status=Entry.Status.ACTIVE):
            if entry.tournament.status == Tournament.Status.OPEN:
                remove_entry(entry, by=by)
            else:
                departures.append(withdraw(entry, by=by))
        audit(by, "session.left", session, player=player.pk)
    return departures


@contextmanager
def _changing_night(session: ClubSession, *, by: Actor) -> Iterator[None]:
    with changing_session(session, by=by):
        lock_tournaments(session.tournaments.all())
        yield


def _unfinished(session: ClubSession) -> list[Tournament]:
    return list(session.tournaments.exclude(status=Tournament.Status.FINISHED).order_by("id"))


def _let_in(
    session: ClubSession,
    players: Sequence[int],
    guests: Sequence[str],
    night: RunningSession,
    *,
    by: Actor,
) -> list[int]:
    require_going_ahead(session)
    require_players(session, players, "players")
    named = guests_named(session.club, guests, by=by)
    if names := ", ".join(map(str, named.new)):
        night.notes.append(_("New guests: %(names)s.") % {"names": names})
    night.warnings += named.warnings
    people = list(dict.fromkeys([*players, *(guest.pk for guest in named.players)]))
    mark(session, people, Attendance.Status.PRESENT)
    return people


def _keep_only(
    session: ClubSession,
    people: Sequence[int],
    shares: Mapping[Tournament, Sequence[int]],
    night: RunningSession,
    *,
    by: Actor,
) -> None:
    """Unticks everyone else, also from the tournaments that have yet to begin."""
    for tournament in session.tournaments.filter(status=Tournament.Status.OPEN, mode=Mode.TABLE):
        unticked = EntryPlayer.objects.filter(tournament=tournament).exclude(
            player__in=shares.get(tournament, ())
        )
        leaving = list(tournament.entries.filter(pk__in=unticked.values("entry")))
        if names := ", ".join(map(str, leaving)):
            message = _("%(names)s: no longer entered in %(tournament)s.")
            night.notes.append(message % {"names": names, "tournament": tournament})
        for entry in leaving:
            remove_entry(entry, by=by)
    others = session.attendances.filter(status=Attendance.Status.PRESENT).exclude(player__in=people)
    playing = players_in_play(session)
    others.exclude(player__in=playing).delete()
    if names := ", ".join(others.values_list("player__name", flat=True)):
        message = _("%(names)s: already playing, so still on the list.")
        night.warnings.append(message % {"names": names})


def _warn_of_idle(session: ClubSession, night: RunningSession, *, but: Sequence[int]) -> None:
    """Of those who were ticked off earlier, since they still earn points for coming."""
    idle = set(_without_a_seat(session, but)) - players_in_play(session)
    if names := ", ".join(map(str, Player.objects.filter(pk__in=idle))):
        message = _("%(names)s: on the list, but in no tournament.")
        night.warnings.append(message % {"names": names})


def _table_order(session: ClubSession) -> dict[int, int]:
    """Entries are seeded by the season's table."""
    if session.season:
        with suppress(Conflict):
            players = players_in_order(session.season, before=session)
            return {player: index for index, player in enumerate(players)}
    return {}


def _share_out(
    people: Sequence[int], line_up: Sequence[Tournament], chosen: Mapping[int, Collection[int]]
) -> dict[Tournament, list[int]]:
    if {pk for ids in chosen.values() for pk in ids} - {each.pk for each in line_up}:
        raise InvalidInput(_("Choose among this session's tournaments."), "tournament")
    usual = usual_tournaments(line_up)
    shares = {t: [p for p in people if t.pk in chosen.get(p, usual[p])] for t in line_up}
    return {tournament: wanting for tournament, wanting in shares.items() if wanting}


def _join(
    tournament: Tournament, people: Sequence[int], night: RunningSession, *, by: Actor
) -> None:
    night.tournaments.append(tournament)
    entered = entries_by_player(tournament)
    new = [player for player in people if player not in entered]
    withdrawn = tournament.entries.filter(status=Entry.Status.WITHDRAWN, members__player__in=people)
    moved_on = list(playing_in_other_sections(tournament))
    back = list(withdrawn.exclude(members__player__in=moved_on).distinct())
    for entry in back:
        reinstate(entry, by=by)
    size = players_per_entry(tournament)
    session = tournament.club_session
    assert session is not None
    if new and len(new) % size:
        new = [*_without_a_seat(session, new), *new]
    teams = in_entries(new, size, last_together(new, size, _so_far(session), session.club))
    tables = _fixed_tables(session, new)
    details = [EntryDetails(team, fixed_table=tables.get(team[0])) for team in teams]
    added: list[Entry] = []
    try:
        added = add_entries(tournament, details, by=by) if details else []
    except Conflict as conflict:
        night.warnings.append(f"{tournament}: {conflict}")
        new = []
    start = late_start(tournament, [*back, *added])
    night.notes += start.notes
    night.warnings += start.warnings
    barred = {"entry__status": Entry.Status.DISQUALIFIED, "player__in": people}
    for member in EntryPlayer.objects.filter(tournament=tournament, **barred):
        message = _("%(player)s is disqualified from %(tournament)s, and is not drawn.")
        night.warnings.append(message % {"player": member.player, "tournament": tournament})
    for player in Player.objects.filter(pk__in=set(new).difference(*teams)):
        message = _("%(player)s has no partner yet, and joins when someone else arrives.")
        night.warnings.append(message % {"player": player})


def _so_far(session: ClubSession) -> QuerySet[Tournament]:
    """The season's tournaments up to this session, and last time's, which may be an older one's."""
    own = Q(club_session__season=session.season_id, club_session__date__lte=session.date)
    return session.club.tournaments.filter(own | Q(pk__in=[x.pk for x in last_setup(session)]))


def _without_a_seat(session: ClubSession, but: Sequence[int]) -> list[int]:
    entered = EntryPlayer.objects.filter(tournament__club_session=session).values("player_id")
    here = session.attendances.filter(status=Attendance.Status.PRESENT).exclude(player__in=entered)
    return [player for player in here.values_list("player_id", flat=True) if player not in but]


def _fixed_tables(session: ClubSession, people: Sequence[int]) -> dict[int, int | None]:
    """Whoever needed the same table all evening last time needs it again."""
    members = EntryPlayer.objects.filter(tournament__in=last_setup(session), player__in=people)
    return dict(members.values_list("player_id", "entry__fixed_table"))


def _draw(tournament: Tournament, night: RunningSession, *, by: Actor) -> None:
    try:
        draw_round(tournament, publish=True, by=by)
    except InvalidInput as invalid:
        night.warnings.append(f"{tournament}: {invalid.problems[0].message}")
    except Conflict as conflict:
        night.warnings.append(f"{tournament}: {conflict}")
