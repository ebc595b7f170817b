"""Who may play for a team, and when."""

import datetime
from collections.abc import Collection, Iterable

from django.db.models import Max, Q, QuerySet

from league.models import Entry, Seat, SquadMember, Stage, Team, Tournament


def spells_on(day: datetime.date) -> QuerySet[SquadMember]:
    has_joined = Q(joined_on=None) | Q(joined_on__lte=day)
    return spells_from(day).filter(has_joined)


def spells_from(day: datetime.date) -> QuerySet[SquadMember]:
    """Also those that begin later."""
    return SquadMember.objects.filter(Q(left_on=None) | Q(left_on__gt=day))


def largest_size(spells: Collection[SquadMember], since: datetime.date) -> int:
    """The most players that these spells have on any one day."""
    days = {since, *(x.joined_on for x in spells if x.joined_on and x.joined_on > since)}
    return max(sum(spell.covers(day) for spell in spells) for day in days)


def unfinished_tournaments(team: Team) -> QuerySet[Tournament]:
    entered = Tournament.objects.filter(entries__club_team=team)
    return entered.exclude(status=Tournament.Status.FINISHED)


def squad_limit(team: Team) -> tuple[int, Tournament] | None:
    """The lowest limit among what the team is playing in, and whose it is."""
    stages = Stage.objects.filter(tournament__in=unfinished_tournaments(team))
    limits = [
        (limit, stage.tournament)
        for stage in stages.select_related("tournament")
        if (limit := stage.settings.get("squad_limit"))
    ]
    return min(limits, key=lambda each: each[0], default=None)


def rivals_of(team: Team) -> QuerySet[Team]:
    """The other teams of its unfinished tournaments, and of their leagues' other divisions."""
    own = unfinished_tournaments(team)
    beside = Q(entries__tournament__division__league__divisions__tournament__in=own)
    return Team.objects.filter(Q(entries__tournament__in=own) | beside).exclude(pk=team.pk)


def entries_in_league(tournament: Tournament) -> QuerySet[Entry]:
    """Those that still play in any division of its league. None if it is no division."""
    entries = Entry.objects.filter(tournament__division__league__divisions__tournament=tournament)
    return entries.filter(status=Entry.Status.ACTIVE)


def appearances(spell: SquadMember) -> QuerySet[Seat]:
    return Seat.objects.filter(player=spell.player_id, entry__club_team=spell.team_id)


def last_played(spell: SquadMember) -> datetime.date | None:
    found = appearances(spell).aggregate(day=Max("side__match__part_of__date"))
    day: datetime.date | None = found["day"]
    return day


def captains_first(spells: Iterable[SquadMember]) -> list[SquadMember]:
    return sorted(spells, key=lambda spell: (not spell.is_captain, spell.player.sort_name))
