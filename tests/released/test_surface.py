"""A program written against a release keeps working."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import transaction

from tests.released.corrections import CORRECTED_DEFAULTS
from tests.released.surface import surface
from tests.released.surface.facts import Correction, breaks, stale

HERE = Path(__file__).parent
RELEASED = {
    path.parent.relative_to(HERE).as_posix(): json.loads(path.read_text("utf-8"))
    for path in sorted(HERE.rglob("surface.json"))
}
NEW_PLAYER = "POST /api/v1/clubs/{slug}/players/"
MATCH = "GET /api/v1/matches/{id}/"
PLANNER = "POST /api/v1/planner/"
TURN = "json.turn_seconds"

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def today(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        cache.clear()
        facts = surface()
        transaction.set_rollback(True)
    return json.loads(json.dumps(facts))


def edited(facts, subject):
    """A copy of all the facts, and the one subject in it that may be changed."""
    copy = facts | {subject: deepcopy(facts[subject])}
    return copy, copy[subject]


@pytest.mark.parametrize("release", RELEASED)
def test_nothing_that_was_released_is_gone_or_asks_for_more(release, today):
    found = list(breaks(RELEASED[release], today, CORRECTED_DEFAULTS))

    assert not found, "\n".join(found)


def test_no_correction_is_stale(today):
    assert list(stale(CORRECTED_DEFAULTS, RELEASED.values(), today)) == []


@pytest.mark.parametrize(
    ("subject", "fact"),
    [
        (MATCH, "200.sides[].place integer"),
        (MATCH, "200.version always"),
        ("clubnight serve", "--demo"),
        ("clubnight serve", "--port takes 0"),
        ("format swiss", "json.tiebreaks[] = buchholz"),
        ("format swiss", "json.bye_points null"),
        ("environment", "REDIS_URL"),
        ("error codes", "draft_outdated"),
        ("error codes", "other_stage"),
        ("error codes", "disk_full"),
        ("refusals", "409 stale_version for an old version"),
        ("task league.tasks.ratings.rebuild", "argument 1"),
        ("export of players", "csv column email"),
        ("export of results", "xlsx column score"),
        ("export of standings", "json.results[].rank"),
        ("export of a season", "printed column dropped"),
        ("export of a person", "json.matches[].opponents"),
        ("export of a club, entry.json", "json[].fixed_table"),
        ("QR codes on print/slips/", "/t/*/ opens"),
        ("address of a pass", "/pass/*/ opens"),
        ("address of an invitation", "/join/*/ opens"),
        ("address of a calendar", "/clubs/double-six/calendar/*.ics opens"),
        ("address of an embed", "/tournaments/*/embed/ opens"),
        ("address for a captain", "/captain/*/ opens"),
        ("address of a sign-up", "/signups/*/ opens"),
        ("address of a door's sign", "/arrive/*/ opens"),
        ("QR codes on a poster", "/tournaments/*/about/ opens"),
        ("export of fixtures", "csv column home"),
        ("export of games", "xlsx column winner"),
        ("export of sign-ups", "csv column email"),
        ("addresses", "/tournaments/{cup}/screen/"),
        ("addresses", "/teams/{team}/calendar.ics"),
        ("boards", "tag sends"),
        ("boards", "filter json"),
        ("boards", "variable seconds_left"),
        ("Play.apply()", "move at 3"),
        ("gameplugins.playout", "replay"),
        ("gameplugins.registry.registry()", None),
        ("task league.tasks.online.expire", None),
        ("python -m", "benchmarks.swiss"),
        ("make", "run"),
    ],
)
def test_whatever_goes_is_noticed(today, subject, fact):
    changed, facts = edited(today, subject)
    if fact:
        facts["offers"].remove(fact)
    else:
        del changed[subject]

    assert list(breaks(today, changed)) == [
        f"{subject} lost {fact}" if fact else f"{subject} is gone"
    ]


@pytest.mark.parametrize(
    ("subject", "needed"),
    [
        (NEW_PLAYER, "body.email"),
        ("Game", "minutes"),
        ("task league.tasks.ratings.rebuild", "argument 2"),
        ("boards", "tag die.2"),
    ],
)
def test_a_new_demand_is_noticed(today, subject, needed):
    changed, facts = edited(today, subject)
    facts["requires"].append(needed)

    assert list(breaks(today, changed)) == [f"{subject} now requires {needed}"]


def test_a_reply_that_may_now_be_null_is_noticed(today):
    changed, facts = edited(today, MATCH)
    facts["may_be_null"].append("200.version")

    assert list(breaks(today, changed)) == [f"{MATCH} may now give null for 200.version"]


@pytest.mark.parametrize(
    ("subject", "setting"),
    [
        ("game domino", "json.target"),
        ("format swiss", "json.tiebreaks"),
        ("online settings", TURN),
        ("season settings", "json.points_by"),
        ("POST /api/v1/clubs/{slug}/invitations/", "body.role"),
        ("GET /api/v1/clubs/{slug}/export/players/", "?format"),
        ("a new tournament's hall rules", "reporting"),
        ("clubnight export", "--language"),
        ("check_game()", "playouts"),
    ],
)
def test_another_default_is_noticed(today, subject, setting):
    changed, facts = edited(today, subject)
    was, facts["defaults"][setting] = facts["defaults"][setting], "other"

    assert list(breaks(today, changed)) == [
        f"{subject} changed the default of {setting} from {was!r} to 'other'"
    ]


@pytest.mark.parametrize(
    ("subject", "path", "bound", "inwards"),
    [
        ("online settings", TURN, "maximum", -1),
        ("online settings", TURN, "minimum", 1),
        (PLANNER, "body.minutes", "maximum", -1),
        ("stored values", "player.name", "maxLength", -1),
    ],
)
def test_a_bound_may_only_widen(today, subject, path, bound, inwards):
    narrower, facts = edited(today, subject)
    facts["limits"][path][bound] += inwards
    unbounded, facts = edited(today, subject)
    del facts["limits"][path][bound]

    assert f"narrowed the {bound} of {path}" in "".join(breaks(today, narrower))
    assert f"now limits {path} by {bound}" in "".join(breaks(unbounded, today))
    assert [*breaks(narrower, today), *breaks(today, unbounded)] == []


def test_additions_break_nothing(today):
    changed, facts = edited(today, NEW_PLAYER)
    changed["GET /api/v1/new/"] = today[MATCH]
    facts["offers"] += ["body.address object", "body.address.town string", "201.town string"]
    facts["requires"].append("body.address.town")
    facts["may_be_null"].append("201.town")
    facts["defaults"]["body.address"] = {}
    facts["limits"]["body.address.town"] = {"maxLength": 80}

    assert list(breaks(today, changed)) == []


class TestACorrection:
    LONGER = Correction("online settings", TURN, now=90, reason="Nobody could finish a turn.")

    def with_turns_of(self, seconds, today):
        changed, facts = edited(today, "online settings")
        facts["defaults"][TURN] = seconds
        return changed

    def test_allows_the_default_that_it_names_and_no_other(self, today):
        corrected, other = self.with_turns_of(90, today), self.with_turns_of(91, today)

        assert list(breaks(today, corrected, [self.LONGER])) == []
        assert list(stale([self.LONGER], [today, corrected], corrected)) == []
        assert len(list(breaks(today, other, [self.LONGER]))) == 1

    @pytest.mark.parametrize(
        ("change", "complaint"),
        [
            ({"now": 120}, "today's default is not 120"),
            ({"now": 60}, "no release had a default other than 60"),
            ({"setting": "json.typo"}, "no release had a default other than 90"),
            ({"reason": " "}, "the correction gives no reason"),
        ],
    )
    def test_fails_when_it_is_stale(self, today, change, complaint):
        (found,) = stale([self.LONGER._replace(**change)], [today], self.with_turns_of(90, today))

        assert found.endswith(complaint)
