"""Joining a squad, leaving it, and going from one to another."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Player, Role, SquadMember, Team
from league.queries.access import Actor
from league.queries.ids import possible_ids
from league.queries.sessions.planning import today_at
from league.queries.teams import squads
from league.services.audit import audit
from league.services.input_checks import check_fields, no_such_player
from league.services.locks import lock_club
from league.services.permissions import require_role

LARGEST_SQUAD = 200


@contextmanager
def _changing_squad(team: Team, by: Actor) -> Iterator[None]:
    require_role(by, team.club_id, Role.ORGANISER)
    with transaction.atomic():
        lock_club(team.club_id)
        yield


def add_to_squad(
    team: Team, players: Sequence[int], *, on: datetime.date | None = None, by: Actor
) -> list[SquadMember]:
    """Returns those who were not in it yet.

    Without a date they may play in any of its fixtures since they last left a squad.
    """
    with _changing_squad(team, by):
        present = set(team.squad.filter(left_on=None).values_list("player", flat=True))
        coming = [each for each in _players(team, players, "players") if each.pk not in present]
        spells = [_join(team, player, on or _free_since(player)) for player in coming]
        if spells:
            _check_limit(team, on or today_at(team.club))
            audit(by, "squad.joined", team, players=[player.pk for player in coming])
    return spells


def join_squad(
    team: Team,
    player: Player,
    *,
    on: datetime.date | None = None,
    is_captain: bool = False,
    by: Actor,
) -> SquadMember:
    """The same for one player, who must not be in it yet."""
    with _changing_squad(team, by):
        if not add_to_squad(team, [player.pk], on=on, by=by):
            raise _already_in(team, player)
        if is_captain:
            set_captain(team, player, by=by)
        return _open_spell(team, player)


def leave_squad(team: Team, player: Player, *, on: datetime.date | None = None, by: Actor) -> None:
    """`on` is the first day on which they no longer play for it. Their games stay theirs."""
    with _changing_squad(team, by):
        spell = _open_spell(team, player)
        if on is None and not squads.appearances(spell).exists():
            spell.delete()
        else:
            _end(spell, on)
        audit(by, "squad.left", team, player=player.pk)


def transfer(
    team: Team, player: Player, *, to: Team, on: datetime.date | None = None, by: Actor
) -> SquadMember:
    """`on` is their first day with the new team: today, or tomorrow if they have played today."""
    with _changing_squad(team, by):
        if to == team or to.club_id != team.club_id:
            raise InvalidInput(_("Choose another team of this club."), "to")
        day = _end(_open_spell(team, player), on)
        spell = _join(to, player, day)
        _check_limit(to, day)
        audit(by, "squad.transferred", team, player=player.pk, to=to.pk, on=day.isoformat())
    return spell


def set_captain(team: Team, player: Player, *, is_captain: bool = True, by: Actor) -> None:
    with _changing_squad(team, by):
        spell = _open_spell(team, player)
        spell.is_captain = is_captain
        spell.save(update_fields=["is_captain"])
        audit(by, "squad.captain_changed", team, player=player.pk, is_captain=is_captain)


def set_squad(
    team: Team,
    *,
    players: Sequence[int] | None = None,
    captains: Sequence[int] | None = None,
    by: Actor,
) -> None:
    """Each list that is given takes the place of the present one."""
    with _changing_squad(team, by):
        present = team.squad.filter(left_on=None).select_related("player")
        _players(team, captains or (), "captains")
        wanted = [*(players or ()), *(captains or ())]
        _players(team, wanted, "players")
        if players is not None:
            for spell in present.exclude(player__in=wanted):
                leave_squad(team, spell.player, by=by)
        add_to_squad(team, wanted, by=by)
        for spell in present.all() if captains is not None else ():
            if spell.is_captain != (spell.player_id in (captains or ())):
                set_captain(team, spell.player, is_captain=not spell.is_captain, by=by)


def check_squad_size(team: Team, limit: int, *, of: object, since: datetime.date) -> None:
    """`of` is the league or tournament whose limit it is."""
    size = squads.largest_size(list(team.squad.all()), since)
    if size > limit:
        message = _("%(team)s would have %(size)s players, and %(league)s allows %(limit)s.")
        words = {"team": team, "size": size, "league": of, "limit": limit}
        raise Conflict("squad_full", message % words)


def leave_every_squad(player: Player) -> None:
    """For someone who is being forgotten. Past spells stay, since cards are checked by them."""
    for spell in player.spells.filter(left_on=None):
        if squads.appearances(spell).exists():
            _end(spell, None)
        else:
            spell.delete()
    player.spells.update(is_captain=False)


def join_spells(keep: Player, duplicate: Player) -> None:
    """Before a merge: where both were in one squad at once, they have one spell there."""
    spells = SquadMember.objects.filter(player__in=[keep, duplicate])
    last = None
    for spell in sorted(spells, key=lambda x: (x.team_id, x.joined_on or datetime.date.min)):
        begins = spell.joined_on or datetime.date.min
        if last and last.team_id == spell.team_id and begins < (last.left_on or datetime.date.max):
            last.left_on = last.left_on and spell.left_on and max(last.left_on, spell.left_on)
            last.is_captain |= spell.is_captain
            spell.delete()
            last.save()
        else:
            last = spell


def _players(team: Team, ids: Collection[int], field: str) -> list[Player]:
    if len(set(ids)) > LARGEST_SQUAD:
        raise InvalidInput(_("Give at most %(n)s.") % {"n": LARGEST_SQUAD}, field)
    found = team.club.players.in_bulk(possible_ids(set(ids)))
    if len(found) < len(set(ids)):
        raise no_such_player(field)
    return [found[each] for each in dict.fromkeys(ids)]


def _free_since(player: Player) -> datetime.date | None:
    day: datetime.date | None = player.spells.aggregate(day=Max("left_on"))["day"]
    return day


def _open_spell(team: Team, player: Player) -> SquadMember:
    if spell := team.squad.filter(player=player, left_on=None).first():
        return spell
    message = _("%(player)s is not in the squad of %(team)s.")
    raise Conflict("not_in_squad", message % {"player": player, "team": team})


def _already_in(team: Team, player: Player) -> Conflict:
    message = _("%(player)s is already in the squad of %(team)s on that day.")
    return Conflict("in_squad", message % {"player": player, "team": team})


def _join(team: Team, player: Player, day: datetime.date | None) -> SquadMember:
    spell = SquadMember(team=team, player=player, joined_on=day)
    check_fields(spell)
    overlapping = squads.spells_from(day or datetime.date.min).filter(player=player)
    if overlapping.filter(team=team).exists():
        raise _already_in(team, player)
    if rival := overlapping.filter(team__in=squads.rivals_of(team)).first():
        message = _("%(player)s plays for %(team)s in the same competition, and needs a transfer.")
        raise Conflict("in_rival_squad", message % {"player": player, "team": rival.team})
    spell.save()
    return spell


def _end(spell: SquadMember, on: datetime.date | None) -> datetime.date:
    played = squads.last_played(spell)
    words = {"player": spell.player, "team": spell.team}
    if on and played and on <= played:
        message = _("%(player)s played for %(team)s on %(date)s. Choose a later day.")
        raise InvalidInput(message % (words | {"date": date_format(played)}), "on")
    if on and spell.joined_on and on < spell.joined_on:
        message = _("%(player)s only joined %(team)s on %(date)s. Choose a later day.")
        raise InvalidInput(message % (words | {"date": date_format(spell.joined_on)}), "on")
    earliest = [
        today_at(spell.team.club),
        spell.joined_on,
        played and played + datetime.timedelta(1),
    ]
    spell.left_on = day = on or max(filter(None, earliest))
    check_fields(spell)
    if day == spell.joined_on:
        spell.delete()  # they never could have played
    else:
        spell.save(update_fields=["left_on"])
    return day


def _check_limit(team: Team, since: datetime.date) -> None:
    if found := squads.squad_limit(team):
        limit, tournament = found
        check_squad_size(team, limit, of=tournament, since=since)
