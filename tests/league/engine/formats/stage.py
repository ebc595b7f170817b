"""Plays a stage on plain data, with seeded results."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations

from league.engine.formats import get_format
from league.engine.formats.base import DrawInput, Entrant, Link, PastRound, TableRules
from league.engine.formats.compromises import compromises

ANY_TABLE = TableRules(range(2, 9))


def field_of(entries, rules=ANY_TABLE, **more):
    """Entries 1 to `entries`, seeded in that order."""
    return DrawInput(tuple(Entrant(at, at) for at in range(1, entries + 1)), rules, "seed", **more)


def past(*tables, byes=()):
    return PastRound(tuple(tuple((entry,) for entry in table) for table in tables), tuple(byes))


def seats(draw):
    return [tuple(chain(*table)) for table in draw.tables]


def pairs(draw):
    return {each for table in seats(draw) for each in combinations(sorted(table), 2)}


class Stage:
    def __init__(self, key, entries, *, rules=ANY_TABLE, seed=0, **settings):
        self.format = get_format(key)
        self.settings = self.format.settings_type.parse(settings)
        self.field = field_of(entries, rules)
        self.chance = random.Random(seed)
        self.regroup()

    def set(self, **changes):
        self.field = replace(self.field, **changes)
        return self

    def change(self, entry, **changes):
        entrants = self.field.entrants
        self.set(entrants=tuple(replace(e, **changes) if e.id == entry else e for e in entrants))

    def score(self, *points):
        for entry, each in enumerate(points, 1):
            self.change(entry, points=Fraction(each))
        return self

    def regroup(self):
        groups = self.format.groups(self.settings, self.field.entrants)
        self.set(entrants=tuple(replace(e, group=groups[e.id]) for e in self.field.entrants))

    def enter_late(self):
        entry = len(self.field.entrants) + 1
        self.set(entrants=(*self.field.entrants, Entrant(entry, entry))).regroup()
        return entry

    @property
    def round_count(self):
        return self.format.round_count(self.settings, self.field)

    @property
    def met(self):
        return Counter(each for round in self.field.history for each in pairs(round))

    @property
    def byes(self):
        return Counter(entry for round in self.field.history for entry in round.byes)

    def draw(self):
        return self.format.draw(self.settings, self.field)

    def compromises(self, draw=None):
        return compromises(self.format, self.settings, self.field, draw or self.draw())

    def play(self, draw=None):
        draw = draw or self.draw()
        everyone = [*chain(*seats(draw)), *draw.byes, *self.field.excused]
        assert len(everyone) == len(set(everyone)), "someone is in two places"
        byes = (*draw.byes, *self.field.excused)
        won = Counter(byes)
        for table in seats(draw):
            for beaten, entry in enumerate(self.chance.sample(table, len(table))):
                won[entry] = Fraction(beaten, len(table) - 1)
        entrants = [
            replace(each, points=each.points + won[each.id]) for each in self.field.entrants
        ]
        self.set(
            entrants=tuple(sorted(entrants, key=lambda each: (-each.points, each.seed))),
            history=(*self.field.history, PastRound(draw.tables, byes, self.field.excused)),
            excused=frozenset(),
        )
        return draw

    def finish(self):
        """Plays the remaining rounds, whose number must not grow on the way."""
        draws = []
        promised = self.round_count
        while len(self.field.history) < promised:
            draws.append(self.play())
            assert self.round_count <= promised
            promised = self.round_count
        return draws


def build(key, field, **settings):
    format = get_format(key)
    return format.build(format.settings_type.parse(settings), field)


def play_bracket(bracket, order=sorted):
    """Each match's entries by place. By default the better seed always wins."""
    placings = []
    for match in bracket:
        entries = [
            placings[side.match][side.place - 1] if isinstance(side, Link) else side
            for side in match.sides
        ]
        placings.append(order(entries))
    return placings


def assert_sound(bracket, entries):
    """Everyone starts once, and each link takes a place of its own in an earlier round."""
    sides = [side for match in bracket for side in match.sides]
    assert len(sides) == len(set(sides))
    assert sorted(side for side in sides if not isinstance(side, Link)) == [*range(1, entries + 1)]
    rounds = [match.round for match in bracket]
    assert rounds == sorted(rounds)
    assert set(rounds) == set(range(1, rounds[-1] + 1))
    for match in bracket:
        for link in (side for side in match.sides if isinstance(side, Link)):
            assert bracket[link.match].round < match.round
            assert 1 <= link.place <= len(bracket[link.match].sides)
