"""The pages' forms and steps inside the admin, used as a browser without JavaScript would."""

import re

import pytest
from django import forms
from django.db.models import JSONField

from league.admin.pages import kept_in_admin
from league.admin.site import site
from league.models import Entry, League, Membership, Season
from league.queries.access import SYSTEM
from league.services.rulebooks.saving import save_rule_book
from league.services.signups.signing_up import SignupDetails, sign_up
from tests.league.web.tournaments.reading import Page, client_of, values_in
from tests.support.factories import (
    draw,
    let_top_seed_win,
    new_players,
    new_tournament,
    ready_matches,
)
from tests.support.leagues import new_teams
from tests.support.seasons import new_season
from tests.support.whole_club import WholeClub

JSON = re.compile(r"""\{\s*["'}]|\[\s*["'\d\]{]""")


@pytest.fixture
def visit(organiser):
    client = client_of(organiser)
    return lambda path: Page(client, client.get(f"/admin/league/{path}", follow=True))


def test_a_new_tournament_follows_the_game_and_the_format(visit, club):
    page = visit("tournament/add/").press("Show its options", {"rulebook": "kerno"})
    assert page.value("game") == ["kerno"]
    page = page.press("Show its settings", {"stage0-format": "round_robin"})

    page = page.press("Create the tournament", {"name": "Cup", "stage0-round_robin-cycles": "x"})
    assert page.texts(cls="errorlist")
    assert page.value("name") == ["Cup"]
    page = page.press("Create the tournament", {"stage0-round_robin-cycles": "2"})

    cup = club.tournaments.get()
    assert (cup.game, cup.stages.get().settings["cycles"]) == ("kerno", 2)
    assert page.url == f"/admin/league/tournament/{cup.pk}/entries/"


def test_a_tournaments_page_leads_from_entries_to_its_standings(visit, club):
    cup = new_tournament(club, "swiss", rounds=2)
    new_players(club, 2)
    own = f"tournament/{cup.pk}/change/"

    page = visit(own).follow("Add entries")
    page = page.press("Enter them", {"typed": "Ada\nBram"}, tick=["P1", "P2"])
    assert "4 entries added." in page.text
    page = page.press("Make the draw").press("Publish round 1")
    assert page.url == f"/admin/league/{own}"
    assert page.follow("Enter results").url.startswith("/admin/league/match/")
    for match in ready_matches(cup):
        let_top_seed_win(match)

    page = visit(own)
    assert len(page.rows()) == 4
    assert page.rows()[0].startswith("1 P1")
    assert "Check round 2" in page.press("Draw round 2").text


def test_the_public_page_keeps_its_own_links_after_the_admin_has_cached_its_parts(
    visit, club, client
):
    cup = new_tournament(club, "swiss", 4)
    draw(cup)
    visit(f"tournament/{cup.pk}/change/")
    visit(f"tournament/{cup.pk}/standings/")

    for path in (cup.get_absolute_url(), f"{cup.get_absolute_url()}standings/"):
        assert "/admin/" not in client.get(path).text


def test_an_organiser_of_two_clubs_is_asked_which(visit, club, organiser, outsider):
    other = outsider.memberships.get().club
    assert visit(f"season/add/?club={other.pk}").status == 404
    Membership.objects.create(club=other, user=organiser, role="organiser")

    visit("season/add/").follow(other.name).press("Start the season", {"name": "Spring"})

    assert Season.objects.get().club == other


def test_a_seasons_rules_tables_and_classes_are_changed(visit, club):
    season = new_season(club)

    page = visit(f"season/{season.pk}/change/").press("Save", {"absence_points": "2"})
    visit("extratable/add/").follow(season.name).press("Save", {"name": "Juniors"})
    visit("seasonclass/add/").follow(season.name).press("Save", {"name-0": "A", "name-1": "B"})

    season.refresh_from_db()
    assert page.url == f"/admin/league/season/{season.pk}/change/"
    assert season.settings["absence_points"] == 2
    assert season.extra_tables.get().name == "Juniors"
    assert [each.name for each in season.classes.all()] == ["A", "B"]


def test_a_league_is_made_and_published(visit, club):
    new_teams(club, 4)

    typed = {"name": "Winter", "first_date": "2099-01-01"}
    page = visit("league/add/").press("Draft the fixtures", typed).press("Publish the fixtures")

    assert page.url == f"/admin/league/league/{League.objects.get().pk}/change/"
    assert club.tournaments.get().status == "running"


def test_a_rule_book_is_shown_in_words(visit, club):
    book = save_rule_book(new_tournament(club, game="domino", rounds=5), "Ours", by=SYSTEM)

    assert "5 rounds" in visit(f"clubrulebook/{book.pk}/change/").text


def test_a_refusal_stands_beside_its_field_and_names_no_key(visit, club, organiser):
    entry = new_tournament(club, entries=2).entries.first()
    client = client_of(organiser)

    refused = client.post(f"/admin/league/entry/{entry.pk}/change/", {"seed": 1, "fixed_table": 0})

    assert list(refused.context["adminform"].form.errors) == ["fixed_table"]
    assert "fixed_table:" not in refused.text


def test_an_entrys_form_changes_only_what_was_changed_on_it(visit, club, organiser):
    entry = new_tournament(club, entries=2).entries.first()
    page = visit(f"entry/{entry.pk}/change/")
    Entry.objects.filter(pk=entry.pk).update(has_paid=True)  # at the door, meanwhile

    typed = {"categories": "Junior, Club", "rating": "1500", "has_arrived": "on"}
    client_of(organiser).post(page.url, values_in(page.main) | typed)

    entry.refresh_from_db()
    assert (entry.categories, entry.rating) == (["Junior", "Club"], 1500)
    assert (entry.has_arrived, entry.has_paid) == (True, True)
    assert visit(f"entry/{entry.pk}/change/").value("categories") == ["Junior, Club"]


def test_sign_up_settings_and_prizes_are_set(visit, club):
    cup = new_tournament(club)
    page = visit(f"tournament/{cup.pk}/change/").follow("Details")

    page = page.press("Save", {"limit": "16"}, tick=["People can sign up"])
    page = page.follow("Prizes").follow("Add prizes")
    page = page.press("Save the prizes", {"prize0-place": "1", "prize0-thing": "A ham"})

    cup.refresh_from_db()
    assert (cup.signup["open"], cup.signup["limit"]) == (True, 16)
    assert "A ham" in page.text
    assert page.url == f"/admin/league/tournament/{cup.pk}/prizes/"


def test_sign_ups_are_approved_in_their_order_and_declined_once_agreed(club, organiser):
    signup = {"open": True, "limit": 1, "needs_approval": True}
    cup, client = new_tournament(club, fields={"signup": signup}), client_of(organiser)
    ada, bram = (sign_up(cup, SignupDetails([name])).pk for name in ("Ada", "Bram"))

    def act(action, *chosen):
        data = {"action": action, "_selected_action": chosen}
        return Page(client, client.post("/admin/league/signup/", data))

    act("approve", bram, ada)
    asking = act("decline", ada)
    assert [each.status for each in cup.signups.all()] == ["accepted", "waiting"]
    asking.press("Decline")

    assert [str(each) for each in cup.entries.all()] == ["Bram"]


def test_a_post_with_json_as_in_0_1_0_is_saved_or_refused_in_words(club, organiser):
    cup, client = new_tournament(club, game="domino"), client_of(organiser)
    path = f"/admin/league/tournament/{cup.pk}/change/"
    form = {"name": "Cup", "game": "domino", "mode": "table", "visibility": "public"}
    form |= {"stages-TOTAL_FORMS": 1, "stages-INITIAL_FORMS": 1, "stages-0-format": "swiss"}
    form |= {"stages-0-id": cup.stages.get().pk, "stages-0-settings": '{"rounds": 7}'}

    refused = Page(client, client.post(path, form | {"options": '{"target": -1}'}, follow=True))
    client.post(path, form | {"options": '{"target": 150}'})

    cup.refresh_from_db()
    assert (cup.options["target"], cup.stages.get().settings["rounds"]) == (150, 7)
    assert refused.texts(cls="error")[0].startswith("Options: ")


@pytest.mark.slow
def test_no_form_shows_or_asks_for_json(db):
    whole = WholeClub()
    client = client_of(whole.club.memberships.filter(role="owner").first().user)
    request = client.get("/admin/").wsgi_request
    paths = []
    for model, model_admin in site._registry.items():
        at = f"/admin/league/{model._meta.model_name}/"
        rows = list(model_admin.get_queryset(request))
        assert rows, model
        has_json = any(isinstance(field, JSONField) for field in model._meta.fields)
        some = rows[:: max(1, len(rows) // 4)] if has_json else rows[:1]
        paths += [at, *(f"{at}{row.pk}/change/" for row in some)]
        paths += [f"{at}add/"] if model_admin.has_add_permission(request) else []
        if hasattr(model_admin, "tabs"):
            paths += map(kept_in_admin, model_admin.tabs(rows[0]).values())

    for path in paths:
        response = client.get(path, follow=True)
        page = Page(client, response)
        boxes = [
            each.attrs.get("value") or ""
            for each in page.main.all("input")
            if each.attrs.get("type") != "hidden"
        ]
        assert page.status == 200, path
        assert page.url.startswith("/admin/"), path
        assert not JSON.findall(" ".join([page.text, *boxes])), path
        if "adminform" in response.context:
            fields = response.context["adminform"].form.fields.values()
            assert not any(isinstance(each, forms.JSONField) for each in fields), path
