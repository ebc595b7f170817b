"""Which match a slip is for. A table's number says so, unless the table has just changed hands."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from league.models import Match, Round, Tournament
from league.queries.games import match_ruleset, plugin_guard
from league.queries.match_cards import match_cards
from league.queries.matches import called_at, in_playing_order, with_sides
from league.queries.results.scoresheets import lineup_key, lineup_of

# Small totals, such as 1–0, come back by chance. Larger ones mean the same slip again.
LARGEST_COMMON_TOTAL = 10


@dataclass(frozen=True)
class DeskPage:
    """What the scorer had before them. Matches are given by `seating_key`."""

    round: Round
    is_chosen: bool = False  # they picked this round themselves
    shown: Collection[str] | None = None  # what the tables' numbers stood for
    opened_with: Collection[str] | None = None  # the same, before the page updated itself


@dataclass(frozen=True)
class Seated:
    key: str  # the match's `seating_key`
    names: str


def seating_key(match: Match) -> str:
    """Names a match together with who sits at it."""
    return f"{match.pk}:{lineup_of(match)}"


def desk_matches(round_: Round) -> QuerySet[Match]:
    """The round's own, every other one in play, and a bracket's later results."""
    wanted = Q(status__in=Match.AT_A_TABLE) | Q(round=round_, status=Match.Status.FINISHED)
    if round_.stage.is_bracket:
        later = Q(round__stage=round_.stage, round__number__gt=round_.number)
        wanted |= later & Q(status=Match.Status.FINISHED)
    return in_playing_order(round_.tournament.matches.at_tables().filter(wanted)).select_related(
        "round"
    )


def seated_at(round_: Round, matches: QuerySet[Match]) -> dict[int, Seated]:
    """By match id. For a thousand tables it is far quicker than fetching their sides."""
    found = {}
    for card in match_cards(round_.stage, matches):
        sides = [side for side in card.sides if not side.is_absent]
        key = f"{card.id}:{lineup_key(side.names for side in sides)}"
        found[card.id] = Seated(key, " – ".join(side.name for side in sides))
    return found


def by_table_number(round_: Round, matches: Iterable[Match]) -> list[Match]:
    """Those that a bare number can mean. In a bracket, several rounds are in play at once."""
    return [
        match
        for match in matches
        if match.status in Match.AT_A_TABLE
        and match.round
        and (match.round == round_ or (match.section and match.round.stage_id == round_.stage_id))
    ]


def called_match(tournament: Tournament, pk: int) -> Match | None:
    called = tournament.matches.filter(status__in=[*Match.AT_A_TABLE, Match.Status.FINISHED])
    return with_sides(called).filter(pk=pk).first()


def matches_for_slip(page: DeskPage, table: int, totals: Sequence[float]) -> list[Match]:
    """The one match that the slip is plainly for, or else all that it could be for."""
    at_table = page.round.tournament.matches.at_tables().filter(table=table)
    in_play = list(with_sides(in_playing_order(at_table.filter(status__in=Match.AT_A_TABLE))))
    finished = with_sides(at_table.filter(status=Match.Status.FINISHED))
    meant = next(iter(by_table_number(page.round, in_play)), None)
    if meant is None:
        return [*finished.filter(round=page.round).order_by("-played_at")[:1], *in_play[:1]]
    others = [match for match in in_play if match != meant]
    if meant.played_at and others and not page.is_chosen:  # a correction has opened it again
        return [meant, others[0]]
    # A leaver forfeits rounds that were printed ahead, long before they reach this table.
    ahead = Q(sheet__is_automatic=True, round__number__gt=page.round.number)
    before = finished.exclude(ahead).order_by("played_at").last()
    return [before, meant] if before and _may_be_left_over(page, before, meant, totals) else [meant]


def was_shown(page: DeskPage, match: Match) -> bool:
    """Whether the table's number stood for this match on the page, and not only just."""
    key = seating_key(match)
    if not by_table_number(page.round, [match]) or (
        page.shown is not None and key not in page.shown
    ):
        return False
    came_by_itself = page.opened_with and key not in page.opened_with
    return not (came_by_itself and _is_too_soon(match, called_at(match)))


def _may_be_left_over(page: DeskPage, before: Match, now: Match, totals: Sequence[float]) -> bool:
    is_same = [side.total for side in before.playing_sides] == list(totals)
    if is_same and any(abs(total) > LARGEST_COMMON_TOTAL for total in totals):
        return True
    if not was_shown(page, now) or now.round != page.round:
        return True
    if page.is_chosen or (now.part_of_id and now.part_of_id == before.part_of_id):
        return False
    if now.section:
        return _is_too_soon(now, called_at(now), before.played_at)
    if page.round.matches.filter(status=Match.Status.FINISHED, sheet__is_automatic=False).exists():
        return False
    # A round that was drawn ahead takes over the numbers when the one before it ends.
    ended = Match.objects.filter(round=before.round_id).aggregate(at=Max("played_at"))["at"]
    return _is_too_soon(now, called_at(now), ended)


def _is_too_soon(match: Match, *starts: datetime | None) -> bool:
    """Whether less than half of the game's usual time has passed since the last of `starts`."""
    rules = match_ruleset(match)
    with plugin_guard(match.game, secret=False):
        usual = timedelta(minutes=rules.game.minutes(rules.options, len(match.playing_sides)))
    return any(timezone.now() - start < usual / 2 for start in starts if start)
