"""What the hall gives to other pages: the round's clock, and the preview for chat apps."""

from typing import Any

from django import template
from django.templatetags.static import static

from league.models import Match, Round, Tournament
from league.queries.hall.clocks import ClockState, clock_of, usual_minutes
from league.queries.hall.sharing import headline
from league.web.hall.clocks import reading_url
from league.web.shared.links import shared_url

register = template.Library()


@register.inclusion_tag("league/hall/clock.html", takes_context=True)
def round_clock(
    context: template.Context, round_: Round | None, controls: bool = False, offer: bool = False
) -> dict[str, Any]:
    """Nothing if no table is playing in the round, or if it has no clock and none is on `offer`.

    Give `controls` to scorers and above.
    """
    if not round_ or not round_.matches.filter(status__in=Match.AT_A_TABLE).exists():
        return {}
    clock = clock_of(round_)
    may_start = controls and clock.state == ClockState.UNSTARTED
    return {
        "request": context.get("request"),
        "clock": clock,
        "source": reading_url(round_),
        "controls": controls,
        "offer": offer,
        "usual_minutes": usual_minutes(round_) if may_start else None,
    }


@register.inclusion_tag("league/hall/preview.html", takes_context=True)
def link_preview(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """Open Graph tags, for a public tournament only."""
    request = context["request"]
    # live.js takes nothing from the head, and the headline needs the standings.
    if tournament.visibility != Tournament.Visibility.PUBLIC or "X-Live" in request.headers:
        return {}
    return {
        "tournament": tournament,
        "headline": headline(tournament),
        "url": shared_url(request, request.path),
        "image": shared_url(request, static("league/preview.png")),
    }
