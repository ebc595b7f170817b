import datetime

import pytest

from league.models import ClubSession, Tournament
from league.queries.games import installed_games
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, new_tournament, play_round
from tests.support.seasons import new_season, new_session
from tests.support.sweeps import sweep

CREATE, SAVE = "Create the tournament", "Save the settings"


@pytest.fixture
def new(club, organiser):
    return visit(organiser, "tournament-new", club.slug)


def stages_of(tournament):
    return [(stage.format, stage.config.advance) for stage in tournament.stages.all()]


def test_a_name_and_one_tap_make_a_public_swiss_at_real_tables(new):
    page = new.press(CREATE, {"name": "Winter Cup"})

    tournament = Tournament.objects.get()
    assert (tournament.mode, tournament.visibility) == ("table", "public")
    assert stages_of(tournament) == [("swiss", None)]
    assert "Add entries" in page.text


@pytest.mark.parametrize("game", sweep(installed_games()), ids=lambda game: game.key)
def test_a_game_chosen_without_seeing_its_options_gets_its_defaults(new, game):
    new.press(CREATE, {"name": "Cup", "game": game.key})

    assert Tournament.objects.get().options == game.options_type.parse({}).as_json()


@pytest.mark.parametrize("game", sweep(installed_games()), ids=lambda game: game.key)
def test_a_games_own_form_shows_its_credits_and_gives_its_defaults(new, game):
    page = new.press("Show its options", {"game": game.key})
    assert " ".join(game.credits.split()) in page.text
    assert not page.texts(cls="errorlist")

    page.press(CREATE, {"name": "Cup"})

    assert Tournament.objects.get().options == game.options_type.parse({}).as_json()


def test_coming_back_from_a_game_for_real_tables_only_asks_nothing_more(new):
    page = new.press("Show its options", {"game": "points"})
    assert page.value("mode") is None

    page.press(CREATE, {"name": "Cup", "game": "domino"})

    assert Tournament.objects.get().mode == "table"


def test_a_box_that_was_never_shown_keeps_its_default_and_an_unticked_one_does_not(new):
    chosen = {"name": "Cup", "stage0-format": "double_elimination"}
    new.press(CREATE, chosen)
    unticked = {"stage0-double_elimination-grand_final_reset": None}
    new.press("Show its settings", chosen).press(CREATE, unticked)

    resets = [t.stages.get().config.grand_final_reset for t in Tournament.objects.order_by("id")]
    assert resets == [True, False]


def test_a_swiss_into_a_knockout_with_a_final_to_200(new):
    page = new.press("Add a stage, such as finals", {"name": "Cup", "stage0-swiss-rounds": "3"})

    page.press(CREATE, {"stage1-final_options-domino-target": "200"})

    tournament = Tournament.objects.get()
    assert stages_of(tournament) == [("swiss", 4), ("single_elimination", None)]
    first, second = (stage.config for stage in tournament.stages.all())
    assert (first.rounds, second.final_options, second.options) == (3, {"target": 200}, {})


def test_removing_the_last_stage_forgets_the_cut(new):
    page = new.press("Add a stage, such as finals", {"name": "Cup"})

    page.press("Remove the last stage").press(CREATE)

    assert stages_of(Tournament.objects.get()) == [("swiss", None)]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    sweep(
        [
            ("options-domino-target", "0", "Enter 1 or more."),
            ("stage0-swiss-table_size", "6", "It allows: 2, 3, 4."),
            ("stage0-swiss-rounds", "many", "Enter a number"),
            ("stage1-final_options-domino-target", "5000", "Enter 1000 or less."),
            ("stage1-format", "rotating_partners", "can't share a tournament"),
            ("team_best", "0", "At least one entry"),
        ]
    ),
)
def test_what_cannot_work_is_refused_beside_its_field(new, field, typed, message):
    page = new.press("Add a stage, such as finals").press(CREATE, {"name": "Cup", field: typed})

    (invalid,) = page.main.all(cls="invalid")
    assert message in invalid.text
    assert field in [each.attrs.get("name") for each in invalid.all()]
    assert (page.value(field), page.value("name")) == ([typed], ["Cup"])
    assert not Tournament.objects.exists()


def test_the_planner_suggests_and_one_tap_takes_a_suggestion(new):
    page = new.press("Suggest", {"planner-people": "16", "planner-minutes": "300"})
    assert "Best fit" in page.text

    page.press("Use this : Groups, then a knockout").press(CREATE, {"name": "Cup"})

    groups, knockout = Tournament.objects.get().stages.all()
    assert groups.config.groups > 1
    assert groups.config.advance
    assert knockout.format == "single_elimination"


@pytest.mark.parametrize(("people", "message"), [("", "required"), ("5000", "at most 4096")])
def test_the_planner_says_what_it_cannot_plan_for(new, people, message):
    assert message in new.press("Suggest", {"planner-people": people}).text


def test_an_online_tournament_for_members_in_a_session(club, organiser):
    session = ClubSession.objects.create(club=club, date=datetime.date(2026, 1, 9))
    page = visit(organiser, "tournament-new", club.slug, session=session.pk)
    typed = {"name": "Cup", "mode": "online", "visibility": "members", "online-turn_seconds": "45"}

    page.press("Add a stage, such as finals", typed).press(CREATE)

    made = Tournament.objects.get()
    assert (made.mode, made.visibility, made.club_session) == ("online", "members", session)
    assert made.online["turn_seconds"] == 45


def test_a_new_name_keeps_the_draft_and_new_rounds_drop_it(club, organiser):
    tournament = new_tournament(club, "single_elimination", 4, game="domino")
    draw(tournament, publish=False)

    visit(organiser, "tournament-settings", tournament.pk).press(SAVE, {"name": "Spring Cup"})
    assert Tournament.objects.get().name == "Spring Cup"
    assert tournament.rounds.exists()

    visit(organiser, "tournament-settings", tournament.pk).press(SAVE, {"stage0-format": "swiss"})
    assert not tournament.rounds.exists()


def test_a_stage_that_has_begun_offers_only_what_may_change(club, organiser):
    tournament = new_tournament(club, "swiss", 6, rounds=2, table_size=3, placing_points=[3, 1])
    draw(tournament)
    page = visit(organiser, "tournament-settings", tournament.pk)
    assert [page.value(n) for n in ("game", "stage0-format", "stage0-swiss-table_size")] == [
        None
    ] * 3

    page.press("Add a stage, such as finals").press(SAVE, {"stage0-swiss-rounds": "5"})

    config = tournament.stages.first().config
    assert (config.rounds, config.table_size, config.placing_points) == (5, 3, (3, 1))
    assert tournament.stages.count() == 2


def test_a_stage_is_ended_early_and_reopened(club, organiser):
    tournament = new_tournament(club, "swiss", 4, rounds=3)
    draw(tournament)
    play_round(tournament)

    asked = visit(organiser, "tournament-settings", tournament.pk).press("End this stage: Swiss")
    assert "2 rounds are not played. That ends the tournament." in asked.text
    ended = asked.press("End it")
    assert "Joint first place P1, P2" in ended.text

    assert "Draw round 2" in ended.follow("Settings").press("Reopen this stage: Swiss").text


def test_deleting_takes_a_tick_and_with_results_an_owner(club, organiser, owner):
    tournament = new_tournament(club, "swiss", 2)
    draw(tournament)
    play_round(tournament)
    assert "only an owner" in visit(organiser, "tournament-settings", tournament.pk).text

    page = visit(owner, "tournament-settings", tournament.pk).press("Delete it")
    assert Tournament.objects.exists()

    page.press("Delete it", {"sure": "on"})
    assert not Tournament.objects.exists()


def test_a_members_only_tournament_in_a_public_season_comes_with_a_warning(club, organiser):
    tournament = new_tournament(club, fields={"club_session": new_session(new_season(club))})
    page = visit(organiser, "tournament-settings", tournament.pk)

    saved = page.press(SAVE, {"visibility": "members"})

    assert "anyone can see the names, ranks and totals" in saved.text


@pytest.mark.parametrize(("chosen", "target"), [({}, 121), ({"target": 150}, 150)])
@pytest.mark.slow
def test_switching_to_collect_plays_to_what_a_new_tournament_would(club, organiser, chosen, target):
    tournament = new_tournament(club, game="domino", fields={"options": chosen})
    page = visit(organiser, "tournament-settings", tournament.pk)

    page = page.press("Show its options", {"options-domino-scoring": "collect"})
    assert f"ollect to {target}" in page.texts(cls="summary-note")[0]
    page.press(SAVE)

    tournament.refresh_from_db()
    as_new = {"options": chosen | {"scoring": "collect"}}
    assert tournament.options == new_tournament(club, game="domino", fields=as_new).options
    assert tournament.options["target"] == target


def test_rotating_partners_imply_pairs_on_the_form(new, club, organiser):
    page = new.press("Show its options", {"game": "domino"})
    page.press(CREATE, {"name": "Cup", "stage0-format": "rotating_partners"})
    singles = new_tournament(club, entries=4, game="domino")
    settings = visit(organiser, "tournament-settings", singles.pk)
    settings.press(SAVE, {"stage0-format": "rotating_partners"})

    assert [each.options["partners"] for each in Tournament.objects.all()] == [True, True]


@pytest.mark.parametrize(
    ("first", "settings", "then"),
    [
        ("swiss", {"table_size": 4, "rounds": 7}, "swiss"),
        ("swiss", {"table_size": 4}, "single_elimination"),
        ("social", {}, "swiss"),
    ],
)
@pytest.mark.slow
def test_a_tournament_from_these_entries_keeps_tables_of_four(
    club, organiser, first, settings, then
):
    source = new_tournament(club, first, 8, **settings)
    page = visit(organiser, "tournament-from-entries", source.pk)

    page.press(CREATE, {"format": then})

    made = Tournament.objects.exclude(pk=source.pk).get()
    assert [match.sides.count() for match in draw(made).matches.all()] == [4, 4]
    assert made.stages.get().config.chosen_rounds is None


def test_a_stage_cannot_have_fewer_rounds_than_were_played(club, organiser):
    tournament = new_tournament(club, entries=4, rounds=4)
    for _round in range(3):
        draw(tournament)
        play_round(tournament)
    page = visit(organiser, "tournament-settings", tournament.pk)

    page = page.press(SAVE, {"stage0-swiss-rounds": "1"})
    assert "This stage already has 3 rounds" in page.text
    assert tournament.stages.get().round_count == 4

    page.press(SAVE, {"stage0-swiss-rounds": ""})  # which for four entries would be two
    assert tournament.stages.get().round_count == 3
