"""Two captains on phones, with no accounts, in a pub with poor wifi."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import PHONE, expect_totals
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

SQUADS = {"Otter Arms": ["Ann", "Bob"], "Red Lion": ["Cas", "Dee"]}
CARD = [
    {"name": "Singles", "players": 1, "count": 2, "most_per_player": 1},
    {"name": "Doubles", "players": 2, "count": 1},
]


def start_league(site):
    """Its first fixture, and for home and away the team's name and its captain's link."""
    teams = []
    for name, squad in SQUADS.items():
        players = site.call("POST", f"{CLUB}players/", [{"name": each} for each in squad])
        body = {"name": name, "players": [each["id"] for each in players]}
        teams.append(site.call("POST", f"{CLUB}teams/", body)["id"])
    body = {"name": "Pub League", "game": "fives-and-threes", "first_date": "2024-09-05"}
    body |= {"settings": {"card": CARD}, "divisions": [{"name": "One", "teams": teams}]}
    league = site.call("POST", f"{CLUB}leagues/", body)
    site.call("POST", f"leagues/{league['id']}/publish/")
    division = f"tournaments/{league['divisions'][0]['tournament']}/"
    fixture = site.call("GET", f"{division}fixtures/")["results"][0]
    names = [site.call("GET", f"entries/{fixture[side]}/")["name"] for side in ("home", "away")]
    ids = dict(zip(SQUADS, teams, strict=True))
    links = [site.call("GET", f"teams/{ids[name]}/captain-link/")["path"] for name in names]
    return fixture["id"], names, links


def mark_winner(phone, game, team):
    phone.get_by_role("group", name=game).get_by_text(f"{team} won", exact=True).tap()


def lose_the_answer(route):
    if route.request.method == "POST":
        route.fetch()
    route.abort()


def test_two_captains_dispute_a_card_and_then_agree(new_server, new_page):
    site = Site(new_server().init().start())
    fixture, (home, away), links = start_league(site)
    card = f"{site.server.url}/fixtures/{fixture}/"
    ours, theirs = new_page(**PHONE), new_page(**PHONE)
    for phone, link in zip((ours, theirs), links, strict=True):
        phone.goto(site.server.url + link)
        phone.goto(card)

    # The home captain fills it in, with a slip, and the phone reloads the page halfway.
    for team in (home, away):
        first, second = SQUADS[team]
        for seat, name in [("Singles 1: player 1", first), ("Singles 2: player 1", first)]:
            ours.get_by_label(f"{seat} of {team}").select_option(label=name)
        for seat, name in [("Doubles: player 1", first), ("Doubles: player 2", second)]:
            ours.get_by_label(f"{seat} of {team}").select_option(label=name)
    mark_winner(ours, "Singles 1", home)
    ours.reload()
    expect(ours.get_by_text("what you typed earlier")).to_be_visible()
    mark_winner(ours, "Singles 2", away)
    mark_winner(ours, "Doubles", home)
    ours.get_by_role("button", name="Send the card 2–1").tap()
    expect(ours.get_by_role("alert")).to_contain_text(f"Singles 2: {SQUADS[home][0]} may play at")
    for team in (home, away):
        ours.get_by_label(f"Singles 2: player 1 of {team}").select_option(label=SQUADS[team][1])

    # The away captain has another score in mind, and is out of reach when sending it.
    theirs.context.set_offline(True)
    for team, figure in [(home, "1"), (away, "2")]:
        theirs.get_by_role("group", name="The score").get_by_label(team).fill(figure)
    theirs.get_by_role("button", name="Send the card").tap()
    expect(theirs.get_by_text("kept on this phone")).to_be_visible()

    # The home captain's card arrives, but the answer doesn't, so the phone sends it again.
    ours.route("**/fixtures/**", lose_the_answer)
    ours.get_by_role("button", name="Send the card").tap()
    expect(ours.get_by_text("kept on this phone")).to_be_visible()
    ours.unroute("**/fixtures/**")
    expect(ours.get_by_text("It counts when the other captain agrees.")).to_be_visible()

    theirs.context.set_offline(False)
    for phone in (theirs, ours):
        expect(phone.get_by_role("heading", name="The reports differ")).to_be_visible()
    theirs.get_by_role("button", name="This is right").tap()

    visitor = new_page(**PHONE)
    expect(theirs.get_by_text("The result is in.")).to_be_visible()
    visitor.goto(card)
    for phone in (theirs, ours, visitor):
        expect_totals(phone, 2, 1)
        expect(phone.locator(".won").first).to_contain_text(SQUADS[home][0])
    assert len(site.call("GET", f"fixtures/{fixture}/")["matches"]) == 3
    # Ours, theirs, and ours as they accepted it.
    assert site.call("GET", f"fixtures/{fixture}/card/")["revision"] == 3
    assert ours.evaluate("localStorage.length") == theirs.evaluate("localStorage.length") == 0
