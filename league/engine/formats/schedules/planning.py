"""Draws the next round as the first of a plan for all that remain."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from random import Random

from league.engine.formats.schedules.ideal_schedule import ideal_schedule
from league.engine.formats.schedules.meeting_prices import MeetingPrices
from league.engine.formats.schedules.schedule_input import (
    Round,
    Schedule,
    ScheduleInput,
    Seats,
    ignoring_order,
    seated,
)
from league.engine.formats.schedules.search import improve

SEATS_PLANNED = 2_048  # over all the rounds of one plan
SECTION = 256  # a larger field is drawn a round at a time, in sections of about this size
SECTION_STEPS = 400
PLANS_REPLAYED = 2
STEPS = 2_400  # for one plan: counted, never timed, so that a draw is the same on every machine


def next_round(evening: ScheduleInput) -> Round:
    tables = _in_sections(evening) if len(evening.players) > SECTION else _as_planned(evening)
    led = Counter(seats[0] for past in evening.played for seats in past)
    return tuple(_turned(seats, led, partnered=evening.partnered) for seats in tables)


def _turned(seats: Seats, led: Counter[int], *, partnered: bool) -> Seats:
    """The first seat may be an advantage, so it goes to whoever has had it least."""
    places = range(len(seats))
    first = min(places, key=lambda place: led[seats[place]])
    if partnered:
        return tuple(seats[place ^ first] for place in places)
    return seats[first:] + seats[:first]


def _as_planned(evening: ScheduleInput) -> Round:
    """Nothing is stored between rounds: an earlier plan is made again, and kept if it held."""
    now = len(evening.played)
    start = _last_change(evening)
    for _ in range(PLANS_REPLAYED):
        if start >= now:
            break
        earlier = replace(evening, played=evening.played[:start], sat_out=evening.sat_out[:start])
        plan = plan_ahead(earlier)
        kept = _rounds_kept(plan, evening.played[start:], partnered=evening.partnered)
        if start + kept == now:
            return plan[kept]
        start += kept + 1
    return plan_ahead(evening)[0]


def _horizon(evening: ScheduleInput) -> int:
    return SEATS_PLANNED // max(len(evening.players), 1)


def _last_change(evening: ScheduleInput) -> int:
    """The earliest round whose plan was for these same players and reached the evening's end."""
    start = len(evening.played)
    if evening.excused:
        return start
    earliest = max(0, evening.rounds - _horizon(evening))
    while start > earliest and evening.attendance(start - 1) == set(evening.players):
        start -= 1
    return start


def _rounds_kept(plan: Schedule, played: Schedule, *, partnered: bool) -> int:
    def matches(tables: Round) -> set[frozenset[frozenset[int]]]:
        return {ignoring_order(seats, partnered=partnered) for seats in tables}

    kept = 0
    for planned, actual in zip(plan, played, strict=False):
        if matches(planned) != matches(actual):
            break
        kept += 1
    return kept


@lru_cache(maxsize=16)
def plan_ahead(evening: ScheduleInput) -> Schedule:
    """The rounds to come: the better of what searches make of the ideal schedule and of chance."""
    now = len(evening.played)
    prices = MeetingPrices(evening)
    chance = evening.chance(f"round {now}")
    ideal = ideal_schedule(evening, prices)
    count = min(evening.rounds - now, _horizon(evening))
    starts = [_rough_plan(evening, (), count, chance)]
    if ideal:
        ahead = _extended(ideal, evening)[now : now + count]
        starts.insert(0, _rough_plan(evening, ahead, count, chance))
        if starts[0] == ahead and _runs_its_course(ideal, evening):
            return ahead
    found = []
    for start in starts:
        cost, plan = improve(
            start, prices, chance, STEPS // len(starts), partnered=evening.partnered
        )
        if cost == 0:
            return plan
        found.append((cost, plan))
    return min(found, key=lambda each: each[0])[1]


def _runs_its_course(ideal: Schedule, evening: ScheduleInput) -> bool:
    """Whether the evening is exactly the ideal schedule, which no search would better."""
    kept = _rounds_kept(ideal, evening.played, partnered=evening.partnered)
    return evening.rounds == len(ideal) and kept == len(evening.played) and not evening.apart


def _extended(ideal: Schedule, evening: ScheduleInput) -> Schedule:
    """The ideal schedule over and over, recast each time unless that would upset its sit-outs."""
    chance = evening.chance("again")
    players = sorted(seated(ideal[0]))
    has_sit_outs = len(players) < len(evening.players)
    rounds = list(ideal)
    while len(rounds) < evening.rounds:
        recast = {} if has_sit_outs else dict(zip(players, _shuffled(players, chance), strict=True))
        rounds += [
            tuple(tuple(recast.get(player, player) for player in seats) for seats in tables)
            for tables in ideal
        ]
    return tuple(rounds)


def _in_sections(evening: ScheduleInput) -> Round:
    chance = evening.chance(f"round {len(evening.played)}")
    prices = MeetingPrices(evening)
    (tables,) = _rough_plan(evening, (), 1, chance)
    count = -(-len(evening.players) // SECTION)
    drawn: list[Seats] = []
    for first in range(count):
        section = (tables[first::count],)
        _cost, plan = improve(section, prices, chance, SECTION_STEPS, partnered=evening.partnered)
        drawn += plan[0]
    return tuple(sorted(drawn, key=len, reverse=True))


def _rough_plan(evening: ScheduleInput, model: Schedule, count: int, chance: Random) -> Schedule:
    """Valid rounds with fair sit-outs, as like the model's as they can be, or else at random."""
    byes = Counter(chain.from_iterable(evening.sat_out))
    attended = byes + Counter(chain.from_iterable(map(seated, evening.played)))
    season_byes = Counter(dict(evening.season_byes))
    rounds = []
    for number in range(count):
        like = model[number] if model else ()
        expected = seated(like)
        excused = evening.excused if number == 0 else frozenset()
        queue = _shuffled([each for each in evening.players if each not in excused], chance)
        # A latecomer has already missed some play, so sits out after the others.
        queue.sort(
            key=lambda each: (byes[each], -attended[each], each in expected, season_byes[each])
        )
        sizes = evening.sizes(len(queue))
        resting = len(queue) - sum(sizes)
        byes.update([*queue[:resting], *excused])
        rounds.append(_seat_like(like, _shuffled(queue[resting:], chance), sizes))
    return tuple(rounds)


def _seat_like(model: Round, players: list[int], sizes: tuple[int, ...]) -> Round:
    playing = set(players)
    tables = [tuple(player for player in seats if player in playing) for seats in model]
    tables.sort(key=len, reverse=True)
    tables += [()] * (len(sizes) - len(tables))
    kept = tuple(seats[:size] for seats, size in zip(tables, sizes, strict=False))
    placed = seated(kept)
    rest = (player for player in players if player not in placed)
    return tuple(
        (*seats, *islice(rest, size - len(seats))) for seats, size in zip(kept, sizes, strict=True)
    )


def _shuffled(players: list[int], chance: Random) -> list[int]:
    return chance.sample(players, len(players))
