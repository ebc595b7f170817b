"""Entering the club's teams in a tournament: a division, or a cup of any format."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.errors import InvalidInput
from league.models import Entry, Mode, Tournament
from league.queries.access import Actor
from league.queries.ids import possible_ids
from league.queries.sessions.planning import today_at
from league.queries.teams.squads import entries_in_league
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import check_entering, check_field_size, welcome
from league.services.teams.squads import check_squad_size


def add_teams(tournament: Tournament, teams: Sequence[int], *, by: Actor) -> list[Entry]:
    """All or nothing; problems name their index."""
    with changing(tournament, by=by):
        entries = enter_teams(tournament, teams)
        audit(by, "entries.added", tournament, entries=[entry.pk for entry in entries])
    return entries


def check_entering_teams(tournament: Tournament) -> None:
    first = tournament.stages.get(number=1)
    check_entering(tournament, first)
    if tournament.mode != Mode.TABLE:
        raise InvalidInput(_("Teams play at real tables, and this tournament is online."))
    if tournament.entries.filter(club_team=None).exists():
        raise InvalidInput(_("Players have entered this tournament, so teams can't."))


def enter_teams(tournament: Tournament, teams: Sequence[int]) -> list[Entry]:
    """The step inside `add_teams`, for services that hold the tournament's lock."""
    if not teams:
        return []
    check_entering_teams(tournament)
    present = dict(tournament.entries.values_list("club_team_id", "seed"))
    check_field_size(len(present) + len(teams))
    first = tournament.stages.get(number=1)
    known = tournament.club.teams.prefetch_related("squad").in_bulk(possible_ids(teams))
    playing = entries_in_league(tournament)
    division_of = dict(playing.values_list("club_team", "tournament__division__name"))
    entries = []
    last_seed = max(present.values(), default=0)
    for index, team in enumerate(teams):
        if team not in known:
            raise InvalidInput(_("There is no such team in this club."), index, "club_team")
        if team in present:
            message = _("%(player)s is already entered.") % {"player": known[team]}
            raise InvalidInput(message, index, "club_team")
        if team in division_of:
            words = {"team": known[team], "division": division_of[team]}
            raise InvalidInput(
                _("%(team)s is already in %(division)s.") % words, index, "club_team"
            )
        if limit := first.config.squad_limit:
            check_squad_size(known[team], limit, of=tournament, since=today_at(tournament.club))
        present[team] = seed = last_seed + index + 1
        name = known[team].name
        entries.append(Entry(tournament=tournament, club_team_id=team, name=name, seed=seed))
    Entry.objects.bulk_create(entries)
    welcome(first, entries)
    return entries
