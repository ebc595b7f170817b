"""A draft round keeps its compromises, and a division's depend on the whole league."""

from collections import defaultdict
from dataclasses import asdict

from league.engine.formats.compromises import Compromise
from league.models import League, Match, Round, Tournament
from league.queries.leagues.drafts import compromises_of, league_rounds


def note_compromises(division: Tournament) -> None:
    """In the drafts of all divisions of its league."""
    league = League.objects.get(divisions__tournament=division)
    drafts = league_rounds(league).filter(published_at=None)
    round_of = dict(Match.objects.filter(round__in=drafts).values_list("id", "round"))
    noted = defaultdict(list)
    for found in compromises_of(league):
        for fixture in found.fixtures:
            # A run is noted where it begins, and a full venue for each team that is at home.
            entries = tuple({fixture.home, fixture.away} & set(found.entries))
            if fixture.date == found.fixtures[0].date and fixture.id in round_of:
                compromise = Compromise(found.code, entries, detail=found.count)
                noted[round_of[fixture.id]].append(asdict(compromise))
    drafts.update(compromises=[])
    changed = [Round(pk=pk, compromises=found) for pk, found in noted.items()]
    Round.objects.bulk_update(changed, ["compromises"], batch_size=500)
