"""Finds a fixture list's teams and venues in the club, and creates and enters the others."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from league.files import FixtureRow, name_key
from league.models import Entry, Stage, Team, Tournament, Venue
from league.queries.stage_records import voids_on_withdrawal
from league.services.audit import audit
from league.services.imports.planning import Plan
from league.services.imports.refusals import in_rows
from league.services.input_checks import check_fields, inside

Named = TypeVar("Named", Team, Venue)


class TeamBook:
    """They are matched by name. Until `save`, new ones have provisional ids."""

    def __init__(self, plan: Plan, tournament: Tournament, rows: Sequence[FixtureRow]) -> None:
        self.plan = plan
        self.tournament = tournament
        club = plan.club
        plan.read(lambda: list(club.teams.values_list("id", "name", "venue")))
        plan.read(lambda: list(club.venues.values_list("id", "name")))
        self.venues = {name_key(each.name): each for each in club.venues.all()}
        self.teams = {name_key(each.name): each for each in club.teams.all()}
        entered = list(tournament.entries.select_related("club_team"))
        # A team that has been renamed since is still known here by its entry's name.
        self.teams |= {name_key(x.name): x.club_team for x in entered if x.club_team}
        self.entries = {each.club_team_id: each for each in entered}
        self.seed = max((each.seed for each in entered), default=0)
        self.new_entries: list[Entry] = []

        homes: dict[str, Counter[int]] = defaultdict(Counter)
        for row in rows:
            if row.venue:
                homes[row.team_keys[0]][self._venue(row).pk] += 1
        for row in rows:
            for name, key in zip(row.teams, row.team_keys, strict=True):
                if key not in self.teams:
                    usual = max(homes[key], key=homes[key].__getitem__, default=None)
                    self.teams[key] = self._new(Team(club=club, name=name), row, venue_id=usual)
                    plan.report.new_teams.append(name)
                if self.teams[key].pk not in self.entries:
                    self._enter(self.teams[key])

    def teams_of(self, row: FixtureRow) -> list[Team]:
        return [self.teams[key] for key in row.team_keys]

    def entries_of(self, row: FixtureRow) -> tuple[int, ...]:
        return tuple(self.entries[team.pk].pk for team in self.teams_of(row))

    def voided_in(self, row: FixtureRow, stage: Stage) -> Entry | None:
        """A team that has folded, and whose fixtures count for nothing."""
        entries = (self.entries[team.pk] for team in self.teams_of(row))
        return next((x for x in entries if not x.is_active and voids_on_withdrawal(stage, x)), None)

    def venue_of(self, row: FixtureRow) -> int | None:
        return self._venue(row).pk if row.venue else self.teams_of(row)[0].venue_id

    def save(self) -> list[Entry]:
        """Returns the new entries."""
        self.plan.rows.save(Venue, Team, Entry)
        self.entries = {each.club_team_id: each for each in self.entries.values()}
        if ids := [each.pk for each in self.new_entries]:
            audit(self.plan.by, "entries.imported", self.tournament, entries=ids)
        return self.new_entries

    def _venue(self, row: FixtureRow) -> Venue:
        key = name_key(row.venue)
        if key not in self.venues:
            self.venues[key] = self._new(Venue(club=self.plan.club, name=row.venue), row)
        return self.venues[key]

    def _new(self, named: Named, row: FixtureRow, **links: int | None) -> Named:
        with in_rows([row.row]), inside(0):
            check_fields(named)
        vars(named).update(links)
        return self.plan.rows.keep(named)

    def _enter(self, team: Team) -> None:
        self.seed += 1
        entry = Entry(
            tournament=self.tournament, club_team_id=team.pk, name=team.name, seed=self.seed
        )
        self.entries[team.pk] = self.plan.rows.keep(entry)
        self.new_entries.append(entry)
        self.plan.report.new_entries.append(team.name)
