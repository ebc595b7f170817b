"""A team that joins a division whose fixtures are published."""

from collections import Counter

from django.db.models import Min
from django.utils import timezone

from league.models import Entry, Fixture, Round, Stage
from league.queries.access import SYSTEM
from league.queries.fixtures.dates import has_room
from league.queries.leagues.drafts import is_fixture_list
from league.queries.matches import fresh_match, seated_entries
from league.queries.sessions.planning import today_at
from league.services.events import EntriesArrived, RoundPublished, emit
from league.services.match_opening import open_match
from league.services.seating import free_tables, seat_tables


def fit_in_late_teams(event: EntriesArrived) -> None:
    """It takes the others' free weeks. A fixture with no such week, or no room, has no date."""
    late = [each for each in event.entries if each.club_team_id and not each.seats.exists()]
    if late:
        stage = event.tournament.stages.get(number=1)
        if stage.status != Stage.Status.WAITING and is_fixture_list(stage):
            for entry in late:
                _fit_in(stage, entry.pk)


def _fit_in(stage: Stage, late: int) -> None:
    others = stage.tournament.entries.filter(status=Entry.Status.ACTIVE, seats__isnull=False)
    owed = Counter(dict.fromkeys(others.values_list("pk", flat=True), stage.settings["cycles"]))
    rounds = list(stage.rounds.annotate(night=Min("matches__fixture__date")))
    hosts: dict[int, bool] = {}  # whether the late team was at home when it last met each
    entries = stage.tournament.entries.select_related("club_team__venue")
    venue_of = {each.pk: each.club_team.venue for each in entries if each.club_team}
    at_home, number, today = False, 0, today_at(stage.tournament.club)
    while owed := +owed:
        round_, night = (
            (rounds[number], rounds[number].night)
            if number < len(rounds)
            else (_extra_round(stage), None)
        )
        number += 1
        matches = round_.matches.meetings()
        busy = {side[0] for table in seated_entries(matches).values() for side in table}
        if free := [entry for entry in owed if entry not in busy]:
            other = max(free, key=owed.__getitem__)
            owed[other] -= 1
            at_home = not hosts.get(other, at_home)
            if other not in hosts and night:  # the first meeting goes where there is room
                here, there = (has_room(venue_of.get(each), night) for each in (late, other))
                at_home = at_home if here == there else here
            hosts[other] = at_home
            table = ((late,), (other,)) if at_home else ((other,), (late,))
            place = next(free_tables(stage, set(matches.values_list("table", flat=True))))
            (match,) = seat_tables(round_, [table], [place])
            round_.byes.filter(entry=other).delete()
            venue = venue_of.get(late if at_home else other)
            if night and night >= today and has_room(venue, night):
                Fixture.objects.filter(match=match).update(date=night)
            open_match(fresh_match(match.pk))


def _extra_round(stage: Stage) -> Round:
    number = stage.tournament.rounds.count() + 1
    round_ = stage.rounds.create(
        tournament=stage.tournament, number=number, published_at=timezone.now()
    )
    emit(RoundPublished([round_], SYSTEM))
    return round_
