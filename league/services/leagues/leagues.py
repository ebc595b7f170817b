"""Setting up a league."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction

from league.engine.formats.round_robin import RoundRobin
from league.models import Club, Division, League, Role
from league.queries.access import Actor
from league.services.audit import audit
from league.services.leagues.drafting import changing_league, draft_fixtures
from league.services.permissions import require_role
from league.services.stages import StagePlan
from league.services.team_entries import enter_teams
from league.services.tournaments import create_tournament


@dataclass(frozen=True)
class DivisionPlan:
    name: str
    teams: Sequence[int]  # ids


@transaction.atomic
def create_league(
    club: Club,
    *,
    by: Actor,
    name: str,
    game: str,
    settings: dict[str, Any],
    first_date: date,
    divisions: Sequence[DivisionPlan],
    options: dict[str, Any] | None = None,
    every_days: int = 7,
    skip_dates: Sequence[date] = (),
) -> League:
    require_role(by, club.pk, Role.ORGANISER)
    skipped = [day.isoformat() for day in skip_dates]
    league = club.leagues.create(
        name=name, first_date=first_date, every_days=every_days, skip_dates=skipped
    )
    stages = [StagePlan(RoundRobin.key, {"cycles": 2} | settings)]
    for level, plan in enumerate(divisions, start=1):
        tournament = create_tournament(
            club,
            name=f"{name}: {plan.name}",
            game=game,
            options=options or {},
            stages=stages,
            by=by,
        )
        Division.objects.create(league=league, tournament=tournament, name=plan.name, level=level)
        enter_teams(tournament, plan.teams)
    with changing_league(league, by=by) as tournaments:
        draft_fixtures(league, tournaments)
    audit(by, "league.created", league)
    return league
