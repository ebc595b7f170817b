"""A pub league of two small divisions, three nights into its season."""

import random
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from league.engine.fixtures import CardLine
from league.models import Club, Fixture, Match, Team
from league.queries.access import SYSTEM
from league.queries.fixtures.cards import entries_at
from league.queries.matches import fresh_match
from league.queries.sessions.planning import today_at
from league.services.demo.playing import demo_games
from league.services.demo.roster import is_strong
from league.services.fixtures.cards import Card, report_card
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.drafting import publish_league
from league.services.leagues.leagues import create_league
from league.services.leagues.rule_books import USUAL_SETTINGS
from league.services.teams import create_team, create_venue

PUBS = ("The Red Lion", "The Ferry Inn", "Café De Sluis", "The Old Mill")
SQUAD = 3
NIGHTS_PLAYED = 3


def add_league(club: Club) -> None:
    """Each pub has a team in both divisions. One card of the last night is still out."""
    if not (games := demo_games()):
        return
    teams, today = _add_teams(club), today_at(club)
    card = [{"name": _("Singles"), "count": SQUAD, "most_per_player": 1}]
    league = create_league(
        club,
        name=_("Pub League"),
        game=games[0].key,
        settings=USUAL_SETTINGS | {"card": card},
        first_date=today - timedelta(weeks=NIGHTS_PLAYED, days=-4),
        promoted=1,
        divisions=[
            DivisionPlan(_("Division %(number)s") % {"number": n + 1}, [x.pk for x in teams[n::2]])
            for n in range(2)
        ],
        by=SYSTEM,
    )
    publish_league(league, by=SYSTEM)
    chance = random.Random(0)
    played = Fixture.objects.filter(match__tournament__division__league=league, date__lt=today)
    for fixture in list(played)[:-1]:
        match = fresh_match(fixture.pk)
        report_card(match, _card(match, chance), version=match.version, by=SYSTEM)


def _add_teams(club: Club) -> list[Team]:
    players = sorted(club.players.all(), key=lambda each: not is_strong(each))
    teams = []
    for place, pub in enumerate(PUBS):
        venue = create_venue(club, name=pub, by=SYSTEM)
        for level, letter in enumerate("AB"):
            first = (level * len(PUBS) + place) * SQUAD
            squad = [each.pk for each in players[first : first + SQUAD]]
            named: dict[str, Any] = {"name": f"{pub.removeprefix('The ')} {letter}", "venue": venue}
            teams.append(create_team(club, players=squad, captains=squad[:1], by=SYSTEM, **named))
    return teams


def _card(match: Match, chance: random.Random) -> Card:
    home, away = (
        chance.sample([each.player_id for each in entry.club_team.squad.all()], SQUAD)
        for entry in entries_at(match)
        if entry and entry.club_team
    )
    return Card(
        games=[
            CardLine(players=((one,), (other,)), winner=chance.randrange(2))
            for one, other in zip(home, away, strict=True)
        ]
    )
