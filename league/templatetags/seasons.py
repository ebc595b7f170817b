from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from league.engine.seasons.absences_and_drops import is_scored
from league.engine.seasons.cells import Presence, SeasonCell
from league.engine.seasons.settings import TIEBREAK_NAMES
from league.errors import Conflict
from league.models import Club, Tournament
from league.queries import seasons
from league.queries.access import own_player
from league.queries.seasons.table import leaders_of
from league.templatetags.clubnight import figure

register = template.Library()

LEADERS_SHOWN = 3


@register.simple_tag(takes_context=True)
def league_now(context: template.Context, club: Club) -> dict[str, Any]:
    """For the club's home page: its next session, and who leads its season."""
    user = context["user"]
    found: dict[str, Any] = {"today": seasons.today_at(club)}
    if context["viewer"].member:
        found["me"] = me = own_player(user, club)
        coming = seasons.coming_sessions(club).filter(is_cancelled=False)
        found["session"] = session = seasons.with_answers(seasons.with_counts(coming), me).first()
        is_tonight = session is not None and session.date == found["today"]
        begun = Tournament.objects.filter(club_session=session.pk if session else 0)
        found["has_begun"] = is_tonight and begun.exclude(status=Tournament.Status.OPEN).exists()
        found["is_due"] = is_tonight and not found["has_begun"]
    season = found["season"] = seasons.seasons_visible_to(user).filter(club=club).first()
    if season:
        with suppress(Conflict):
            found["leaders"] = leaders_of(season, LEADERS_SHOWN)
    return found


@register.filter
def tiebreak_name(key: str) -> str:
    return _(TIEBREAK_NAMES[key])


@register.filter
def session_cells(cells: Iterable[SeasonCell | None]) -> SafeString:
    """A line's cells. A large club's table has too many of them for a template's loop."""
    return mark_safe("".join(map(_cell, cells)))


def _cell(cell: SeasonCell | None) -> str:
    if cell is None:
        return "<td></td>"
    shown = figure(cell.points if is_scored(cell) else None)
    if cell.dropped:
        shown = format_html('<s>{}</s><span class="unseen"> {}</span>', shown, _("dropped"))
    elif cell.dropped_games:
        lost = cell.points - cell.counted
        markup = '{} <s>{}</s><span class="unseen"> {}</span>'
        shown = format_html(markup, figure(cell.counted), figure(lost), _("dropped"))
    if cell.presence is Presence.PRESENT:
        return format_html("<td>{}</td>", shown)
    why = _("excused") if cell.presence is Presence.EXCUSED else _("absent")
    return format_html('<td class="away">({})<span class="unseen"> {}</span></td>', shown, why)
