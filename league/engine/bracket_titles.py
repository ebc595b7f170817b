"""What a bracket's panels and columns are called, in the reader's language."""

from collections.abc import Sequence

from gameplugins.contract import _
from league.engine.formats.base import BracketMatch, Section

# In the order in which panels are shown.
PANEL_OF = {
    Section.MAIN: "main",
    Section.LOSERS: "losers",
    Section.GRAND_FINAL: "finals",
    Section.RESET: "finals",
    Section.THIRD_PLACE: "third_place",
}


def panel_title(matches: Sequence[BracketMatch], key: str, part: int, parts: int) -> str:
    title = {
        "main": _("Winners' bracket") if _is_double(matches) else _("Bracket"),
        "losers": _("Losers' bracket"),
        "finals": _("Finals"),
        "third_place": _("Third place"),
    }[key]
    if parts == 1:
        return title
    return _("%(title)s, part %(part)s of %(parts)s") % {
        "title": title,
        "part": part,
        "parts": parts,
    }


def column_titles(
    matches: Sequence[BracketMatch], columns: Sequence[Sequence[int]]
) -> dict[int, str]:
    """By round, for the columns of one whole panel."""
    two_sided = all(len(match.sides) == 2 for match in matches)
    double = _is_double(matches)
    titles = {}
    for number, column in enumerate(columns, 1):
        match, to_go = matches[column[0]], len(columns) - number
        if match.section is not Section.MAIN:
            titles[match.round] = _side_title(match.section, number, to_go)
        elif double:
            titles[match.round] = _winners_title(number, to_go)
        else:
            titles[match.round] = _knockout_title(number, to_go, two_sided=two_sided)
    return titles


def match_titles(sections: Sequence[Section]) -> list[str]:
    """For all of a bracket's matches in their order. One that decides a place has a name."""
    numbered = _("Match %(number)s")
    titles = [
        numbered % {"number": number}
        if section in (Section.MAIN, Section.LOSERS)
        else _side_title(section, number, 0)
        for number, section in enumerate(sections, 1)
    ]
    main = [index for index, section in enumerate(sections) if section is Section.MAIN]
    if main and Section.GRAND_FINAL not in sections:
        titles[main[-1]] = _("Final")
    return titles


def _knockout_title(number: int, to_go: int, *, two_sided: bool) -> str:
    last_rounds = (_("Final"), _("Semi-finals"), _("Quarter-finals"))
    if to_go < len(last_rounds):
        return last_rounds[to_go]
    if two_sided:
        return _("Round of %(entries)s") % {"entries": 2 ** (to_go + 1)}
    return _("Knockout round %(number)s") % {"number": number}


def _winners_title(number: int, to_go: int) -> str:
    last_rounds = (_("Winners' final"), _("Winners' semi-finals"))
    if to_go < len(last_rounds):
        return last_rounds[to_go]
    return _("Winners' round %(number)s") % {"number": number}


def _side_title(section: Section, number: int, to_go: int) -> str:
    if section is Section.LOSERS:
        return _("Losers' round %(number)s") % {"number": number} if to_go else _("Losers' final")
    return {
        Section.GRAND_FINAL: _("Grand final"),
        Section.RESET: _("Decider, if needed"),
        Section.THIRD_PLACE: _("Match for third place"),
    }[section]


def _is_double(matches: Sequence[BracketMatch]) -> bool:
    return any(match.section is Section.GRAND_FINAL for match in matches)
