"""Reviews from the request to the page. The job runs when a test says so."""

from datetime import timedelta
from threading import Event

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client

from gameplugins.registry import registry
from league.config.workers import Task
from league.engine.submissions import Submission
from league.models import Job, Move, Review, Tournament
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.online import play_view
from league.services.entry_changes import substitute
from league.services.jobs import asking, reviewing, running
from league.services.jobs.running import run_job, start_job, sweep_jobs
from league.services.online import refereeing
from league.services.people.privacy import anonymise_player
from league.services.results.recording import submit_sheet
from tests.league.web.online.pages import elements, text
from tests.league.web.online.tables import mover_first, page, play_on, started
from tests.support.factories import ready_matches
from tests.support.online import play_of
from tests.support.server import wait_until

FIVES = registry().get("fives-and-threes")
SHORT = {"game": FIVES.key, "options": {"target": 21}}


@pytest.fixture(autouse=True)
def jobs_wait(site, monkeypatch):
    """The broker's messages for jobs go to `site.jobs`."""
    site.jobs, send = [], site._send

    def sort(name, arguments=(), **how):
        site.jobs.extend(arguments) if name == Task.RUN_JOB else send(name, arguments, **how)

    monkeypatch.setattr("league.config.celery.app.send_task", sort)
    monkeypatch.setattr(reviewing, "REST", 0)


@pytest.fixture
def heaviest_is_worst(monkeypatch):
    """Values that a test can work out for itself."""
    monkeypatch.setattr(FIVES.play, "evaluate", lambda view, moves: [-weight(m) for m in moves])


@pytest.fixture
def match(ann, bob, heaviest_is_worst):
    return finished(ann, bob)


def weight(move):
    return sum(move["tile"])


def finished(*people, **how):
    match = started(*people, **SHORT | how)
    play_on(match, *people)
    return fresh_match(match.pk)


def ask(client, match):
    return client.get(f"/api/v1/matches/{match.pk}/review/")


def work():
    for job in Job.objects.all():
        run_job(job.pk)


def reviewed(client, match):
    assert ask(client, match).status_code == 202
    work()
    answer = ask(client, match)
    assert answer.status_code == 200
    return answer.json()


def refusal(client, match):
    answer = ask(client, match)
    return answer.status_code, answer.json()["code"]


def links_to_review(client, match):
    return bool(elements(page(client, "play", match.pk), href=f"/matches/{match.pk}/review/"))


def test_the_api_gives_each_choice_and_each_accuracy(ann, bob, heaviest_is_worst):
    match, expected = started(ann, bob, **SHORT), []
    while play_of(match).is_under_way:
        shown = play_view(match, mover_first(match, ann, bob)[0].user)
        if len(weights := [weight(move) for move in shown.legal_moves]) > 1:
            least = min(weights)
            expected.append(
                (shown.seq, shown.seat, least, weights[-1] - least, max(weights) - least)
            )
        play_on(match, ann, bob, moves=1)

    review = reviewed(ann, match)

    found = [
        (c["seq"], c["seat"], weight(c["best"]), c["cost"], c["stake"]) for c in review["choices"]
    ]
    assert found == expected
    for player in review["players"]:
        *_, costs, stakes = zip(*(e for e in expected if e[1] == player["seat"]), strict=True)
        assert player["accuracy"] == pytest.approx(100 - 100 * sum(costs) / sum(stakes))
        assert player["choices"] == len(costs)
    assert {player["name"] for player in review["players"]} == {"Ann", "Bob"}
    assert (review["moves"], review["complete"]) == (play_of(match).seq, True)


def test_it_is_worked_out_once_however_many_ask_and_outlives_its_job(site, match, ann, bob):
    answers = [ask(client, match) for client in (ann, bob, ann)]
    site.commit()

    assert [(each.status_code, each["Retry-After"]) for each in answers] == [(202, "1")] * 3
    assert site.jobs == [Job.objects.get().pk]
    work()
    site.now += timedelta(days=2)
    sweep_jobs()
    assert (ask(bob, match).status_code, Job.objects.count()) == (200, 0)


def test_a_review_that_a_restart_cut_short_is_sent_again(site, match, ann):
    ask(ann, match)
    site.commit()
    site.jobs.clear()
    cache.clear()

    site.now += timedelta(hours=3)
    sweep_jobs()
    site.commit()
    run_job(*site.jobs)

    assert ask(ann, match).status_code == 200


def test_the_game_thinks_outside_any_transaction(match, ann, monkeypatch):
    depths, outside = set(), len(connection.atomic_blocks)
    monkeypatch.setattr(
        FIVES.play, "evaluate", lambda view, moves: depths.add(len(connection.atomic_blocks))
    )

    review = reviewed(ann, match)

    assert depths == {outside}
    assert [player["accuracy"] for player in review["players"]] == [None, None]


def test_reviews_run_one_at_a_time_and_leave_the_other_jobs_their_places(
    site, club, ann, bob, match, monkeypatch
):
    ask(ann, match), ask(ann, finished(ann, bob))
    first, second = Job.objects.order_by("pk").values_list("pk", flat=True)
    other = club.jobs.create(kind=Job.Kind.DEMO, subject_id=club.pk, asked_at=site.now)
    begun, over = set(), Event()
    monkeypatch.setattr(running, "run_job", lambda pk: (begun.add(pk), over.wait(10)))

    for pk in (first, second, other.pk):
        start_job(pk)
    wait_until(lambda: other.pk in begun and first in begun, "two jobs")
    assert second not in begun
    over.set()
    wait_until(lambda: start_job(second) or second in begun, "the second review")


def test_visitors_fill_only_a_part_of_the_queue(ann, bob, match, monkeypatch):
    monkeypatch.setattr(asking, "REVIEWS_QUEUED_FOR_VISITORS", 1)
    monkeypatch.setattr(asking, "REVIEWS_QUEUED", 2)
    second, third = finished(ann, bob), finished(ann, bob)
    Tournament.objects.update(visibility=Tournament.Visibility.PUBLIC)

    for client, queued in ((Client(), 1), (ann, 2)):
        assert {ask(client, each).status_code for each in (match, second, third)} == {202}
        assert Job.objects.count() == queued

    assert "waiting for its turn" in text(page(Client(), "review", third.pk))
    work()
    assert reviewed(Client(), third)["choices"]


def test_a_very_long_match_is_reviewed_up_to_a_limit(match, ann, monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_MOVES", 4)

    review = reviewed(ann, match)

    assert (review["moves"], review["complete"]) == (4, False)
    assert max(choice["seq"] for choice in review["choices"]) < 4
    assert "stops at move 4" in page(ann, "review", match.pk)


@pytest.mark.parametrize(
    "evaluate",
    [
        lambda view, moves: 1 / 0,
        lambda view, moves: [0],
        lambda view, moves: [float("nan")] * len(moves),
    ],
)
def test_a_faulty_game_gives_a_clear_failure_and_is_tried_again_later(site, match, ann, evaluate):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FIVES.play, "evaluate", evaluate)
        ask(ann, match)
        work()

    assert refusal(ann, match) == (409, "review_failed")
    assert "could not be worked out" in ann.get(f"/matches/{match.pk}/review/").text
    site.now += timedelta(hours=1)
    assert reviewed(ann, match)["choices"]


def test_nobody_waits_for_ever(site, match, ann):
    ask(ann, match)

    site.now += timedelta(minutes=16)

    assert refusal(ann, match) == (409, "review_failed")


def test_there_is_none_until_the_replay_opens(ann, bob, cas, boss, heaviest_is_worst):
    people = (ann, bob, cas, boss)
    first = started(*people, duplicate_deals=True, **SHORT)
    assert refusal(ann, first) == (409, "replay_not_ready")

    play_on(first, *people)
    assert {refusal(each, first) for each in people} == {(409, "replay_not_ready")}
    assert not links_to_review(ann, first)
    assert not Job.objects.exists()

    refereeing.settle_match(ready_matches(first.tournament)[0], forfeit=[0], by=SYSTEM)
    assert links_to_review(ann, first)
    assert reviewed(ann, first)["choices"]


def test_a_game_that_does_not_judge_moves_has_no_review(ann, bob):
    match = started(ann, bob, game="kerno")
    play_on(match, ann, bob, moves=2)
    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)

    assert refusal(ann, match) == (409, "no_review")
    assert not links_to_review(ann, match)


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_game_that_has_changed_or_gone_has_no_review(match, ann, monkeypatch, is_gone):
    ask(ann, match)
    monkeypatch.setattr(FIVES, "version", FIVES.version + 1)
    if is_gone:
        monkeypatch.setitem(vars(registry()), "games", {})

    work()

    assert refusal(ann, match) == (409, "no_review")
    assert not links_to_review(ann, match)


def test_timeouts_and_a_bot_that_stood_in_are_not_the_players_choices(
    site, ann, bob, heaviest_is_worst
):
    match = started(ann, bob, bot_delay_seconds=0, **SHORT)
    absent, present = mover_first(match, ann, bob)
    seat = play_view(match, absent.user).seat
    site.wait(62)
    refereeing.replace_by_bot(match, seat, by=SYSTEM)
    while play_of(match).is_under_way:
        site.wait(2)
        play_on(match, present)

    review = reviewed(present, match)

    assert set(Move.objects.filter(seat=seat).values_list("origin", flat=True)) == {
        "timeout",
        "bot",
    }
    assert {choice["seat"] for choice in review["choices"]} == {1 - seat}
    assert review["players"][seat]["accuracy"] is None
    assert "No choice to judge" in page(absent, "review", match.pk)


def test_a_seat_is_named_after_all_who_chose_in_it(ann, bob, cas, heaviest_is_worst):
    match = started(ann, bob, **SHORT)
    play_on(match, ann, bob, moves=6)
    entry = match.tournament.entries.get(seats__player=ann.player)
    substitute(entry, ann.player, cas.player, by=SYSTEM)
    play_on(match, cas, bob)

    assert {each["name"] for each in reviewed(bob, match)["players"]} == {"Ann / Cas", "Bob"}


@pytest.mark.parametrize("is_done", [False, True])
def test_a_match_that_is_played_again_gets_a_review_of_its_own(
    ann, bob, heaviest_is_worst, is_done
):
    match = started(ann, bob, **SHORT)
    play_on(match, ann, bob, moves=3)
    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)
    assert reviewed(ann, match)["moves"] == 3 if is_done else ask(ann, match).status_code == 202

    refereeing.reopen_match(fresh_match(match.pk), by=SYSTEM)
    work()
    assert (refusal(ann, match), Review.objects.count()) == ((409, "no_replay"), 0)

    for each in (ann, bob):
        each.post(f"/api/v1/matches/{match.pk}/check-in/")
    play_on(match, ann, bob)
    assert reviewed(ann, match)["moves"] == play_of(match).seq > 3


def test_a_correction_leaves_the_review_and_an_erased_name_leaves_it(match, ann, bob):
    before = reviewed(ann, match)

    totals = Submission(totals=(21, 0))
    submit_sheet(match, totals, version=match.version, by=SYSTEM, reason="A dispute")
    anonymise_player(bob.player, by=SYSTEM)

    after = ask(ann, match)
    assert after.json()["choices"] == before["choices"]
    assert "Bob" not in after.text + page(ann, "review", match.pk)


def test_the_page_waits_and_says_when_to_look_again(match, ann):
    def state():
        return ann.get(f"/matches/{match.pk}/review/", headers={"X-Progress": "1"}).json()["state"]

    assert elements(page(ann, "review", match.pk), tag="progress")
    assert state() == "queued"
    work()
    assert state() == "ended"


def test_the_page_shows_the_readers_costliest_moves_first_as_they_saw_them(match, ann, bob):
    review = reviewed(ann, match)
    for reader in (ann, bob):
        seat = play_view(match, reader.user).seat
        marked = sorted((c for c in review["choices"] if c["mistake"]), key=lambda c: -c["cost"])
        own = [c for c in marked if c["seat"] == seat][:3]
        others = [c for c in marked if c["seat"] != seat][:3]

        cards = page(reader, "review", match.pk).split('<article class="mistake">')[1:]

        assert own
        assert others
        for choice, card in zip(own + others, cards, strict=True):
            assert f"Played: {FIVES.play.describe_move(choice['move'])}" in text(card)
            assert f"Better: {FIVES.play.describe_move(choice['best'])}" in text(card)
            assert elements(card, href=f"/matches/{match.pk}/replay/?step={choice['seq']}")
            assert elements(card, **{"class": "face-down"})
            for mark, move in (("made", choice["move"]), ("best", choice["best"])):
                held = card.split(f'<li class="{mark}">')[1]
                assert elements(held, tag="svg")[0]["aria-label"] == "{}-{}".format(*move["tile"])
                assert len(elements(card, tag="g", **{"class": mark})) == bool(move["end"])
