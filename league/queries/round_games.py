"""The game of each round, in a stage that may play several."""

import json
from contextlib import suppress
from functools import cache

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from league.engine.formats.base import TableRules
from league.errors import Conflict
from league.models import Match, Round, Stage
from league.queries.counters import headings
from league.queries.games import Ruleset, preset_of, ruleset, stage_ruleset


def round_ruleset(
    stage: Stage, number: int, *, final: bool = False, third_place: bool = False
) -> Ruleset:
    """`number` is the round's in the tournament."""
    usual = stage_ruleset(stage, final=final, third_place=third_place)
    if not stage.config.games:
        return usual
    earlier = stage.tournament.rounds.filter(stage__number__lt=stage.number).count()
    return in_place_of(usual, dict(enumerate(stage.config.games, earlier + 1)).get(number))


def game_of_round(round_: Round) -> str:
    """Its key, as it was drawn. Empty in a stage that plays only one game."""
    if not round_.stage.config.games:
        return ""
    return round_.matches.values_list("game", flat=True).first() or ""


def in_place_of(usual: Ruleset, key: str | None) -> Ruleset:
    """Another game has its own defaults, for singles or pairs as the tournament has it."""
    if not key or key == usual.game.key:
        return usual
    seats = usual.table_rules.seats_per_side
    return ruleset(key, preset_of(key)).such_that(lambda x: x.table_rules.seats_per_side == seats)


def stage_rulesets(stage: Stage) -> list[Ruleset]:
    """The tournament's game, and then the others that can still be played."""
    found = [stage_ruleset(stage)]
    for key in dict.fromkeys(stage.config.games):
        with suppress(Conflict):
            found.append(in_place_of(found[0], key))
    return found


def common_table(rulesets: list[Ruleset]) -> TableRules | None:
    """The tables at which all of these can be played, if there are any."""
    tables = [each.table_rules for each in rulesets]
    sides = range(max(x.sides[0] for x in tables), min(x.sides[-1] for x in tables) + 1)
    seats = {each.seats_per_side for each in tables}
    return TableRules(sides, seats.pop()) if sides and len(seats) == 1 else None


def stage_table_rules(stage: Stage) -> TableRules:
    rulesets = stage_rulesets(stage)
    return (len(rulesets) > 1 and common_table(rulesets)) or rulesets[0].table_rules


def stage_counters(stage: Stage) -> dict[str, str]:
    """Each one's heading, by its name."""
    found: dict[str, str] = {}
    with suppress(Conflict):
        for rules in stage_rulesets(stage):
            found |= rules.counters
    if stage.config.games and stage.pk:  # a club's game may have changed since its round was played
        found |= headings(Match.objects.filter(round__stage=stage))
    return found


def turned_matches(stage: Stage, matches: QuerySet[Match]) -> set[int]:
    """Those whose game is won the other way round than the stage's."""

    @cache
    def is_turned(game: str, options: str) -> bool:
        try:
            return bool(ruleset(game, json.loads(options)).direction != stage.direction)
        except Conflict:
            return False

    rows = matches.values_list("pk", "game", Cast("options", TextField()))
    return {match for match, *rules in rows if is_turned(*rules)} if stage.config.games else set()
