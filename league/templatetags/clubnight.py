"""Filters that every template has, with no need to load them."""

from decimal import Decimal
from fractions import Fraction

from django import template

from league.errors import Conflict
from league.models import Match, Tournament
from league.queries.figures import in_figures
from league.queries.games import game_name, plugin_guard, ruleset

register = template.Library()
register.filter(game_name)


@register.filter
def game_line(played: Tournament | Match) -> str:
    """The game with its options in a few words."""
    try:
        with plugin_guard(played.game):
            rules = ruleset(played.game, played.options)
            summary = rules.game.summary(rules.options)
    except Conflict:
        summary = ""
    return " · ".join(filter(None, [game_name(played.game), summary]))


@register.filter
def figure(number: Fraction | Decimal | float | str | None) -> str:
    """A score or a tie-break to two decimals at most, in the reader's language."""
    if number is None or isinstance(number, str):
        return number or "–"
    return in_figures(number).replace("-", "−")
