from random import Random

import pytest

from league.engine.formats.base import SeasonMemory
from league.engine.formats.schedules.meeting_prices import RISE, MeetingPrices, meetings
from league.engine.formats.schedules.schedule_input import ScheduleInput
from league.engine.formats.schedules.search import improve
from tests.league.engine.formats.schedules.drawing import drive, social


def cost_meeting_by_meeting(schedule, evening):
    prices = MeetingPrices(evening).among(range(max(evening.players) + 1))
    total = 0
    for kind, one, other in meetings(schedule, partnered=evening.partnered):
        total += prices[kind, one, other]
        prices[:, one, other] += RISE[kind]
        prices[:, other, one] += RISE[kind]
    return total


@pytest.mark.parametrize("partnered", [False, True])
@pytest.mark.parametrize("players", [5, 7, 10, 14])
def test_the_running_cost_equals_a_count_from_scratch(players, partnered):
    field = {"memory": SeasonMemory({(1, 3): 2}, {(2, 4): 5}), "apart": frozenset({(1, 5)})}
    night = drive(players, 6, **field) if partnered else social(players, 4, 6, **field)
    evening = ScheduleInput.of(night.play(2).field, 6, 4, partnered=partnered)
    start = evening.played * 2

    cost, found = improve(start, MeetingPrices(evening), Random(1), 300, partnered=partnered)

    assert cost == cost_meeting_by_meeting(found, evening)
    assert cost < cost_meeting_by_meeting(start, evening)
