"""Seating a draft by typing a table number beside each name."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.errors import InvalidInput
from league.models import Entry, Round
from league.queries.entries import entry_names
from league.services.manual_seating import set_tables
from league.web.shared.problems import reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form
from league.web.shared.typed_numbers import NumberRow, typed_numbers
from league.web.tournaments.rounds import round_to_change
from league.web.tournaments.tables_and_standings import RoundTables, round_tables


@shows_a_form
def by_hand(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    round_ = round_to_change(request, pk, number)
    seating = round_tables(round_)
    rows = _rows(round_, seating)
    byes = [bye.entry for bye in seating.byes if not bye.is_awarded]
    if request.method == "POST":
        ticked = set(request.POST.getlist("bye"))
        byes = [row.entry for row in rows if str(row.entry) in ticked]
        with reporting(request):
            _seat(round_, typed_numbers(rows, request.POST), byes, request)
            return redirect(round_)
    template = "league/tournaments/manual_seating.html"
    context = {"round": round_, "rows": rows, "byes": set(byes)}
    return tournament_page(request, template, round_.tournament, tab="tournament", **context)


def _rows(round_: Round, seating: RoundTables) -> list[NumberRow]:
    """In the draft's order, which is also the order of the seats at each table."""
    tables = {
        entry: str(match.table or "")
        for match in seating.matches
        for side in match.sides
        for entry in side.names
    }
    active = round_.stage.entrants.filter(entry__status=Entry.Status.ACTIVE)
    excused = {bye.entry for bye in seating.byes if bye.is_awarded}
    others = [each for each in active.values_list("entry_id", flat=True) if each not in excused]
    names = entry_names(round_.tournament)
    return [NumberRow(e, names[e], tables.get(e, "")) for e in dict.fromkeys([*tables, *others])]


def _seat(round_: Round, typed: dict[int, int], byes: list[int], request: HttpRequest) -> None:
    tables = defaultdict(list)
    for entry, table in typed.items():
        tables[table].append((entry,))
    numbers = sorted(tables)
    try:
        set_tables(round_, [tuple(tables[each]) for each in numbers], byes, by=request.user)
    except InvalidInput as invalid:
        match invalid.problems[0].path:
            case ("tables", int(index)):
                where = {"table": numbers[index], "problem": invalid.problems[0].message}
                raise InvalidInput(_("Table %(table)s: %(problem)s") % where) from None
        raise
