"""Writing down, confirming and correcting a match's result."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.engine.scoresheet_edits import without_surplus
from league.engine.scoresheets import Outcome, parse_hands
from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Match, Mode, PlayState, Role, ScorerPass, Scoresheet, Side, User
from league.queries.access import account_of, has_role
from league.queries.draw_input import taken_cuts
from league.queries.fixtures.best_of import is_late_game
from league.queries.games import match_ruleset, plugin_guard
from league.queries.matches import fresh_match, outcome_of
from league.queries.results.reporting import is_settled, reports_of
from league.queries.results.scoresheets import ranks_singly, surplus_of, written_on
from league.queries.results.writers import (
    CodeHolder,
    Writer,
    actor_of,
    is_official,
    may_write,
    own_side,
)
from league.queries.standings import StandingsLine, rebuild_standings
from league.services.audit import audit
from league.services.changes import changing_match, changing_sheet, rehearsal
from league.services.events import (
    LaterMatches,
    ResultConfirmed,
    ResultCorrected,
    ResultEvent,
    SheetSaved,
    emit,
)
from league.services.fixtures.card_checks import fitted_to_card
from league.services.input_checks import check_length, one_line
from league.services.permissions import require_role
from league.services.results.scoresheets import (
    add_revision,
    confirm_sheet,
    lapse_reports,
    set_status,
    sign_for_pass,
    sign_for_side,
)

REASON_LENGTH = 200


@dataclass(frozen=True)
class StandingsChange:
    before: StandingsLine | None
    after: StandingsLine


@dataclass(frozen=True)
class SheetPreview:
    match: Match  # as it would be
    standings: list[StandingsChange]
    rerouted: list[Match]  # each as it is now
    voided: list[Match]
    dropped: range  # the positions of hands that would come after the end


def submit_sheet(
    match: Match,
    submission: Submission,
    *,
    version: int,
    by: Writer,
    reason: str = "",
    void_played: bool = False,
    hand_ids: Sequence[str] | None = None,
) -> Match:
    """Adds a revision, and returns the match as it then is.

    A complete sheet from a scorer or above is confirmed at once; one from a table is that side's
    report, and counts when the hall's rules say so. The same sheet sent again changes nothing,
    but from another side it is their agreement.

    `void_played` is an organiser's consent to undoing later matches. Without `hand_ids`, the
    hands take theirs from the sheet that they replace.
    """
    _require_reporter(by, match)
    with changing_sheet(match) as current:
        later = _submit(
            current, submission, version=version, by=by, reason=reason, hand_ids=hand_ids
        )
        require_consent(later, given=void_played, by=by, club_id=match.club_id)
    return fresh_match(match.pk)


def preview_sheet(
    match: Match, submission: Submission, *, version: int, by: Writer, reason: str = ""
) -> SheetPreview:
    """What `submit_sheet` would do, found by doing it and rolling back."""
    _require_reporter(by, match)
    with rehearsal(match.tournament):
        with changing_match(match) as current:
            before = {line.entry: line for line in _standings(current)}
            dropped = _made_surplus(current, submission)
            later = _submit(current, submission, version=version, by=by, reason=reason)
        after = fresh_match(match.pk)
        moves = [StandingsChange(before.get(line.entry), line) for line in _standings(after)]
    return SheetPreview(
        match=after,
        standings=[move for move in moves if _figures(move.before) != _figures(move.after)],
        rerouted=list(later.rerouted.values()),
        voided=list(later.voided.values()),
        dropped=dropped,
    )


def confirm_result(
    match: Match, *, version: int, by: Writer, decision: tuple[int, ...] = ()
) -> Match:
    """Makes a reported sheet count. A level knockout match needs an organiser's `decision`."""
    _require_official(by, match)
    with changing_match(match) as current:
        require_version(current, version)
        sheet = current.sheet
        if current.status != Match.Status.REPORTED or sheet is None:
            raise Conflict("nothing_to_confirm", _("This match has no result waiting."))
        if decision:
            decided = Submission.parse(sheet.written | {"decision": decision})
            _require_decided(outcome_of(current, decided).undecided)
            later = _submit(current, decided, version=version, by=by)
        else:
            _require_decided(sheet.undecided)
            later = _confirm(current, sheet, by=by)
        require_consent(later, given=False, by=by, club_id=match.club_id)
    return fresh_match(match.pk)


def require_match_open(match: Match) -> None:
    """A table's code works from when its match is ready until the result is confirmed."""
    _require_playable(match)
    if match.status == Match.Status.FINISHED:
        message = _("This result is already in. A scorer can still correct it.")
        raise Conflict("match_finished", message)


def stale_result(match: Match) -> Conflict:
    message = _("Someone else has changed this result. Look at it again.")
    return Conflict("stale_version", message, version=match.version)


def not_a_reporter() -> Forbidden:
    return Forbidden(_("Only a scorer, or a player at this table, can enter its result."))


def record_outcome(
    match: Match,
    outcome: Outcome,
    *,
    confirmed: bool,
    by: Writer,
    reason: str = "",
    hand_ids: Sequence[str] | None = None,
) -> LaterMatches:
    """The step that every new revision takes. Call it inside `changing_match`."""
    author, reason = account_of(actor_of(by)), _cleaned(reason)
    _require_final_word(match, outcome, author)
    if not confirmed and match.status != Match.Status.FINISHED:
        add_revision(
            match, outcome, confirmed=False, author=author, reason=reason, hand_ids=hand_ids
        )
        emit(SheetSaved(matches=[match], by=by))
        return LaterMatches()
    event = _result_event(match, by)
    add_revision(
        match, outcome, confirmed=confirmed, author=author, reason=reason, hand_ids=hand_ids
    )
    emit(event)
    return event.later


def _submit(
    match: Match,
    submission: Submission,
    *,
    version: int,
    by: Writer,
    reason: str = "",
    hand_ids: Sequence[str] | None = None,
) -> LaterMatches:
    _require_playable(match)
    _require_reporter(by, match)  # again: a code may have lapsed while we waited for the lock
    if submission.winners is not None and match.tournament_id:
        raise InvalidInput(_("In a tournament, give the places instead."), "winners")
    official = is_official(by, match)
    side = None if official else own_side(by, match)
    submission = fitted_to_card(match, submission, side=side, reason=reason)
    outcome = _corrected_outcome(match, submission)
    if side:
        outcome = _fuller_report(match, outcome) or outcome
    confirmed = official and outcome.complete and not outcome.undecided
    sheet = match.sheet
    is_repeat = sheet is not None and sheet.written == outcome.submission.as_json()
    if sheet and is_repeat and not sheet.is_complete:
        if version == match.version:
            _play_on(match, side)
        return LaterMatches()
    if sheet and is_repeat and (sheet.is_confirmed or not confirmed):
        return _report(match, side, by=by) if side and not sheet.is_confirmed else LaterMatches()
    if not is_repeat:
        require_version(match, version)
    if match.status == Match.Status.FINISHED or submission.adjustments != _adjustments(sheet):
        _require_official(by, match)
    _check_own_penalties(match, submission)
    if submission.decision and not is_repeat:
        require_role(actor_of(by), match.club_id, Role.ORGANISER)
        audit(actor_of(by), "match.decided", match, sides=submission.decision)
    # A report outlasts a hand that reopens the match, whoever writes it: that is a dispute.
    is_last_word = official and (outcome.complete or outcome.submission.is_blank)
    if sheet is None or sheet.is_confirmed or is_last_word:
        lapse_reports(match)
    later = record_outcome(
        match, outcome, confirmed=confirmed, by=by, reason=reason, hand_ids=hand_ids
    )
    if isinstance(by, ScorerPass) and match.sheet:
        sign_for_pass(match.sheet, by)
    return _report(match, side, by=by) if side else later


def _corrected_outcome(match: Match, submission: Submission) -> Outcome:
    """A correction needs no second step, in between which the match would have no winner."""
    outcome = outcome_of(match, without_surplus(submission, _made_surplus(match, submission)))
    before = written_on(match)
    if not (outcome.undecided and before.decision) or submission.decision:
        return outcome
    undecided = before.model_copy(update={"decision": ()})
    if outcome.submission == undecided:  # the decision itself is taken back
        return outcome
    if outcome_of(match, undecided).undecided != outcome.undecided:
        return outcome
    return outcome_of(match, outcome.submission.model_copy(update={"decision": before.decision}))


def _fuller_report(match: Match, outcome: Outcome) -> Outcome | None:
    """A side that names the winner agrees with figures that say so, and doesn't replace them."""
    sheet = match.sheet
    if outcome.submission.places is None or sheet is None or sheet.is_confirmed:
        return None
    alike = [
        each.submission
        for each in (sheet, *(report.sheet for report in reports_of(match)))
        if each.is_complete
        and (*each.places, *each.forfeited) == (*outcome.places, *outcome.forfeited)
        and _adjustments(each) == _adjustments(sheet)
    ]
    return outcome_of(match, alike[0]) if alike else None


def _check_own_penalties(match: Match, submission: Submission) -> None:
    for index, given in enumerate(submission.adjustments):
        is_new = given.seat is not None and given not in _adjustments(match.sheet)
        if is_new and not ranks_singly(match):
            message = _("This pair is ranked as one, so give the points to the side.")
            raise InvalidInput(message, "adjustments", index, "seat")


def _made_surplus(match: Match, submission: Submission) -> range:
    """Hands of the present sheet that this one puts after the end. A new one there is refused."""
    before, hands = written_on(match).hands or (), submission.hands or ()
    surplus = surplus_of(match, submission) if len(hands) <= len(before) else range(0)
    if surplus:
        with plugin_guard(match.game, secret=False):
            parsed = parse_hands(match_ruleset(match).game, hands)[surplus.start :]
        if tuple(each.as_json() for each in parsed) == before[-len(surplus) :]:
            return surplus
    return range(0)


def _play_on(match: Match, side: Side | None) -> None:
    """The unfinished sheet is right: a side withdraws its report, and an official everyone's."""
    if not reports_of(match) or match.sheet is None:
        return
    if side:
        sign_for_side(match.sheet, side)
    else:
        lapse_reports(match)
    set_status(match, Match.Status(match.status))


def _report(match: Match, side: Side, *, by: Writer) -> LaterMatches:
    """The side stands by the sheet as it now is, which may be all that it takes."""
    sheet = match.sheet
    assert sheet is not None
    sign_for_side(sheet, side)
    is_enough = sheet.is_complete and is_settled(match, reports_of(match))
    return _confirm(match, sheet, by=by) if is_enough else LaterMatches()


def _confirm(match: Match, sheet: Scoresheet, *, by: Writer) -> LaterMatches:
    event = _result_event(match, by)
    confirm_sheet(match, sheet)
    lapse_reports(match)
    emit(event)
    return event.later


def _result_event(match: Match, by: Writer) -> ResultEvent:
    """Made before the write, since it says how things stood."""
    had_result = match.status == Match.Status.FINISHED
    stage = match.round.stage if match.round else None
    return (ResultCorrected if had_result else ResultConfirmed)(
        matches=[match], had_result=had_result, by=by, stage=stage, cuts_before=taken_cuts(stage)
    )


def _cleaned(reason: str) -> str:
    reason = one_line(reason)
    check_length(reason, REASON_LENGTH, "reason")
    return reason


def _adjustments(sheet: Scoresheet | None) -> tuple[object, ...]:
    return sheet.submission.adjustments if sheet else ()


def _require_reporter(by: Writer, match: Match) -> None:
    if isinstance(by, CodeHolder):
        require_match_open(match)
    if not may_write(by, match):
        raise not_a_reporter()


def _require_official(by: Writer, match: Match) -> None:
    if not is_official(by, match):
        raise Forbidden(_("Only this club's scorers and organisers can do that."))


def _require_final_word(match: Match, outcome: Outcome, author: User | None) -> None:
    """Or whoever was losing online could stop the game by typing something in."""
    if author is None or match.mode != Mode.ONLINE:
        return
    under_way = PlayState.objects.filter(match=match, status__in=PlayState.UNDER_WAY).exists()
    if under_way and not (outcome.complete and has_role(author, match.club_id, Role.SCORER)):
        message = _("This match is being played online. Only a scorer's whole result can end it.")
        raise Conflict("played_online", message)


def _require_playable(match: Match) -> None:
    if match.status == Match.Status.WAITING:
        raise Conflict("match_not_ready", _("This match has not been called to a table yet."))
    least = 2 if match.tournament_id else 1
    is_void = match.status == Match.Status.VOID and not is_late_game(match)
    if is_void or len(match.playing_sides) < least:
        raise Conflict("match_void", _("This match is not played."))


def require_version(match: Match, version: int) -> None:
    """A change is made to the sheet that the writer saw, or not at all."""
    if match.version != version:
        raise stale_result(match)


def _require_decided(undecided: tuple[int, ...] | list[int]) -> None:
    if undecided:
        message = _("The match is level. An organiser has to say who goes on.")
        raise Conflict("decision_needed", message, sides=list(undecided))


def require_consent(later: LaterMatches, *, given: bool, by: Writer, club_id: int) -> None:
    if not later.voided:
        return
    if not given:
        message = _("This would void what was played since: %(matches)s. An organiser must agree.")
        named = "; ".join(map(str, later.voided.values()))
        raise Conflict("would_void", message % {"matches": named}, matches=list(later.voided))
    require_role(actor_of(by), club_id, Role.ORGANISER)


def _standings(match: Match) -> list[StandingsLine]:
    return rebuild_standings(match.round.tournament, match.round.stage) if match.round else []


def _figures(line: StandingsLine | None) -> object:
    return line and (line.rank, line.row.points, line.row.score)
