from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from league.engine.formats.base import Table
from league.engine.scoresheets import Outcome, evaluate
from league.engine.submissions import Submission
from league.models import Entry, EntryPlayer, Match, Player, Scoresheet, Seat
from league.queries.games import match_ruleset, plugin_guard


def with_sides(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Everything that showing a match needs, in three queries for any number of them."""
    seats = Prefetch("sides__seats", Seat.objects.select_related("player", "entry"))
    # A fixture seats entries alone, whose names are their players'. Other matches skip this query.
    members = Prefetch(
        "fixture__match__sides__seats__entry__members", EntryPlayer.objects.select_related("player")
    )
    return matches.select_related("sheet", "round", "fixture").prefetch_related(seats, members)


def in_playing_order(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.order_by("round__number", "table", "id")


def fresh_match(match_id: int) -> Match:
    matches = Match.objects.select_related("club", "tournament", "round__stage")
    return with_sides(matches).get(pk=match_id)


def matches_of(seated: Entry | Player) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=seated.seats.values("side__match"))


def history_of(match: Match) -> QuerySet[Scoresheet]:
    return match.scoresheets.select_related("author").order_by("-number")


def called_at(match: Match) -> datetime | None:
    """When its round was published or, in a bracket, when the last match that feeds it ended."""
    moments = [match.round.published_at if match.round else None]
    if match.section:
        feeders = Match.objects.filter(feeds__match=match.part_of_id or match.pk)
        moments += feeders.values_list("played_at", flat=True)
    return max(filter(None, moments), default=None)


def seated_entries(matches: QuerySet[Match]) -> dict[int, Table]:
    """Each match's sides as entry ids. A side on which nobody sits yet is an empty tuple."""
    rows = Seat.objects.filter(side__match__in=matches).order_by("position")
    found: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for match, side, entry in rows.values_list("side__match_id", "side__index", "entry_id"):
        if entry is not None and entry not in found[match][side]:
            found[match][side].append(entry)
    return {
        match: tuple(tuple(sides.get(index, ())) for index in range(max(sides) + 1))
        for match, sides in sorted(found.items())
    }


def match_in_words(match: Match) -> str:
    sides = " – ".join(name for side in match.sides.all() if (name := str(side)))
    if match.round is None:
        return sides
    return _("%(sides)s (round %(round)s)") % {"sides": sides, "round": match.round.number}


def tables_in_words(matches: Iterable[Match]) -> str:
    return ", ".join(str(match.table) for match in matches if match.table)


def outcome_of(match: Match, submission: Submission) -> Outcome:
    """What this sheet would make of the match. Raises `InvalidInput` if it can't be right."""
    rules = match_ruleset(match)
    playing = len(match.playing_sides)
    with plugin_guard(match.game, secret=False):
        return evaluate(
            rules.game,
            rules.options,
            submission,
            playing,
            absent=len(match.sides.all()) - playing,
            advancing=match.advancing,
        )
