"""Filters that every template has, with no need to load them."""

from django import template

from league.queries.figures import typeset_figure
from league.queries.games import game_line, game_name

register = template.Library()
register.filter("figure", typeset_figure)
register.filter(game_line)
register.filter(game_name)
