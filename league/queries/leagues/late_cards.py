"""Fixtures that are waiting for somebody."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import QuerySet

from league.models import Fixture, Match, Player
from league.queries.leagues.fixtures import FixtureLine, fixture_lines
from league.queries.matches import with_sides
from league.queries.results.reporting import reports_at
from league.queries.teams.squads import spells_on


@dataclass(frozen=True)
class OpenCard:
    line: FixtureLine
    owed_by: list[int]  # the teams that have not given their word
    days_late: int = 0


@dataclass
class OpenCards:
    disputed: list[OpenCard] = field(default_factory=list)
    to_agree: list[OpenCard] = field(default_factory=list)
    due: list[OpenCard] = field(default_factory=list)  # tonight's too
    postponed: list[OpenCard] = field(default_factory=list)
    to_come: list[OpenCard] = field(default_factory=list)

    @property
    def late(self) -> list[OpenCard]:
        return [card for card in self.due if card.days_late]

    @property
    def needing_the_secretary(self) -> int:
        return len(self.disputed) + len(self.late)


def open_cards(fixtures: QuerySet[Fixture], today: datetime.date) -> OpenCards:
    """Sorts those that have no result yet by what they wait for."""
    waiting = fixtures.filter(match__status__in=Match.STILL_OUT)
    written_on = Match.objects.filter(fixture__in=waiting).exclude(sheet=None)
    reports = reports_at(with_sides(written_on))
    cards = OpenCards()
    for line in fixture_lines(waiting):
        versions = [each for each in reports.get(line.id, ()) if each.sheet.is_complete]
        signed = {side.index for version in versions for side in version.sides}
        teams = [x.team for at, x in enumerate((line.home, line.away)) if at not in signed]
        days = max((today - line.date).days, 0) if line.date and not line.is_postponed else 0
        card = OpenCard(line, [team for team in teams if team], days)
        if len(versions) > 1:
            cards.disputed.append(card)
        elif versions or line.status == Match.Status.REPORTED:
            cards.to_agree.append(card)
        elif line.is_postponed:
            cards.postponed.append(card)
        elif line.date and line.date <= today and line.status in Match.AT_A_TABLE:
            cards.due.append(card)
        else:
            cards.to_come.append(card)
    return cards


def captains_of(teams: Collection[int], today: datetime.date) -> dict[int, list[Player]]:
    found = defaultdict(list)
    for spell in spells_on(today).filter(team__in=teams, is_captain=True).select_related("player"):
        found[spell.team_id].append(spell.player)
    return dict(found)
