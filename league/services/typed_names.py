"""Entering people whose names are typed on the spot. Those who are new join the club's list."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import InvalidInput
from league.models import Club, Entry, Player, Tournament
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.services.entries import EntryDetails, add_entries
from league.services.entry_changes import substitute
from league.services.players import PlayerDetails, add_players
from league.services.withdrawals import Return


@transaction.atomic
def enter_by_name(
    tournament: Tournament,
    typed: Sequence[Sequence[str]],
    *,
    ticked: Sequence[int] = (),
    team: str = "",
    by: Actor,
) -> list[Entry]:
    """`typed` has each line's names. Where pairs play, lone names and `ticked` make one pair."""
    ids = _players_named(tournament.club, [name for line in typed for name in line], by=by)
    lineups = [[ids[name] for name in line] for line in typed if len(line) > 1]
    alone = [ids[line[0]] for line in typed if len(line) == 1]
    singles = list(dict.fromkeys([*ticked, *alone]))
    size = players_per_entry(tournament)
    if size == 1:
        lineups += [[player] for player in singles]
    elif len(singles) == size:
        lineups.append(singles)
    elif singles:
        raise InvalidInput(_("Tick or type the players of one pair at a time."))
    if not lineups:
        raise InvalidInput(_("Tick or type at least one name."))
    return add_entries(tournament, [EntryDetails(lineup, team=team) for lineup in lineups], by=by)


@transaction.atomic
def substitute_by_name(
    entry: Entry, leaving: Player, name: str, *, by: Actor
) -> tuple[Player, Return]:
    """Also returns the player who came."""
    club = entry.tournament.club
    coming = club.players.get(pk=_players_named(club, [name], by=by)[name])
    return coming, substitute(entry, leaving, coming, by=by)


def _players_named(club: Club, names: Sequence[str], *, by: Actor) -> dict[str, int]:
    roster: dict[str, list[int]] = {}
    for player, name in club.players.values_list("id", "name"):
        roster.setdefault(name_key(name), []).append(player)
    for name in names:
        if len(roster.get(name_key(name), ())) > 1:
            message = _("Several players are called %(name)s. Choose one from the list.")
            raise InvalidInput(message % {"name": name})
    new = {name_key(name): PlayerDetails(name) for name in names if name_key(name) not in roster}
    added = add_players(club, list(new.values()), by=by)
    roster |= {key: [player.pk] for key, player in zip(new, added, strict=True)}
    return {name: roster[name_key(name)][0] for name in names}
