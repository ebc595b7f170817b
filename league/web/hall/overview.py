"""A tournament's tab for everything that happens away from the organiser's laptop."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.models import Mode
from league.queries.access import is_public
from league.queries.door import uses_the_door
from league.queries.fixtures.dates import is_played_at_venues
from league.queries.hall.sharing import standings_as_text
from league.queries.progress import round_in_play
from league.services.draws import check_draw_evening
from league.web.hall.clocks import clock_panel
from league.web.hall.embedding import embedding
from league.web.hall.printing import latest_bracket, rounds_at_tables
from league.web.shared.links import qr_code, reach_of_links, shared_url
from league.web.shared.offers import allows
from league.web.shared.rendering import tournament_page, viewer_in
from league.web.shared.requests import tournament_for


@require_safe
def hall(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    link = shared_url(request, tournament.get_absolute_url())
    viewer, playing = viewer_in(request, tournament.club_id), round_in_play(tournament)
    at_tables, rounds_out = tournament.mode == Mode.TABLE, rounds_at_tables(tournament).count()
    in_one_hall = at_tables and not is_played_at_venues(tournament)
    works_clock = viewer.scorer and in_one_hall and rounds_out
    return tournament_page(
        request,
        "league/hall/overview.html",
        tournament,
        tab="hall",
        viewer=viewer,
        at_tables=at_tables,
        in_one_hall=in_one_hall,
        has_door=uses_the_door(tournament),
        round=playing,
        round_clock=clock_panel(playing, controls=True, offer=True) if works_clock else None,
        rounds_out=rounds_out,
        has_bracket=latest_bracket(tournament) is not None,
        can_draw_ahead=viewer.organiser and allows(check_draw_evening, tournament),
        is_public=is_public(tournament),
        **reach_of_links(request),
        link=link,
        qr=qr_code(link),
        text=standings_as_text(tournament),
        embed=embedding(request, reverse("embed", args=[pk]), tournament)
        if is_public(tournament)
        else None,
    )
