"""The choice that a new tournament, or a club's first session, starts with."""

import pytest
from django.urls import reverse

from league.models import ClubRuleBook, Tournament
from league.queries.access import SYSTEM
from league.services.rulebooks.saving import save_rule_book
from league.services.setups import setup_of
from league.services.stages import StagePlan
from tests.league.web.tournaments.reading import client_of, visit
from tests.support.factories import new_players, new_tournament
from tests.support.seasons import new_season, new_session

CREATE, SHOW = "Create the tournament", "Show its options"
TO_200 = "domino.penalty-200"


@pytest.fixture
def new(club, organiser):
    return lambda **query: visit(organiser, "tournament-new", club.slug, **query)


@pytest.fixture
def saved(club):
    """The key of a rule book in which little is as usual. Its tournament is gone."""
    final = ("single_elimination", {"third_place": True, "final_options": {"target": 300}})
    source = new_tournament(
        club,
        "round_robin",
        game="domino",
        then=[final],
        fields={"options": {"partners": True, "target": 150}, "team_best": 2},
        advance=4,
        first_table=9,
        tiebreaks=["wins", "score_for"],
        forfeit_score=[0, 150],
        result_points={"win": 3, "draw": 1, "loss": 0},
    )
    book = save_rule_book(source, "Our cup", by=SYSTEM)
    source.delete()
    return f"club:{book.pk}"


def made():
    return setup_of(Tournament.objects.latest("id"))


def offered(page):
    return page.main.all(cls="choices")[0].all("label")


def test_a_tap_and_a_name_are_enough_without_javascript(new):
    new().press(CREATE, {"name": "Cup", "rulebook": TO_200})

    assert (made().options["target"], made().stages) == (200, (StagePlan("swiss"),))


@pytest.mark.parametrize(
    "way", ["at once", *(pytest.param(x, marks=pytest.mark.slow) for x in ("shown", "by link"))]
)
def test_a_saved_rule_book_comes_through_the_form_whole(new, saved, way):
    page = new(rulebook=saved if way == "by link" else "kerno")
    if way == "shown":
        page = page.press(SHOW, {"rulebook": saved})

    page.press(CREATE, {"name": "Cup", "rulebook": saved})

    assert made().as_json() == ClubRuleBook.objects.get().setup
    assert (made().team_best, made().stages[1].settings["final_options"]) == (2, {"target": 300})
    assert "first_table" not in made().stages[0].settings


def test_another_tap_keeps_what_was_typed_but_for_what_the_rule_book_is_about(new):
    typed = {
        "name": "Cup",
        "visibility": "members",
        "options-domino-partners": "on",
        "options-domino-target": "150",
        "stage0-swiss-rounds": "many",
    }

    page = new().press(SHOW, typed | {"rulebook": TO_200})

    kept = {name: page.value(name)[0] for name in typed}
    assert kept == typed | {"options-domino-target": "200"}


@pytest.mark.slow
def test_what_was_typed_goes_on_top_of_a_rule_book_that_was_never_shown(new):
    page = new().press("Add a stage, such as finals", {"stage0-swiss-rounds": "5"})

    typed = {"name": "Cup", "rulebook": "domino.collect-121", "options-domino-target": "150"}
    page.press(CREATE, typed)

    assert (made().options["scoring"], made().options["target"]) == ("collect", 150)
    assert made().stages == (
        StagePlan("swiss", {"rounds": 5, "advance": 4}),
        StagePlan("single_elimination"),
    )


@pytest.mark.slow
def test_a_tap_on_a_rule_book_with_stages_of_its_own_shows_those(new, saved):
    page = new(rulebook=TO_200).press("Show its settings", {"stage0-format": "social"})

    page = page.press(SHOW, {"rulebook": saved})
    assert page.value("stage0-format") == ["round_robin"]

    page.press(CREATE, {"name": "Cup", "rulebook": "kerno"})
    assert (made().game, made().stages, made().team_best) == ("kerno", (StagePlan("swiss"),), 3)


def test_what_the_club_used_last_comes_first_and_is_chosen(club, new):
    new_tournament(club, game="domino", fields={"options": {"scoring": "collect"}})
    assert offered(new())[0].text == "Domino: collect to 121"

    new_tournament(club, "round_robin", game="kerno", cycles=2)
    page = new()
    first, second, *_others = (each.text for each in offered(page))
    assert (first, second) == ("As last time: Winter Cup", "Kerno")

    page.press(CREATE, {"name": "Again"})
    assert (made().game, made().stages) == ("kerno", (StagePlan("round_robin", {"cycles": 2}),))


@pytest.mark.slow
def test_a_rule_book_that_has_just_been_removed_is_not_silently_swapped(new, saved):
    page = new(rulebook=TO_200)
    ClubRuleBook.objects.all().delete()

    page = page.press(CREATE, {"name": "Cup", "rulebook": saved})

    assert "There is no such rule book" in page.text
    assert (page.value("name"), Tournament.objects.count()) == (["Cup"], 0)


@pytest.mark.slow
def test_the_form_of_an_earlier_version_gets_the_defaults_whatever_was_used_last(club, organiser):
    new_tournament(club, "round_robin", game="domino", fields={"options": {"target": 200}})
    posted = {"name": "Cup", "game": "domino", "visibility": "public", "team_best": 3}

    client_of(organiser).post(reverse("tournament-new", args=[club.slug]), posted)

    assert (made().options["target"], made().stages) == (100, (StagePlan("swiss"),))


@pytest.mark.slow
@pytest.mark.parametrize("own", [False, True])
def test_a_first_session_starts_from_a_rule_book(club, organiser, saved, own):
    session = new_session(new_season(club))
    names = [player.name for player in new_players(club, 8)]

    page = visit(organiser, "session-start", session.pk)
    page.press("Draw round 1", {"rulebook": saved if own else TO_200}, tick=names)

    formats = [plan.format for plan in made().stages]
    assert (made().options["target"], formats) == (
        (150, ["round_robin", "single_elimination"]) if own else (200, ["social"])
    )
    assert session.tournaments.get().matches.count() == 2
