"""A match's scoresheet as it stands, and its revisions, each with whoever wrote it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Literal

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gameplugins.contract import Json, Length
from league.engine.hand_merging import Receipt, Receipts, Row, is_abandoned
from league.engine.scoresheets import surplus_hands
from league.engine.submissions import Submission
from league.models import HostEvent, Match, Scoresheet, Signature
from league.queries.games import Ruleset, match_ruleset, plugin_guard
from league.queries.matches import history_of, outcome_of


def written_on(match: Match) -> Submission:
    return match.sheet.submission if match.sheet else Submission(hands=())


def lineup_of(match: Match) -> str:
    """Changes when other entries sit down, so that a hand typed for the old ones is refused."""
    return lineup_key(side.entry_ids for side in match.playing_sides)


def lineup_key(entries_by_side: Iterable[Iterable[int]]) -> str:
    return "-".join(".".join(map(str, entries)) for entries in entries_by_side)


def length_of(match: Match) -> Length:
    rules = match_ruleset(match)
    with plugin_guard(match.game, secret=False):
        return rules.game.length(rules.options)


def receipts_of(match: Match) -> Receipts:
    return {
        each.identity: Receipt(each.row, each.fingerprint, each.is_taken_back)
        for each in match.hand_receipts.all()
    }


def open_rows(match: Match, receipts: Receipts) -> list[Row]:
    """The hands that a new one joins. If totals have taken their place, those from before."""
    if match.sheet is None or match.sheet.written.get("hands") is not None:
        return match.sheet.rows if match.sheet else []
    ours = (sheet for sheet in history_of(match) if sheet.lineup == match.entry_ids)
    rows = next((sheet.rows for sheet in ours if sheet.written.get("hands") is not None), [])
    return [row for row in rows if not is_abandoned(row, receipts)]


def surplus_of(match: Match, sheet: Submission) -> range:
    """The positions of the hands that come after the end of the match."""
    # Where the table decides when to stop, no hand is one too many.
    if len(sheet.hands or ()) < 2 or length_of(match) is Length.OPEN:
        return range(0)
    return surplus_hands(sheet, lambda each: outcome_of(match, each))


def doubts_about(match: Match, hand: Json) -> list[str]:
    """What the game finds possible but unlikely in a hand, each with its side's name."""
    rules, sides = match_ruleset(match), match.playing_sides
    with plugin_guard(match.game, secret=False):
        doubts = list(rules.game.doubts(rules.options, rules.game.hand_type.parse(hand)))
    return [f"{sides[each.side]}: {each.message}" for each in doubts]


def tiebreak_name(match: Match) -> str:
    """Empty unless the game settles level totals by a figure that a scorer can type."""
    rules = match_ruleset(match)
    with plugin_guard(match.game, secret=False):
        return rules.game.tiebreak_name(rules.options)


def ranks_singly(match: Match) -> bool:
    """Whether partners here have lines of their own, in the standings or in a season's table."""
    if match.round is None:
        return True
    session = match.round.tournament.club_session
    return match.round.stage.config.draws_partners or bool(session and session.season_id)


def plays_on_level(match: Match, rules: Ruleset) -> bool:
    """Whether the match would be over, if it weren't a knockout and level."""
    if not match.advancing or match.status != Match.Status.PLAYING:
        return False
    written = written_on(match)
    if not written.hands or written.keep_open:
        return False
    totals = [side.total or 0 for side in match.playing_sides]
    with plugin_guard(match.game, secret=False):
        return rules.game.is_over(rules.options, totals, len(written.hands))


@dataclass(frozen=True)
class Revision:
    sheet: Scoresheet
    writer: str
    agreed: list[str]


def revisions_of(match: Match) -> list[Revision]:
    """Newest first."""
    names = {side.pk: str(side) for side in match.sides.all()}
    revisions = []
    for sheet in history_of(match).prefetch_related("signatures__scorer_pass"):
        signers = [_signer(each, match, names) for each in sheet.signatures.all()]
        writer = str(sheet.author or "") or next(iter(signers), "Clubnight")
        revisions.append(Revision(sheet, writer, signers[1:]))
    return revisions


def _signer(signature: Signature, match: Match, names: dict[int, str]) -> str:
    if signature.side_id is None:
        return _("%(name)s, with a scorer's pass") % {"name": signature.scorer_pass}
    if signature.sheet.lineup != match.entry_ids:
        return _("The players who sat here then")
    return names[signature.side_id]


def forfeit_word(resigned: bool, case: Literal["title", "lower"] = "title") -> str:
    """What stands in place of the score of a side that forfeited, whether by resigning or not."""
    if case == "lower":
        return _("resigned") if resigned else _("forfeit")
    return _("Resigned") if resigned else _("Forfeit")


def resigned_sides(match: Match) -> set[int]:
    """Those that gave up online, in the play that counts."""
    told = match.host_events.filter(kind=HostEvent.Kind.FORFEITED, cause=HostEvent.Cause.RESIGNED)
    return set(told.exclude(seq=None).values_list("seat__side__index", flat=True))


def resigned_games(meetings: QuerySet[Match]) -> set[tuple[int, int]]:
    """For each game of a best-of that a side resigned: its meeting, and its line on that sheet."""
    games = Match.objects.filter(part_of__match__in=meetings, sheet__is_confirmed=True)
    rows = games.order_by("part_of", "game_number").values_list("part_of", "sheet__resigned")
    return {
        (meeting, line)
        for meeting, own in groupby(rows, itemgetter(0))
        for line, (_meeting, resigned) in enumerate(own)
        if resigned
    }
