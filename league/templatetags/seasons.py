from collections.abc import Iterable
from fractions import Fraction

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from league.engine.seasons.absences_and_drops import is_scored
from league.engine.seasons.cells import Presence, SeasonCell
from league.queries.figures import typeset_figure
from league.queries.seasons.table import SeasonLine, SeasonTable

register = template.Library()


@register.filter
def figures_in(line: SeasonLine, table: SeasonTable) -> list[tuple[str, Fraction | None]]:
    return table.figures_of(line)


@register.filter
def session_cells(cells: Iterable[SeasonCell | None]) -> SafeString:
    """A line's cells. A large club's table has too many of them for a template's loop."""
    return mark_safe("".join(map(_cell, cells)))


def _cell(cell: SeasonCell | None) -> str:
    if cell is None:
        return "<td></td>"
    shown = typeset_figure(cell.points if is_scored(cell) else None)
    if cell.dropped:
        shown = format_html('<s>{}</s><span class="unseen"> {}</span>', shown, _("dropped"))
    elif cell.dropped_games:
        lost = cell.points - cell.counted
        markup = '{} <s>{}</s><span class="unseen"> {}</span>'
        shown = format_html(
            markup, typeset_figure(cell.counted), typeset_figure(lost), _("dropped")
        )
    if cell.presence is Presence.PRESENT:
        return format_html("<td>{}</td>", shown)
    why = _("excused") if cell.presence is Presence.EXCUSED else _("absent")
    return format_html('<td class="away">({})<span class="unseen"> {}</span></td>', shown, why)
