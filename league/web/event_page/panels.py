"""What both the event page and the tournament's own page show before the first draw."""

from typing import Any

from league.models import Tournament
from league.queries.event_page import places_in_words, preparation_for
from league.queries.signups import places_of
from league.web.shared.navigation import Viewer


def before_the_draw(tournament: Tournament, viewer: Viewer) -> dict[str, Any]:
    """For `league/event_page/invitation.html` and, for an organiser, `preparation.html`."""
    places = places_of(tournament)
    context: dict[str, Any] = {"places": places, "places_in_words": places_in_words(places)}
    if viewer.organiser:
        context["preparation"] = preparation_for(tournament, places)
    return context
