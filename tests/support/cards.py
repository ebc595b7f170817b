"""Short ways to fill in a fixture's card."""

from django.contrib.auth.models import AnonymousUser

from league.engine.fixtures import CardLine
from league.queries.access import SYSTEM
from league.queries.fixtures.cards import entries_at
from league.queries.matches import fresh_match
from league.queries.results.writers import Captain
from league.services.fixtures.cards import Card, report_card
from tests.support.leagues import SMALL_CARD, fixtures_of, new_league

HOME, AWAY = 0, 1


def first_fixture(club, *sizes, card=SMALL_CARD, squad=3, **settings):
    """Its own match, in a new league."""
    league = new_league(club, *(sizes or [2]), squad=squad, card=card, **settings)
    return fresh_match(fixtures_of(league)[0].pk)


def team_at(match, side):
    return entries_at(match)[side].club_team


def squads_at(match):
    """Players' ids, home and away."""
    return [[spell.player_id for spell in team_at(match, side).squad.all()] for side in (0, 1)]


def captain(match, side):
    return Captain(team_at(match, side).pk, AnonymousUser())


def game(home=(), away=(), winner=None, **more):
    is_open = winner is None and not more
    return CardLine.parse({"players": (home, away), "winner": winner, "pending": is_open} | more)


def small_card(match, winners=(HOME, AWAY, HOME)):
    """Two singles and a double, played by the first two of each squad."""
    home, away = squads_at(match)
    seats = [(home[:1], away[:1]), (home[1:2], away[1:2]), (home[:2], away[:2])]
    return [game(*players, winner) for players, winner in zip(seats, winners, strict=True)]


def send(match, *, by=SYSTEM, reason="", version=None, **card):
    version = version or fresh_match(match.pk).version
    return report_card(match, Card(**card), version=version, by=by, reason=reason)
