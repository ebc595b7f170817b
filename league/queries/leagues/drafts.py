"""A league's fixture list as the scheduler sees it, and its compromises in words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.engine.fixture_lists.base import DivisionInput, LeagueInput
from league.engine.fixture_lists.compromises import Booking, ListCompromise, list_compromises
from league.engine.fixture_lists.seasons import night_dates
from league.engine.formats.compromises import CompromiseCode
from league.engine.formats.round_robin import RoundRobin
from league.models import Division, Entry, Fixture, League, Round, Seat, Stage, Team, Venue
from league.queries.fixtures.dates import booked_fixtures


@dataclass(frozen=True)
class ListWarning:
    code: str
    message: str
    date: date
    fixtures: list[int]
    entries: tuple[int, ...]


def is_fixture_list(stage: Stage) -> bool:
    """Whether it is a division's round robin, whose rounds come and go together."""
    is_first_round_robin = stage.number == 1 and stage.format == RoundRobin.key
    return is_first_round_robin and Division.objects.filter(tournament=stage.tournament_id).exists()


def drafts_whole_list(stage: Stage) -> bool:
    return is_fixture_list(stage) and not stage.rounds.exclude(published_at=None).exists()


def league_rounds(league: League) -> QuerySet[Round]:
    return Round.objects.filter(tournament__division__league=league)


def divisions_to_import(league: League) -> QuerySet[Division]:
    """Those that have no teams, and so wait for a fixture list that names them."""
    return league.divisions.filter(tournament__entries=None)


def draft_fixtures(league: League) -> QuerySet[Fixture]:
    rounds = league_rounds(league).filter(published_at=None, stage__number=1)
    return Fixture.objects.filter(match__round__in=rounds, match__part_of=None)


def is_published(league: League) -> bool:
    """Whether any division is."""
    return league_rounds(league).exclude(published_at=None).exists()


def nights_of(league: League, count: int) -> list[date]:
    skipped = set(map(date.fromisoformat, league.skip_dates))
    return night_dates(league.first_date, league.every_days, skipped, count)


def division_input(stage: Stage) -> DivisionInput:
    """Its teams that are still there, by their own ids."""
    entries = stage.tournament.entries.filter(status=Entry.Status.ACTIVE).exclude(club_team=None)
    return DivisionInput(
        list(entries.values_list("club_team", flat=True)), stage.settings["cycles"]
    )


def league_input(
    league: League, divisions: Sequence[DivisionInput], *, redrafted: Collection[int], seed: str
) -> LeagueInput:
    """They have to fit round every published fixture, and the league's drafts that stay."""
    teams = Team.objects.filter(club=league.club_id).exclude(venue=None)
    staying = Division.objects.filter(league=league.pk).exclude(tournament__in=redrafted)
    is_staying = Q(match__tournament__division__in=staying)
    fixed = booked_fixtures(league.club_id).filter(
        Q(match__round__published_at__isnull=False) | is_staying
    )
    others = Stage.objects.filter(tournament__division__in=staying, number=1, format=RoundRobin.key)
    nights = max(each.rounds for each in [*divisions, *map(division_input, others)])
    night_on = {day: night for night, day in enumerate(nights_of(league, nights))}
    booked = _bookings(fixed.filter(date__in=night_on))
    return LeagueInput(
        divisions,
        venue_of=dict(teams.values_list("id", "venue")),
        capacity=dict(Venue.objects.filter(club=league.club_id).values_list("id", "capacity")),
        booked={(venue, night_on[day]): count for (venue, day), count in booked.items()},
        seed=seed,
        least_nights=nights,
    )


def bookings_of(league: League) -> list[Booking]:
    """Its fixtures that have a date and are to be played, or have been."""
    fixtures = booked_fixtures(league.club_id).filter(match__tournament__division__league=league)
    sides: dict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(side__match__fixture__in=fixtures)
    for match, index, entry in seats.values_list("side__match", "side__index", "entry"):
        sides[match][index] = entry
    return [
        Booking(pk, day, venue, sides[pk][0], sides[pk][1])
        for pk, day, venue in fixtures.values_list("pk", "date", "venue")
        if day and len(sides[pk]) == 2
    ]


def compromises_of(league: League) -> list[ListCompromise]:
    elsewhere = booked_fixtures(league.club_id).exclude(match__tournament__division__league=league)
    return list_compromises(
        bookings_of(league),
        dict(Venue.objects.filter(club=league.club_id).values_list("id", "capacity")),
        _bookings(elsewhere.exclude(match__round__published_at=None)),
    )


def list_warnings(league: League) -> list[ListWarning]:
    """The compromises as they are now, each with its cause."""
    entries = Entry.objects.filter(tournament__division__league=league)
    names = dict(entries.values_list("id", "name"))
    venues = Venue.objects.filter(club=league.club_id).in_bulk()
    return [
        ListWarning(
            each.code,
            _in_words(each, names, venues),
            each.fixtures[0].date,
            [fixture.id for fixture in each.fixtures],
            each.entries,
        )
        for each in compromises_of(league)
    ] + _double_bookings(league, names)


def _double_bookings(league: League, names: Mapping[int, str]) -> list[ListWarning]:
    """The search doesn't avoid these: a team that also plays in another competition that day."""
    booked = booked_fixtures(league.club_id).exclude(date=None)
    seats = Seat.objects.filter(side__match__fixture__in=booked, entry__club_team__isnull=False)
    is_own = Q(entry__tournament__division__league=league)
    team_and_day = ("entry__club_team", "side__match__fixture__date")
    elsewhere = seats.exclude(is_own).filter(side__match__round__published_at__isnull=False)
    busy = set(elsewhere.values_list(*team_and_day))
    own = seats.filter(is_own).order_by("side__match__fixture__date")
    found = defaultdict(list)
    for team, day, entry, fixture in own.values_list(*team_and_day, "entry", "side__match"):
        if (team, day) in busy:
            found[entry].append((day, fixture))
    message = _("%(team)s also plays in another competition on these dates: %(dates)s.")
    return [
        ListWarning(
            "team_busy",
            message % {"team": names[entry], "dates": ", ".join(date_format(x) for x, _pk in days)},
            days[0][0],
            [fixture for _day, fixture in days],
            (entry,),
        )
        for entry, days in found.items()
    ]


def _in_words(found: ListCompromise, names: Mapping[int, str], venues: Mapping[int, Venue]) -> str:
    first = found.fixtures[0]
    words = {
        "teams": ", ".join(names[entry] for entry in found.entries),
        "count": found.count,
        "date": date_format(first.date),
    }
    if found.code is CompromiseCode.HOME_RUN:
        return _("%(teams)s is at home %(count)s times running, from %(date)s.") % words
    if found.code is CompromiseCode.AWAY_RUN:
        return _("%(teams)s is away %(count)s times running, from %(date)s.") % words
    venue = venues[first.venue or 0]
    message = _(
        "%(venue)s has %(count)s fixtures on %(date)s, and room for %(room)s. At home: %(teams)s."
    )
    sentences = [message % (words | {"venue": venue, "room": venue.capacity})]
    if found.count > len(found.fixtures):
        sentences.append(_("Another competition plays there that night."))
    return " ".join(sentences)


def _bookings(fixtures: QuerySet[Fixture]) -> Counter[tuple[int, date]]:
    rows = fixtures.values_list("venue", "date")
    return Counter((venue, day) for venue, day in rows if venue and day)
