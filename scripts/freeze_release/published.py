"""What the site has shown and handed out, which must read the same in every later version."""

from collections.abc import Iterator
from typing import Any

from tests.released.stored import club_export_columns, csv_rows
from tests.support.site import CLUB, DEMO, Site


def published(site: Site, unfinished: dict[str, Any]) -> dict[str, Any]:
    paths = [path for club in (DEMO, CLUB) for path in _paths(site, club)]
    replies = {path: _whole(site, path) for path in paths if "export/" not in path}
    review = f"matches/{unfinished['reviewed']}/review/"
    replies[review] = site.call("GET", review)
    for match in unfinished["in_progress"].values():
        play = site.call("GET", f"matches/{match}/play/")
        replies[f"matches/{match}/play/"] = {key: play[key] for key in ("seq", "view", "seed_hash")}
    return {
        "replies": replies,
        "files": {path: csv_rows(site, path) for path in paths if "export/" in path},
        "club_exports": {club: club_export_columns(site, club) for club in (DEMO, CLUB)},
    }


def _paths(site: Site, club: str) -> Iterator[str]:
    def each(kind: str) -> list[str]:
        return [f"{kind}/{thing['id']}/" for thing in site.listed(f"{club}{kind}/")]

    yield from (f"{club}{part}/" for part in ("players", "export/players", "teams", "plays"))
    for season in each("seasons"):
        yield from (f"{season}standings/", f"{season}export/standings/")
        yield from (f"{season}standings/?table={x['id']}" for x in site.listed(f"{season}tables/"))
    yield from (f"{league}averages/" for league in each("leagues"))
    for tournament in each("tournaments"):
        parts = ["standings", "export/standings", "export/results"]
        parts += [part for part in ("prizes", "fixtures") if site.listed(f"{tournament}{part}/")]
        parts += ["export/fixtures", "export/games"] if "fixtures" in parts else []
        yield from (f"{tournament}{part}/" for part in parts)


def _whole(site: Site, path: str) -> dict[str, Any]:
    """Without the link to a next page, which names the server's port."""
    return {"results": site.listed(path)}
