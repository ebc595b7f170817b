"""The set-up page says what each outcome will pay, and takes result points."""

import pytest

from league.models import Stage, Tournament
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, new_tournament, play_round

SAVE = "Save the settings"
BY_PLACE = "stage0-swiss-placing_points"
THREE_ONE_NIL = {"win": 3, "draw": 1, "loss": 0}


def typed(**points):
    return {f"stage0-swiss-result_points-{name}": str(value) for name, value in points.items()}


def pays(page):
    return [line.text for each in page.main.all(cls="payouts") for line in each.all("li")]


@pytest.fixture
def settings_of(organiser):
    return lambda tournament: visit(organiser, "tournament-settings", tournament.pk)


def test_three_places_at_tables_of_two_show_what_they_pay_and_lead_to_result_points(
    club, settings_of
):
    cup = new_tournament(club)

    saved = settings_of(cup).press(SAVE, {BY_PLACE: "3 1 0"})

    assert "a win pays 3, a draw 2 and a loss 1" in saved.text
    page = settings_of(cup)
    assert pays(page)[:3] == ["A win 3", "A draw 2", "A loss 1"]

    saved = page.press(SAVE, typed(**THREE_ONE_NIL))

    assert "a win pays" not in saved.text
    stored = Stage.objects.get().settings
    assert (stored["result_points"], stored["placing_points"]) == (THREE_ONE_NIL, None)
    assert pays(settings_of(cup))[:4] == ["A win 3", "A draw 1", "A loss 0", "A bye 3"]


def test_a_simple_club_sees_none_of_it(club, organiser):
    page = visit(organiser, "tournament-new", club.slug)

    (fold,) = (x for x in page.main.all("details") if x.text.startswith("Points and tie-breaks"))
    assert "open" not in fold.attrs
    assert fold.all(cls="payouts")
    assert "Points for a draw" in fold.text
    assert "0.1.0" not in page.text


@pytest.mark.parametrize(
    ("format", "settings", "lines"),
    [
        ("round_robin", {}, ["A win 1", "A draw 0.5", "A loss 0", "A bye 0"]),
        ("single_elimination", {}, ["A win 1", "A draw 0.5", "A loss 0"]),
        (
            "social",
            {"table_size": 3, "placing_points": [5, 3]},
            ["Place 1 5", "Place 2 3", "Place 3 0", "A bye Their own average"],
        ),
        (
            "swiss",
            {"result_points": {"win": 4, "draw": 2, "loss": 0, "near_loss": 1, "near_margin": 7}},
            ["A win 4", "A draw 2", "A near loss 1", "A loss 0", "A bye 4"],
        ),
    ],
)
@pytest.mark.slow
def test_each_format_shows_its_own_outcomes(club, settings_of, format, settings, lines):
    page = settings_of(new_tournament(club, format, **settings))

    assert pays(page)[:-2] == lines
    assert pays(page)[-1] == "Not turning up 0"
    assert ("Points for a draw" in page.text) == (format != "social")


def test_the_figures_can_be_tried_before_they_are_saved(club, settings_of):
    page = settings_of(new_tournament(club))

    page = page.press(
        "Show what each outcome pays", typed(**THREE_ONE_NIL, per_score="0,5") | {BY_PLACE: "3 1 0"}
    )

    assert pays(page)[:3] == ["A win 3", "A draw 1", "A loss 0"]
    assert "Each point scored in a match adds 0.5." in page.text
    assert Stage.objects.get().config.result_points is None


def test_a_running_stage_goes_back_to_points_by_place(club, settings_of):
    cup = new_tournament(club, "swiss", 4, result_points=THREE_ONE_NIL)
    draw(cup)
    play_round(cup)

    assert "not both" in settings_of(cup).press(SAVE, {BY_PLACE: "2 0"}).text
    settings_of(cup).press(SAVE, typed(win="", draw="", loss="") | {BY_PLACE: "2 0"})

    config = Stage.objects.get().config
    assert (config.result_points, config.placing_points) == (None, (2, 0))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (typed(draw=4), "A draw can't be worth more than a win."),
        (typed(loss="none"), "number"),
        (typed(near_loss=1), "A near loss needs both its points and its margin."),
        ({"stage0-swiss-table_size": "4"}, "need tables of two sides, not of 4"),
    ],
)
@pytest.mark.slow
def test_points_that_cannot_work_are_refused_and_stay_as_typed(club, settings_of, more, message):
    page = settings_of(new_tournament(club)).press(SAVE, typed(**THREE_ONE_NIL) | more)

    assert message in page.text
    assert page.value("stage0-swiss-result_points-win") == ["3"]
    assert Tournament.objects.get().stages.get().config.result_points is None
