"""A program written against a release keeps working."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.released.surface import breaks, surface

SNAPSHOTS = sorted(Path(__file__).parent.glob("*/surface.json"))
NEW_PLAYER = "POST /api/v1/clubs/{slug}/players/"


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.parent.name)
def test_nothing_that_was_released_is_gone_or_asks_for_more(snapshot, today):
    assert list(breaks(json.loads(snapshot.read_text("utf-8")), today)) == []


@pytest.mark.parametrize(
    ("subject", "lost", "required"),
    [
        ("GET /api/v1/matches/{id}/", "200.sides[].place integer", None),
        (NEW_PLAYER, None, "body.email"),
        ("clubnight serve", "--demo", None),
        ("format swiss", "json.tiebreaks[] = buchholz", None),
        ("Game", None, "minutes"),
        ("Play.apply()", "move at 3", None),
        ("environment", "REDIS_URL", None),
    ],
)
def test_each_kind_of_break_is_noticed(today, subject, lost, required):
    changed = deepcopy(today)
    if lost:
        changed[subject]["offers"].remove(lost)
    else:
        changed[subject]["requires"].append(required)

    (found,) = breaks(today, changed)

    assert found.startswith(subject)
    assert found.endswith(lost or required)


def test_additions_break_nothing(today):
    changed = deepcopy(today) | {"GET /api/v1/new/": {"offers": [], "requires": ["id"]}}
    changed[NEW_PLAYER]["offers"] += ["body.address object", "body.address.town string"]
    changed[NEW_PLAYER]["requires"].append("body.address.town")

    assert list(breaks(today, changed)) == []
