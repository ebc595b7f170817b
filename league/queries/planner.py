from functools import partial

from gameplugins.contract import Json
from league.engine.planner import Suggestion, suggest
from league.queries.games import chosen_ruleset, plugin_guard


def suggestions(*, game: str, options: Json, people: int, minutes: int) -> list[Suggestion]:
    rules = chosen_ruleset(game, options)
    with plugin_guard(game):
        match_minutes = partial(rules.game.minutes, rules.options)
        return suggest(people, rules.table_rules, match_minutes, minutes)
