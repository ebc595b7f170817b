"""An upgrade keeps the tables that a club has published, and corrects the rules from then on."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection

from league.engine.standings_settings import DEFAULT_TIEBREAKS
from league.models import Stage
from league.queries.access import SYSTEM
from league.queries.standings import standings_of, winners_of
from league.services.rounds import take_back_round
from league.services.seasons.play_offs import create_play_off
from league.services.sessions.running import start_session
from tests.league.web.tournaments.reading import visit
from tests.released.corrections import CORRECTED_DEFAULTS, CORRECTED_RULES
from tests.released.stored import losses
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, play_out, play_round, report, table_of
from tests.support.seasons import in_words, new_season, new_session

NOTES = Path(__file__).parents[2] / "docs" / "operators" / "upgrading.md"
FAIR = [(1, "P1", 2), (2, "P2", 1), (3, "P3", 0)]
WITH_A_POINT_FOR_THE_BYE = [(1, "P1", 3), (2, "P2", 2), (3, "P3", 1)]


def upgrade(*tournaments):
    """Stores every stage's settings as 0.1.0 did, and migrates them."""
    stored = {}
    for stage in Stage.objects.all():
        settings = stage.settings
        del settings["unplayed_rounds"], settings["result_points"]
        if settings["tiebreaks"] == stage.engine.settings_type().as_json()["tiebreaks"]:
            settings["tiebreaks"] = list(DEFAULT_TIEBREAKS)
        stage.save()
        stored[stage.pk] = settings
    migration = import_module("league.migrations.0003_keep_published_tables")
    migration.mark_stages(apps, SimpleNamespace(connection=connection))
    assert not list(losses(stored, dict(Stage.objects.values_list("pk", "settings")), "stages"))
    cache.clear()
    for tournament in tournaments:
        tournament.refresh_from_db()


def tiebreaks_of(tournament):
    return list(standings_of(tournament)[0].row.tiebreaks)


def test_a_weekly_club_keeps_last_weeks_table_and_gets_the_fair_rules_tonight(club):
    season = new_season(club)
    fields = {"club_session": new_session(season)}
    last_week = new_tournament(club, "round_robin", 3, score_cap=50, fields=fields)
    play_out(last_week)
    upgrade(last_week)
    assert in_words(season) == "1 P1 3, 2 P2 2, 3 P3 1"

    everyone = list(club.players.values_list("pk", flat=True))
    (tonight,) = start_session(new_session(season, week=1), everyone, by=SYSTEM).tournaments
    play_out(tonight)

    assert table_of(last_week) == WITH_A_POINT_FOR_THE_BYE
    assert tiebreaks_of(last_week) == list(DEFAULT_TIEBREAKS)
    assert table_of(tonight) == FAIR
    assert tiebreaks_of(tonight) == ["head_to_head", "score_difference"]
    assert tonight.stages.get().config.score_cap == 50
    assert in_words(season) == "1 P1 5, 2 P2 3, 3 P3 1"
    assert not create_play_off(season, top=2, by=SYSTEM).stages.get().config.keeps_old_rules


@pytest.mark.parametrize(
    ("settings", "tiebreaks"),
    [({}, ["head_to_head", "score_difference"]), ({"tiebreaks": ["buchholz"]}, ["buchholz"])],
)
def test_a_stage_that_has_not_begun_takes_the_corrected_defaults_and_keeps_its_choices(
    club, organiser, settings, tiebreaks
):
    planned = new_tournament(club, "round_robin", 3, **settings)
    upgrade(planned)

    (shown,) = Api(organiser).get(f"tournaments/{planned.pk}/")["stages"]
    assert "0.1.0" not in visit(organiser, "tournament-settings", planned.pk).text
    play_out(planned)

    assert (shown["settings"]["unplayed_rounds"], shown["settings"]["tiebreaks"]) == (
        "fair",
        tiebreaks,
    )
    assert (table_of(planned), tiebreaks_of(planned)) == (FAIR, tiebreaks)


@pytest.mark.slow
def test_a_stage_whose_first_round_is_taken_back_begins_again_under_the_fair_rules(club):
    cup = new_tournament(club, "round_robin", 3)
    first = draw(cup)
    upgrade(cup)

    take_back_round(first, by=SYSTEM)
    play_out(cup)

    assert table_of(cup) == FAIR


@pytest.mark.slow
def test_a_running_stage_keeps_its_rules_until_the_organiser_chooses_otherwise(club, organiser):
    cup = new_tournament(club, "round_robin", 3)
    draw(cup)
    play_round(cup)
    upgrade(cup)

    stages = [{"format": "round_robin", "settings": {"round_minutes": 30}}]
    Api(organiser).patch(f"tournaments/{cup.pk}/", {"stages": stages})
    page = visit(organiser, "tournament-settings", cup.pk)
    page.press("Save the settings", {"stage0-round_robin-unplayed_rounds": None})
    play_out(cup)

    assert table_of(cup) == WITH_A_POINT_FOR_THE_BYE
    assert tiebreaks_of(cup) == list(DEFAULT_TIEBREAKS)

    page.press("Save the settings", {"stage0-round_robin-unplayed_rounds": "fair"})

    assert table_of(cup) == FAIR


@pytest.mark.slow
def test_a_copy_of_an_old_tournament_has_the_fair_rules(club, organiser):
    old, api = new_tournament(club, "round_robin", 3), Api(organiser)
    play_out(old)
    upgrade(old)

    stages = api.get(f"tournaments/{old.pk}/")["stages"]
    api.post(f"clubs/{club.slug}/tournaments/", {"name": "B", "game": "points", "stages": stages})
    page = visit(organiser, "tournament-from-entries", old.pk)
    page.press(page.main.all("form")[-1].all("button", "primary")[0].text)

    copies = [stage.config for stage in Stage.objects.exclude(tournament=old)]
    assert [(x.keeps_old_rules, x.tiebreaks[0]) for x in copies] == [(False, "head_to_head")] * 2


def test_winners_that_were_shown_stay(club):
    ladder, cup = new_tournament(club, "ladder", 3), new_tournament(club, "single_elimination", 2)
    play_out(ladder)
    play_out(cup, lambda match: report(match, forfeit=[0, 1]))

    upgrade(ladder, cup)

    assert [line.name for line in winners_of(ladder)] == ["P3"]
    assert [line.name for line in winners_of(cup)] == ["P4", "P5"]


def test_the_upgrade_notes_give_every_corrected_rule_with_its_reason():
    reasons = [*(each.reason for each in CORRECTED_DEFAULTS), *CORRECTED_RULES.values()]

    assert [reason for reason in reasons if reason not in NOTES.read_text("utf-8")] == []
