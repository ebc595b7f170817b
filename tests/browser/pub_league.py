"""A league in mid-season, with long names and a card in each state."""

from datetime import timedelta
from decimal import Decimal
from itertools import cycle

from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.sessions.planning import today_at
from league.queries.teams.captains import captain_secret
from league.services.clubs import create_club
from league.services.fixtures.dates import postpone_fixture
from league.services.fixtures.deductions import deduct_points
from league.services.teams.teams import update_team
from league.services.teams.venues import update_venue
from tests.browser.turns import LONG_NAMES
from tests.support.cards import AWAY, HOME, captain, send, small_card
from tests.support.leagues import SMALL_CARD, fixtures_of, new_league, teams_of

PUBS = (
    "Fox and Hounds",
    "Northallerton Working Men's Club",
    "Crown",
    "Royal British Legion",
    "Café De Gouden Leeuw",
)


def pub_league(owner):
    club = create_club("Guisborough and District Dominoes", owner=owner, by=SYSTEM)
    today = today_at(club)
    league = new_league(
        club,
        6,
        4,
        squad=3,
        per_pub=2,
        fields={"first_date": today - timedelta(weeks=4)},
        card=SMALL_CARD,
        result_points={"win": 2, "draw": 1, "loss": 0, "per_score": 1},
    )
    for venue, name in zip(club.venues.order_by("pk"), PUBS, strict=True):
        update_venue(venue, name=name, address="14 Westgate, Guisborough", by=SYSTEM)
        for team, letter in zip(venue.teams.order_by("pk"), "AB", strict=True):
            update_team(team, name=f"{name} {letter}", by=SYSTEM)
    for player, name in zip(club.players.filter(user=None), cycle(LONG_NAMES)):
        club.players.filter(pk=player.pk).update(name=name)

    team = club.teams.order_by("pk")[2]
    past = [each for each in fixtures_of(league) if each.date < today]
    *_played, disputed, postponed = (each for each in past if team in teams_of(each))
    postpone_fixture(fresh_match(postponed.pk), by=SYSTEM)
    for side, score in ((HOME, (2, 1)), (AWAY, (1, 2))):
        match = fresh_match(disputed.pk)
        send(match, score=score, by=captain(match, side))
    for each in past[:-1]:
        if each not in (disputed, postponed):
            match = fresh_match(each.pk)
            send(match, games=small_card(match, [each.pk % 2, each.pk % 3 % 2, HOME]))
    deduct_points(team.entries.get(), points=Decimal(2), reason="A late card", by=SYSTEM)
    return {
        "pubs": club.slug,
        "pub": team.venue,
        "mid_season": league,
        "pub_team": team,
        "pub_player": team.squad.first().player,
        "pub_disputed": disputed,
        "captain_link": captain_secret(team),
    }
