import re

import pytest
from django.test import Client

from league.errors import Conflict, InvalidInput
from league.files import read_entries
from league.models import ClubSession, Entry, Season, Tournament
from league.queries.access import SYSTEM
from league.queries.categories import standings_in
from league.queries.door import line_id, sign_secret
from league.queries.entries import entry_names, separations_of
from league.queries.prizes import prize_list
from league.queries.sections import sections_of
from league.queries.signups import places_of, token_of
from league.services.door import add_walk_in, replace_sign
from league.services.entries import (
    EntryDetails,
    add_entries,
    classify_entries,
    keep_apart,
    update_entry,
)
from league.services.entry_changes import substitute
from league.services.imports import import_entries
from league.services.prizes import set_prizes
from league.services.sections import rejoin_sections, split_into_sections
from league.services.sessions.running import start_session
from league.services.signups.members import enter_myself
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.tournaments import update_tournament
from league.services.withdrawals import reinstate, withdraw
from league.web.shared.links import qr_code
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import draw, enter, member_of, new_tournament, play_out
from tests.support.seasons import new_season, new_session


def rate(tournament, *ratings):
    entries = tournament.entries.values_list("pk", flat=True)
    given = {entry: {"rating": x} for entry, x in zip(entries, ratings, strict=True)}
    classify_entries(tournament, given, by=SYSTEM)


def names(tournament):
    tournament.refresh_from_db()
    return [" ".join(entry_names(each).values()) for each in sections_of(tournament)]


@pytest.fixture
def cup(club):
    cup = new_tournament(club, "round_robin", 5)
    rate(cup, 1400, 1900, None, 1800, 1500)
    return cup


def test_each_section_has_its_own_tables_winner_and_prizes(cup, organiser):
    set_prizes(cup, {"pot_per_entry": 5, "prizes": [{"share": 100}]}, consolation=None, by=SYSTEM)
    draw(cup, publish=False)

    preview = visit(organiser, "sections", cup.pk).press("Preview", {"bounds": "1800"})
    assert preview.texts("li")[:3] == [
        "Section A has 2 entries: P2 (1900), P4 (1800).",
        "Section B has 3 entries: P5 (1500), P1 (1400), P3 (no rating).",
        "The draft is discarded.",
    ]
    assert names(cup) == []
    preview.press("Split the field")

    assert names(cup) == ["P2 P4", "P1 P3 P5"]
    results = []
    for section in sections_of(cup):
        play_out(section)
        (winner,) = prize_list(section).lines[0].winners
        tables = set(section.matches.values_list("table", flat=True))
        results.append((section.name, tables, winner.name, str(winner.money)))
    assert results == [("Winter Cup", {1}, "P2", "10"), ("Winter Cup, section B", {2}, "P1", "15")]
    assert "Section A · Prizes" in visit(None, "print-prizes", cup.pk).text
    with pytest.raises(Conflict, match="fixed once the first round is out"):
        rejoin_sections(cup, by=SYSTEM)


def test_an_entry_moves_and_undoing_the_split_restores_the_field(cup, organiser):
    first, second, *_rest = cup.entries.all()
    keep_apart(first, second, by=SYSTEM)
    before = list(cup.entries.values())
    _top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    assert not separations_of(lower)
    draw(lower, publish=False)

    page = visit(organiser, "sections", lower.pk)
    page = page.press(
        "To section A", {"entry": cup.club.players.get(name="P5").entered.get().entry_id}
    )
    assert names(cup) == ["P2 P4 P5", "P1 P3"]
    page.press("Undo the split")

    assert list(cup.entries.values()) == before
    assert (Tournament.objects.get().section, separations_of(cup).count()) == ("", 1)


def test_sign_ups_keep_their_links_marks_and_waiting_list(club):
    cup = new_tournament(club, fields={"signup": {"open": True, "limit": 4}})
    *_rest, weakest, waiting = (sign_up(cup, SignupDetails(names=[x])) for x in "ABCDE")
    rate(cup, 4, 3, 2, 1)
    update_entry(weakest.entry, has_paid=True, by=SYSTEM)

    _top, lower = split_into_sections(cup, count=2, by=SYSTEM)

    assert (places_of(cup).left, places_of(cup).waiting, places_of(cup).is_open) == (0, 1, False)
    assert lower.entries.get(pk=weakest.entry_id).has_paid
    link = f"signups/{token_of(weakest)}/"
    assert Api().get(link)["status"] == "accepted"
    Api().delete(link)
    assert names(cup) == ["A B", "C"]

    rejoin_sections(lower, by=SYSTEM)
    assert Api().get(link)["status"] == "cancelled"
    assert Api().get(f"signups/{token_of(waiting)}/")["status"] == "accepted"


def test_an_entry_with_no_given_rating_goes_by_the_clubs(club, organiser):
    earlier = new_tournament(club, "round_robin", 4)
    play_out(earlier)
    cup = new_tournament(club)
    players = club.players.order_by("-id")
    entries = add_entries(cup, [EntryDetails([x.pk]) for x in players], by=SYSTEM)
    update_entry(entries[0], rating=3000, by=SYSTEM)

    plan = Api(organiser).post(f"tournaments/{cup.pk}/sections/?dry_run=true", {"count": 2})

    found = [[str(Entry.objects.get(pk=x)) for x in each["entries"]] for each in plan["results"]]
    assert (found, names(cup)) == ([["P4", "P1"], ["P2", "P3"]], [])
    seeded = Api(organiser).post(f"tournaments/{cup.pk}/seeding/by-rating/")
    assert [each["name"] for each in seeded] == ["P4", "P1", "P2", "P3"]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"count": 3}, "Section C would have too few"),
        ({"bounds": [2000]}, "Section A would have too few"),
        ({"count": 11}, "2 to 10"),
        ({"count": 2, "bounds": [1]}, "not both"),
        ({}, "ratings to split at."),
    ],
)
def test_a_split_that_cannot_be_played_is_refused(cup, asked, words):
    with pytest.raises(InvalidInput, match=words):
        split_into_sections(cup, **asked, by=SYSTEM)


@pytest.mark.parametrize(
    "enter_again",
    [
        lambda top, player: add_entries(top, [EntryDetails([player.pk])], by=SYSTEM),
        lambda top, player: add_walk_in(top, player.name, by=SYSTEM),
        lambda top, player: import_entries(top, read_entries(f"Name\n{player}"), by=SYSTEM),
        lambda top, player: substitute(x := top.entries.first(), x.players[0], player, by=SYSTEM),
    ],
    ids=["by hand", "at the door", "from a file", "as a substitute"],
)
def test_a_player_is_not_entered_in_a_second_section(cup, enter_again):
    top, lower = split_into_sections(cup, bounds=[1800], by=SYSTEM)

    with pytest.raises((InvalidInput, Conflict), match="P1 is already entered, in section B"):
        enter_again(top, lower.entries.first().players[0])

    assert names(cup) == ["P2 P4", "P1 P3 P5"]


def test_who_left_one_section_for_another_stops_a_return_and_the_undoing(cup):
    top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    withdraw(left := top.entries.first(), by=SYSTEM)
    add_entries(lower, [EntryDetails([left.players[0].pk])], by=SYSTEM)

    with pytest.raises(Conflict, match="P2 is already entered, in section B"):
        reinstate(left, by=SYSTEM)
    with pytest.raises(Conflict, match="P2 is entered in two sections"):
        rejoin_sections(cup, by=SYSTEM)


def test_a_sessions_list_leaves_everyone_in_their_section(club, cup):
    session = new_session(new_season(club))
    update_tournament(cup, club_session=session, by=SYSTEM)
    top, lower = split_into_sections(cup, bounds=[1800], by=SYSTEM)
    withdraw(left := lower.entries.first(), by=SYSTEM)
    add_entries(top, [EntryDetails([left.players[0].pk])], by=SYSTEM)

    start_session(session, [each.pk for each in club.players.all()], draw=False, by=SYSTEM)

    playing = Entry.objects.filter(status=Entry.Status.ACTIVE).order_by("tournament_id", "pk")
    assert [f"{x}{x.tournament.section}" for x in playing] == ["P2A", "P4A", "P1A", "P3B", "P5B"]


def test_undoing_the_split_gives_a_category_one_spelling_again(cup):
    top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    update_entry(top.entries.first(), categories=["Veterans"], by=SYSTEM)
    update_entry(lower.entries.first(), categories=["veterans"], by=SYSTEM)

    top = rejoin_sections(cup, by=SYSTEM)

    top.refresh_from_db()
    assert len(standings_in(top, None, "Veterans")) == 2


def test_a_member_cannot_enter_a_second_section(club):
    cup = new_tournament(club, "round_robin", 0, fields={"mode": "online", "game": "kerno"})
    member = member_of(club, "member")
    enter(cup, 3)
    enter_myself(cup, by=member)
    rate(cup, 4, 3, 2, 1)
    split_into_sections(cup, count=2, by=SYSTEM)

    with pytest.raises(Conflict, match="Ask an organiser"):
        enter_myself(cup, by=member)
    update_tournament(cup, signup={"open": True}, by=SYSTEM)
    with pytest.raises(InvalidInput, match="already entered"):
        enter_myself(cup, by=member)


@pytest.mark.parametrize(("points_by", "warns"), [("place", True), ("points", False)])
def test_the_preview_warns_of_a_season_that_counts_places(club, cup, organiser, points_by, warns):
    season = Season.objects.create(club=club, name="Winter", settings={"points_by": points_by})
    session = ClubSession.objects.create(club=club, season=season, date="2030-01-08")
    Tournament.objects.update(club_session=session)

    preview = visit(organiser, "sections", cup.pk).press("Preview", {"count": "2"})

    assert ("a place earns the same points in every section" in preview.text) == warns


@pytest.mark.parametrize("page", ["door", "where"])
def test_a_sections_list_of_names_leads_to_the_others(cup, organiser, page):
    _top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    client = Client()
    client.force_login(organiser)

    listed = client.get(f"/tournaments/{cup.pk}/{page}/").text

    assert f'href="/tournaments/{lower.pk}/{page}/"' in listed


def test_the_screen_says_which_section_it_is_for(cup, client):
    def title(tournament):
        screen = client.get(f"{tournament.get_absolute_url()}screen/").text
        return re.findall(rf"<h1[^>]*>{cup.name}(.*?)<", screen)[-1]

    assert title(cup) == ""
    top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    assert (title(top), title(lower)) == (", section A", ", section B")


def test_a_sign_from_before_the_split_serves_each_section_until_it_begins(cup, client):
    sign, lines = f"/arrive/{sign_secret(cup)}/", {str(x): line_id(x) for x in cup.entries.all()}
    top, lower = split_into_sections(cup, bounds=[1800], by=SYSTEM)

    def listed():
        shown = re.findall(r"(P\d) <span[^>]*>Section (.)<", client.get(sign).text)
        from_api = client.get(f"/api/v1{sign}").json()["results"]
        assert shown == [(line["name"], line["section"]) for line in from_api]
        return " ".join(map("".join, shown))

    assert listed() == "P1B P2A P3B P4A P5B"
    assert "Where do I sit?" not in client.get(sign).text
    welcome = client.post(sign, {"line": lines["P3"]}, follow=True).text
    assert "Welcome, P3" in welcome
    assert "Section B" in welcome
    assert f'action="/tournaments/{lower.pk}/where/"' in welcome

    draw(top)
    assert listed() == "P1B P2A P3B P4A P5B"
    assert "Where do I sit?" in client.get(sign).text
    assert "until play begins" in client.post(sign, {"line": lines["P2"]}).text
    client.post(sign, {"line": lines["P5"]})
    assert [str(x) for x in Entry.objects.filter(has_arrived=True).order_by("pk")] == ["P3", "P5"]

    draw(lower)
    assert "until play begins" in client.get(sign).text
    assert "P1 " not in client.get(sign).text


def test_the_waiting_list_is_in_no_section_and_every_first_draw_names_it(cup, client, organiser):
    update_tournament(cup, signup={"open": True, "limit": 5}, by=SYSTEM)
    waiting = sign_up(cup, SignupDetails(names=["Zoë Peña"]))
    _top, lower = split_into_sections(cup, bounds=[1800], by=SYSTEM)
    sign = f"/arrive/{sign_secret(cup)}/"

    welcome = client.post(sign, {"line": line_id(waiting)}, follow=True).text
    client.post(sign, {"line": line_id(lower.entries.first())})
    client.force_login(organiser)
    asked = client.post(f"/tournaments/{lower.pk}/draw/").text

    assert "You have no place yet" in welcome
    assert "Section" not in welcome
    assert "Here, but still on the waiting list: Zoë Peña." in asked


def test_a_lower_section_prints_the_sign_of_the_whole_field(cup, organiser):
    _top, lower = split_into_sections(cup, count=2, by=SYSTEM)

    page = visit(organiser, "door-sign", lower.pk)

    assert cup.name in page.texts("p")
    assert "All sections share this sign" in page.text


def test_replacing_the_sign_in_one_section_replaces_it_for_all(cup, client):
    old = sign_secret(cup)
    top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    assert sign_secret(lower) == old

    replace_sign(lower, by=SYSTEM)

    new = sign_secret(lower)
    assert new == sign_secret(top)
    rejoin_sections(lower, by=SYSTEM)
    assert [client.get(f"/arrive/{each}/").status_code for each in (old, new)] == [404, 200]


def test_deleting_a_section_says_what_becomes_of_the_others(cup, client, organiser):
    def warnings(tournament):
        page = visit(organiser, "tournament-settings", tournament.pk)
        return [text for text in page.texts("p") if text.startswith("This deletes")]

    assert warnings(cup) == []
    top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    sign = f"/arrive/{sign_secret(top)}/"
    assert warnings(lower) == ["This deletes only section B."]
    assert warnings(top) == [
        "This deletes only section A. The other sections become separate tournaments,"
        " and the sign at the door stops working."
    ]

    visit(organiser, "tournament-settings", top.pk).press("Delete it", {"sure": "on"})

    assert client.get(sign).status_code == 404
    assert (names(lower), warnings(lower), lower.entries.count()) == ([], [], 3)


def test_a_players_code_outlasts_a_split_and_its_undoing(cup, client, scorer):
    update_tournament(cup, signup={"open": True}, by=SYSTEM)
    signup = sign_up(cup, SignupDetails(names=["Zoë Peña"]))
    _top, lower = split_into_sections(cup, count=2, by=SYSTEM)
    client.force_login(scorer)
    code = f"/tournaments/{cup.pk}/door/?line={line_id(signup)}"

    def scanned():
        page = client.get(code, follow=True).context
        return page["tournament"], [line.name for line in page["page"]]

    assert qr_code(f"http://testserver{code}") in client.get(f"/signups/{token_of(signup)}/").text
    assert scanned() == (lower, ["Zoë Peña"])
    rejoin_sections(cup, by=SYSTEM)
    assert scanned() == (cup, ["Zoë Peña"])
