"""Checking in, and starting a match once all its people are there."""

from collections.abc import Sequence
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplugins.playout import setup_rng
from league.errors import Conflict, Forbidden
from league.models import Appointment, CheckIn, Match, OnlineRound, PlayState, Role
from league.models.online import new_seed
from league.queries.access import SYSTEM, Actor
from league.queries.games import match_ruleset, plugin_guard
from league.queries.online.game_rules import rules_of, settings_of, version_of
from league.queries.online.lobby import lobby_of
from league.queries.online.views import PlayView, play_view, require_online
from league.services.announcements import announce
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.online import clocks
from league.services.online.appointments import show_aside
from league.services.online.host_events import Kind, tell
from league.services.online.running_game import RunningGame
from league.services.permissions import require_role
from league.services.results.scoresheets import set_status


def check_in(match: Match, *, by: Actor) -> PlayView:
    """The caller is at the table, and the last to say so starts the match. Repeats are harmless."""
    require_online(match)
    require_role(by, match.club_id, Role.MEMBER)
    # Friendlies start one at a time, or two rematches could both count on the same player.
    with changing_match(match, with_club=match.tournament_id is None) as current:
        lobby = lobby_of(current, by)
        if lobby.me is None or lobby.me.player is None:
            raise Forbidden(_("Only the players of this match can check in."))
        if current.status == Match.Status.WAITING:
            raise Conflict("match_not_ready", _("This match has not been called to a table yet."))
        if lobby.is_open:
            now = {"at": timezone.now()}
            CheckIn.objects.update_or_create(match=current, player=lobby.me.player, defaults=now)
            show_change(current)
            start_if_all_there(current)
    return play_view(current, by)


def show_change(match: Match) -> None:
    """For a change that is no move and no result, so that those who watch the match look again."""
    match.refresh_from_db(fields=["version"])
    match.version += 1
    match.save(update_fields=["version"])
    announce("match", match.pk)


def start_if_all_there(match: Match) -> None:
    """Inside `changing_match`."""
    lobby = lobby_of(match, SYSTEM)
    if lobby.is_open and not lobby.missing and not lobby.is_paused:
        start(match, [sitter.bot for sitter in lobby.sitters])


def start(match: Match, bots: list[str], *, forfeited: Sequence[int] = ()) -> None:
    """Inside `changing_match`. `bots` has one name for each seat, or "" for a person."""
    settings = settings_of(match)
    shared = _secret_of_round(match) if settings.duplicate_deals else None
    play = PlayState.objects.create(
        match=match,
        game=match.game,
        settings=settings.as_json(),
        sides=len(match.playing_sides),
        needs_winner=match.advancing == 1,
        secret=shared or new_seed(),
        is_duplicate=shared is not None,
        state_version=version_of(match.game) or match.game_version,
        status=PlayState.Status.RUNNING,
        bots=bots,
        timeouts=[0] * len(bots),
        clock_set_at=timezone.now(),
    )
    Appointment.objects.filter(match=match).update(is_due=False, no_show_at=None)
    if not settings.is_correspondence:
        _leave_rematches(match)
    Match.objects.filter(pk=match.pk).update(game_version=play.state_version)
    match.sheet = None  # a blank one, at most
    set_status(match, Match.Status.PLAYING)
    audit(SYSTEM, "play.started", match)
    try:
        clocks.forfeit(play, forfeited)
        _deal(match, play)
    except Conflict as fault:
        PlayState.objects.filter(pk=play.pk).update(status=PlayState.Status.FAILED)
        tell(match.pk, Kind.HALTED)
        audit(SYSTEM, "play.halted", match, code=fault.code)


def _leave_rematches(match: Match) -> None:
    """Whoever sits down here no longer waits for a rematch, which would start a second clock."""
    theirs = CheckIn.objects.filter(player__seats__side__match=match).exclude(match=match)
    offers = Match.objects.filter(
        pk__in=theirs.values("match"),
        status=Match.Status.READY,
        appointment__rematch_of__isnull=False,
    )
    # Whoever holds the lock of one may be about to wait for a lock that is held here.
    unlocked = offers.select_for_update(no_key=True, skip_locked=True, of=["self"])
    for offer in unlocked.select_related("appointment"):
        if not settings_of(offer).is_correspondence:
            theirs.filter(match=offer).delete()
            show_aside(offer.pk)
            if earlier := offer.appointment.rematch_of_id:
                show_aside(earlier)


def _deal(match: Match, play: PlayState) -> None:
    rules, options = rules_of(match.game), match_ruleset(match).options
    with plugin_guard(match.game, secret=True):
        step = rules.setup(options, play.seating, setup_rng(bytes.fromhex(play.secret)))
    PlayState.objects.filter(pk=play.pk).update(opening_events=list(step.events))
    play.recent_events = [[0, event] for event in step.events]
    table = RunningGame(play, step.state)
    table.begin()
    table.save()


def _secret_of_round(match: Match) -> str | None:
    """None if someone at this table may know the round's deals already."""
    if Appointment.objects.filter(match=match, has_seen_deals=True).exists():
        return None
    unplayed = OnlineRound.objects.filter(round__matches=match, is_over=False)
    secret = unplayed.values_list("secret", flat=True).first()
    if secret and match.game_number:  # each game of a meeting has deals of its own
        return sha256(f"{secret}:{match.game_number}".encode()).hexdigest()
    return secret
