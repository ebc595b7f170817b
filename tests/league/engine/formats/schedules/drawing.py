"""Draws an evening round by round, with the standings shuffled in between, and counts meetings."""

from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random

from league.engine.formats.base import DrawInput, Entrant, PastRound, TableRules
from league.engine.formats.rotating_partners import RotatingPartners
from league.engine.formats.social import Social
from league.engine.formats.tables import byes_had, meetings, partners_at

ANY_TABLE = TableRules(range(2, 9))
PAIRS = TableRules(range(2, 3), seats_per_side=2)


class Night:
    def __init__(self, format, players, rules, settings, seed="test", **field):
        self.format = format
        self.settings = format.settings_type.parse(settings)
        entrants = tuple(Entrant(number, number) for number in range(1, players + 1))
        self.field = DrawInput(entrants, rules, seed, **field)

    def draw(self, excused=()):
        entrants = list(self.field.entrants)
        Random(len(self.field.history)).shuffle(entrants)
        field = replace(self.field, entrants=tuple(entrants), excused=frozenset(excused))
        draw = self.format.draw(self.settings, field)
        placed = [*chain(*chain(*draw.tables)), *draw.byes, *excused]
        assert sorted(placed) == sorted(each.id for each in entrants if each.active)
        return draw

    def record(self, tables, byes=()):
        self.field = replace(self.field, history=(*self.field.history, PastRound(tables, byes)))

    def play(self, rounds=None, excused=()):
        for _ in range(rounds or self.settings.rounds - len(self.field.history)):
            draw = self.draw(excused)
            self.record(draw.tables, (*draw.byes, *excused))
        return self

    def withdraw(self, entry):
        entrants = (
            replace(each, active=False) if each.id == entry else each
            for each in self.field.entrants
        )
        self.field = replace(self.field, entrants=tuple(entrants))

    def enter(self):
        number = len(self.field.entrants) + 1
        self.field = replace(self.field, entrants=(*self.field.entrants, Entrant(number, number)))
        return number

    @property
    def opponents(self):
        return meetings(self.field)

    @property
    def partners(self):
        tables = (table for past in self.field.history for table in past.tables)
        return Counter(pair for table in tables for pair in partners_at(table))

    @property
    def byes(self):
        return byes_had(self.field)


def social(players, table_size, rounds, rules=ANY_TABLE, **field):
    return Night(Social(), players, rules, {"rounds": rounds, "table_size": table_size}, **field)


def drive(players, rounds, **field):
    return Night(RotatingPartners(), players, PAIRS, {"rounds": rounds}, **field)


def repeats(counts):
    return counts.total() - len(counts)
