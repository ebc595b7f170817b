"""Suggests formats for an evening, from the number of people, the game and the time there is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from gameplugins.contract import N_, InvalidInput, _
from league.engine import stage_outlines
from league.engine.formats import get_format
from league.engine.formats.base import TableRules
from league.engine.formats.social import SocialSettings
from league.engine.settings import MAX_ENTRIES
from league.engine.stage_outlines import StageOutline
from league.engine.standings_settings import MAX_SIDES

CHANGEOVER_MINUTES = 5  # between rounds: handing in sheets and finding the next table


@dataclass(frozen=True, slots=True)
class Suggestion:
    title: str
    why: str
    stages: list[dict[str, Any]]  # each a `format` and its `settings`
    entries: int  # fixed pairs count as one
    left_out: int  # people over when the rest have made up sides
    rounds: int
    tables: int  # the most in use at once
    sit_outs: int  # entries with no match in the first round
    matches_each: int  # that every entry is sure of
    minutes: int
    fits: bool


@dataclass(frozen=True, slots=True)
class _Idea:
    title: str
    why: str
    variants: stage_outlines.Variants
    bonus: int = 0  # in matches: 1 for ending with a clear winner


def suggest(
    entries: int, rules: TableRules, match_minutes: Callable[[int], int], minutes: int
) -> list[Suggestion]:
    """Best first; empty if the people fill no table.

    `entries` counts people. `match_minutes` gives the length of a match with so many sides.
    """
    if entries > MAX_ENTRIES * rules.seats_per_side:
        raise InvalidInput(
            _("A tournament takes at most %(most)s entries.") % {"most": MAX_ENTRIES}, "entries"
        )
    ranked = []
    for idea in _ideas(entries, rules):
        variants = [
            _suggestion(idea, stages, entries, rules, match_minutes, minutes)
            for stages in idea.variants
            if all(_works(stage, rules) for stage in stages)
        ]
        if variants:
            best = min(variants, key=_rank)
            ranked.append((_rank(best, idea.bonus), best))
    return [suggestion for _key, suggestion in sorted(ranked, key=lambda each: each[0])]


def _rank(each: Suggestion, bonus: int = 0) -> tuple[float, ...]:
    """What fits, then what leaves nobody out, then the most play for whoever gets least."""
    overrun = 0 if each.fits else each.minutes
    by_hand = each.stages[0]["format"] == "manual"
    idle = each.sit_outs / each.entries
    return (overrun, by_hand, each.left_out, -each.matches_each - bonus, idle)


def _works(stage: StageOutline, rules: TableRules) -> bool:
    format = get_format(stage.format)
    try:
        format.check(format.settings_type.parse(stage.settings), rules, stage.entries)
    except InvalidInput:
        return False
    return True


def _suggestion(
    idea: _Idea,
    stages: tuple[StageOutline, ...],
    people: int,
    rules: TableRules,
    match_minutes: Callable[[int], int],
    available: int,
) -> Suggestion:
    first = stages[0]
    is_singly = get_format(first.format).settings_type.parse(dict(first.settings)).draws_partners
    rounds = [sides for stage in stages for sides in stage.sides_by_round]
    lengths = {sides: match_minutes(sides) for sides in set(rounds)}
    minutes = sum(lengths[sides] + CHANGEOVER_MINUTES for sides in rounds) - CHANGEOVER_MINUTES
    return Suggestion(
        title=_(idea.title),
        why=_(idea.why),
        stages=[{"format": stage.format, "settings": dict(stage.settings)} for stage in stages],
        entries=first.entries,
        left_out=0 if is_singly else people % rules.seats_per_side,
        rounds=len(rounds),
        tables=max(stage.tables for stage in stages),
        sit_outs=first.sit_outs,
        matches_each=first.matches_each,
        minutes=minutes,
        fits=minutes <= available,
    )


def _ideas(people: int, rules: TableRules) -> Iterator[_Idea]:
    entries = people // rules.seats_per_side
    allowed = [size for size in rules.sides if 2 <= size <= min(entries, MAX_SIDES)]
    if not allowed:
        return
    smallest, usual = allowed[0], min(SocialSettings().size_for(rules), allowed[-1])
    if smallest == 2:
        yield _Idea(
            N_("Round robin"),
            N_("Everyone meets everyone, so the draw favours nobody."),
            stage_outlines.round_robin(entries),
            bonus=1,
        )
        yield _Idea(
            N_("Groups, then a knockout"),
            N_("Everyone gets several matches, and the evening ends with a final."),
            stage_outlines.groups_into_knockout(entries, rules),
            bonus=1,
        )
    if entries >= 3 * smallest:
        yield _Idea(
            N_("Swiss, then a knockout"),
            N_("Entries with like scores meet, and the best play off for the title."),
            stage_outlines.swiss_into_knockout(entries, smallest, rules),
            bonus=1,
        )
    if rules.seats_per_side == 2:
        yield _Idea(
            N_("Rotating partners"),
            N_("Nobody needs to bring a partner, and everyone gets a new one each round."),
            stage_outlines.rotating_partners(people),
        )
    if entries > smallest:
        yield _Idea(
            N_("Swiss"),
            N_("Nobody is knocked out, and the matches get closer as the evening goes on."),
            stage_outlines.swiss(entries, smallest, rules),
        )
    if entries > usual > smallest:
        yield _Idea(
            N_("Swiss at larger tables"),
            N_("Like scores share a table, and the evening needs fewer tables and sets."),
            stage_outlines.swiss(entries, usual, rules),
        )
    yield _Idea(
        N_("Social tables"),
        N_("People meet as many others as they can, and no draw waits for results."),
        stage_outlines.social(entries, usual, rules),
    )
    if smallest == 2:
        yield _Idea(
            N_("Double knockout"),
            N_("It ends with a final, and one bad match puts nobody out."),
            stage_outlines.knockout("double_elimination", entries, rules),
            bonus=1,
        )
    yield _Idea(
        N_("Knockout"),
        N_("It finds a winner in few matches, but some go home after one."),
        stage_outlines.knockout("single_elimination", entries, rules),
        bonus=1,
    )
    yield _Idea(
        N_("Seat them yourself"),
        N_("You choose the tables, for as many rounds as there is time for."),
        stage_outlines.manual(entries, usual, rules),
    )
