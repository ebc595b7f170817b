"""New names that may be a member's, spelt another way."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.engine.names import likely_duplicates, search_key
from league.files.errors import at_row, quoted

MOST_CHECKED = 2_000  # new names in one file
MOST_OFFERED = 5


@dataclass(frozen=True)
class NearName:
    name: str
    row: int
    members: tuple[str, ...]  # the likeliest first

    @property
    def warning(self) -> str:
        message = _("%(name)s is taken as a new player, but is close to the club's %(members)s.")
        names = {"name": quoted(self.name), "members": ", ".join(map(quoted, self.members))}
        return at_row(self.row, message % names)


def near_names(new: dict[str, int], members: list[str]) -> list[NearName]:
    """`new` has the row in which each name first occurs."""
    if not new or not members:
        return []
    names = [*members, *list(new)[:MOST_CHECKED]]
    close: dict[str, list[str]] = defaultdict(list)
    for one, other in likely_duplicates({n: (name, "") for n, name in enumerate(names)}):
        if one < len(members) <= other:
            close[names[other]].append(names[one])
    # In a chat or on a scoresheet, people go by their first names.
    by_first_name = defaultdict(list)
    for member in members:
        by_first_name[search_key(member).partition(" ")[0]].append(member)
    return [
        NearName(name, new[name], tuple(dict.fromkeys(found))[:MOST_OFFERED])
        for name in names[len(members) :]
        if (found := [*close[name], *by_first_name.get(search_key(name), ())])
    ]
