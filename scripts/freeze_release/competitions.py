"""A team league, a best-of and two opens."""

from typing import Any

from tests.support.server import browser_for
from tests.support.site import CLUB, Site


def start_a_league(site: Site) -> tuple[int, list[str]]:
    """Returns the fixture whose card waits to be confirmed, and the links that were handed out."""
    pubs = [site.call("POST", f"{CLUB}venues/", {"name": x})["id"] for x in ("The Crown", "De Zon")]
    people = [{"name": f"League player {number}"} for number in range(1, 9)]
    players = [each["id"] for each in site.call("POST", f"{CLUB}players/", people)]
    teams = []
    for index, name in enumerate(("Crown A", "Zon A", "Crown B", "Zon B")):
        squad = players[2 * index : 2 * index + 2]
        team = {"name": name, "players": squad, "captains": squad[:1], "venue": pubs[index % 2]}
        teams.append(site.call("POST", f"{CLUB}teams/", team)["id"])
    card = [
        {"name": "Singles", "players": 1, "count": 2},
        {"name": "Pairs", "players": 2, "count": 1},
    ]
    body = {
        "name": "Pub league",
        "game": "points",
        "settings": {"card": card},
        "first_date": "2024-09-05",
        "divisions": [{"name": "First", "teams": teams}],
    }
    league = site.call("POST", f"{CLUB}leagues/", body)
    site.call("POST", f"leagues/{league['id']}/publish/")
    division = f"tournaments/{league['divisions'][0]['tournament']}/"
    scored, carded, reported, *_later = site.listed(f"{division}fixtures/")
    score = {"version": scored["version"], "score": [2, 1]}
    site.call("PUT", f"fixtures/{scored['id']}/score/", score)
    site.call("POST", f"entries/{scored['away']}/deductions/", {"points": 1, "reason": "Late card"})
    site.call("PUT", f"fixtures/{carded['id']}/card/", card_of(site, carded))
    home = site.call("GET", f"entries/{reported['home']}/")["club_team"]
    captain_link = site.call("GET", f"teams/{home}/captain-link/")["path"]
    report_a_score(site, captain_link, reported)
    moving = {"player": players[1], "to": teams[1], "on": "2024-10-01"}
    site.call("POST", f"teams/{teams[0]}/transfers/", moving)
    return reported["id"], [captain_link, f"/teams/{home}/calendar.ics"]


def card_of(site: Site, fixture: dict[str, Any]) -> dict[str, Any]:
    entries = (site.call("GET", f"entries/{fixture[side]}/") for side in ("home", "away"))
    home, away = (site.call("GET", f"teams/{x['club_team']}/")["players"] for x in entries)
    games = [
        {"home": home[:1], "away": away[:1], "winner": "home"},
        {"home": home[1:], "away": away[1:], "winner": "away"},
        {"home": home, "away": away, "winner": "away"},
    ]
    return {"version": fixture["version"], "games": games}


def report_a_score(site: Site, captain_link: str, fixture: dict[str, Any]) -> None:
    """Only a page takes a captain's link."""
    card = {"do": "send", "version": fixture["version"], "score_0": 3, "score_1": 0}
    with browser_for(site.server, captain_link) as phone:
        phone.get(f"/fixtures/{fixture['id']}/")
        phone.post(f"/fixtures/{fixture['id']}/", data=card).raise_for_status()


def start_a_best_of(site: Site) -> str:
    """A final, in which the first side has won the first of three."""
    final = site.tournament("single_elimination", 2, name="Best of three", settings={"best_of": 3})
    site.draw(final)
    site.report(site.listed(f"{final}matches/?status=ready")[0], totals=[5, 3])
    return final


def award_prizes(site: Site) -> None:
    """An open in two sections, of which the stronger has been played."""
    cup = site.tournament("round_robin", 4, name="Spring open", fee="5 euros")
    for index, entry in enumerate(site.listed(f"{cup}entries/")):
        marks = {"rating": 1900 - 100 * index, "categories": ["Junior"] * (index % 2)}
        site.call("PATCH", f"entries/{entry['id']}/", marks | {"has_paid": True})
    site.call("POST", f"{cup}sections/", {"count": 2})
    prizes = [
        {"share": "60"},
        {"place": 2, "share": "40"},
        {"category": "Junior", "thing": "A ham"},
    ]
    site.call("PUT", f"{cup}prizes/settings/", {"currency": "€", "pot": "25.01", "prizes": prizes})
    site.report(site.draw(cup)["matches"][0], totals=[4, 2])


def take_signups(site: Site) -> tuple[list[str], list[str]]:
    """One has the only place, and one waits. Returns their tokens, and the open's links."""
    cup = site.tournament(name="Open", signup={"open": True, "limit": 1, "questions": ["Lunch?"]})
    forms = [{"names": ["Early bird"], "answers": {"Lunch?": "Yes"}}, {"names": ["Latecomer"]}]
    tokens = [site.call("POST", f"{cup}signups/", form)["token"] for form in forms]
    sign = site.call("GET", f"{cup}door/sign/")["path"]
    return tokens, [f"/signups/{tokens[-1]}/", f"/{cup}about/", sign]
