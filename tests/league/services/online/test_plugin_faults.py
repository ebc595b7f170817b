import pytest

from gameplugins.registry import registry
from league.errors import Conflict, InvalidInput
from league.models import Move, PlayState
from league.queries.matches import fresh_match
from league.queries.online import needing_organiser, play_view, replay_of
from league.services.online import refereeing
from tests.support.online import move_on, play_of, play_until, running_match, users_at

pytestmark = pytest.mark.usefixtures("site")
DOMINO = registry().get("domino")


def broken(*arguments):
    raise RuntimeError(f"Here is everybody's hand: {arguments}")


def test_a_fault_halts_its_match_until_the_organiser_resumes_it(site, club, organiser, caplog):
    match, other = running_match(club), running_match(club, game="kerno")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DOMINO.play, "apply", broken)
        with pytest.raises(Conflict, match="fault of its own") as refusal:
            move_on(match)
        site.wait(62)

    assert (play_of(match).status, play_of(other).seq) == ("failed", 1)
    assert list(needing_organiser(match.tournament)) == [match]
    assert "RuntimeError" in caplog.text
    assert "everybody's hand" not in f"{caplog.text} {refusal.value}"
    refereeing.resume_match(match, by=organiser)
    assert play_until(match).status == "finished"


def test_a_match_that_could_not_be_dealt_is_dealt_when_it_is_resumed(club, organiser):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DOMINO.play, "setup", broken)
        match = running_match(club)
    assert "fault" in play_view(match, organiser).fault

    refereeing.resume_match(match, by=organiser)

    assert play_until(match).status == "finished"


@pytest.mark.parametrize("choose", [broken, lambda *seen: {"type": "cheat"}])
def test_a_bot_that_fails_gets_the_timeout_move(site, club, organiser, monkeypatch, choose):
    monkeypatch.setattr(type(DOMINO.play.bots["greedy"]), "choose", choose)
    match = running_match(club)

    for seat in (0, 1):
        refereeing.replace_by_bot(match, seat, by=organiser)
    site.work()

    assert fresh_match(match.pk).status == "finished"


def test_a_match_whose_game_is_gone_can_still_be_settled(site, club, organiser, monkeypatch):
    match = running_match(club)
    games = {key: game for key, game in registry().games.items() if key != "domino"}
    monkeypatch.setitem(vars(registry()), "games", games)

    site.wait(62)
    assert "not installed" in play_view(match, organiser).fault
    with pytest.raises(InvalidInput, match="200"):
        refereeing.settle_match(match, forfeit=[1], reason="x" * 201, by=organiser)
    refereeing.settle_match(match, forfeit=[1], reason="Gone", by=organiser)

    sheet = fresh_match(match.pk).sheet
    assert (sheet.places, sheet.reason) == ([1, 2], "Gone")


def test_a_newer_version_plays_on_if_it_can_upgrade_the_state(club, monkeypatch):
    match = running_match(club)
    move_on(match)
    monkeypatch.setattr(DOMINO, "version", DOMINO.version + 1)
    assert "can't continue" in play_view(match, users_at(match)[0]).fault

    monkeypatch.setattr(DOMINO.play, "upgrade", lambda stored, version: stored)
    replay = replay_of(play_until(match))

    assert PlayState.objects.get().state_version == DOMINO.version
    assert (len(replay.steps), replay.view_after(1)) == (Move.objects.count() + 1, None)
