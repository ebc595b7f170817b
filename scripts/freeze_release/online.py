"""Online matches, of which all but one are left in mid-play."""

from tests.support.server import PASSWORD, browser_for, wait_until
from tests.support.site import CLUB, DEMO, Site

RIVAL = "rival@example.org"
PATIENT = {"turn_seconds": 14 * 24 * 3600, "bot_delay_seconds": 0}


def resign_a_friendly(site: Site) -> int:
    """Between two members. It gets a remark, a review and the offer of a rematch."""
    player = site.call("POST", f"{CLUB}players/", {"name": "Rival"})["id"]
    invitation = site.call("POST", f"{CLUB}invitations/", {"player": player})["url"]
    with browser_for(site.server, invitation) as browser:
        browser.post(invitation, data={"name": "Rival", "email": RIVAL, "password": PASSWORD})
    rival = Site(site.server, RIVAL)
    friendly = {"game": "domino", "opponents": [player], "settings": PATIENT}
    match = site.call("POST", f"{CLUB}friendlies/", friendly)["id"]
    path = f"matches/{match}/"
    for each in (site, rival):
        each.call("POST", f"{path}check-in/", {})
    for each in (site, rival) * 4:
        if (now := each.call("GET", f"{path}play/"))["legal_moves"]:
            each.call("POST", f"{path}moves/", {"seq": now["seq"], "move": now["legal_moves"][0]})
    rival.call("POST", f"{path}remarks/", {"phrase": "good_game"})
    rival.call("POST", f"{path}resign/", {})
    rival.call("POST", f"{path}rematch/", {})
    wait_until(lambda: "choices" in site.call("GET", f"{path}review/"), "the review")
    return match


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
    wait_until(lambda: site.listed(f"{cup}matches/?status=finished"), "the bots' match")
    own = next(x["id"] for x in site.listed(f"{cup}matches/") if x["status"] != "finished")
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
