"""Settles the columns' roles by what is in them, since headings are loose or missing."""

from collections import defaultdict
from dataclasses import replace

from gameplugins.contract import _
from league.files.dates import is_date
from league.files.headings import ColumnRole, Heading, letter, words
from league.files.layout import TableLayout
from league.files.numbers import counting_number
from league.files.people import NAME_ROLES, person_columns
from league.files.questions import Question
from league.files.results.cells import (
    is_name,
    is_number,
    mostly,
    never,
    sample,
    title_of,
    two_scores,
    unread,
    verdict_in,
)
from league.files.results.labels import label_in
from league.files.results.vocabulary import LOSER, WINNER, result_heading, side_named, who_won


def settle_roles(layout: TableLayout) -> None:
    if not layout.chosen:
        _settle_when(layout)
        _settle_who(layout)
        _settle_scores(layout)
        return
    for n in layout.having(ColumnRole.PLAYER):  # "Home team" is still at home
        if (known := result_heading(title_of(layout, n))) and known.role is ColumnRole.TEAM:
            layout.columns[n] = Heading(ColumnRole.PLAYER, mark=known.mark)


def _settle_when(layout: TableLayout) -> None:
    columns = layout.columns
    dated = [n for n in layout.having(ColumnRole.DATE) if not never(layout, n, _is_whole_date)]
    for n in layout.having(ColumnRole.DATE):
        if n not in dated and mostly(layout, n, counting_number):  # "Day" 1, 2, 3
            columns[n] = Heading(ColumnRole.ROUND, exact=False)
        elif n not in dated and (dated or not columns[n].exact):
            layout.drop([n])
    layout.drop([n for n in dated[1:] if not columns[n].exact])
    for n in layout.having(ColumnRole.ROUND):
        if not layout.having(ColumnRole.DATE) and mostly(layout, n, _is_whole_date):
            columns[n] = Heading(ColumnRole.DATE)
        elif never(layout, n, counting_number):  # "Group", "Final"
            layout.drop([n])
    for n in layout.having(ColumnRole.GAME):
        if sample(layout, n) and all(map(counting_number, sample(layout, n))):
            columns[n] = Heading(ColumnRole.TABLE, exact=False)
        elif mostly(layout, n, two_scores) and not layout.having(ColumnRole.SCORE):
            columns[n] = Heading(ColumnRole.SCORE)
    if not layout.having(ColumnRole.DATE) and layout.columns:
        found = (n for n in unread(layout) if not title_of(layout, n))
        if (n := next((n for n in found if mostly(layout, n, _is_whole_date)), -1)) >= 0:
            columns[n] = Heading(ColumnRole.DATE)


def _is_whole_date(cell: str) -> bool:
    return is_date(cell) and (len(cell) > 4 or not is_number(cell))


def _settle_who(layout: TableLayout) -> None:
    columns = layout.columns
    people = layout.having(*NAME_ROLES, ColumnRole.TEAM)
    are_numbered = all(columns[n].mark and never(layout, n, is_name) for n in people)
    for n in () if are_numbered and layout.having(ColumnRole.SCORE) else people:
        if never(layout, n, is_name) and (columns[n].mark or not columns[n].exact):
            if _has_names_for(layout, columns[n].mark):  # "Thuis;Uit;Thuis;Uit"
                columns[n] = Heading(ColumnRole.SCORE, exact=False, mark=columns[n].mark)
            elif not columns[n].exact or len(layout.having(*NAME_ROLES)) > 2:
                layout.drop([n])
    if _has_names_for(layout, ""):  # "player" holds an id beside "name", as in our own exports
        unmarked = [n for n in layout.having(ColumnRole.PLAYER) if not columns[n].mark]
        layout.drop([n for n in unmarked if never(layout, n, is_name)])
    for n in layout.having(ColumnRole.PLAYER):
        if columns[n].mark == "#1" and layout.having(ColumnRole.LAST_NAME):
            columns[n] = Heading(ColumnRole.FIRST_NAME)
    _drop_what_is_about_players(layout)
    teams = layout.having(ColumnRole.TEAM)
    if not layout.having(*NAME_ROLES):  # "Koppel 1" against "Koppel 2"
        for n in layout.having(ColumnRole.ENTRY) or teams:
            columns[n] = Heading(ColumnRole.PLAYER, mark=columns[n].mark)
    elif len(teams) == 1 and {columns[n].mark for n in layout.having(*NAME_ROLES)} == {"opponent"}:
        columns[teams[0]] = Heading(ColumnRole.PLAYER)
    elif len(teams) == 1 and _tells_sides(layout, teams[0]):
        columns[teams[0]] = Heading(ColumnRole.SIDE)
    layout.drop(layout.having(ColumnRole.TEAM))
    # "Plaats" may be where they played.
    places = layout.having(ColumnRole.PLACE)
    layout.drop([n for n in places if not all(map(counting_number, layout.values(n)))])


def _drop_what_is_about_players(layout: TableLayout) -> None:
    """Beside the players, "Winner's team" and "First player" are not yet more of them."""
    winners = layout.having(ColumnRole.WINNER)
    sides = [n for n in winners if words(title_of(layout, n)).startswith("winning")]
    if len(sides) < len(winners):
        layout.drop(sides)
    if winners and layout.having(ColumnRole.LOSER):
        teams = layout.having(ColumnRole.TEAM)
        layout.drop([n for n in teams if layout.columns[n].mark in (WINNER, LOSER)])
    people = layout.having(ColumnRole.PLAYER)
    placed = [n for n in people if layout.columns[n].mark.startswith("#")]
    seats = [n for n in people if n not in placed]
    if placed and len(seats) > 1 and all(_repeats_one_of(layout, n, seats) for n in placed):
        layout.drop(seats if len(placed) >= len(seats) else placed)


def _tells_sides(layout: TableLayout, team: int) -> bool:
    """At every table, each team has several rows with one score. A player's club does not."""
    where = layout.having(ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.TABLE)
    results = layout.having(ColumnRole.SCORE, ColumnRole.WINNER)
    if not layout.having(ColumnRole.TABLE) or layout.having(ColumnRole.SIDE):
        return False
    sides = defaultdict(list)
    for row in layout.body:
        sides[tuple(row[n] for n in (*where, team))].append(tuple(row[n] for n in results))
    are_alike = all(len(set(each)) == 1 for each in sides.values())
    return are_alike and 2 * sum(len(each) > 1 for each in sides.values()) > len(sides) > 1


def _has_names_for(layout: TableLayout, mark: str) -> bool:
    people = layout.having(*NAME_ROLES, ColumnRole.TEAM)
    return any(layout.columns[n].mark == mark and mostly(layout, n, is_name) for n in people)


def _settle_scores(layout: TableLayout) -> None:
    columns = layout.columns
    names = {cell for n in layout.having(*NAME_ROLES) for cell in sample(layout, n)}

    def names_a_winner(cell: str) -> bool:
        return is_name(cell) and bool(
            who_won(cell) in names or verdict_in(cell) or side_named(cell)
        )

    for n in layout.having(ColumnRole.SCORE):
        if mostly(layout, n, names_a_winner):  # "Result": "Win", or "White"
            columns[n] = Heading(ColumnRole.WINNER, exact=False)
    people = person_columns(layout)
    blank = [n for n in unread(layout) if not title_of(layout, n) and mostly(layout, n, is_number)]
    scores = layout.having(ColumnRole.SCORE)
    if len(people) > 1 and len(scores) == 1 and mostly(layout, scores[0], is_number):
        # "Uitslag", merged over two columns, or over three with a dash between them.
        for n in [n for n in blank if n - scores[0] in (1, 2)][:1]:
            columns[n] = columns[scores[0]] = replace(columns[scores[0]], mark="")
    elif len(people) > 1 and not scores and layout.heading_row:
        between = [n for n in blank if n > min(people[0].values())]
        both = [n for n in unread(layout) if mostly(layout, n, two_scores)]
        for n in between if len(between) == 2 else both if len(both) == 1 else ():
            columns[n] = Heading(ColumnRole.SCORE)


def guess_roles(layout: TableLayout) -> None:
    """For headings that are missing or unknown. Opponents' columns have names in common."""
    if _starts_with_unknown_headings(layout):
        layout.heading_row = layout.body.pop(0)
    if layout.chosen or len(person_columns(layout)) > 1 or layout.having(ColumnRole.LOSER):
        return
    free = unread(layout)
    texts = {n: set(sample(layout, n)) for n in free if mostly(layout, n, _is_somebody)}
    people = [n for n in texts if any(texts[n] & texts[m] for m in texts if m != n)]
    if not layout.heading_row and len(texts) == 2:
        people = list(texts)
    winners = [n for n in people if len(people) % 2 and _repeats_one_of(layout, n, people)][-1:]
    people = [n for n in people if n not in winners]
    if len(people) not in (2, 4) or layout.having(*NAME_ROLES):
        return
    guessed = dict.fromkeys(people, ColumnRole.PLAYER) | dict.fromkeys(winners, ColumnRole.WINNER)
    dates = [n for n in free if mostly(layout, n, label_in) and mostly(layout, n, is_date)]
    dates = [n for n in dates if not mostly(layout, n, two_scores)]
    if dates and not layout.having(ColumnRole.DATE):
        guessed[dates[0]] = ColumnRole.DATE
    if not layout.having(ColumnRole.SCORE, ColumnRole.WINNER):
        after = [n for n in free if n > people[0] and n not in dates]
        both = [n for n in after if mostly(layout, n, two_scores)]
        scores = both or [n for n in after if mostly(layout, n, is_number)]
        if len(both) > 1 or len(scores) > 2 or not (scores or winners):
            return
        guessed |= dict.fromkeys(scores, ColumnRole.SCORE)
    confirm_roles(layout, guessed)


def confirm_roles(layout: TableLayout, guessed: dict[int, ColumnRole]) -> None:
    layout.columns |= {n: Heading(role) for n, role in guessed.items()}
    listed = ", ".join(f"{letter(n)} ({guessed[n].label})" for n in sorted(guessed))
    question = Question(
        "roles",
        _("No known headings say what is in these columns: %(columns)s.") % {"columns": listed},
        {"yes": _("They hold what they seem to"), "no": _("Choose the columns")},
        default="yes",
    )
    if layout.answer(question) == "no":
        layout.drop(list(guessed))


def _repeats_one_of(layout: TableLayout, column: int, people: list[int]) -> bool:
    others = [n for n in people if n != column]
    return all(row[column] in ("", *(row[n] for n in others)) for row in layout.body)


def _is_somebody(cell: str) -> bool:
    return is_name(cell) and not is_date(cell) and cell.casefold() not in ("v", "vs", "vs.")


def _starts_with_unknown_headings(layout: TableLayout) -> bool:
    """They have no figures or dates, and none of their words comes again."""
    if layout.heading_row or len(layout.body) < 3 or layout.choices.first_row is not None:
        return False
    first, *rest = layout.body
    if any(is_number(cell) or two_scores(cell) or is_date(cell) for cell in first.filled):
        return False
    if layout.chosen:
        return any(first[n] for n in layout.having(ColumnRole.DATE))
    words_in_it = set(first.filled)
    return not person_columns(layout)[1:] and all(words_in_it.isdisjoint(x.cells) for x in rest)
