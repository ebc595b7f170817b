"""Results and tables as plain text, to paste into a chat or send to a newspaper."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from league.models import League
from league.queries.figures import plain_figure
from league.queries.leagues.fixtures import FixtureLine, Week
from league.queries.leagues.tables import DivisionTable


def fixture_in_words(line: FixtureLine) -> str:
    home, away = (side.name or "?" for side in (line.home, line.away))
    if line.home.score is None or line.away.score is None:
        words = _("%(home)s v %(away)s") % {"home": home, "away": away}
    else:
        words = f"{home} {plain_figure(line.home.score)}–{plain_figure(line.away.score)} {away}"
    return f"{words} ({line.remark})" if line.remark else words


def week_in_words(league: League, week: Week, tables: Sequence[DivisionTable] = ()) -> str:
    """No columns, since a chat's letters differ in width."""
    parts = [f"{league}\n{week.label}"]
    for tournament in dict.fromkeys(line.tournament for line in week.lines):
        lines = [line for line in week.lines if line.tournament == tournament]
        parts.append("\n".join([lines[0].competition, *map(fixture_in_words, lines)]))
    parts += ["\n".join(_table(table)) for table in tables if table.has_begun]
    return "\n\n".join(parts)


def _table(table: DivisionTable) -> Iterator[str]:
    yield _("%(division)s: the table") % {"division": table.division}
    for each in table.lines:
        line, row = each.line, each.line.row
        figures = {"played": row.played, "points": plain_figure(row.points)}
        yield f"{line.rank}. {line.name}: " + _("played %(played)s, points %(points)s") % figures
