import datetime
import random

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from league.config.celery import app
from league.config.workers import Task
from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden
from league.models import ClubSession, Rating, RatingList, Seat
from league.queries.access import SYSTEM
from league.queries.entries import entries_of
from league.queries.rated_results import career_of
from league.queries.ratings import history_of, rating_lines
from league.services import ratings as service
from league.services.clubs import create_club
from league.services.draws import draw_evening
from league.services.entries import EntryDetails, add_entries
from league.services.players import update_player
from league.services.results.recording import preview_sheet
from league.services.seeding import seed_by_rating
from league.services.sessions.planning import update_session
from league.services.tournaments import delete_tournament
from league.services.verification.ratings import check_ratings
from tests.support.factories import draw, new_players, new_tournament, ready_matches, report
from tests.support.history import catch_up, named, played, ratings_in

ROUNDS = ("Ada 2, Bo 1 / Cy 1, Di 1", "Ada 0, Cy 3 / Bo 5, Di 4", "Ada 4, Bo 3, Cy 2, Di 3")


def rebuilt(club):
    service.request_rebuild(club, by=SYSTEM)
    catch_up()
    return ratings_in(club)


def other_club():
    return create_club("The Rivals", by=SYSTEM)


def one_table(club, size=2, **settings):
    tournament = new_tournament(club, "swiss", size, table_size=size, rounds=1, **settings)
    draw(tournament)
    return ready_matches(tournament)[0]


def test_results_applied_one_by_one_give_exactly_what_a_rebuild_gives(club):
    rng = random.Random(1)
    tournament = new_tournament(club, "social", 6, table_size=3, rounds=3)
    for _round in range(3):
        draw(tournament)
        for match in rng.sample(ready_matches(tournament), 2):
            report(match, totals=[rng.randrange(3) for _side in range(3)])
    rating_list = RatingList.objects.get()

    assert not rating_list.is_outdated
    stored = {each.player_id: career_of(each) for each in rating_list.ratings.all()}
    assert stored == service.careers_from_scratch(rating_list)
    assert [career.played for career in stored.values()] == [3] * 6


def test_correcting_the_first_result_gives_the_ratings_of_entering_it_right(club):
    tournament = played(club, "Ada 1, Bo 2 / Cy 1, Di 1", *ROUNDS[1:])
    played(right := other_club(), *ROUNDS)
    assert ratings_in(club) != ratings_in(right)

    report(tournament.matches.first(), totals=[2, 1])
    catch_up()

    assert ratings_in(club) == ratings_in(right)


def test_the_order_of_typing_slips_makes_no_difference(club):
    def typed(club, order):
        tournament = new_tournament(club, "social", 2, table_size=2, rounds=3)
        draw_evening(tournament, by=SYSTEM)
        matches = list(tournament.matches.order_by("round__number"))
        for index in order:
            report(matches[index], totals=[index % 2, 1 - index % 2])
        catch_up()
        return ratings_in(club)

    assert typed(club, [2, 0, 1]) == typed(other_club(), [0, 1, 2])


def test_a_result_typed_late_counts_on_the_day_of_its_session(club):
    long_ago = datetime.date(2020, 3, 5)
    played(club, ROUNDS[1])
    played(club, ROUNDS[0], club_session=ClubSession.objects.create(club=club, date=long_ago))
    catch_up()
    played(in_order := other_club(), *ROUNDS[:2])

    assert ratings_in(club) == ratings_in(in_order)
    assert history_of(club.players.get(name="Ada").ratings.get())[0] == (long_ago, 1553)


def test_moving_a_session_moves_its_results(club):
    played(club, "Ada 1, Bo 0")
    session = ClubSession.objects.create(club=club, date=datetime.date(2020, 3, 5))
    played(club, "Ada 0, Bo 1", club_session=session)
    catch_up()

    update_session(session, date=datetime.date(2020, 3, 12), by=SYSTEM)
    catch_up()

    assert history_of(named("Ada").ratings.get())[0][0] == datetime.date(2020, 3, 12)


def test_a_forfeit_counts_for_nobody_and_owes_no_rebuild(club):
    report(one_table(club), forfeit=[0])

    assert ratings_in(club) == {}


def test_those_who_play_on_after_a_forfeit_are_rated(club):
    report(one_table(club, 3), totals=[9, 2, 1], forfeit=[0])

    assert sorted(form for *_figures, form in ratings_in(club).values()) == ["L", "W"]


def test_a_result_that_becomes_a_forfeit_stops_counting(club):
    match = report(one_table(club), totals=[2, 1])
    report(match, forfeit=[0])
    catch_up()

    assert ratings_in(club) == {}


def test_a_table_with_a_bot_counts_for_nobody(club):
    match = one_table(club, 3)
    Seat.objects.filter(side__match=match, side__index=0).update(player=None, bot="random")
    report(match, totals=[1, 2, 3])

    assert ratings_in(club) == rebuilt(club) == {}


def test_a_preview_leaves_the_ratings_alone(club):
    match = one_table(club)
    preview_sheet(match, Submission.parse({"totals": [2, 1]}), version=match.version, by=SYSTEM)

    assert ratings_in(club) == {}


def test_each_game_has_its_own_list(club):
    played(club, "Ada 1, Bo 0")
    played(club, "Ada 120, Bo 30", game="domino")

    forms = {x.rating_list.game: x.form for x in named("Ada").ratings.all()}
    assert forms == {"points": "W", "domino": "L"}


def test_a_deleted_tournament_stops_counting(club):
    played(club, ROUNDS[0])
    before = ratings_in(club)
    delete_tournament(played(club, ROUNDS[1]), by=SYSTEM)
    catch_up()

    assert ratings_in(club) == before


def test_a_rebuild_is_queued_on_commit_and_again_by_the_sweep(
    club, monkeypatch, django_capture_on_commit_callbacks
):
    match, sent = played(club, *ROUNDS).matches.first(), []
    monkeypatch.setattr(app, "send_task", lambda name, args, *_, **__: sent.append((name, *args)))
    with django_capture_on_commit_callbacks(execute=True):
        report(match, totals=[0, 9])
        service.queue_missed_rebuilds()

    owed = (Task.REBUILD_RATINGS, RatingList.objects.get().pk)
    assert sent.count(owed) == 2
    with django_capture_on_commit_callbacks(execute=True):
        service.rebuild_ratings(owed[1])
        service.queue_missed_rebuilds()
    assert sent.count(owed) == 2
    assert ratings_in(club)["Ada"][-1] == "LLW"


@pytest.fixture
def while_it_thinks(monkeypatch):
    """Lets something happen after a rebuild has read the results, and before it writes."""

    def arrange(event):
        think = service.careers_from_scratch

        def interrupted(rating_list):
            monkeypatch.setattr(service, "careers_from_scratch", think)
            careers = think(rating_list)
            event()
            return careers

        monkeypatch.setattr(service, "careers_from_scratch", interrupted)

    return arrange


def test_a_new_result_during_a_rebuild_is_added_without_starting_again(club, while_it_thinks):
    played(club, ROUNDS[0])
    while_it_thinks(lambda: played(club, ROUNDS[1]))

    assert rebuilt(club)["Ada"][-1] == "WL"


@pytest.mark.parametrize(
    ("change", "form"),
    [
        (lambda tournament: report(tournament.matches.first(), totals=[0, 9]), "LL"),
        (lambda tournament: delete_tournament(tournament, by=SYSTEM), "L"),
    ],
)
def test_a_change_to_the_past_during_a_rebuild_is_not_lost(club, while_it_thinks, change, form):
    tournament = played(club, ROUNDS[0])
    played(club, ROUNDS[1])
    while_it_thinks(lambda: change(tournament))
    service.request_rebuild(club, by=SYSTEM)

    catch_up()
    assert service.rebuilds_owed().exists()
    catch_up()
    assert ratings_in(club)["Ada"][-1] == form


def test_a_rebuild_thinks_outside_any_transaction_of_its_own(club, while_it_thinks):
    played(club, ROUNDS[0])
    depths = []
    while_it_thinks(lambda: depths.append(len(connection.atomic_blocks)))
    rebuilt(club)

    assert depths == [len(connection.atomic_blocks)]


def test_a_rebuild_whose_worker_died_is_taken_up_again(club):
    played(club, ROUNDS[0])
    RatingList.objects.update(is_outdated=True, rebuild_began=timezone.now())
    assert not service.rebuilds_owed().exists()

    RatingList.objects.update(rebuild_began=timezone.now() - service.ABANDONED_AFTER)
    catch_up()

    assert len(ratings_in(club)) == 4


def test_the_list_ranks_settled_ratings_and_leaves_out_the_retired(club):
    played(club, *["Ada 1, Bo 1, Cy 0"] * 10, "Di 1, Ed 0")
    update_player(named("Ed"), is_retired=True, by=SYSTEM)

    lines = [(x.rank, x.player.name) for x in rating_lines(RatingList.objects.get())]
    assert lines == [(1, "Ada"), (1, "Bo"), (3, "Cy"), (None, "Di")]


def test_seeding_by_rating_puts_the_unrated_last(club, organiser, member):
    played(club, "Ada 3, Bo 2, Cy 1")
    tournament = new_tournament(club)
    people = [named("Cy"), *new_players(club, 1), named("Ada"), named("Bo")]
    add_entries(tournament, [EntryDetails([each.pk]) for each in people], by=SYSTEM)

    with pytest.raises(Forbidden):
        seed_by_rating(tournament, by=member)
    seed_by_rating(tournament, by=organiser)

    assert [str(entry) for entry in entries_of(tournament)] == ["Ada", "Bo", "Cy", "P4"]


def test_seeding_is_refused_without_current_ratings(club):
    tournament = new_tournament(club, entries=2)
    with pytest.raises(Conflict, match="has a rating"):
        seed_by_rating(tournament, by=SYSTEM)

    played(club, "P1 1, P2 2")
    service.request_rebuild(club, by=SYSTEM)
    with pytest.raises(Conflict, match="worked out again"):
        seed_by_rating(tournament, by=SYSTEM)


@pytest.mark.parametrize(
    ("damage", "verdict"),
    [
        (lambda: None, "sound"),
        (lambda: Rating.objects.update(mu=F("mu") + 0.001), "differs"),
        (lambda: Rating.objects.update(opponents=[{}, {}, {}]), "differs"),
        (lambda: RatingList.objects.all().delete(), "differs"),
        (lambda: RatingList.objects.update(is_outdated=True), "unchecked"),
    ],
)
def test_verify_compares_the_ratings_with_a_rebuild(club, damage, verdict):
    played(club, *ROUNDS)
    damage()

    assert [finding.verdict for finding in check_ratings()] == [verdict]
