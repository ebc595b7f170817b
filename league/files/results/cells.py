"""What a cell, or a column of them, looks like."""

import re
from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from itertools import islice

from league.files.headings import ColumnRole, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.text import SHEET_ERROR

NOTHING = ("", "-", "–", "—", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None")
DITTO = ("", '"', "''", "”", "〃")
_NUMBER = re.compile(r"[(+\-−–]? ?(?:\d[\d.,' ]*|[.,]\d+)?(?:[\d¼½¾]|\d/[24]|\d\.)(?:e\d+)?[)*-]?")
_FIGURE = r"-?[\d.,/¼½¾]*[\d¼½¾]"
_TWO = rf"({_FIGURE}) ?(?:[-–—−:x]|to) ?({_FIGURE})"
_BOTH = re.compile(rf"{_TWO}(?: ?\(.*\)| ?[^\W\d][^\d]*|[!*])?")  # 100-58, or 3-1 (11-7, …)
_SET = re.compile(r"(\d+) ?[-–—−:] ?(\d+)")
_UNPLAYED = re.compile(r"([+-]) ?[-/:]? ?([+-])")  # a forfeit in chess, such as +/-
_SAMPLED = 200


class Verdict(Enum):
    WON = (
        "w|win|wins|won|winner|y|yes|true|x|ja|winst|gewonnen|sieg|victory|waar"
        "|si|gan[ao]|ganad[ao]|ganadora?|victoria|verdadero"
    )
    LOST = (
        "l|loss|lose|lost|loser|n|no|false|nee|verlies|verloren|defeat|onwaar"
        "|pierde|perdio|perdid[ao]|perdedora?|derrota|falso"
    )
    DRAWN = (
        "d|t|draw|drawn|drew|tie|tied|remise|gelijk|gelijkspel|remis|unentschieden|empate|tablas"
    )


@lru_cache(maxsize=1024)
def verdict_in(cell: str) -> Verdict | None:
    text = "yes" if cell in ("✓", "✔", "*") else words(cell[:20])
    return next((each for each in Verdict if re.fullmatch(each.value, text)), None)


def flag_in(cell: str) -> Verdict | None:
    """Where it is known to say how a game ended, a figure is a verdict too."""
    figures = {"1": Verdict.WON, "0": Verdict.LOST, "0.5": Verdict.DRAWN, "½": Verdict.DRAWN}
    return verdict_in(cell) or figures.get(cell)


def is_number(cell: str) -> bool:
    return len(cell) < 30 and bool(_NUMBER.fullmatch(cell))


def is_name(cell: str) -> bool:
    return any(each.isalpha() for each in cell) and not re.match(r"\d+[-/.:]\d", cell)


def unbracketed(cell: str) -> str:
    """The names in a list as a program writes it: ['Ada', 'Luis']."""
    is_list = re.fullmatch(r"""[\[(]['"].*['"],?[\])]""", cell)
    return ", ".join(x[1] for x in re.findall(r"""(['"])(.*?)\1""", cell)) if is_list else cell


def two_scores(cell: str) -> tuple[str, str] | None:
    """The figures in "100-58". For sets such as "11-7, 9-11, 11-4", how many each side won."""
    if len(cell) > 100:
        return None
    if both := _BOTH.fullmatch(cell):
        return both[1], both[2]
    if is_forfeit_sign(cell):
        return ("1", "0") if cell[0] == "+" else ("0", "1" if "+" in cell else "0")
    if not are_sets(cell):
        return None
    sets = [(int(one), int(other)) for one, other in _SET.findall(cell)]
    return str(sum(a > b for a, b in sets)), str(sum(a < b for a, b in sets))


def is_forfeit_sign(cell: str) -> bool:
    """Dashes alone, as in "--", only say that there is no result."""
    return bool(_UNPLAYED.fullmatch(cell)) and (cell.count("+") == 1 or cell == "-/-")


def are_sets(cell: str) -> bool:
    return len(cell) <= 100 and len(_SET.findall(cell)) > 1 and _is_list_of_sets(cell)


def _is_list_of_sets(cell: str) -> bool:
    return "1/2" not in cell and not re.sub(r"\(\d+\)|[,;/ ]", "", _SET.sub("", cell))


def sample(layout: TableLayout, column: int) -> list[str]:
    """Enough of a column's cells to judge it by."""
    cells = (row[column] for row in layout.body)
    telling = (x for x in cells if x not in NOTHING and x not in DITTO)
    return list(islice((x for x in telling if not SHEET_ERROR.fullmatch(x)), _SAMPLED))


def mostly(layout: TableLayout, column: int, test: Callable[[str], object]) -> bool:
    """False for an empty column."""
    cells = sample(layout, column)
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def never(layout: TableLayout, column: int, test: Callable[[str], object]) -> bool:
    """False for an empty column too."""
    cells = sample(layout, column)
    return bool(cells) and not any(map(test, cells))


def width_of(layout: TableLayout) -> int:
    return max((len(row.cells) for row in layout.grid.rows), default=0)


def title_of(layout: TableLayout, column: int) -> str:
    return layout.heading_row[column] if layout.heading_row else ""


def cells_read(layout: TableLayout) -> Callable[[GridRow], list[str]]:
    """A row's filled cells, without notes and unread ones once names and scores are found."""
    columns = sorted(set(layout.columns) - set(layout.having(ColumnRole.NOTE)))
    if layout.having(ColumnRole.PLAYER)[1:] and layout.having(ColumnRole.SCORE):
        return lambda row: [row[n] for n in columns if row[n]] or row.filled
    return lambda row: row.filled


def unread(layout: TableLayout) -> list[int]:
    """The columns that have no use yet."""
    used = {*layout.columns, *layout.column_notes}
    return [n for n in range(width_of(layout)) if n not in used]
