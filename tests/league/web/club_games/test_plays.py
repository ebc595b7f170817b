import pytest

from league.models import Match, Seat
from league.queries.access import SYSTEM
from league.queries.rated_results import finished_matches
from league.services.club_games import create_game
from league.services.ratings import careers_from_scratch
from league.services.sessions.loose_matches import log_play
from tests.league.web.tournaments.reading import visit
from tests.support.factories import new_players, report
from tests.support.sheets import sheet_of

SAVE = "Save the result"


@pytest.fixture
def people(club):
    return new_players(club, 3)


def who_played(user, club, game, *names, **typed):
    page = visit(user, "play-new", club.slug).follow(game)
    return page.press("Next", typed, tick=names)


def test_a_play_is_a_game_the_people_and_the_result(club, scorer, people):
    create_game(club, name="Azul", by=SYSTEM)

    page = who_played(scorer, club, "Azul", "P1", "P3").press(SAVE, {"score-0": "61"})

    assert "Give a score for everyone, or for nobody." in page.text
    page = page.press(SAVE, {"score-1": "74"})
    assert "P1 61 – P3 74" in page.text
    assert Match.objects.get().sheet.places == [2, 1]


def test_teams_may_be_uneven_and_need_no_scores(club, scorer, people):
    create_game(club, name="Scotland Yard", by=SYSTEM)

    page = who_played(scorer, club, "Scotland Yard", "P1", "P2", "P3", how="teams")
    page = page.press("Next").press(SAVE, {"won-1": "on"})

    assert "P1 & P3 Lost – P2 Won" in page.text


def test_the_list_says_who_won_where_the_scores_do_not(club, scorer, people):
    create_game(club, name="Azul", by=SYSTEM)
    level = {"score-0": "61", "score-1": "61", "won-1": "on"}

    who_played(scorer, club, "Azul", "P1", "P2").press(SAVE, level)
    page = who_played(scorer, club, "Azul", "P3").press(SAVE, {"score-0": "9", "outcome": "lost"})

    assert "P1 61 – P2 61 Won" in page.text
    assert "P3 9 Lost" in page.text


def test_each_round_that_is_typed_is_offered_a_game(club, organiser):
    create_game(club, name="Azul", by=SYSTEM)
    page = visit(organiser, "tournament-new", club.slug)

    page = page.press("Show its settings", {"stage0-swiss-rounds": "8"})

    assert "Round 8" in page.text


def test_a_game_that_is_lost_together_can_be_corrected_and_struck_out(club, organiser, people):
    key = create_game(club, name="Pandemic", winner="together", by=SYSTEM).key

    page = who_played(organiser, club, "Pandemic", "P1", "P2").press(SAVE, {"outcome": "lost"})

    sheet = sheet_of(Match.objects.get(), organiser)
    assert "The game won this time" in sheet.words
    assert "P1 & P2 win" in sheet.send("winners", winners__sides="0").send("correct").words
    page = page.press("Strike out").press("Strike out")
    assert not finished_matches(club.pk, key).exists()
    assert "P1 & P2 Won" in page.press("Put it back").text
    assert finished_matches(club.pk, key).exists()


def test_a_members_own_play_waits_for_a_scorer(club, member, people):
    club.players.filter(name="P1").update(user=member)
    create_game(club, name="Azul", by=SYSTEM)

    page = who_played(member, club, "Azul", "P2").press(SAVE, {"won-0": "on"})

    assert "It counts when a scorer confirms it." in page.text
    assert Match.objects.get().status == Match.Status.REPORTED


def test_a_club_with_many_games_is_offered_those_that_it_played_last(club, organiser, people):
    *_others, last = (create_game(club, name=f"Game {n}", by=SYSTEM) for n in range(10))
    log_play(club, last.key, [[people[0].pk]], by=SYSTEM)

    usual, rare = visit(organiser, "tournament-new", club.slug).texts(cls="choices")[:2]

    assert usual.startswith("Game 9 Game 0")
    assert rare == "Game 7 Game 8"


def test_an_anonymous_player_is_an_opponent_with_no_rating(club, organiser, people):
    key = create_game(club, name="Azul", by=SYSTEM).key
    match = log_play(club, key, [[player.pk] for player in people], by=SYSTEM)
    Seat.objects.filter(player=people[0]).update(player=None, is_anonymous=True)

    report(match, totals=[9, 5, 1])

    careers = careers_from_scratch(club.rating_lists.get())
    assert {pk: each.form for pk, each in careers.items()} == {people[1].pk: "2", people[2].pk: "3"}
    assert "Against Anonymous, P3" in visit(organiser, "player", people[1].pk).text


@pytest.mark.parametrize("route", ["club-games", "play-new"])
def test_a_search_that_finds_no_game_says_so(club, organiser, route):
    create_game(club, name="Catan", by=SYSTEM)

    assert visit(organiser, route, club.slug, q="Catan").texts(cls="empty") == []
    assert visit(organiser, route, club.slug, q="Chess").texts(cls="empty") == [
        "No game has that name."
    ]
