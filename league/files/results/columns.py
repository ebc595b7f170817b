"""Which columns of a results file belong to which side."""

from dataclasses import dataclass, replace

from gameplugins.contract import _
from league.files.errors import UnreadableFile
from league.files.headings import ColumnRole, Heading
from league.files.layout import TableLayout
from league.files.people import NAME_ROLES, PersonColumns, person_columns
from league.files.results.cells import is_name, is_number, mostly, sample, two_scores
from league.files.results.vocabulary import LOSER, OPPONENT, WINNER

ROLES = (
    *(ColumnRole.ROUND, ColumnRole.DATE, ColumnRole.TABLE, *NAME_ROLES),
    *(ColumnRole.SCORE, ColumnRole.SIDE, ColumnRole.NOTE, ColumnRole.ENTRY, ColumnRole.PLACE),
    *(ColumnRole.GAME, ColumnRole.WINNER, ColumnRole.LOSER, ColumnRole.COUNTER),
)


@dataclass(frozen=True)
class SideColumns:
    people: list[PersonColumns]
    score: int | None
    half: int | None = None  # which figure of "100-58", where one column has both
    mark: str = ""  # what its headings call it: "2", "red" or "winner"

    @property
    def place(self) -> int | None:
        """Where the headings themselves say how it ended."""
        placed = int(self.mark[1:]) if self.mark.startswith("#") else None
        return {WINNER: 1, LOSER: 2}.get(self.mark, placed)


def side_columns(layout: TableLayout, *, needs_results: bool) -> list[SideColumns]:
    """One for the long form. In the wide form, a score goes with the players of its mark.

    Where the marks don't tell, the nth score goes with the nth player or pair.
    """
    shown = dict(layout.columns)
    _seat_winners(layout)
    people = person_columns(layout)
    if not people:
        raise _missing(layout, _("No column with names was found. Choose the columns."))
    marked: dict[str, list[PersonColumns]] = {}
    for person in people:
        marked.setdefault(layout.columns[min(person.values())].mark, []).append(person)
    if all(len(mark) == 1 or mark.startswith("#") for mark in marked):
        marked = dict(sorted(marked.items()))
    if OPPONENT in marked:  # a result is seen from the other side
        marked[OPPONENT] = marked.pop(OPPONENT)
    if list(marked) == ["1", "2", "3", "4"] and _is_won_by_teams(layout):
        marked = {"1": marked["1"] + marked["2"], "2": marked["3"] + marked["4"]}
        for person in people:
            mark = "1" if person in marked["1"] else "2"
            layout.columns |= {n: replace(layout.columns[n], mark=mark) for n in person.values()}
    sides = _by_mark(layout, marked) or _by_position(layout, people, marked)
    told = layout.having(ColumnRole.WINNER, ColumnRole.PLACE) or sides[0].place
    if needs_results and sides[0].score is None and not (told and _can_tell(layout, sides)):
        layout.columns = shown
        raise _missing(layout, _("No column with scores was found. Choose the columns."))
    # The organiser sees, and may send back, the roles that the headings have.
    for n in layout.having(ColumnRole.PLAYER):
        layout.shown_roles[n] = shown[n].role
    return sides


def _is_won_by_teams(layout: TableLayout) -> bool:
    winners = layout.having(ColumnRole.WINNER)
    return any(mostly(layout, n, lambda x: x.casefold().startswith("team")) for n in winners)


def _can_tell(layout: TableLayout, sides: list[SideColumns]) -> bool:
    return len(sides) == 1 or bool(layout.having(ColumnRole.WINNER) or sides[0].place)


def _seat_winners(layout: TableLayout) -> None:
    """Winners' and losers' columns hold the players, unless other columns do."""
    columns = layout.columns
    ranked = {
        n: WINNER if columns[n].role is ColumnRole.WINNER else LOSER
        for n in layout.having(ColumnRole.WINNER, ColumnRole.LOSER)
        if columns[n].exact
    }
    others = {columns[n].mark for n in layout.having(*NAME_ROLES)}
    beaten = {x for x in others if x in (WINNER, LOSER, OPPONENT) or x.startswith("#")}
    scored = {columns[n].mark for n in layout.having(ColumnRole.SCORE)} >= {WINNER, LOSER}
    if LOSER in ranked.values() and (scored or len(others) < 2):
        layout.drop([n for n in layout.having(*NAME_ROLES) if columns[n].mark not in beaten])
    elif others != beaten or "#1" in others:
        layout.drop(layout.having(ColumnRole.LOSER))
        return
    for n, mark in ranked.items():
        if mark == LOSER or mostly(layout, n, is_name) or LOSER in ranked.values():
            columns[n] = Heading(ColumnRole.PLAYER, mark=mark)
    for n, each in columns.items():
        if each.mark == OPPONENT and ranked:
            columns[n] = replace(each, mark=LOSER)


def _by_mark(layout: TableLayout, marked: dict[str, list[PersonColumns]]) -> list[SideColumns]:
    scores: dict[str, int] = {}
    for mark in marked:
        own = [n for n in layout.having(ColumnRole.SCORE) if layout.columns[n].mark == mark]
        own = [n for n in own if layout.columns[n].exact or layout.chosen] or own
        if len(own) != 1 or mostly(layout, own[0], two_scores):
            return []
        scores[mark] = own[0]
    rest = [n for n in layout.having(ColumnRole.SCORE) if n not in scores.values()]
    if len(marked) < 2 or (layout.chosen and rest):
        return []
    layout.drop(rest)
    return [SideColumns(people, scores[mark], mark=mark) for mark, people in marked.items()]


def _by_position(
    layout: TableLayout, people: list[PersonColumns], marked: dict[str, list[PersonColumns]]
) -> list[SideColumns]:
    scores = _scores(layout, len(people), len(marked))
    slots: list[tuple[int | None, int | None]] = [(n, None) for n in scores]
    is_of_both = len(scores) == 1 and any(map(two_scores, sample(layout, scores[0])))
    if is_of_both and len(people) > 1:
        slots = [(scores[0], 0), (scores[0], 1)]
    elif len(marked) > 1 and len(scores) == 1 and OPPONENT in marked:  # each has a row of their own
        slots = [(scores[0], None), (None, None)]
    elif not scores:
        is_partnered = any(layout.columns[n].partner for x in people for n in x.values())
        slots = [(None, None)] * (len(marked) if len(marked) > 1 or is_partnered else len(people))
    is_numbered = "" not in marked and all(layout.columns[n].mark for n in scores)
    if len(marked) == len(slots) > 1 and (len(scores) < 2 or not is_numbered):
        groups = list(marked.values())
        if len(scores) > 1:
            groups.sort(key=lambda group: min(group[0].values()))
    else:
        if "" not in marked and (is_numbered or len(scores) < 2):
            people = [person for group in marked.values() for person in group]
        if is_numbered and len(scores) > 1 and all(len(x) == 1 for x in marked):
            marks = {n: layout.columns[n].mark for n in scores}
            slots = [(n, None) for n in sorted(marks, key=lambda n: (marks[n] != WINNER, marks[n]))]
        size, left_over = divmod(len(people), len(slots))
        is_one_side = len(slots) == 1 and (len(marked) > 1 or len(people) > 2)
        if left_over or (is_one_side and not _is_long(layout)):
            raise layout.ask(_("It isn't clear which score belongs to whom. Choose the columns."))
        groups = [people[n * size : (n + 1) * size] for n in range(len(slots))]
    sides = [
        SideColumns(group, *slot, layout.columns[min(group[0].values())].mark)
        for group, slot in zip(groups, slots, strict=True)
    ]
    order = list(marked)
    if "" in marked and OPPONENT not in marked:
        return sides
    return sorted(sides, key=lambda side: order.index(side.mark))


def _is_long(layout: TableLayout) -> bool:
    """With "Player 1", "Player 2" and one score, only a table column makes them partners."""
    return bool(layout.having(ColumnRole.TABLE))


def _scores(layout: TableLayout, people: int, marks: int) -> list[int]:
    """Of several kinds, such as a score and a total, those that fit the players."""
    scores = layout.having(ColumnRole.SCORE)
    if layout.chosen:
        return scores
    exact = [n for n in scores if layout.columns[n].exact]
    both = [n for n in scores if people > 1 and mostly(layout, n, two_scores)]
    if len(both) == 1:
        wanted = both
    elif exact and len(exact) in (people, marks):
        wanted = exact
    elif len(scores) == 1 < marks and mostly(layout, scores[0], is_number) and _has_winner(layout):
        wanted = []  # only the winner's score, which tells nothing
    else:
        wanted = scores
    layout.drop([n for n in scores if n not in wanted])
    return wanted


def _has_winner(layout: TableLayout) -> bool:
    marks = {each.mark for each in layout.columns.values()}
    return OPPONENT not in marks and bool(
        layout.having(ColumnRole.WINNER) or marks & {WINNER, "#1"}
    )


def _missing(layout: TableLayout, cause: str) -> UnreadableFile:
    """No choice of columns helps a file that has no results in it."""
    otherwise = _("If this is a list of people, import it as players or as entries.")
    return layout.ask(cause if layout.chosen else f"{cause} {otherwise}")
