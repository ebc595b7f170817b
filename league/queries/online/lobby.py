"""Before the first move: who may enter, who is there, and which matches wait for whom."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.errors import Conflict
from league.models import (
    Appointment,
    Autopilot,
    Club,
    Entry,
    Match,
    Mode,
    OnlineRound,
    Player,
    PlayState,
    Tournament,
    User,
)
from league.queries.access import Actor, account_of, clubs_of
from league.queries.advancing import Prospect, prospect_of
from league.queries.fixtures.dates import teams_at
from league.queries.games import players_per_entry
from league.queries.matches import fresh_match, in_playing_order, with_sides
from league.queries.online.game_rules import settings_of
from league.queries.online.seats import SeatOccupant, occupants_of, speakers_of
from league.queries.signups import free_players, is_open_to_members, own_entry

# Where nobody is made to come, a match mustn't start long after someone has walked away.
CHECK_IN_LASTS = timedelta(minutes=15)

_known_zones = cache(available_timezones)


@dataclass(frozen=True)
class Lobby:
    sitters: Sequence[SeatOccupant]
    missing: Sequence[SeatOccupant]  # people who have not checked in
    me: SeatOccupant | None
    is_open: bool  # it has been called and has not begun, so people can check in
    is_paused: bool  # the whole tournament is
    no_show_at: datetime | None  # in a live event: when the missing forfeit
    play_by: datetime | None  # in a cup
    proposed_time: datetime | None
    agreed_by: Sequence[int]  # sides
    check_ins_lapse: bool
    other_times: Sequence[datetime] = ()  # offered beside the proposed one
    is_at_a_table: bool = False  # a real one, where it has still to be played on a day of its own
    follows_on: bool = False  # from an earlier game of its meeting

    @property
    def may_check_in(self) -> bool:
        return self.is_open and self.me in self.missing

    @property
    def is_agreed(self) -> bool:
        sides = {sitter.side for sitter in self.sitters if not sitter.bot}
        return self.proposed_time is not None and sides <= set(self.agreed_by)

    @property
    def present(self) -> list[SeatOccupant]:
        """The people who have checked in."""
        return [each for each in self.sitters if not each.bot and each not in self.missing]

    @property
    def has_company(self) -> bool:
        """Whether there is anyone to agree a time with. Bots are always there."""
        return sum(not sitter.bot for sitter in self.sitters) > 1

    @property
    def is_to_arrange(self) -> bool:
        return self.is_at_a_table or (self.is_open and self.no_show_at is None)

    @property
    def standing_times(self) -> list[datetime]:
        """A proposal lapses when its time has come, or the round's date is moved before it."""
        times = [self.proposed_time, *self.other_times] if self.proposed_time else []
        return [x for x in times if self.is_agreed or timezone.now() < x <= (self.play_by or x)]

    @property
    def standing_time(self) -> datetime | None:
        return next(iter(self.standing_times), None)

    @property
    def yet_to_agree(self) -> list[SeatOccupant]:
        return [each for each in self.sitters if not each.bot and each.side not in self.agreed_by]

    @property
    def may_propose(self) -> bool:
        return bool(self.me) and self.is_to_arrange and self.has_company and not self.is_overdue

    @property
    def may_agree(self) -> bool:
        return self.is_to_arrange and bool(self.standing_time) and self.me in self.yet_to_agree

    @property
    def is_time_to_check_in(self) -> bool:
        """In a cup one may at any time, but it only helps when the others are coming too."""
        if not self.may_check_in:
            return False
        if not self.play_by or not self.has_company or self.present or self.is_overdue:
            return True
        if time := self.standing_time:
            return self.is_agreed and time - timezone.now() <= CHECK_IN_LASTS
        return self.follows_on or not self.check_ins_lapse

    @property
    def has_lapsed(self) -> bool:
        return self.proposed_time is not None and self.standing_time is None

    @property
    def changes_at(self) -> datetime | None:
        """When a proposal lapses or a check-in is due, of which no event stream tells."""
        time, now = self.standing_time, timezone.now()
        times = (time and time - CHECK_IN_LASTS, time, self.play_by) if self.is_open else ()
        return min((each for each in times if each and each > now), default=None)

    @property
    def is_overdue(self) -> bool:
        is_unplayed = self.is_open or self.is_at_a_table
        return is_unplayed and self.play_by is not None and self.play_by < timezone.now()


@dataclass(frozen=True)
class MyMatch:
    match: Match
    lobby: Lobby
    status: str  # the play's, or "" before the start
    to_move: Sequence[SeatOccupant]
    deadline: datetime | None

    @property
    def is_my_turn(self) -> bool:
        me = self.lobby.me
        return me is not None and not me.bot and me in self.to_move

    @property
    def needs_me(self) -> bool:
        lobby = self.lobby
        has_no_time = lobby.may_check_in and not lobby.standing_time
        return self.is_my_turn or lobby.is_time_to_check_in or lobby.may_agree or has_no_time


def with_lobbies(matches: QuerySet[Match]) -> QuerySet[Match]:
    """All that `lobby_of` reads, in four queries for any number of matches."""
    related = ("club", "appointment", "play", "round__online", "tournament__autopilot")
    matches = with_sides(matches).select_related(*related).prefetch_related("check_ins")
    return matches.defer("play__state", "play__secret", "round__online__secret")


def match_to_arrange(match: Match) -> Match:
    """At real tables a whole meeting has one time. Online, each of its games is called apart."""
    if match.mode == Mode.TABLE:
        return fresh_match(match.part_of_id) if match.part_of_id else match
    games = Match.objects.filter(part_of=match.pk).exclude(status=Match.Status.VOID)
    latest = games.order_by("game_number").last() if match.is_fixture else None
    return fresh_match(latest.pk) if latest else match


def lobby_of(match: Match, viewer: Actor, teams: Collection[int] = ()) -> Lobby:
    """As it is now. `teams` are those for which the viewer has a captain's link."""
    return lobby_from(with_lobbies(Match.objects.all()).get(pk=match.pk), viewer, teams)


def lobby_from(match: Match, viewer: Actor, teams: Collection[int] = ()) -> Lobby:
    """For a match that came through `with_lobbies`."""
    play: PlayState | None = getattr(match, "play", None)
    appointment: Appointment | None = getattr(match, "appointment", None)
    round_: OnlineRound | None = getattr(match.round, "online", None)
    autopilot: Autopilot | None = getattr(match.tournament, "autopilot", None)
    settings, user = settings_of(match), account_of(viewer)
    is_live = match.tournament_id is not None and settings.is_live
    lapses = not is_live and not settings.is_correspondence
    since = timezone.now() - CHECK_IN_LASTS
    there = {each.player_id for each in match.check_ins.all() if not lapses or each.at > since}
    sitters = speakers_of(match) if match.is_fixture else occupants_of(match, play)
    own_teams, at_a_table = teams_at(match), match.mode == Mode.TABLE
    linked = (each for each in sitters if own_teams[1:] and own_teams[each.side] in teams)
    play_by = round_.play_by if round_ and (at_a_table or not settings.is_live) else None
    is_to_play = at_a_table and match.status in Match.TO_BE_PLAYED
    people = [(sitter, sitter.player) for sitter in sitters if sitter.player]
    is_open = (
        match.mode == Mode.ONLINE and match.status == Match.Status.READY and not match.is_fixture
    )
    return Lobby(
        sitters=sitters,
        missing=[s for s, player in people if is_open and not s.bot and player.pk not in there],
        me=next(
            (s for s, player in people if user and player.user_id == user.pk), next(linked, None)
        ),
        is_open=is_open,
        is_paused=bool(autopilot and autopilot.is_paused),
        no_show_at=appointment.no_show_at if appointment and is_open and is_live else None,
        play_by=play_by,
        proposed_time=appointment.proposed_time if appointment else None,
        agreed_by=appointment.agreed_by if appointment else (),
        check_ins_lapse=lapses,
        other_times=[*map(datetime.fromisoformat, appointment.other_times)] if appointment else (),
        is_at_a_table=is_to_play and bool(play_by or own_teams),
        follows_on=(match.game_number or 1) > 1,
    )


def zone_for_reader(name: str | None, club: Club) -> str:
    """The zone in which a player reads and types times. `name` comes from their browser."""
    return name if name and name in _known_zones() else club.time_zone


def my_matches(
    user: User, *, club: Club | None = None, tournament: Tournament | None = None
) -> list[MyMatch]:
    """The user's online matches that are still to end. Those that need them come first."""
    matches = Match.objects.filter(
        Q(round=None) | Q(round__published_at__isnull=False),
        mode=Mode.ONLINE,
        status__in=Match.STILL_OUT,
        club__in=[club] if club else clubs_of(user),
        sides__seats__player__user=user,
        sides__is_absent=False,
        **({"tournament": tournament} if tournament else {}),
    )
    mine = [_mine(match, user) for match in with_lobbies(matches)]
    return sorted(mine, key=lambda each: (not each.is_my_turn, not each.needs_me, each.match.pk))


def needing_organiser(tournament: Tournament) -> QuerySet[Match]:
    """Matches that are unplayed after their date, halted by a fault, or waiting for a ruling."""
    overdue = Q(status=Match.Status.READY, round__online__play_by__lt=timezone.now())
    halted = Q(play__status=PlayState.Status.FAILED)
    stuck = tournament.matches.games().filter(overdue | halted | Q(status=Match.Status.REPORTED))
    return with_lobbies(in_playing_order(stuck))


def has_more_to_play(match: Match, me: SeatOccupant) -> bool:
    """Whether another match may yet be drawn for someone who has none waiting after this one."""
    if match.tournament is None or match.tournament.status != Tournament.Status.RUNNING:
        return False
    entered = match.tournament.entries.filter(status=Entry.Status.ACTIVE, members__player=me.player)
    return any(prospect_of(entry) is not Prospect.NOTHING for entry in entered)


def playing_on(tournament: Tournament) -> int:
    """How many matches have running clocks. In a paused tournament, one can be resumed alone."""
    return tournament.matches.filter(play__status=PlayState.Status.RUNNING).count()


def _mine(match: Match, user: User) -> MyMatch:
    lobby = lobby_from(match, user)
    play: PlayState | None = getattr(match, "play", None)
    if play is None or play.status != PlayState.Status.RUNNING:
        return MyMatch(match, lobby, play.status if play else "", (), None)
    to_move = [sitter for sitter in lobby.sitters if sitter.seat in play.to_move]
    return MyMatch(
        match, lobby, play.status, to_move, play.deadline if play.people_to_move else None
    )


@dataclass(frozen=True)
class SelfEntry:
    entry: Entry | None
    partners: Iterable[Player] | None  # those who are still free, if entries are pairs


def self_entry(tournament: Tournament, viewer: Actor) -> SelfEntry | None:
    """None unless members can enter themselves, in a game that is still installed.

    An open sign-up has a page of its own for that.
    """
    if not is_open_to_members(tournament) or tournament.signup_settings.open:
        return None
    try:
        is_for_pairs = players_per_entry(tournament) > 1
    except Conflict:
        return None
    free = free_players(tournament, viewer)
    return SelfEntry(own_entry(tournament, viewer), free if is_for_pairs else None)
