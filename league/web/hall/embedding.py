"""The standings as a page for a club's own site, the only kind that may be framed."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.live.watchers import shared
from league.queries.access import tournaments_visible_to
from league.queries.hall.sharing import headline, stage_to_show
from league.web.shared.links import shared_url
from league.web.tournaments.tables_and_standings import standings_table

LINES_EMBEDDED = 500


@xframe_options_exempt
@require_safe
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(tournaments_visible_to(AnonymousUser()), pk=pk)
    if response := shared(request, tournament):
        return response

    def context() -> dict[str, Any]:
        table = standings_table(tournament, stage_to_show(tournament))
        return {
            "subject": tournament,
            "tournament": tournament,
            "table": table.only(table.lines[:LINES_EMBEDDED]),
            "headline": headline(tournament),
        }

    return embedded_page(request, "league/hall/embed.html", context)


def embedded_page(
    request: HttpRequest, template: str, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """The same for everyone: it is rendered without the request, so it can't show a login."""
    asked = request.GET.get("lang")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    with translation.override(language):
        page = render_to_string(template, context())
    return HttpResponse(page, headers={"Content-Language": language})


def embedding(request: HttpRequest, path: str, name: object) -> dict[str, str]:
    """Its `snippet` is HTML as text, which is escaped once more when it is shown."""
    in_language = f"{path}{'&' if '?' in path else '?'}lang={translation.get_language()}"
    source = escape(shared_url(request, in_language))
    title = escape(_("Standings: %(name)s") % {"name": name})
    snippet = f'<iframe src="{source}" title="{title}" width="100%" height="600"></iframe>'
    return {"path": path, "snippet": snippet}
