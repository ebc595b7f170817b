"""What was counted beside the score, read from the sheets as they were written."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from gameplugins.contract import Json
from league.engine.counters import Counted, counted_on
from league.engine.submissions import Submission
from league.errors import Conflict, InvalidInput
from league.models import Match
from league.queries.games import Ruleset, match_ruleset, plugin_guard, ruleset


def counters_of(game: str, options: Json) -> dict[str, str]:
    """Each one's heading, by its name. A game that has gone counts nothing."""
    try:
        return ruleset(game, options).counters
    except Conflict:
        return {}


def headings(matches: QuerySet[Match]) -> dict[str, str]:
    """Of all that these matches count, by name."""
    return {
        name: heading
        for game, options in _kinds(matches)
        for name, heading in counters_of(game, json.loads(options)).items()
    }


def counted(matches: QuerySet[Match]) -> dict[int, Counted]:
    """By match, for those that are finished and have counters. It takes at most two queries."""
    matches = matches.filter(status=Match.Status.FINISHED)
    games = {game for game, options in _kinds(matches) if _counting(game, options)}
    rows = matches.filter(game__in=games).values_list(
        "pk", "game", Cast("options", TextField()), "sheet__written", "sheet__places"
    )
    rules_for, found = cache(_counting), {}
    for match, game, options, written, places in rows.order_by().iterator():
        if rules := rules_for(game, options):
            with suppress(Conflict, InvalidInput), plugin_guard(game, secret=False):
                found[match] = counted_on(rules.game, rules.options, written, len(places))
    return found


def counted_in(match: Match, written: Submission) -> Counted:
    """On one sheet of the match, finished or not."""
    with suppress(Conflict, InvalidInput), plugin_guard(match.game, secret=False):
        if (rules := match_ruleset(match)).counters:
            return counted_on(
                rules.game, rules.options, written.as_json(), len(match.playing_sides)
            )
    return {}


def _kinds(matches: QuerySet[Match]) -> Iterable[tuple[str, str]]:
    return sorted(matches.order_by().values_list("game", Cast("options", TextField())).distinct())


def _counting(game: str, options: str) -> Ruleset | None:
    stored = json.loads(options)
    return ruleset(game, stored) if counters_of(game, stored) else None
