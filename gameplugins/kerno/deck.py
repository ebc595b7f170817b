"""Reads a deck from CSV text, however a person or a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from types import MappingProxyType

from gameplugins.contract import InvalidInput, Problem, _
from gameplugins.kerno.cards import DICE, Card

Deck = Mapping[Card, int]  # each card's points

FEWEST_CARDS = 18  # the middle and two hands
MOST_CARDS = 300
MOST_POINTS = 99
MOST_PROBLEMS = 5

_SEPARATORS = ",;\t| "
_HEADINGS = {
    **dict.fromkeys(["dice", "faces", "dobbelstenen"], "dice"),
    **dict.fromkeys(["points", "punten"], "points"),
    **dict.fromkeys(["copies", "count", "quantity", "qty", "aantal"], "copies"),
}
_Rows = list[tuple[int, list[str]]]  # with the line of the file on which each ends


@cache
def own_deck_text() -> str:
    return (files(__package__) / "clubnight-deck.csv").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def read_deck(text: str) -> Deck:
    """The deck in this text, or Clubnight's own for no text. Errors name the row."""
    columns, rows = _table(text or own_deck_text())
    deck: dict[Card, int] = {}
    seen: Counter[str] = Counter()
    problems = []
    for line, cells in rows:
        try:
            dice, points, copies = _row(columns, cells)
        except InvalidInput as invalid:
            problems.append(_("Row %(row)s: %(problem)s") % {"row": line, "problem": invalid})
            continue
        for _copy in range(copies):
            seen[dice] += 1
            deck[dice if seen[dice] == 1 else f"{dice}/{seen[dice]}"] = points
        if len(deck) > MOST_CARDS:
            message = _("Row %(row)s: a deck may have at most %(n)s cards.")
            raise InvalidInput(message % {"row": line, "n": MOST_CARDS})
    if problems:
        raise InvalidInput(problems[0], more=[Problem((), p) for p in problems[1:MOST_PROBLEMS]])
    if len(deck) < FEWEST_CARDS:
        message = _("A deck needs at least %(least)s cards, and this one has %(n)s.")
        raise InvalidInput(message % {"least": FEWEST_CARDS, "n": len(deck)})
    return MappingProxyType(deck)


def _table(text: str) -> tuple[list[str], _Rows]:
    """What each column holds, and the rows of cards."""
    text = "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
    for separator in _SEPARATORS:
        rows = list(_rows(text, separator))
        for index, (line, cells) in enumerate(rows):
            columns = [_HEADINGS.get(cell.casefold().strip(" :*#"), "") for cell in cells]
            if "dice" in columns and "points" in columns:
                _refuse_repeats(columns, line)
                return columns, [row for row in rows[index + 1 :] if row[1] != cells]
    for separator in _SEPARATORS:
        rows = list(_rows(text, separator))
        if rows and len(rows[0][1]) == 2 and rows[0][1][1].isdecimal():
            return ["dice", "points"], rows
    raise InvalidInput(
        _('Give the deck itself: a row with the headings "dice" and "points", then a row per card.')
    )


def _refuse_repeats(columns: list[str], line: int) -> None:
    for name, count in Counter(filter(None, columns)).items():
        if count > 1:
            message = _('Row %(row)s: there is more than one "%(name)s" column.')
            raise InvalidInput(message % {"row": line, "name": name})


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text.rstrip("\x1a"), newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any("\0" in cell for cell in cells):
                raise csv.Error
            if any(cells) and not cells[0].startswith("```"):
                yield reader.line_num, cells
    except csv.Error:
        message = _("Row %(row)s isn't CSV text. Save the deck as CSV in UTF-8.")
        raise InvalidInput(message % {"row": reader.line_num}) from None


def _row(columns: list[str], cells: list[str]) -> tuple[str, int, int]:
    if any(cells[len(columns) :]):
        raise InvalidInput(_("There are more cells than headings."))
    named = dict(zip(columns, cells, strict=False))
    dice = _dice(named.get("dice", ""))
    points, copies = named.get("points", ""), named.get("copies") or "1"
    if not 1 <= _whole(points) <= MOST_POINTS:
        message = _('The points must be a whole number from 1 to %(most)s, not "%(cell)s".')
        raise InvalidInput(message % {"most": MOST_POINTS, "cell": points[:20]})
    if _whole(copies) < 0:
        message = _('The copies must be a whole number, not "%(cell)s".')
        raise InvalidInput(message % {"cell": copies[:20]})
    return dice, _whole(points), _whole(copies)


def _dice(cell: str) -> str:
    symbols = re.sub(r"[\s,.'’+-]", "", _as_typed(cell)).upper()
    # Not every letter, or a row that says "Total" or "NaN" would become a card.
    if not re.fullmatch(f"[1-6A-FX-Z]{{1,{DICE}}}", symbols):
        message = _('The dice must be up to six of 1 to 6, A to F and X to Z, not "%(cell)s".')
        raise InvalidInput(message % {"cell": cell[:20]})
    return "".join(sorted(symbols))


def _whole(cell: str) -> int:
    """The number in a cell, or -1."""
    text = _as_typed(cell)
    return int(text) if re.fullmatch(r"\+?[0-9]{1,3}", text) else -1


def _as_typed(cell: str) -> str:
    """Undoes what spreadsheets do to figures: `4.0`, `'4` and `="4"`."""
    return re.sub(r"[.,]0+$", "", cell.strip("='\""))
