"""Drafting and publishing a league's fixture list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.fixture_lists.base import DivisionInput, LeagueInput
from league.engine.fixture_lists.nights import night_dates
from league.engine.fixture_lists.scheduling import schedule
from league.errors import Conflict
from league.models import Entry, Fixture, League, Role, Round, StageEntry, Tournament
from league.queries.access import Actor
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import remove_rounds
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.rounds import publish_drafts
from league.services.seating import seat_tables


@contextmanager
def changing_league(league: League, *, by: Actor) -> Iterator[list[Tournament]]:
    """One transaction, alone with the league and its divisions, which it yields top first."""
    require_role(by, league.club_id, Role.ORGANISER)
    with transaction.atomic(), ExitStack() as stack:
        lock_club(league.club_id)
        divisions = Tournament.objects.filter(division__league=league).order_by("division__level")
        for tournament in divisions:
            stack.enter_context(changing(tournament, by=by))
        yield list(divisions)


def publish_league(league: League, *, by: Actor) -> None:
    with changing_league(league, by=by) as divisions:
        drafted = [each for each in divisions if each.rounds.filter(published_at=None).exists()]
        if not drafted:
            raise Conflict("already_published", _("This round has already been published."))
        for tournament in drafted:
            publish_drafts(tournament, by=by)
        audit(by, "league.published", league)


def draft_fixtures(league: League, divisions: Sequence[Tournament]) -> None:
    stages = [each.stages.get(number=1) for each in divisions]
    teams = [
        dict(each.entries.filter(status=Entry.Status.ACTIVE).values_list("id", "club_team__venue"))
        for each in divisions
    ]
    plan = LeagueInput(
        [DivisionInput(list(t), s.settings["cycles"]) for s, t in zip(stages, teams, strict=True)]
    )
    skipped = set(map(date.fromisoformat, league.skip_dates))
    dates = night_dates(league.first_date, league.every_days, skipped, plan.nights)
    for stage, venues, meetings in zip(stages, teams, schedule(plan), strict=True):
        remove_rounds(stage.rounds.all())
        StageEntry.objects.bulk_create(
            StageEntry(stage=stage, entry_id=e, seed=seed) for seed, e in enumerate(venues, 1)
        )
        nights = defaultdict(list)
        for each in meetings:
            nights[each.night].append(each)
        for number, (night, held) in enumerate(nights.items(), 1):
            round_ = Round.objects.create(tournament=stage.tournament, stage=stage, number=number)
            matches = seat_tables(round_, [((m.home,), (m.away,)) for m in held])
            for match, m in zip(matches, held, strict=True):
                Fixture.objects.filter(pk=match.pk).update(date=dates[night], venue=venues[m.home])
