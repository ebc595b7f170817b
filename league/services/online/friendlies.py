"""Matches outside any tournament: a friendly between members, or practice against bots."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.online_settings import DAY, OnlineSettings
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Appointment, Club, Match, Mode, Player, Role, Seat, Side
from league.queries.access import Actor, has_role, sits_at
from league.queries.games import Ruleset, chosen_ruleset
from league.queries.matches import fresh_match
from league.queries.online.game_rules import bots_of, stand_in
from league.queries.online.lobby import lobby_of
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.clubs import ensure_own_player
from league.services.input_checks import inside
from league.services.online.appointments import owe_mail
from league.services.online.host_events import Cause, Kind, seat_row, tell
from league.services.online.starting import check_in
from league.services.results.scoresheets import set_status

FRIENDLY_TURN_SECONDS = 120
MOST_OPEN_FRIENDLIES = 50


def start_friendly(
    club: Club,
    game: str,
    *,
    by: Actor,
    opponents: Sequence[int | str] = (),
    options: Json | None = None,
    settings: Json | None = None,
) -> Match:
    """Seats the caller, checked in, and then `opponents` clockwise: players' ids or bots' names.

    With none, bots fill the smallest table. Against bots alone it starts at once, with a day
    for a turn. `settings` are `OnlineSettings`.
    """
    me = ensure_own_player(by, club)
    rules = chosen_ruleset(game, options or {})
    if rules.game.play is None:
        raise InvalidInput(_("This game can only be played at real tables."), "game")
    occupants = [me, *_occupants(club, me, rules, opponents or _sparring_partners(rules))]
    is_practice = all(isinstance(each, str) for each in occupants[1:])
    usual = {"turn_seconds": DAY if is_practice else FRIENDLY_TURN_SECONDS}
    with inside("settings"):
        chosen = OnlineSettings.parse(usual | (settings or {}))
    with transaction.atomic():
        match = open_friendly(me, rules, occupants, chosen, by=by)
        if not is_practice:
            owe_mail(match.pk)
        check_in(match, by=by)
    return fresh_match(match.pk)


def open_friendly(
    me: Player,
    rules: Ruleset,
    occupants: Sequence[Player | str],
    settings: OnlineSettings,
    *,
    by: Actor,
) -> Match:
    """Inside a transaction. `occupants` go clockwise, and none of them has checked in."""
    _require_room(me)
    match = _seat(me.club, rules, occupants)
    Appointment.objects.create(match=match, settings=settings.as_json())
    audit(by, "friendly.started", match)
    return match


def call_off_friendly(match: Match, *, by: Actor) -> None:
    """Any of its players may before it starts, or at any time if the rest are bots."""
    with changing_match(match) as current:
        check_call_off(current, by)
        if me := lobby_of(current, by).me:
            seat = seat_row(match.pk, me.seat, len(current.playing_sides))
            tell(match.pk, Kind.CALLED_OFF, Cause.PLAYER, seat=seat)
        else:
            tell(match.pk, Kind.CALLED_OFF, Cause.ORGANISER)
        set_status(current, Match.Status.VOID)
        audit(by, "friendly.called_off", current)


def check_call_off(match: Match, by: Actor) -> None:
    if match.tournament_id or match.mode != Mode.ONLINE:
        raise Conflict("not_a_friendly", _("Only a friendly can be called off."))
    if match.status not in Match.STILL_OUT:
        raise Conflict("not_running", _("This match is over."))
    people = sum(len(side.player_ids) for side in match.sides.all())
    harmless = people == 1 or match.status == Match.Status.READY
    if not ((harmless and sits_at(by, match)) or has_role(by, match.club_id, Role.ORGANISER)):
        raise Forbidden(_("Only an organiser can call this match off."))


def _sparring_partners(rules: Ruleset) -> list[str]:
    table = rules.table_rules
    return [stand_in(rules.game.key)] * (table.sides[0] * table.seats_per_side - 1)


def _occupants(
    club: Club, me: Player, rules: Ruleset, opponents: Sequence[int | str]
) -> list[Player | str]:
    sizes = [sides * rules.table_rules.seats_per_side - 1 for sides in rules.table_rules.sides]
    if len(opponents) not in sizes:
        message = _("Others at the table: there must be %(sizes)s.")
        raise InvalidInput(message % {"sizes": " / ".join(map(str, sizes))}, "opponents")
    bots = bots_of(rules.game.key)
    free = {each.pk: each for each in club.players.exclude(user=None).exclude(pk=me.pk)}
    occupants: list[Player | str] = []
    for index, each in enumerate(opponents):
        if isinstance(each, str) and bots and each not in bots:
            message = _("Choose one of: %(bots)s.") % {"bots": ", ".join(bots)}
            raise InvalidInput(message, "opponents", index)
        if each not in bots and each not in free:
            message = _("Choose another player of this club who has an account.")
            raise InvalidInput(message, "opponents", index)
        occupants.append(each if isinstance(each, str) else free.pop(each))
    return occupants


def _require_room(me: Player) -> None:
    mine = Match.objects.filter(tournament=None, mode=Mode.ONLINE, sides__seats__player=me)
    if mine.filter(status__in=Match.STILL_OUT).count() >= MOST_OPEN_FRIENDLIES:
        message = _("You have %(n)s friendlies open. Finish one, or call one off.")
        raise Conflict("too_many_friendlies", message % {"n": MOST_OPEN_FRIENDLIES})


def _seat(club: Club, rules: Ruleset, occupants: Sequence[Player | str]) -> Match:
    match = Match.objects.create(
        club=club,
        game=rules.game.key,
        game_version=rules.game.version,
        options=rules.options.as_json(),
        mode=Mode.ONLINE,
        status=Match.Status.READY,
    )
    count = len(occupants) // rules.table_rules.seats_per_side
    sides = Side.objects.bulk_create(Side(match=match, index=index) for index in range(count))
    Seat.objects.bulk_create(
        Seat(
            side=sides[number % count],
            position=number // count,
            player=each if isinstance(each, Player) else None,
            bot=each if isinstance(each, str) else "",
        )
        for number, each in enumerate(occupants)
    )
    return match
