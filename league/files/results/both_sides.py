"""A game that is listed once for each of its two sides counts once."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from gameplugins.contract import _
from league.files.errors import row_key
from league.files.layout import TableLayout
from league.files.questions import Question
from league.files.results.records import SideRow, TableRow
from league.files.results.vocabulary import OPPONENT, WINNER

Pairs = dict[int, int]  # the position of each game's first listing, and that of its second


def once_each(layout: TableLayout, tables: Sequence[TableRow]) -> list[TableRow]:
    """Rows that mirror each other by chance are separate games, so nearly all of them must."""
    games = {n: table for n, table in enumerate(tables) if len(table.sides) == 2}
    marks = {side.mark for table in games.values() for side in table.sides}
    if WINNER in marks:
        return list(tables)
    alike = _paired(games, _with_result)
    matched = {*alike, *alike.values()}
    differing = _paired({n: x for n, x in games.items() if n not in matched}, SideRow.names)
    is_half = any(x.sides[0].score is not None and x.sides[1].score is None for x in games.values())
    if is_half and OPPONENT in marks:  # each row has only its own score
        pairs = _paired(games, SideRow.names)
        return _merged(tables, pairs)
    if not _is_twice(layout, games, alike, differing, OPPONENT in marks):
        return list(tables)
    dropped = set(alike.values())
    for first, second in differing.items():
        answer = layout.answer(_difference(tables[first], tables[second]))
        dropped |= {"first": {second}, "second": {first}, "both": set()}[answer]
    return [table for n, table in enumerate(tables) if n not in dropped]


def _with_result(side: SideRow) -> Hashable:
    return side.names(), side.score, side.won


def _paired(games: dict[int, TableRow], key: Callable[[SideRow], Hashable]) -> Pairs:
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    pairs = {}
    for n, table in games.items():
        when, (one, other) = (table.date, table.round, table.game), map(key, table.sides)
        if earlier := waiting.get((when, other, one)):
            pairs[earlier.popleft()] = n
        else:
            waiting[when, one, other].append(n)
    return pairs


def _is_twice(
    layout: TableLayout, games: dict[int, TableRow], alike: Pairs, differing: Pairs, is_own: bool
) -> bool:
    """`is_own` where the headings speak of a player and their opponent."""
    single = len(games) - 2 * (len(alike) + len(differing))
    has_rounds = all(table.round for table in games.values())
    is_exact = bool(alike) and not differing and not single
    default: str | None
    if is_exact and (is_own or has_rounds):
        default = "once"
    elif is_exact:
        marks = {side.mark for table in games.values() for side in table.sides}
        default = "twice" if len(alike) < 3 or marks & {"white", "home"} else None  # ends changed
    elif not is_own or not (alike or differing):
        return False
    elif 4 * len(alike) >= len(games) or (not single and (has_rounds or len(differing) == 1)):
        default = None if single and not has_rounds else "once"
    elif single:
        return False
    else:
        default = None if alike else "twice"  # at home and away
    question = Question(
        "mirrored",
        _("The same two sides are listed both ways round."),
        {"once": _("Each game is listed twice, and counts once"), "twice": _("All are games")},
        default=default,
    )
    return layout.answer(question) == "once"


def _difference(first: TableRow, second: TableRow) -> Question:
    text = _("%(one)s against %(other)s has another result in row %(row)s.")
    one, other = (" & ".join(x.name for x in side.players) for side in second.sides)
    options = {
        "first": _("Row %(row)s is right") % {"row": first.row},
        "second": _("This row is right"),
        "both": _("They are two games"),
    }
    names = {"one": one, "other": other, "row": first.row}
    key = f"differs-{row_key(second.row)}-{row_key(first.row)}"
    return Question(key, text % names, options, second.row)


def _merged(tables: Sequence[TableRow], pairs: Pairs) -> list[TableRow]:
    merged = list(tables)
    for first, second in pairs.items():
        merged[first] = replace(
            tables[first], sides=(tables[first].sides[0], tables[second].sides[0])
        )
    seconds = set(pairs.values())
    return [table for n, table in enumerate(merged) if n not in seconds]
