"""Published fixtures as lines of a list, in two queries for any number of them."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameplugins.contract import Score
from league.models import Fixture, Match, Seat, Team, Tournament
from league.queries.fixtures.cards import final_score

Outcome = Literal["won", "drawn", "lost"]


@dataclass(frozen=True, slots=True)
class FixtureSide:
    name: str = ""  # empty while a bracket has yet to say who it is
    entry: int | None = None
    team: int | None = None
    score: Score | None = None
    outcome: Outcome | None = None
    forfeited: bool = False


@dataclass(frozen=True, slots=True)
class FixtureLine:
    id: int
    version: int  # its tournament's, which also rises when a fixture is moved
    status: str
    tournament: int
    competition: str  # the division's name, or a cup's
    round: int
    date: datetime.date | None
    is_postponed: bool
    venue: str
    address: str
    home: FixtureSide
    away: FixtureSide

    @property
    def is_played(self) -> bool:
        return self.status == Match.Status.FINISHED

    @property
    def is_to_play(self) -> bool:
        return self.status in Match.STILL_OUT

    @property
    def has_score(self) -> bool:
        return self.home.score is not None and self.away.score is not None

    @property
    def remark(self) -> str:
        """What a reader should know beside the score, or in its place."""
        if self.status == Match.Status.VOID:
            return _("Void")
        if self.is_played:
            absent = [side.name for side in (self.home, self.away) if side.forfeited]
            return _("Forfeited by %(team)s") % {"team": ", ".join(absent)} if absent else ""
        if self.status == Match.Status.REPORTED:
            return _("Not agreed yet")
        return _("Postponed") if self.is_postponed else ""


@dataclass(frozen=True)
class Week:
    """Fixtures of one calendar week. Those that have no date go by their round."""

    key: str
    lines: list[FixtureLine]

    @property
    def days(self) -> list[datetime.date]:
        return sorted({line.date for line in self.lines if line.date})

    @property
    def night(self) -> datetime.date | None:
        """The date of most of its fixtures, since one that was moved doesn't name the week."""
        counts = Counter(line.date for line in self.lines)
        return max(self.days, key=lambda day: counts[day], default=None)

    @property
    def label(self) -> str:
        if not (days := self.days):
            return _("Round %(number)s") % {"number": self.lines[0].round}
        first, last = date_format(days[0], "WEEKDAY_DAY"), date_format(days[-1], "WEEKDAY_DATE")
        return f"{first} – {last}" if days[1:] else last


def fixtures_in(tournaments: Collection[int] | QuerySet[Tournament]) -> QuerySet[Fixture]:
    return Fixture.objects.filter(
        match__tournament__in=tournaments,
        match__part_of=None,
        match__round__published_at__isnull=False,
    )


def fixtures_of(team: Team, among: Collection[int] | QuerySet[Tournament]) -> QuerySet[Fixture]:
    seats = Seat.objects.filter(entry__club_team=team)
    return fixtures_in(among).filter(match__in=seats.values("side__match"))


def fixture_lines(fixtures: QuerySet[Fixture]) -> list[FixtureLine]:
    """By date, then by division. Those without a date come last, by round."""
    seats = Seat.objects.filter(side__match__in=fixtures.values("match")).values_list(
        "side__match", "side__index", "entry__name", "entry", "entry__club_team"
    )
    seated = {(match, index): who for match, index, *who in seats}
    rows = fixtures.select_related(
        "venue", "match__round__stage", "match__sheet", "match__tournament__division"
    ).order_by("match__tournament__division__level", "match__tournament", "match")
    lines = [
        _line(each, *(_side(each.match, at, *seated.get((each.pk, at), ())) for at in (0, 1)))
        for each in rows.defer("match__sheet__written", "match__options")
    ]
    return sorted(lines, key=lambda x: (x.date or datetime.date.max, 0 if x.date else x.round))


def weeks_of(lines: Iterable[FixtureLine]) -> list[Week]:
    found = defaultdict(list)
    for line in lines:
        monday = line.date and line.date - datetime.timedelta(line.date.weekday())
        found[monday.isoformat() if monday else f"round-{line.round}"].append(line)
    return [Week(key, each) for key, each in found.items()]


def free_team(weeks: list[Week], week: Week, tournament: int) -> str:
    """The one team of a division that has no fixture in this week, if all the others have."""

    def teams(among: list[Week]) -> set[str]:
        lines = (line for each in among for line in each.lines if line.tournament == tournament)
        return {side.name for line in lines for side in (line.home, line.away) if side.name}

    free = teams(weeks) - teams([week])
    return free.pop() if len(free) == 1 else ""


def latest_week(weeks: list[Week], today: datetime.date) -> Week | None:
    """The last with a result, not counting walkovers that were given ahead. Or else the first."""
    played = [w for w in weeks if any(x.is_played and (x.date or today) <= today for x in w.lines)]
    dated = [week for week in played if week.days]
    return next(reversed(dated or played or weeks[:1]), None)


def _line(fixture: Fixture, home: FixtureSide, away: FixtureSide) -> FixtureLine:
    match, venue = fixture.match, fixture.venue
    assert match.tournament
    assert match.round
    return FixtureLine(
        id=match.pk,
        version=match.tournament.version,
        status=match.status,
        tournament=match.tournament.pk,
        competition=getattr(match.tournament, "division", match.tournament).name,
        round=match.round.number,
        date=fixture.date,
        is_postponed=fixture.awaits_a_date,
        venue=venue.name if venue else "",
        address=venue.address if venue else "",
        home=home,
        away=away,
    )


def _side(
    match: Match, index: int, name: str = "", entry: int | None = None, team: int | None = None
) -> FixtureSide:
    sheet = match.sheet
    if sheet is None or match.status != Match.Status.FINISHED:
        return FixtureSide(name, entry, team)
    forfeited, own, other = index in sheet.forfeited, sheet.places[index], sheet.places[1 - index]
    outcome: Outcome = "lost" if forfeited or own > other else "won" if own < other else "drawn"
    score = final_score(match)
    return FixtureSide(name, entry, team, score[index] if score else None, outcome, forfeited)
