"""Results on their way from the tables: slips, passes, a dispute and a hand from a phone."""

import re
from typing import Any

from tests.support.site import CLUB, Site


def stop_in_mid_round(site: Site) -> dict[str, Any]:
    """One table disputes its result, one has yet to report, and one is done."""
    night = site.tournament("swiss", 6, name="Tonight")
    first, second, *_others = (each["id"] for each in site.listed(f"{night}entries/"))
    site.call("PATCH", f"entries/{first}/", {"name": "=The Aces", "team": "North"})
    assert site.send("PUT", f"entries/{first}/apart/{second}/").is_success
    site.call("PATCH", f"{night}hall-rules/", {"reporting": "agreed"})
    site.call("POST", f"rounds/{site.draw(night)['id']}/clock/start/", {"minutes": 40})
    disputed, waiting, done = site.listed(f"{night}matches/")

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


def codes(site: Site, match: dict[str, Any]) -> list[dict[str, Any]]:
    return site.listed(f"matches/{match['id']}/codes/")
