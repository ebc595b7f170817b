"""New names that may be a member's, spelt another way."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.engine.names import likely_duplicates, search_key
from league.files.errors import at_row, quoted

MOST_CHECKED = 2_000  # new names in one file
MOST_OFFERED = 5
MOST_CUT_OFF = 3  # letters from the end of a surname
LEAST_LEFT = 3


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
    by_name, by_part = defaultdict(list), defaultdict(list)
    for member in members:
        key = search_key(member)
        by_name[key].append(member)
        # In a chat or on a scoresheet, people go by their first names.
        for part in (key.partition(" ")[0], *_cut_short(key)):
            by_part[part].append(member)
    for name in names[len(members) :]:
        key = search_key(name)
        close[name] += by_part.get(key, ())
        close[name] += [member for part in _cut_short(key) for member in by_name.get(part, ())]
    return [
        NearName(name, new[name], tuple(dict.fromkeys(found))[:MOST_OFFERED])
        for name in names[len(members) :]
        if (found := close[name])
    ]


def _cut_short(name: str) -> list[str]:
    """Without the end of its surname, as "anna bos" is of "anna bosch"."""
    before, _space, surname = name.rpartition(" ")
    if not before or not surname.isalpha():
        return []
    most = min(MOST_CUT_OFF, len(surname) - LEAST_LEFT)
    return [name[:-letters] for letters in range(1, most + 1)]
