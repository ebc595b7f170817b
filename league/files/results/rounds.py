"""Rounds for a file that has dates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from league.files.names import name_key
from league.files.results.records import TableRow


def in_rounds(tables: Sequence[TableRow]) -> list[TableRow]:
    """The tables of a `ResultsFile`, or of one of its dates, each with a round.

    The file's own rounds stay, unless they start again on a later date. Otherwise each date
    opens a new round, and so does a player who sits down for the second time.
    """
    rounds = [table.round or 0 for table in tables]
    if all(rounds) and rounds == sorted(rounds):
        return list(tables)
    numbered, number = [], 0
    for _when, group in groupby(tables, key=lambda table: (table.date, table.round)):
        number += 1
        seated: set[str] = set()
        for table in sorted(group, key=lambda table: table.table or 0):
            names = {name_key(each.name) for side in table.sides for each in side.players}
            if seated & names:
                number, seated = number + 1, set()
            seated |= names
            numbered.append(replace(table, round=number))
    return numbered
