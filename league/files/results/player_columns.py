"""A row for each game, with its players in the headings or listed in one cell."""

import re
from collections.abc import Iterator

from gameplugins.contract import _
from league.files.errors import quoted
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.people import NAME_ROLES, split_names
from league.files.questions import Question
from league.files.results.cells import (
    NOTHING,
    is_name,
    is_number,
    mostly,
    sample,
    title_of,
    unread,
    verdict_in,
)
from league.files.results.reshaping import Cells, add_column, context_of, reshaped
from league.files.results.vocabulary import is_summary, result_heading

VERSUS = re.compile(r" (?:vs?\.?|versus|tegen|contra|[-–—]) ", re.IGNORECASE)
_OWN_SCORE = re.compile(
    r"(.+?)[ _](?:score|points|pts|punten|puntos|tantos|total)"
    r"|(?:score|punten|puntos|tantos)[ _](.+)",
    re.I,
)
_WITH_SCORE = re.compile(r"(.+?) ?(?:\(|: ?)(-?\d+(?:\.\d+)?)\)?")  # "Ada (50)", "Ada: 50"
_NO_PLAYER = re.compile(
    r"\b(id|index|no|nr|num\w*|count|year|jaar|month|maand|day|season|seizoen|duration|duur|time"
    r"|tijd|length|min(ute[sn])?s?|hours?|turns?|rounds|hands?|players|spelers|diff\w*|verschil"
    r"|margin|spread|saldo|total|totaal|sum|check|avg|average|rating|elo|age|price|cost|pot"
    r"|buy ?in|wins?|losses|played|games?|points|score|unnamed|column|kolom"
    r"|ano|mes|temporada|duracion|tiempo|minutos|manos?|rondas|jugadores|dif(erencia)?"
    r"|suma (total|de)"
    r"|promedio|edad|victorias|derrotas|jugadas|partidas|puntos|tantos|columna)\b"
)
_GAME = Heading(ColumnRole.TABLE, exact=False)


def from_player_columns(layout: TableLayout) -> TableLayout | None:
    """Each heading is a name, above that player's scores or places."""
    if layout.having(*NAME_ROLES, ColumnRole.LOSER):
        return None
    names = _names(layout)
    winners = layout.having(ColumnRole.WINNER)
    when = layout.having(ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.TABLE, ColumnRole.GAME)
    if len(names) < 2 or not (when or winners or layout.chosen):
        return None
    listed = ", ".join(map(quoted, list(names.values())[:20]))
    question = Question(
        "players",
        _("These headings seem to be players: %(names)s.") % {"names": listed},
        {"yes": _("They are players"), "no": _("Choose the columns")},
        default="yes",
    )
    if not layout.chosen and layout.answer(question) == "no":
        return None
    kept = context_of(layout) + winners
    layout.columns = {n: layout.columns[n] for n in kept + layout.having(ColumnRole.TABLE)}
    for n, name in names.items():
        layout.columns[n], layout.column_notes[n] = Heading(ColumnRole.SCORE), name
    layout.settle_error_cells()
    rows = (
        (row, (str(game), name, row[n]))
        for game, row in enumerate(layout.body, start=1)
        for n, name in names.items()
        if row[n] not in (*NOTHING, "x", "X")
    )
    headings = [_GAME, Heading(ColumnRole.PLAYER), Heading(_role_of_cells(layout, list(names)))]
    return reshaped(layout, kept, headings, rows)


def _names(layout: TableLayout) -> dict[int, str]:
    scores = {n: title_of(layout, n) for n in layout.having(ColumnRole.SCORE)}
    owned = {n: _OWN_SCORE.fullmatch(title) for n, title in scores.items()}
    names = {n: found[1] or found[2] for n, found in owned.items() if found}  # "Ada score"
    if layout.chosen:
        return {n: title for n, title in scores.items() if title} | names
    if len(names) < 2:
        figures = (n for n in unread(layout) if mostly(layout, n, _is_result))
        names = {n: title_of(layout, n) for n in figures if n not in layout.set_aside}
    return {n: name for n, name in names.items() if _is_somebody(name)}


def _is_result(cell: str) -> bool:
    return is_number(cell) or (len(cell) < 5 and cell not in "xX" and bool(verdict_in(cell)))


def _is_somebody(title: str) -> bool:
    if not is_name(title) or is_summary(title) or result_heading(title):
        return False
    return not _NO_PLAYER.search(words(title)) and not re.search(r"[\d%#?_]", title)


def _role_of_cells(layout: TableLayout, columns: list[int]) -> ColumnRole:
    rows = [sorted(row[n] for n in columns if row[n] not in NOTHING) for row in layout.body]
    if all(verdict_in(cell) for row in rows for cell in row):
        return ColumnRole.WINNER
    if any(row != sorted(str(n + 1) for n in range(len(row))) for row in rows):
        return ColumnRole.SCORE
    question = Question(
        "figures",
        _("Each row has the figures 1, 2, 3 and so on, which may be places."),
        {"places": _("They are places"), "scores": _("They are scores")},
    )
    return ColumnRole.PLACE if layout.answer(question) == "places" else ColumnRole.SCORE


def from_listed_players(layout: TableLayout) -> TableLayout | None:
    """One cell has everyone who played, and another the winner or their scores in that order."""
    people, scores = layout.having(*NAME_ROLES), layout.having(ColumnRole.SCORE)
    if len(people) != 1 or layout.columns[people[0]].mark or layout.having(ColumnRole.LOSER):
        return None
    is_plural = words(title_of(layout, people[0])).endswith(("s", "namen", "spieler"))
    if not (is_plural or layout.chosen) or layout.having(ColumnRole.SIDE):
        return None
    listed = [n for n in scores if any(_figures(cell)[1:] for cell in sample(layout, n))]
    winners = layout.having(ColumnRole.WINNER)
    # A lone "100,5" is one score, and says nothing about the names beside it.
    has_several = bool(winners) or any(" " in x for n in listed for x in sample(layout, n))
    if not any(split_names(x, has_several=has_several)[1:] for x in sample(layout, people[0])):
        return None
    if not (winners or listed or (layout.having(ColumnRole.GAME) and not scores)):
        return None
    layout.drop([n for n in scores if n not in listed[:1]])
    layout.settle_error_cells()
    headings = [_GAME, Heading(ColumnRole.PLAYER), Heading(ColumnRole.SCORE)]
    rows = _listed(layout, people[0], listed[0] if listed else None)
    return reshaped(layout, context_of(layout) + winners, headings, rows)


def _figures(cell: str) -> list[str]:
    return re.split(r" ?[,;/|] ?|(?<=\d) ?[-–:] ?| ", cell) if cell not in NOTHING else []


def _listed(layout: TableLayout, people: int, scores: int | None) -> Iterator[Cells]:
    for game, row in enumerate(layout.body, start=1):
        names = list(filter(None, split_names(row[people], has_several=True)))
        figures = _figures(row[scores])
        if figures and len(figures) != len(names):
            raise layout.ask(_("The scores in this row don't match its number of players."), row)
        for name, score in zip(names, figures or [""] * len(names), strict=True):
            scored = None if score else _WITH_SCORE.fullmatch(name)
            yield row, (str(game), *(scored.groups() if scored else (name, score)))


def split_opponents(layout: TableLayout) -> None:
    """A column with "Ada v Luis" becomes two."""
    people = layout.having(*NAME_ROLES)
    if len(people) > 1:
        return
    for column in people or [*layout.having(ColumnRole.TABLE, ColumnRole.GAME), *unread(layout)]:
        if mostly(layout, column, lambda x: [*map(is_name, VERSUS.split(x))] == [True, True]):
            if people and not any(mostly(layout, n, _is_pair) for n in layout.columns):
                return
            layout.columns.pop(column, None)
            layout.column_notes[column] = _("Both sides")
            layout.shown_roles[column] = ColumnRole.PLAYER
            halves = [[*VERSUS.split(row[column], maxsplit=1), ""] for row in layout.body]
            for side in (0, 1):
                heading = Heading(ColumnRole.PLAYER, mark=str(side + 1))
                add_column(layout, heading, [each[side] for each in halves])
            return


def _is_pair(cell: str) -> bool:
    return len(_figures(cell)) == 2 and not is_number(cell)
