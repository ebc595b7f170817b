import pytest

from league.models import League, Tournament
from league.queries.access import SYSTEM
from league.queries.games import installed_games
from league.services.leagues.cups import start_cup
from league.services.leagues.leagues import division_plans, rules_of
from league.web.tournaments.card_forms import CardEditor
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, new_tournament, report
from tests.support.leagues import SMALL_CARD, fixtures_of, new_league, new_teams, teams_of

BASICS = {"name": "Winter", "first_date": "2026-09-03"}


def test_a_name_and_a_first_night_are_enough_for_a_league(club, organiser):
    new_teams(club, 4, per_pub=2)

    draft = visit(organiser, "league-new", club.slug).press("Draft the fixtures", BASICS)

    assert "It needed no compromises." in draft.text
    assert "The last night is 8 October 2026." in draft.text
    assert "The fixtures are published." in draft.press("Publish the fixtures").text
    assert len(fixtures_of(League.objects.get())) == 12


def test_a_card_is_built_row_by_row_and_a_mistake_keeps_what_was_typed(club, organiser):
    new_teams(club, 2)
    page = visit(organiser, "league-new", club.slug)
    page = page.press("Show room for more games", BASICS | {"own-card-0-count": "6"})
    pairs = {"own-card-1-players": "2", "own-card-1-count": "3", "own-card-1-best_of": "2"}

    page = page.press("Draft the fixtures", pairs | {"skip_dates": "10/9/2026\n17 Sep 2026"})

    assert "Enter an odd number." in page.text
    page.press("Draft the fixtures", {"own-card-1-best_of": "3"})
    league = League.objects.get()
    card = [(x["name"], x["count"], x["best_of"]) for x in rules_of(league).settings["card"]]
    assert card == [("Singles", 6, None), ("Pairs", 3, 3)]
    assert league.skip_dates == ["2026-09-10", "2026-09-17"]


def test_a_division_of_one_team_is_refused_by_name(club, organiser):
    *_others, lonely = new_teams(club, 3)

    page = visit(organiser, "league-new", club.slug).press(
        "Draft the fixtures", BASICS | {f"team-{lonely.pk}": "2"}
    )

    assert "Division 2 has 1" in page.text


def test_saving_the_settings_as_they_are_keeps_the_draft(club, organiser):
    new_teams(club, 3)
    page = visit(organiser, "league-new", club.slug, rulebook="fives-and-threes.leek")
    draft = page.press("Draft the fixtures", BASICS)
    before = fixtures_of(League.objects.get())

    assert "saved" in draft.follow("Change teams, nights or rules").press("Save").text
    assert fixtures_of(League.objects.get()) == before


def test_a_published_leagues_settings_show_a_score_and_lead_back_to_it(club, organiser, client):
    league = new_league(club, 2, forfeit_score=[9, 0])
    client.force_login(organiser)

    saved = visit(organiser, "league-settings", league.pk).press("Save")

    assert saved.url.endswith(league.get_absolute_url())
    assert 'value="9–0"' in client.get(f"/leagues/{league.pk}/settings/").text


def test_a_draft_shows_the_compromise_that_a_change_makes(club, organiser):
    league = new_league(club, 4, publish=False)
    home, away = teams_of(fixtures_of(league)[0])
    page = visit(organiser, "league-draft", league.pk).follow(f"Move {home} – {away}")

    page = page.press("Move", {"date": "2026-09-10"})
    assert "already plays on" in page.text
    page = page.press("Move", {"date": "2026-09-04"}).press(f"Swap home {home} – {away}")

    assert "3 times running" in page.text


def test_the_next_season_is_proposed_and_can_be_changed(club, organiser):
    league = new_league(club, 3, 3, cycles=1, fields={"promoted": 1})
    for fixture in fixtures_of(league):
        report(fixture.match, totals=[100 - team.pk % 100 for team in teams_of(fixture)])
    a, b, c, d, e, f = (team.pk for team in club.teams.all())
    page = visit(organiser, "league-next", league.pk)

    assert "Team 3 Relegated" in page.text
    page.press("Draft the fixtures", {f"team-{c}": "1"})

    assert [each.teams for each in division_plans(league.following)] == [[a, b, d, c], [e, f]]


def test_a_cup_starts_from_the_league_and_takes_another_team(club, organiser):
    league = new_league(club, 2, card=SMALL_CARD)
    new_teams(club, 1)

    entries = visit(organiser, "league-cup", league.pk).press("Create the tournament")

    assert "3 entries" in entries.press("Enter them", tick=["Team 3"]).text


def test_a_team_cup_s_ties_are_headed_as_in_the_bracket_and_not_by_a_table(club, organiser):
    cup = start_cup(new_league(club, 2, 2, card=SMALL_CARD), kind="teams", by=SYSTEM)
    draw(cup)

    page = visit(organiser, "tournament", cup.pk)

    assert "Table 1" not in page.text
    assert page.texts("h3")[:2] == ["Match 1", "Match 2"]


def test_only_a_club_with_teams_is_offered_a_card_for_a_tournament(club, organiser):
    cup = new_tournament(club, "single_elimination")
    assert "The card" not in visit(organiser, "tournament-settings", cup.pk).text
    new_teams(club, 1)

    visit(organiser, "tournament-settings", cup.pk).press(
        "Save the settings", {"stage0-card-0-count": "5"}
    )

    assert Tournament.objects.get().stages.get().config.card[0].count == 5


def test_a_league_with_its_own_list_starts_from_empty_divisions(club, organiser):
    page = visit(organiser, "league-new", club.slug).press("Save", BASICS | {"to_import": "2"})

    assert "The fixtures are published." not in page.text
    assert page.follow("Division 2").url.endswith("/fixtures/import/")
    settings = visit(organiser, "league-settings", League.objects.get().pk)
    assert "saved" in settings.press("Save", {"name": "Spring"}).text


@pytest.mark.parametrize("key", ["domino", "fives-and-threes", "points"])
def test_a_card_asks_only_once_whether_a_game_is_for_pairs(db, key):
    card = [{"name": "Pairs", "players": 2, "count": 1, "options": {"partners": True}}]
    games = {game.key: game for game in installed_games()}

    row = CardEditor(None, card, prefix="card", games=games, usual_game=key).rows[0]

    assert row["players"].value() == 2
    assert "target" in row.overrides.fields
    assert "partners" not in {*row.overrides.fields, *row.overrides.values}


def test_a_published_league_is_called_free_of_clashes_only_if_they_can_be_seen(club, organiser):
    league = new_league(club, 4)
    assert "None of them clash." in visit(organiser, "league-draft", league.pk).text

    club.teams.filter(name="Team 1").update(venue=None)

    words = visit(organiser, "league-draft", league.pk).text
    assert "None of them clash." not in words
    assert "so their clashes can't be seen: Team 1." in words
