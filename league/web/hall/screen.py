"""The page for the projector. It holds every slide, and screen.js shows one page at a time."""

from statistics import fmean

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.models import Entry, Match, Stage
from league.queries.bracket_picture import BracketPicture, DrawnPanel, bracket_picture
from league.queries.hall.seating import seating_now
from league.queries.hall.sharing import rankings_of
from league.queries.match_cards import MatchCard
from league.queries.progress import round_in_play
from league.queries.sections import name_with_section
from league.queries.standings import winners_of
from league.web.hall.clocks import clock_panel
from league.web.shared.links import others_can_connect, qr_code, shared_url
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import tournament_for
from league.web.tournaments.tables_and_standings import podium_of

PANEL = (620, 370)  # three rounds of four matches, in the bracket's own units
MOST_PANELS = 8  # more would keep the seating away for too long, and tell no more than it does
LONG_NAME = 22  # letters, past which two columns of standings don't fit
LONG_TITLE, LONG_WORD = 30, 10  # letters, past which the rail needs smaller type
PODIUM = 4  # names under the winners'


@require_safe
def screen(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    playing = round_in_play(tournament)
    is_out = bool(playing and playing.matches.filter(status__in=Match.STILL_OUT).exists())
    in_bracket = bool(playing and playing.stage.is_bracket)
    winners = winners_of(tournament)
    rankings = [] if in_bracket and not winners else rankings_of(tournament)
    lengths = [len(line.name) for ranking in rankings for line in ranking.lines]
    link = shared_url(request, reverse("where", args=[pk]))
    title = name_with_section(tournament)
    return tournament_page(
        request,
        "league/hall/screen.html",
        tournament,
        round=playing,
        round_clock=clock_panel(playing),
        places=seating_now(playing) if playing and is_out else [],
        rankings=rankings,
        names_are_long=fmean(lengths or [0]) > LONG_NAME,
        title=title,
        title_is_long=_is_long(title),
        panels=_panels(playing.stage) if playing and in_bracket else [],
        winners=winners,
        podium=podium_of(tournament)["runners_up"][:PODIUM],
        entry_count=tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        link=link,
        qr=qr_code(link) if others_can_connect(request) else None,
    )


def _is_long(title: str) -> bool:
    return len(title) > LONG_TITLE or any(len(word) > LONG_WORD for word in title.split())


def _panels(stage: Stage) -> list[BracketPicture]:
    """The parts in which tables are playing, or else the one with the last match."""
    panels = bracket_picture(stage, paper=True, page=PANEL).panels
    playing = [panel for panel in panels if _is_playing(panel)]
    ending = [max(panels, key=_last_number)] if panels else []
    shown = playing or ending
    return [BracketPicture((panel,)) for panel in shown] if len(shown) <= MOST_PANELS else []


def _cards(panel: DrawnPanel) -> list[MatchCard]:
    return [match.card for column in panel.columns for match in column.matches]


def _is_playing(panel: DrawnPanel) -> bool:
    return any(card.status in Match.AT_A_TABLE for card in _cards(panel))


def _last_number(panel: DrawnPanel) -> int:
    return max(card.number or 0 for card in _cards(panel))
