"""A tournament's tab for everything that happens away from the organiser's laptop."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.models import Mode, Tournament
from league.queries.hall.evenings import can_draw_ahead
from league.queries.hall.sharing import standings_as_text
from league.queries.progress import round_in_play
from league.web.hall.embedding import embed_snippet
from league.web.hall.paper import latest_bracket, rounds_at_tables
from league.web.shared.links import others_can_connect, qr_code, shared_url
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import tournament_for


@require_safe
def hall(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    is_public = tournament.visibility == Tournament.Visibility.PUBLIC
    link = shared_url(request, tournament.get_absolute_url())
    return tournament_page(
        request,
        "league/hall/hub.html",
        tournament,
        tab="hall",
        at_tables=tournament.mode == Mode.TABLE,
        round=round_in_play(tournament),
        rounds_out=rounds_at_tables(tournament).count(),
        has_bracket=latest_bracket(tournament) is not None,
        can_draw_ahead=can_draw_ahead(tournament),
        is_public=is_public,
        phones_are_out=not others_can_connect(request),
        link=link,
        qr=qr_code(link),
        text=standings_as_text(tournament),
        snippet=embed_snippet(request, tournament) if is_public else "",
    )
