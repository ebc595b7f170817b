"""What the site has shown and handed out, which must read the same in every later version."""

from scripts.freeze_release.club import DEMO, Json, listed
from tests.released.stored import club_export_columns, csv_rows
from tests.support.site import CLUB, Site


def published(site: Site, in_progress: dict[str, int]) -> Json:
    lists, files = [], []
    for club in (DEMO, CLUB):
        lists.append(f"{club}players/")
        files.append(f"{club}export/players/")
        for kind in ("tournaments", "seasons"):
            for path in (f"{kind}/{each['id']}/" for each in listed(site, f"{club}{kind}/")):
                lists.append(f"{path}standings/")
                files.append(f"{path}export/standings/")
                files += [f"{path}export/results/"] if kind == "tournaments" else []
    replies = {path: {"results": listed(site, path)} for path in lists}
    for match in in_progress.values():
        play = site.call("GET", f"matches/{match}/play/")
        replies[f"matches/{match}/play/"] = {key: play[key] for key in ("seq", "view", "seed_hash")}
    return {
        "replies": replies,
        "files": {path: csv_rows(site, path) for path in files},
        "club_exports": {club: club_export_columns(site, club) for club in (DEMO, CLUB)},
    }
