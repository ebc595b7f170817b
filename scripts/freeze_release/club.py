"""Gives every table a row, mostly through the API, and leaves play of each kind unfinished."""

from typing import Any

from scripts.freeze_release import competitions, hall, online
from tests.support.server import signed_in
from tests.support.site import CLUB, Site

ROUNDS_PLAYED = 3


def fill(site: Site) -> dict[str, Any]:
    """Returns what a later version needs to carry on."""
    close_a_season(site)
    play_every_format(site)
    follow_every_rule_book(site)
    log_plays(site)
    competitions.award_prizes(site)
    best_of = competitions.start_a_best_of(site)
    reported_card, league_links = competitions.start_a_league(site)
    signups, open_links = competitions.take_signups(site)
    night = hall.stop_in_mid_round(site)
    hall.send_a_hand(site)
    preview_an_import(site)
    reviewed = online.resign_a_friendly(site)
    games = [game["key"] for game in site.listed("games/") if game["bots"]]
    in_progress = {game: online.start_a_friendly(site, game) for game in games}
    cup, in_progress["cup"] = online.start_an_online_cup(site)
    invitation = site.call("POST", f"{CLUB}invitations/", {"role": "scorer"})
    calendar = site.call("GET", f"{CLUB}calendar/")
    night["short_lived_links"].append(invitation["url"].removeprefix(site.server.url))
    night["links"] += [*league_links, *open_links, calendar["url"].removeprefix(site.server.url)]
    return night | {
        "best_of": best_of,
        "reported_card": reported_card,
        "signups": signups,
        "reviewed": reviewed,
        "in_progress": in_progress,
        "online_cup": cup,
    }


def play_rounds(site: Site, tournament: str, rounds: int) -> None:
    ready = f"{tournament}matches/?status=ready"
    for _round in range(rounds):
        if site.call("GET", tournament)["status"] == "finished":
            return
        if not site.listed(ready):  # a bracket is drawn all at once
            site.draw(tournament)
        for match in site.listed(ready):
            totals = [(match["id"] + 3 * side) % 7 for side in range(len(match["sides"]))]
            site.report(match, totals=totals)


def close_a_season(site: Site) -> None:
    season = site.call("POST", f"{CLUB}seasons/", {"name": "Last winter"})["id"]
    night = {"date": "2024-02-29", "season": season, "place": "Café Zoë"}
    session = site.call("POST", f"{CLUB}sessions/", night)["id"]
    tournament = site.tournament("round_robin", 3, name="Winter drive", club_session=session)
    play_rounds(site, tournament, 3)
    player = site.listed(f"{CLUB}players/")[0]["id"]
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
    for key in (each["key"] for each in site.listed("formats/") if each["key"] != "manual"):
        options = {"partners": key == "rotating_partners"}
        play_rounds(site, site.tournament(key, 7, name=key, options=options), ROUNDS_PLAYED)
    groups = site.tournament("round_robin", 8, name="Groups", settings={"groups": 2})
    book = {"name": "Our groups", "from_tournament": site.call("GET", groups)["id"]}
    site.call("POST", f"{CLUB}rulebooks/", book)
    play_rounds(site, groups, 2)
    site.draw(groups)
    leaver = site.listed(f"{groups}entries/")[-1]["id"]
    site.call("POST", f"entries/{leaver}/withdraw/")


def follow_every_rule_book(site: Site) -> None:
    """A first round of each, with results that give only the places."""
    players = [each["id"] for each in site.listed(f"{CLUB}players/")]
    for book in site.listed("rulebooks/"):
        body = book["tournament"] | {"name": book["key"]}
        tournament = f"tournaments/{site.call('POST', f'{CLUB}tournaments/', body)['id']}/"
        size = 2 if body["options"].get("partners") else 1
        entries = [{"players": players[at * size : (at + 1) * size]} for at in range(8)]
        site.call("POST", f"{tournament}entries/", entries)
        site.draw(tournament)
        for match in site.listed(f"{tournament}matches/?status=ready"):
            site.report(match, places=[1, 2] if match["id"] % 2 else [2, 1])


def log_plays(site: Site) -> None:
    """A club's own game outside any tournament: one play, and an evening of solo scores."""
    game = site.call("POST", f"{CLUB}games/", {"name": "Klaverjassen", "counters": ["Mars"]})["key"]
    players = [each["id"] for each in site.listed(f"{CLUB}players/")[:2]]
    result = {"totals": [1620, 1480.5], "counters": {"Mars": [1, 0]}}
    sides = [[each] for each in players]
    site.call("POST", f"{CLUB}plays/", {"game": game, "sides": sides, **result})
    by_score = {"name": "Solo", "settings": {"points_by": "score"}}
    season = site.call("POST", f"{CLUB}seasons/", by_score)["id"]
    session = site.call("POST", f"{CLUB}sessions/", {"date": "2024-03-07", "season": season})["id"]
    scores = [{"player": each, "totals": [100 + each, 90]} for each in players]
    site.call("PUT", f"sessions/{session}/scores/", {"game": game, "scores": scores})


def preview_an_import(site: Site) -> None:
    """Only a page makes a job."""
    with signed_in(site.server) as browser:
        assert browser.post(f"/{CLUB}players/import/", data={"text": "Noor Bakker"}).is_success
