"""Teams that are typed into a box, or pasted from a spreadsheet: name, venue, players."""

import re
from dataclasses import dataclass

from gameplugins.contract import _
from league.files.errors import UnreadableFile
from league.files.text import tidy

_CELL = '(?:"[^"]*"|[^{0}])*'
_CAPTAIN = re.compile(r"^\*|(\*|\((c|capt\.?|captain|a|aanvoerder)\))$", re.IGNORECASE)
_HEADINGS = {"team", "teams", "team name", "teamnaam", "ploeg"}


@dataclass(frozen=True, slots=True)
class TypedMember:
    text: str
    is_captain: bool


@dataclass(frozen=True, slots=True)
class TypedTeam:
    row: int
    name: str
    venue: str
    members: tuple[TypedMember, ...]


def read_member(text: str) -> TypedMember:
    text = text.strip()
    name = _CAPTAIN.sub("", text).strip()
    return TypedMember(name, name != text)


def read_typed_teams(text: str) -> list[TypedTeam]:
    """A team may have several rows. One that begins with an empty cell continues the last."""
    teams: list[TypedTeam] = []
    for row, line in enumerate(text.splitlines(), start=1):
        name, venue, *players = [*_cells(line), ""]
        if not any([name, venue, *players]) or (not teams and name.casefold() in _HEADINGS):
            continue
        if not name and not teams:
            raise UnreadableFile(_("Begin the row with the team's name."), row=row)
        members = tuple(read_member(each) for each in players if each)
        teams.append(TypedTeam(row, name.strip('"') or teams[-1].name, venue.strip('"'), members))
    return teams


def _cells(line: str) -> list[str]:
    """Quotation marks stay, since around a player's name they mean "exactly this"."""
    bare = re.sub('"[^"]*"', "", line)
    gap = next((each for each in "\t;" if each in bare), ",")
    return [tidy(cell) for cell in re.findall(f"({_CELL.format(gap)})(?:{gap}|$)", line)]
