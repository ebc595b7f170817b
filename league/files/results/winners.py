"""Who won, where a column says so, and what to do where the scores say otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gameplugins.contract import Direction, _
from league.files.errors import UnreadableFile, quoted, row_key
from league.files.layout import TableLayout
from league.files.people import Person, as_matched, name_key, split_names
from league.files.questions import Question
from league.files.results.cells import Verdict, flag_in, unbracketed, verdict_in
from league.files.results.columns import SideColumns
from league.files.results.lines import ResultLine
from league.files.results.records import SideRow, TableRow
from league.files.results.vocabulary import WINNER, side_named, who_won

_NOBODY = ("nobody", "no one", "game", "the game", "niemand", "spel", "het spel")
_INITIALS = {"h": "home", "a": "away", "w": "white", "b": "black"}


class WinnerColumn:
    """A cell has names, a side such as "Red" or "2", or a yes or no for the row's first player."""

    def __init__(
        self, layout: TableLayout, column: int | None, sides: Sequence[SideColumns]
    ) -> None:
        self.layout = layout
        score = None if sides[0].score is None else layout.columns[sides[0].score]
        self.scores_follow = score is not None and score.mark == WINNER and len(sides) == 2
        self.written = set() if column is None else set(layout.values(column))
        self.says_who = column is not None and layout.columns[column].exact

    def applied(self, table: TableRow, lines: Sequence[ResultLine]) -> TableRow:
        if not any(line.winner for line in lines) or table.bye:
            return table
        won: set[int] = set()
        for line in lines:
            if line.winner:
                found = self._named(line, table.sides)
                if found is None:
                    found = self._told(line, table.sides)
                if found is None:
                    return self._without_winner(table, line)
                won |= found
        sides = (replace(side, won=n in won) for n, side in enumerate(table.sides))
        table = replace(table, sides=tuple(sides))
        return _swapped(table) if self.scores_follow and won == {1} else table

    def _named(self, line: ResultLine, sides: Sequence[SideRow]) -> set[int] | None:
        text = unbracketed(who_won(line.winner))
        for names in ([line.winner], [text], split_names(text)):
            found = [self._side_of(name, sides) for name in names if name]
            if found and None not in found:
                return {n for n in found if n is not None}
        return None

    def _side_of(self, name: str, sides: Sequence[SideRow]) -> int | None:
        """By the whole name, by one of a pair, or by a first name that only one side has."""
        key = name_key(as_matched(self.layout.choices.names, Person(0, name)).name)
        names = [(n, name_key(each.name)) for n, x in enumerate(sides) for each in x.players]
        found = {n for n, whole in names if whole == key} or {
            n for n, whole in names if key in (*split_names(whole), whole.split()[0])
        }
        return found.pop() if len(found) == 1 else None

    def _told(self, line: ResultLine, sides: Sequence[SideRow]) -> set[int] | None:
        cell, everyone = line.winner, set(range(len(sides)))
        if cell.casefold() in _NOBODY and all(side.score is None for side in sides):
            return set()
        is_wide = len(line.sides) > 1
        if is_wide:
            marks = [side.mark for side in sides]
            meant = _INITIALS.get(cell.casefold())
            meant = meant if meant in marks else side_named(cell)
            if cell.isdecimal() and "2" not in self.written and "0" in self.written:
                meant = self._one_or_nought(cell, marks) if self.says_who else None
            elif cell.isdecimal() and self.says_who and meant not in marks:
                return everyone if cell == "0" else {int(cell[:3]) - 1} & everyone or None
            if meant and meant in marks:
                return {marks.index(meant)}
        verdict = flag_in(cell)
        own = {n for n, side in enumerate(sides) if line.sides[0].players[0] in side.players}
        if verdict is Verdict.DRAWN:
            return everyone if is_wide or self.says_who else own
        if verdict is Verdict.LOST:
            return everyone - own if is_wide and len(sides) == 2 else set()
        return own if verdict is Verdict.WON else None

    def _one_or_nought(self, cell: str, marks: list[str]) -> str:
        question = Question(
            "one",
            _("The winner is given as 1 or 0."),
            {"first": _("1 means that the first side won"), "second": _("1 means the second")},
        )
        return marks[(self.layout.answer(question) == "first") != (cell == "1")]

    def _without_winner(self, table: TableRow, line: ResultLine) -> TableRow:
        text = _("The winner, %(name)s, is not at this table.") % {"name": quoted(line.winner)}
        if any(side.score is None for side in table.sides):
            raise UnreadableFile(text, row=line.row)
        options = {"score": _("The scores are right")}
        self.layout.answer(Question(f"winner-{row_key(line.row)}", text, options, line.row))
        return table


def as_a_play(table: TableRow, lines: Sequence[ResultLine]) -> TableRow:
    """Those who all won or all lost played together. Those whom one player beat did not."""
    first, *others = table.sides
    verdicts = {verdict_in(line.winner) for line in lines}
    if len(lines) > 1 and verdicts in ({Verdict.WON}, {Verdict.LOST}):
        if all(side.score == first.score for side in others):
            players = tuple(each for side in table.sides for each in side.players)
            return replace(table, sides=(replace(first, players=players),))
    elif first.mark == WINNER and len(first.players) == len(others) == 1 and not first.score:
        beaten = (replace(others[0], players=(each,)) for each in others[0].players)
        return replace(table, sides=(first, *beaten))
    return table


def _swapped(table: TableRow) -> TableRow:
    one, other = table.sides
    return replace(table, sides=(replace(one, score=other.score), replace(other, score=one.score)))


def winner_first(layout: TableLayout, tables: Sequence[TableRow]) -> list[TableRow]:
    """As in tennis, "3-1" may start with the winner's score, whichever side that is."""
    pairs = [x for x in tables if len(x.sides) == 2 and None not in (y.score for y in x.sides)]
    second_won = [x for x in pairs if x.sides[1].won and not x.sides[0].won]
    is_falling = all((x.sides[0].score or 0) >= (x.sides[1].score or 0) for x in pairs)
    if not is_falling or not 1 < len(second_won) < len(pairs):
        return list(tables)
    question = Question(
        "order",
        _("The higher score always comes first, whoever won."),
        {"winner": _("The first score is the winner's"), "side": _("The scores are right")},
        default="winner",
    )
    rows = {x.row for x in second_won} if layout.answer(question) == "winner" else set()
    return [_swapped(table) if table.row in rows else table for table in tables]


def settle_winners(
    layout: TableLayout, tables: Sequence[TableRow], direction: Direction | None
) -> Iterator[TableRow]:
    """Winners become places where the scores don't tell. With no direction, most rows decide."""
    told = [table for table in tables if any(side.won for side in table.sides)]
    direction = direction or min(
        (Direction.HIGHEST, Direction.LOWEST), key=lambda way: sum(x.contradicts(way) for x in told)
    )
    answer_to_all = None
    if len(told) > 2 and all(table.contradicts(direction) for table in told):
        text = _("No winner has the best score. Check whether high or low scores win in this game.")
        answer_to_all = layout.answer(replace(_contradiction(told[0]), key="winner", text=text))
    for table in tables:
        if table.contradicts(direction):
            answer = answer_to_all or layout.answer(_contradiction(table))
            if answer == "skip":
                layout.leave_out(table.row)
                continue
            if answer == "swap" and len(table.sides) == 2:
                table = _swapped(table)
            else:
                table = replace(table, sides=tuple(replace(x, won=None) for x in table.sides))
        yield _placed(table)


def _contradiction(table: TableRow) -> Question:
    winners = ", ".join(each.name for side in table.sides if side.won for each in side.players)
    is_draw = all(side.won for side in table.sides)
    text = (
        _("This is given as a draw, but the scores differ.")
        if is_draw
        else _("%(name)s is given as the winner, but the scores say otherwise.") % {"name": winners}
    )
    options = {"score": _("The scores are right")}
    if len(table.sides) == 2 and not is_draw:
        options["swap"] = _("The winner is right, and the scores are the other way round")
    options["skip"] = _("Leave the row out")
    return Question(f"winner-{row_key(table.row)}", text, options, table.row)


def _placed(table: TableRow) -> TableRow:
    scores = {side.score for side in table.sides if side.won}
    is_open = scores == {None} or any(x.score in scores for x in table.sides if not x.won)
    if not is_open or any(side.place for side in table.sides):
        return table
    first = sum(bool(side.won) for side in table.sides)
    sides = (replace(side, place=1 if side.won else first + 1) for side in table.sides)
    return replace(table, sides=tuple(sides))
