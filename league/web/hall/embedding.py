"""The standings as a page for a club's own site, which is the only one that may be framed."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.live.watchers import shared
from league.models import Tournament
from league.queries.access import tournaments_visible_to
from league.queries.hall.sharing import headline, stage_to_show
from league.web.shared.links import shared_url
from league.web.tournaments.tables_and_standings import standings_table

LINES_EMBEDDED = 500


@xframe_options_exempt
@require_safe
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    """The same for everyone: it is rendered without the request, so it can't show a login."""
    tournament = get_object_or_404(tournaments_visible_to(AnonymousUser()), pk=pk)
    if response := shared(request, tournament):
        return response
    asked = request.GET.get("lang")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    with translation.override(language):
        table = standings_table(tournament, stage_to_show(tournament))
        context = {
            "tournament": tournament,
            "table": table.only(table.lines[:LINES_EMBEDDED]),
            "headline": headline(tournament),
        }
        page = render_to_string("league/hall/embed.html", context)
    return HttpResponse(page, headers={"Content-Language": language})


def embed_snippet(request: HttpRequest, tournament: Tournament) -> str:
    """HTML as text: it is escaped once more when it is shown."""
    path = f"{reverse('embed', args=[tournament.pk])}?lang={translation.get_language()}"
    source = escape(shared_url(request, path))
    title = escape(_("Standings: %(name)s") % {"name": tournament})
    return f'<iframe src="{source}" title="{title}" width="100%" height="600"></iframe>'
