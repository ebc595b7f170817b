"""The pages' forms and steps inside the admin, used as a browser without JavaScript would."""

import re

import pytest
from django import forms
from django.db.models import JSONField
from django.urls import get_resolver

from league.admin import rulebooks
from league.admin.pages import AFTER_SAVING, PAGES, kept_in_admin
from league.admin.site import site
from league.live.watchers import Introduction
from league.models import ClubRuleBook, Entry, League, Membership, Season
from league.queries.access import SYSTEM
from league.queries.door import line_id
from league.services import door
from league.services.rounds import take_back_round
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

AUTOCOMPLETE_KEYS = ("app_label", "model_name", "field_name")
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


def test_an_admin_page_is_never_shared_or_stored(club, organiser):
    cup, introduction = new_tournament(club, entries=2), Introduction()

    for page in ("change", "standings", "entries"):
        response = client_of(organiser).get(
            f"/admin/league/tournament/{cup.pk}/{page}/",
            **{"asgi.scope": {"introduction": introduction}},
        )
        assert "no-store" in response["Cache-Control"]
        assert introduction.watcher is None


def test_a_name_that_looks_like_a_link_stays_as_it_is(visit, club):
    cup = new_tournament(club)
    name = f'A href="{cup.get_absolute_url()}"'

    page = visit(f"tournament/{cup.pk}/entries/").press("Enter them", {"typed": name})

    assert name in page.text


def test_each_page_that_is_kept_in_the_admin_lies_under_its_models_address():
    routes = get_resolver().reverse_dict
    for model, names in PAGES.items():
        for name in names.split():
            ((pattern, _arguments),) = routes[name][0]
            assert pattern.startswith(f"{model}s/%(pk)s/"), name
    assert all(name in routes for name in AFTER_SAVING)


def test_an_address_without_its_last_slash_is_completed(visit, club):
    cup = new_tournament(club)

    for page in ("change", "entries"):
        assert visit(f"tournament/{cup.pk}/{page}").url.endswith(f"/{cup.pk}/{page}/")


def test_a_button_that_is_out_of_date_leads_back_to_its_tournament(visit, club):
    cup = new_tournament(club, "swiss", 4, rounds=2)
    draft = visit(f"tournament/{cup.pk}/entries/").press("Make the draw")
    take_back_round(cup.rounds.get(), by=SYSTEM)

    page = draft.press("Publish round 1")

    assert page.url == f"/admin/league/tournament/{cup.pk}/change/"
    assert "already been taken back" in page.text


def test_deleting_under_settings_needs_its_tick(visit, club):
    cup = new_tournament(club)
    settings = visit(f"tournament/{cup.pk}/settings/")
    (button,) = (x for x in settings.main.all("button") if x.text.startswith("Delete"))

    assert "Are you sure" in settings.press(button.text).text
    assert club.tournaments.exists()
    settings.press(button.text, {"sure": "on"})
    assert not club.tournaments.exists()


@pytest.mark.parametrize(
    ("button", "seated"), [("Leave them out and draw", 2), ("Draw with everyone", 4)]
)
def test_a_draw_from_the_list_offers_to_leave_out_the_absent(club, organiser, button, seated):
    cup, other = (new_tournament(club, "swiss", 4, rounds=1) for _ in range(2))
    for entry in cup.entries.all()[:2]:
        door.mark(cup, line_id(entry), has_arrived=True, by=organiser)
    client = client_of(organiser)

    data = {"action": "draw_and_publish", "_selected_action": [cup.pk, other.pk]}
    asking = Page(client, client.post("/admin/league/tournament/", data))
    assert f"{cup}: Not here, and so left out (2): P3, P4." in asking.text
    assert not other.rounds.exists()
    asking.press(button)

    assert [2 * len(ready_matches(each)) for each in (cup, other)] == [seated, 4]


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


def test_a_rule_books_tournament_is_searched_for_among_many(club, organiser, outsider, monkeypatch):
    monkeypatch.setattr(rulebooks, "MOST_LISTED", 1)
    cup = new_tournament(club, game="domino", fields={"name": "Winter Cup"})
    new_tournament(club, fields={"name": "Summer"})
    theirs = new_tournament(outsider.memberships.get().club, fields={"name": "Their Cup"})
    client, path = client_of(organiser), "/admin/league/clubrulebook/add/"

    form = client.get(path)
    (box,) = (x.attrs for x in Page(client, form).main.all("select"))
    asked = {key: box[f"data-{key.replace('_', '-')}"] for key in AUTOCOMPLETE_KEYS}
    found = client.get(box["data-ajax--url"], asked | {"term": "cup"}).json()["results"]
    client.post(path, {"name": "Theirs", "source": theirs.pk})
    refused = Page(client, client.post(path, {"name": "", "source": cup.pk}))
    client.post(path, {"name": "Ours", "source": cup.pk})

    assert "admin/js/autocomplete" in form.text
    assert [each["id"] for each in found] == [str(cup.pk)]
    assert refused.value("source") == [str(cup.pk)]
    assert [(x.name, x.setup["game"]) for x in ClubRuleBook.objects.all()] == [("Ours", "domino")]


def test_a_sign_up_that_waits_is_found_by_a_name_with_an_accent(visit, club):
    cup = new_tournament(club, fields={"signup": {"open": True, "needs_approval": True}})
    for name in ("José Núñez", "Ada"):
        sign_up(cup, SignupDetails([name]))

    (row,) = visit("signup/?q=Núñez").rows()

    assert row.startswith("José Núñez")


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

    refused = Page(client, client.post(path, form | {"options": '{"target": -1}'}))
    no_stage = Page(client, client.post(path, form | {"stages-TOTAL_FORMS": "x"}))
    client.post(path, form | {"options": '{"target": 150}'})

    cup.refresh_from_db()
    assert (cup.options["target"], cup.stages.get().settings["rounds"]) == (150, 7)
    assert refused.texts(cls="error")[0].startswith("Options: ")
    assert (refused.status, no_stage.status) == (200, 200)  # a redirect would mean saved
    assert no_stage.texts(cls="error")


def test_posts_of_0_1_0_need_not_have_the_optional_boxes(club, organiser):
    client = client_of(organiser)
    client.post("/admin/league/season/add/", {"club": club.pk, "name": "Spring"})

    assert Season.objects.get().name == "Spring"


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
