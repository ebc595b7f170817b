"""Gives every table a row, mostly through the API, and leaves a night's play unfinished."""

import re
from typing import Any

from tests.support.server import signed_in, wait_until
from tests.support.site import CLUB, Site

DEMO = "clubs/lantern-demo/"
PATIENT = {"turn_seconds": 14 * 24 * 3600, "bot_delay_seconds": 0}
ROUNDS_PLAYED = 3
Json = dict[str, Any]


def fill(site: Site) -> Json:
    """Returns what a later version needs to carry on."""
    close_a_season(site)
    play_every_format(site)
    captain_link = start_a_league(site)
    night = stop_in_mid_round(site)
    night["links"].append(captain_link)
    night["links"].append(take_signups(site))
    send_a_hand(site)
    preview_an_import(site)
    games = [game["key"] for game in listed(site, "games/") if game["bots"]]
    in_progress = {game: start_a_friendly(site, game) for game in games}
    cup, in_progress["cup"] = start_an_online_cup(site)
    invitation = site.call("POST", f"{CLUB}invitations/", {"role": "scorer"})
    calendar = site.call("GET", f"{CLUB}calendar/")
    night["short_lived_links"].append(invitation["url"].removeprefix(site.server.url))
    night["links"].append(calendar["url"].removeprefix(site.server.url))
    return {**night, "in_progress": in_progress, "online_cup": cup}


def listed(site: Site, path: str) -> list[Json]:
    return site.call("GET", path)["results"]


def play_rounds(site: Site, tournament: str, rounds: int) -> None:
    ready = f"{tournament}matches/?status=ready"
    for _round in range(rounds):
        if site.call("GET", tournament)["status"] == "finished":
            return
        if not listed(site, ready):  # a bracket is drawn all at once
            site.draw(tournament)
        for match in listed(site, ready):
            totals = [(match["id"] + 3 * side) % 7 for side in range(len(match["sides"]))]
            site.report(match, totals=totals)


def close_a_season(site: Site) -> None:
    season = site.call("POST", f"{CLUB}seasons/", {"name": "Last winter"})["id"]
    night = {"date": "2024-02-29", "season": season, "place": "Café Zoë"}
    session = site.call("POST", f"{CLUB}sessions/", night)["id"]
    tournament = site.tournament("round_robin", 3, name="Winter drive", club_session=session)
    play_rounds(site, tournament, 3)
    player = listed(site, f"{CLUB}players/")[0]["id"]
    bonus = {"player": player, "points": 1.5, "reason": "Made the tea"}
    site.call("POST", f"seasons/{season}/adjustments/", bonus)
    site.call(
        "POST", f"seasons/{season}/tables/", {"name": "Wins", "settings": {"points_by": "wins"}}
    )
    classes = [{"name": "A", "least_average": 100}]
    site.call("PUT", f"seasons/{season}/classes/", {"classes": classes})
    noted = [{"player": player, "starting_average": 102.4}]
    site.call("PATCH", f"seasons/{season}/players/", {"players": noted})
    site.call("POST", f"seasons/{season}/close/")


def play_every_format(site: Site) -> None:
    """With default settings and an odd field, so that byes and tie-breaks shape each table."""
    for key in (each["key"] for each in listed(site, "formats/") if each["key"] != "manual"):
        options = {"partners": key == "rotating_partners"}
        play_rounds(site, site.tournament(key, 7, name=key, options=options), ROUNDS_PLAYED)
    groups = site.tournament("round_robin", 8, name="Groups", settings={"groups": 2})
    book = {"name": "Our groups", "from_tournament": site.call("GET", groups)["id"]}
    site.call("POST", f"{CLUB}rulebooks/", book)
    site.call("POST", f"{CLUB}games/", {"name": "Klaverjassen", "counters": ["Mars"]})
    play_rounds(site, groups, 2)
    site.draw(groups)
    leaver = listed(site, f"{groups}entries/")[-1]["id"]
    site.call("POST", f"entries/{leaver}/withdraw/")


def start_a_league(site: Site) -> str:
    """Four teams from two pubs, with one result and one transfer. Returns a captain's link."""
    pubs = [site.call("POST", f"{CLUB}venues/", {"name": x})["id"] for x in ("The Crown", "De Zon")]
    people = [{"name": f"League player {number}"} for number in range(1, 9)]
    players = [each["id"] for each in site.call("POST", f"{CLUB}players/", people)]
    teams = []
    for index, name in enumerate(("Crown A", "Zon A", "Crown B", "Zon B")):
        squad = players[2 * index : 2 * index + 2]
        team = {"name": name, "players": squad, "captains": squad[:1], "venue": pubs[index % 2]}
        teams.append(site.call("POST", f"{CLUB}teams/", team)["id"])
    body = {
        "name": "Pub league",
        "game": "points",
        "settings": {"card": [{"name": "Singles", "players": 1, "count": 3}]},
        "first_date": "2024-09-05",
        "divisions": [{"name": "First", "teams": teams}],
    }
    league = site.call("POST", f"{CLUB}leagues/", body)
    site.call("POST", f"leagues/{league['id']}/publish/")
    fixture = listed(site, f"tournaments/{league['divisions'][0]['tournament']}/fixtures/")[0]
    score = {"version": fixture["version"], "score": [2, 1]}
    site.call("PUT", f"fixtures/{fixture['id']}/score/", score)
    site.call(
        "POST", f"entries/{fixture['away']}/deductions/", {"points": 1, "reason": "Late card"}
    )
    moving = {"player": players[1], "to": teams[1], "on": "2024-10-01"}
    site.call("POST", f"teams/{teams[0]}/transfers/", moving)
    return str(site.call("GET", f"teams/{teams[0]}/captain-link/")["path"])


def take_signups(site: Site) -> str:
    """One has the only place, and one waits. Returns a private link."""
    cup = site.tournament(name="Open", signup={"open": True, "limit": 1, "questions": ["Lunch?"]})
    site.call("POST", f"{cup}signups/", {"names": ["Early bird"], "answers": {"Lunch?": "Yes"}})
    waiting = site.call("POST", f"{cup}signups/", {"names": ["Latecomer"]})
    return f"/signups/{waiting['token']}/"


def stop_in_mid_round(site: Site) -> Json:
    """One table disputes its result, one has yet to report, and one is done."""
    night = site.tournament("swiss", 6, name="Tonight")
    first, second, *_others = (each["id"] for each in listed(site, f"{night}entries/"))
    site.call("PATCH", f"entries/{first}/", {"name": "=The Aces", "team": "North"})
    assert site.send("PUT", f"entries/{first}/apart/{second}/").is_success
    site.call("PATCH", f"{night}hall-rules/", {"reporting": "agreed"})
    site.call("POST", f"rounds/{site.draw(night)['id']}/clock/start/", {"minutes": 40})
    disputed, waiting, done = listed(site, f"{night}matches/")

    for side, totals in zip(codes(site, disputed), ([5, 3], [3, 5]), strict=True):
        slip = f"slips/{side['code']}/"
        version = site.call("GET", slip)["match"]["version"]
        site.call("PUT", slip, {"version": version, "totals": totals})
    printed = codes(site, waiting)
    mistyped = ("1" if printed[0]["code"].startswith("0") else "0") + printed[0]["code"][1:]
    assert site.send("GET", f"slips/{mistyped}/").status_code == 404

    scorer_pass = site.call("POST", f"{night}passes/", {"name": "The bar"})
    sheet = f"passes/{scorer_pass['secret']}/matches/{done['id']}/scoresheet/"
    site.call("PUT", sheet, {"version": done["version"], "totals": [2, 1]})
    headers = site.headers | {"Idempotency-Key": "a-late-guest"}
    guest = {"name": "Late guest", "is_guest": True}
    site.server.request("POST", f"/api/v1/{CLUB}players/", json=guest, headers=headers)
    return {
        "night": night,
        "disputed": disputed["id"],
        "codes": [side["code"] for side in printed],
        "pass": scorer_pass["secret"],
        "links": [printed[0]["path"], f"/{night}embed/", f"/{night}screen/", f"/{night}where/"],
        "short_lived_links": [scorer_pass["path"]],
    }


def send_a_hand(site: Site) -> None:
    """As a phone does, since only a scoresheet's page takes one hand at a time."""
    match = site.draw(site.tournament(entries=2, name="By phone", game="domino"))["matches"][0]
    path = codes(site, match)[0]["path"]
    page = site.server.get(path)
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    hand = {"do": "add", "identity": "first", "hand-pips.0": "0", "hand-pips.1": "12"}
    sent = site.server.request("POST", path, data=hidden | hand, cookies=page.cookies)
    assert sent.is_redirect


def preview_an_import(site: Site) -> None:
    """Only a page makes a job."""
    with signed_in(site.server) as browser:
        assert browser.post(f"/{CLUB}players/import/", data={"text": "Noor Bakker"}).is_success


def codes(site: Site, match: Json) -> list[Json]:
    return listed(site, f"matches/{match['id']}/codes/")


def start_a_friendly(site: Site, game: str) -> int:
    match = site.call("POST", f"{DEMO}friendlies/", {"game": game, "settings": PATIENT})["id"]
    return play_a_little(site, match)


def start_an_online_cup(site: Site) -> tuple[str, int]:
    """The bots' table has finished round 1, and the owner's is in mid-match."""
    online = PATIENT | {"play_by_days": 7}
    fields = {"game": "domino", "mode": "online", "online": online, "options": {"target": 1}}
    body = {"name": "Online cup", "stages": [{"format": "round_robin"}], **fields}
    cup = f"tournaments/{site.call('POST', f'{CLUB}tournaments/', body)['id']}/"
    site.call("POST", f"{cup}my-entry/", {})
    site.call("POST", f"{cup}entries/", [{"bot": "random"}] * 3)
    site.draw(cup)
    site.server.process.wait_for("mail waits")  # the news of the owner's match, in the outbox
    site.call("POST", f"{cup}pause/")
    site.call("POST", f"{cup}resume/")
    wait_until(lambda: listed(site, f"{cup}matches/?status=finished"), "the bots' match")
    own = next(x["id"] for x in listed(site, f"{cup}matches/") if x["status"] != "finished")
    site.call("POST", f"matches/{own}/check-in/", {})
    site.call("POST", f"matches/{own}/pause/")
    site.call("POST", f"matches/{own}/resume/")
    return cup, play_a_little(site, own)


def play_a_little(site: Site, match: int) -> int:
    """Leaves the match a few moves in, with the owner to move and no sand timer running."""
    path = f"matches/{match}/"
    while True:
        wait_until(lambda: site.call("GET", f"{path}play/")["legal_moves"])
        now = site.call("GET", f"{path}play/")
        if now["seq"] >= 3 and not now["sand_timer"]:
            return match
        site.call("POST", f"{path}moves/", {"seq": now["seq"], "move": now["legal_moves"][-1]})
