"""Words and times for the pages of online play."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from league.models import Club, Match
from league.queries.fixtures.best_of import BestOf
from league.queries.online import SeatOccupant
from league.queries.online.host_words import outcome_in_words
from league.queries.online.lobby import zone_for_reader
from league.queries.online.piece_names import whole_pieces

register = template.Library()
register.filter(whole_pieces)


@register.filter
def versus(match: Match) -> str:
    return " – ".join(str(side) or "?" for side in match.playing_sides)


@register.filter
def names(sitters: Iterable[SeatOccupant]) -> str:
    return ", ".join({(each.side, each.name): each.name for each in sitters}.values())


@register.simple_tag
def outcome(match: Match, my_side: int | str = "") -> str:
    return outcome_in_words(match, my_side if isinstance(my_side, int) else None)


@register.filter
def standing(best_of: BestOf) -> str:
    """How a meeting stands, or how it ended."""
    meeting, wins = best_of.match, best_of.wins
    length = _("Best of %(n)s") % {"n": best_of.length}
    score = f"{max(wins)}–{min(wins)}"
    if meeting.status == Match.Status.FINISHED:
        ended = f"{length}: {score}" if best_of.is_decided else length
        return f"{ended}. {outcome_in_words(meeting)}."
    if max(wins) > min(wins):
        leader = meeting.playing_sides[wins.index(max(wins))]
        score = _("%(score)s to %(name)s") % {"score": score, "name": leader}
    return f"{length}: {score}" if any(wins) else length


@register.simple_tag(takes_context=True)
def readers_zone(context: template.Context, club: Club) -> str:
    """The time zone that clubnight.js has left in a cookie, or else the club's."""
    return zone_for_reader(context["request"].COOKIES.get("zone"), club)


@register.filter
def millis(when: datetime | None) -> str:
    """A time as scripts count it."""
    return str(round(when.timestamp() * 1000)) if when else ""


@register.filter
def moment(when: datetime) -> str:
    """In the current time zone, with its day unless that is today."""
    local = timezone.localtime(when)
    if local.date() == timezone.localdate():
        return time_format(local, "H:i")
    return date_format(local, "WEEKDAY_TIME")


@register.simple_tag
def countdown(until: datetime) -> SafeString:
    """The page's script turns it into minutes and seconds in the last hour."""
    return format_html(
        '<span class="countdown" role="timer" data-until="{}">{}</span>',
        millis(until),
        _("until %(time)s") % {"time": moment(until)},
    )
