import re
import sys
from pathlib import Path
from threading import Event, Thread

import httpx
import pytest
from django.db import connection, transaction

from league.engine.submissions import Submission
from league.models import FeedEvent, Tournament
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.services.results.recording import preview_sheet
from league.services.rounds import take_back_round
from tests.support.api import Api
from tests.support.cards import first_fixture
from tests.support.factories import draw, new_tournament, ready_matches, report
from tests.support.server import OWNER, PATIENCE, Process, Server


def feed(club, user=None, query=""):
    return Api(user).get(f"clubs/{club.slug}/feed/?{query}")["results"]


def types(club, user=None):
    return [event["type"] for event in feed(club, user)]


def test_it_tells_a_tournament_from_its_draw_to_its_end_and_backwards(club):
    cup = new_tournament(club, "round_robin", 2)
    round_ = draw(cup)
    (match,) = ready_matches(cup)

    report(match, totals=[5, 4])
    report(match, totals=[4, 5])
    report(match, hands=[])
    of_round = {"tournament": cup.pk, "round": round_.pk, "number": 1}
    take_back_round(round_, by=SYSTEM)

    of_match = {"tournament": cup.pk, "match": match.pk, "fixture": None}
    assert [(event["type"], event["data"]) for event in feed(club)] == [
        ("round.published", of_round),
        ("result.confirmed", of_match),
        ("tournament.finished", {"tournament": cup.pk}),
        ("result.corrected", of_match),
        ("result.removed", of_match),
        ("tournament.reopened", {"tournament": cup.pk}),
        ("round.taken_back", of_round),
    ]


def test_it_is_paged_and_goes_on_after_an_id(club):
    draw(new_tournament(club, "single_elimination", 8))
    first, *rest = feed(club)

    page = Api().get(f"clubs/{club.slug}/feed/?after={first['id']}&page_size=1")

    assert (page["count"], page["results"]) == (2, rest[:1])
    assert Api().get(page["next"].partition("/api/v1/")[2])["results"] == rest[1:]
    assert feed(club, query="after=") == [first, *rest]
    assert list(Api().get(f"clubs/{club.slug}/feed/?after=x", status=400)["errors"]) == ["after"]


def test_drafts_previews_and_unfinished_sheets_leave_nothing(club, organiser):
    cup = new_tournament(club, "swiss", 2, game="domino")
    draft = Api(organiser).post(f"tournaments/{cup.pk}/rounds/")
    Api(organiser).delete(f"rounds/{draft['id']}/")
    match = fresh_match(draw(cup).matches.get().pk)

    preview_sheet(match, Submission.parse({"totals": [100, 3]}), version=match.version, by=SYSTEM)
    report(match, hands=[{"pips": [0, 9]}])

    assert types(club, organiser) == ["round.published"]


def test_members_only_tournaments_and_plays_are_for_members(club, organiser, member, outsider):
    cup = new_tournament(club, "round_robin", 2)
    draw(cup)
    sides = [[entry.players[0].pk] for entry in cup.entries.all()]
    play = {"game": "points", "sides": sides, "totals": [3, 1]}
    Api(organiser).post(f"clubs/{club.slug}/plays/", play)

    assert types(club) == ["round.published"]
    Tournament.objects.update(visibility="members")
    assert types(club) == types(club, outsider) == []
    assert types(club, member) == ["round.published", "result.confirmed"]


def test_a_withdrawal_is_a_result_until_it_is_undone_and_a_bye_is_none(club, organiser):
    cup = new_tournament(club, "single_elimination", 3)
    draw(cup)
    (semi,) = ready_matches(cup)
    leaver, api = semi.entry_ids[0][0], Api(organiser)

    api.post(f"entries/{leaver}/withdraw/")
    api.post(f"entries/{leaver}/return/", {"forfeits": "undo"})

    assert [(each["type"], each["data"].get("match")) for each in feed(club)][2:] == [
        ("result.confirmed", semi.pk),
        ("result.removed", semi.pk),
    ]


def test_a_fixture_is_one_result_and_a_new_date_is_no_news(club, organiser):
    match, api = first_fixture(club), Api(organiser)
    seen = feed(club)[-1]["id"]

    api.put(f"fixtures/{match.pk}/score/", {"version": match.version, "score": [2, 1]})
    api.post(f"fixtures/{match.pk}/move/", {"date": "2020-01-01"})

    results = [x for x in feed(club, query=f"after={seen}") if x["type"].startswith("result")]
    assert [(x["type"], x["data"]["match"]) for x in results] == [("result.confirmed", match.pk)]


def test_a_best_of_has_a_result_for_each_game_and_then_its_own(club):
    cup = new_tournament(club, "round_robin", 2, best_of=3)
    draw(cup)
    for _game in range(2):
        game = report(cup.matches.get(status="ready", part_of__isnull=False), totals=[1, 0])

    results = [each["data"] for each in feed(club) if each["type"].startswith("result")]
    assert [each["fixture"] for each in results] == [game.part_of_id, game.part_of_id, None]
    assert results[-1]["match"] == game.part_of_id


def test_an_import_is_one_event_and_its_dry_run_none(club, organiser):
    cup = new_tournament(club, "manual", 0)
    log = {"text": "round,player,score,player,score\n1,Ada,5,Mei,3\n1,Tom,2,Noor,6"}
    api = Api(organiser)

    api.post(f"tournaments/{cup.pk}/results/import/?dry_run=true", log)
    api.post(f"tournaments/{cup.pk}/results/import/", log)

    (event,) = feed(club)
    assert event["type"] == "results.imported"
    assert sorted(event["data"]["matches"]) == sorted(match.pk for match in cup.matches.all())


@pytest.mark.django_db(transaction=True)
def test_an_event_that_commits_late_is_not_skipped_and_holds_up_no_writer(club):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time.")
    # Of two games, since results of one game queue for its ratings.
    slow, quick = (
        draw(new_tournament(club, "swiss", 4, game=game)).matches.first()
        for game in ("points", "domino")
    )
    seen, has_written, may_commit = feed(club)[-1]["id"], Event(), Event()

    def write_slowly():
        with transaction.atomic():
            report(slow, totals=[5, 4])
            has_written.set()
            may_commit.wait(PATIENCE)
        connection.close()

    writer = Thread(target=write_slowly)
    writer.start()
    try:
        assert has_written.wait(PATIENCE)
        report(quick, totals=[100, 4])
        assert FeedEvent.objects.get(pk__gt=seen).data["match"] == quick.pk
        assert feed(club, query=f"after={seen}") == []
    finally:
        may_commit.set()
        writer.join()

    told = [event["data"]["match"] for event in feed(club, query=f"after={seen}")]
    assert told == [slow.pk, quick.pk]


@pytest.mark.slow
def test_the_manuals_script_announces_results_from_a_server_that_other_sites_can_read(tmp_path):
    page = Path(__file__).parents[3].joinpath("docs/reference/api.md").read_text(encoding="utf-8")
    script = re.search(r"### Announcing results.*?```python\n(.*?)```", page, re.DOTALL)[1]
    (tmp_path / "announce.py").write_text(script, encoding="utf-8")
    server, announcer = Server(tmp_path / "data").init(), None
    token, reader = (server.run("token", OWNER, *x).stdout.strip() for x in ([], ["--read-only"]))

    def call(method, path, body, token=token):
        headers = {"Authorization": f"Bearer {token}"}
        return server.request(method, f"/api/v1/{path}", json=body, headers=headers)

    try:
        server.start()
        announcer = Process(
            [sys.executable, "announce.py", server.url, "double-six", reader],
            cwd=tmp_path,
            env=server.env | {"no_proxy": "*"},
        )
        players = call("POST", "clubs/double-six/players/", [{"name": "Ada"}, {"name": "Mei"}])
        cup = {"name": "Cup", "game": "domino", "stages": [{"format": "single_elimination"}]}
        call("POST", "clubs/double-six/tournaments/", cup)
        call("POST", "tournaments/1/entries/", [{"players": [x["id"]]} for x in players.json()])
        call("POST", "tournaments/1/rounds/", {"publish": True})
        sheet = {"version": 1, "totals": [58, 100]}
        assert call("PUT", "matches/1/scoresheet/", sheet, reader).status_code == 403
        call("PUT", "matches/1/scoresheet/", sheet).raise_for_status()
        announcer.wait_for("Result: ")
        call("PUT", "matches/1/scoresheet/", {"version": 2, "forfeit": [1]}).raise_for_status()
        announcer.wait_for("Correction: .*\n")

        assert announcer.output == "Result: Ada 58, Mei 100\nCorrection: Ada, Mei forfeits\n"
        # The server holds a stream open by itself.
        url = f"{server.url}/api/v1/tournaments/1/events/"
        with httpx.stream("GET", url, trust_env=False) as stream:
            assert stream.headers["Access-Control-Allow-Origin"] == "*"
    finally:
        if announcer:
            announcer.kill()
        server.close()
