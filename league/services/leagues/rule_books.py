"""The ways to run a team league that the installed games offer."""

from league.engine.formats.round_robin import RoundRobin
from league.queries.games import installed_games
from league.services.rulebooks.offering import Offer, offered_by

USUAL_SETTINGS = {"cycles": 2, "result_points": {"win": 2, "draw": 1, "loss": 0}}


def league_rule_books() -> list[Offer]:
    """One whose card names a game that is not installed is left out."""
    offers = (each for game in installed_games() for each in offered_by(game, "league_books"))
    return [each for each in offers if each.setup.stages[0].format == RoundRobin.key]
