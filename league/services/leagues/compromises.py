"""A draft round keeps its compromises, and a division's depend on the whole league."""

from collections import defaultdict
from dataclasses import asdict

from league.engine.formats.compromises import Compromise
from league.models import Division, League, Match, Round, Tournament
from league.queries.leagues.drafts import compromises_of, league_rounds


def note_compromises_in(club_id: int) -> None:
    """In all its leagues' drafts, after a change to a venue or to who plays there."""
    rounds = Round.objects.filter(tournament__club=club_id, published_at=None)
    drafted = Division.objects.filter(tournament__rounds__in=rounds).select_related("tournament")
    for division in {each.league_id: each for each in drafted.distinct()}.values():
        note_compromises(division.tournament)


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
