"""A file's table as the scoresheet that a scorer would have typed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from league.engine.scoresheets import Outcome, evaluate
from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.files import TableRow
from league.queries.games import Ruleset, plugin_guard
from league.services.imports.refusals import bad_row
from league.services.results.scoresheets import sheet_fields


@dataclass(frozen=True)
class ScoredSheet:
    outcome: Outcome
    fields: dict[str, object]  # of its `Scoresheet`


class Scorer:
    """Many tables have the same figures, so each set of them is worked out once."""

    def __init__(self) -> None:
        self._sheets: dict[str, dict[object, ScoredSheet]] = defaultdict(dict)

    def under(self, rules: Ruleset) -> Callable[[TableRow], ScoredSheet]:
        sheets = self._sheets[f"{rules.game.key} {rules.options.model_dump_json()}"]

        def sheet_of(table: TableRow) -> ScoredSheet:
            figures = (
                table.stopped,
                *((x.score, x.noted_forfeit, x.place, x.won, x.counters) for x in table.sides),
                *(x.resigned for x in table.sides),
            )
            if (sheet := sheets.get(figures)) is None:
                outcome = _outcome_of(rules, table)
                resigned = [side for side in outcome.forfeited if table.sides[side].resigned]
                fields = sheet_fields(outcome) | {"resigned": resigned}
                sheet = sheets[figures] = ScoredSheet(outcome, fields)
            return sheet

        return sheet_of


def _outcome_of(rules: Ruleset, table: TableRow) -> Outcome:
    """Totals that are right only for a match that was cut short make it a stopped one."""
    with plugin_guard(rules.game.key, secret=False):
        allowed = rules.game.sides(rules.options)
        if table.is_own_score:
            if rules.such_that(lambda each: each.people is not None, {}).people is None:
                message = _("This game needs opponents. For scores alone, choose a game by points.")
                raise InvalidInput(message, "game")
        elif len(table.sides) not in allowed:
            message = _("This game takes from %(least)s to %(most)s sides at a table.")
            raise bad_row(table.row, message % {"least": allowed[0], "most": allowed[-1]})
        if table.contradicts(rules.direction):
            raise bad_row(table.row, _("The winner doesn't have the best score in this game."))
        try:
            try:
                return _evaluate(rules, table, stopped=table.stopped)
            except InvalidInput:
                return _evaluate(rules, table, stopped=True)
        except InvalidInput as invalid:
            problem = invalid.problems[0]
            side = next((each for each in problem.path if isinstance(each, int)), 0)
            raise bad_row(table.sides[side].players[0].row, problem.message) from None


def _evaluate(rules: Ruleset, table: TableRow, *, stopped: bool) -> Outcome:
    forfeit = table.forfeits(rules.direction)
    stayed = [side for index, side in enumerate(table.sides) if index not in forfeit]
    sheet: dict[str, object] = {"forfeit": forfeit}
    if (len(stayed) > 1 or table.is_own_score) and stayed[0].score is not None:
        totals = [side.score or Fraction(0) for side in table.sides]
        sheet |= {"totals": totals, "stopped": stopped, "decision": _decision(table)}
    elif table.has_places_only:
        sheet["places"] = [side.place or len(table.sides) for side in table.sides]
    if counted := [dict(side.counters) for side in table.sides if rules.counters]:
        sheet["counters"] = {name: [x.get(name, 0) for x in counted] for name in rules.counters}
    return evaluate(rules.game, rules.options, Submission.parse(sheet), len(table.sides))


def _decision(table: TableRow) -> list[int]:
    """The sides that the file places above another with the same score, best first."""
    placed = [
        (side.place, index, side.score)
        for index, side in enumerate(table.sides)
        if side.place and not side.noted_forfeit
    ]
    return [
        index
        for place, index, score in sorted(placed)
        if any(score == other and place < lower for lower, _index, other in placed)
    ]
