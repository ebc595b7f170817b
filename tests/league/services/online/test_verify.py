from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gameplugins.registry import registry
from league.models import Move, PlayState, Scoresheet
from league.queries.standings import standings_of
from tests.support.online import play_until, running_match
from tests.support.sweeps import sweep


@pytest.fixture
def match(site, club):
    return play_until(running_match(club))


def verify():
    output = StringIO()
    try:
        call_command("verify", stdout=output)
    except CommandError as failure:
        output.write(str(failure))
    return output.getvalue()


def test_an_honest_site_has_no_differences(club, match):
    running_match(club, game="kerno")

    assert "Online matches: 2 agree, 0 differ" in verify()
    assert verify().endswith("No differences.\n")


@pytest.mark.parametrize(
    ("tamper", "finding"),
    sweep(
        [
            (lambda: Move.objects.filter(seq=2).delete(), "Moves are missing"),
            (
                lambda: Move.objects.filter(seq=2).update(move={"type": "fly"}),
                "Move 3 is not legal",
            ),
            (
                lambda: Move.objects.filter(seq=2).update(events=[]),
                "Something else happens at step 3",
            ),
            (lambda: PlayState.objects.update(secret="00" * 32), "Match "),
            (lambda: PlayState.objects.update(state={"won": True}), "another position"),
            (lambda: Scoresheet.objects.update(totals=[1, 2]), "not what its scoresheet gives"),
            (lambda: Scoresheet.objects.update(written={"totals": [20, 5]}), "No scoresheet has"),
        ]
    ),
)
def test_tampering_is_found(match, tamper, finding):
    tamper()

    output = verify()
    assert finding in output
    assert "Found " in output


def test_standings_that_are_served_stale_are_found(match):
    standings_of(match.tournament)
    Scoresheet.objects.update(places=match.sheet.places[::-1])

    assert "Standings: 0 agree, 1 differ" in verify()


def test_a_match_of_an_older_version_is_not_replayable_and_not_corrupt(match, monkeypatch):
    monkeypatch.setattr(registry().get("domino"), "version", 99)
    Move.objects.update(move={"type": "of an older kind"})

    assert "Not replayable" in verify()
    assert verify().endswith("No differences.\n")
