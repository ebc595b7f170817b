"""What goes on a table's score slip: the game's own columns, and each side's code."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gameplugins.contract import Length
from league.models import Match, Side
from league.queries.games import match_ruleset, plugin_guard
from league.queries.match_cards import titles_of
from league.queries.results.reporting import table_codes
from league.queries.schemas import field_schemas
from league.web.shared.links import qr_code, shared_url

HANDS_A_SLIP = 20
COLUMNS_IN_HALF = 6  # that can be written in, across half a sheet
LETTERS_ACROSS = 76  # of the names above the columns, across a whole sheet


@dataclass(frozen=True)
class SlipBlanks:
    """The blanks that a game asks for, by their labels."""

    per_side: tuple[str, ...]  # a figure for each side
    which_side: tuple[str, ...]  # a tick for one side
    per_table: tuple[str, ...]
    hands: range  # empty where a match is one hand
    total_in_words: str
    asks_who_won: bool  # and nothing else
    counters: tuple[str, ...] = ()  # for each side, over the whole match

    @property
    def has_total(self) -> bool:
        """The desk takes totals. A single figure for each side is its total already."""
        return len(self.per_side) != 1 or bool(self.table_columns or self.total_in_words)

    @property
    def side_columns(self) -> tuple[str, ...]:
        """A hand without figures is a tick under the side that took it."""
        return (*(self.per_side or self.which_side), _("Total"))

    @property
    def table_columns(self) -> tuple[str, ...]:
        return (*self.which_side, *self.per_table) if self.per_side else self.per_table


@dataclass(frozen=True)
class SlipSide:
    side: Side
    code: str
    qr: SafeString | None


@dataclass(frozen=True)
class Slip:
    match: Match
    title: str  # in its bracket
    form: SlipBlanks
    sides: list[SlipSide]

    @property
    def turns_names(self) -> bool:
        """Whether the names run up the page, since a column is too narrow for one of the words."""
        words = re.split(r"[\s-]", " ".join(str(each.side) for each in self.sides))
        return len(self.sides) > 4 and max(map(len, words)) * len(self.sides) > LETTERS_ACROSS

    @property
    def blocks(self) -> list[range]:
        """The hands of each grid. Few columns leave room for two, which saves half a sheet."""
        hands, half = self.form.hands, len(self.form.hands) // 2
        columns = len(self.sides) * len(self.form.side_columns) + len(self.form.table_columns)
        return [hands[:half], hands[half:]] if hands and columns <= COLUMNS_IN_HALF else [hands]


def slips_for(request: HttpRequest, matches: list[Match]) -> list[Slip]:
    """The matches must have come through `with_sides`."""
    codes = table_codes(matches)
    titles = titles_of(matches)
    forms: dict[str, SlipBlanks] = {}

    def side_of(side: Side) -> SlipSide:
        code = codes.get(side.pk)
        if code is None:
            return SlipSide(side, "", None)
        return SlipSide(side, str(code), qr_code(shared_url(request, code.path)))

    def slip_of(match: Match) -> Slip:
        rules = repr((match.game, match.options))
        if rules not in forms:
            forms[rules] = _form_of(match)
        sides = [side_of(side) for side in match.playing_sides]
        return Slip(match, titles.get(match.part_of_id or match.pk, ""), forms[rules], sides)

    return [slip_of(match) for match in matches]


def _form_of(match: Match) -> SlipBlanks:
    rules = match_ruleset(match)
    if rules.game.reports_places:
        return SlipBlanks((), (), (), hands=range(0), total_in_words="", asks_who_won=True)
    with plugin_guard(match.game, secret=False):
        is_single = rules.game.length(rules.options) is Length.SINGLE
        total_in_words = rules.game.total_in_words(rules.options)
    labels: dict[str, list[str]] = {"per_side": [], "which_side": [], "per_table": []}
    for schema in field_schemas(rules.hand_asked).values():
        if "x-counters" in schema:
            labels["counters"] = list(rules.counters.values())
        else:
            labels[_kind(schema)].append(_(schema["title"]))
    hands = range(0) if is_single else range(1, HANDS_A_SLIP + 1)
    blanks = {kind: tuple(found) for kind, found in labels.items()}
    return SlipBlanks(**blanks, hands=hands, total_in_words=total_in_words, asks_who_won=False)


def _kind(schema: dict[str, Any]) -> str:
    if schema.get("x-side"):
        return "which_side"
    return "per_side" if schema.get("type") == "array" else "per_table"
