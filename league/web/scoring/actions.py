"""Turns a posted form into a call to a service, or into the page that says why not."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Json, Length
from league.engine.scoresheets import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.queries.games import match_ruleset, plugin_guard
from league.queries.matches import outcome_of
from league.services.results import Preview, confirm_result, preview_sheet, submit_sheet
from league.web.scoring import edits
from league.web.scoring.forms import CorrectionForm, ForfeitForm, PenaltyForm, SheetForm, TotalsForm
from league.web.scoring.hand_form import HandForm, located
from league.web.scoring.sitting import Sitting
from league.web.shared.requests import whole_number

SHEET_FORMS: dict[str, type[SheetForm]] = {
    "totals": TotalsForm,
    "penalty": PenaltyForm,
    "forfeit": ForfeitForm,
}


@dataclass
class Attempt:
    """One posted form. Unless it `is_done`, the page comes back with all that is in here."""

    sitting: Sitting
    data: QueryDict
    is_done: bool = False
    is_stale: bool = False
    problems: list[str] = field(default_factory=list)
    typed: dict[str, forms.Form] = field(default_factory=dict)
    editing: int | None = None  # the position of the hand that is being corrected
    preview: Preview | None = None

    @property
    def version(self) -> int:
        return whole_number(self.data.get("version"))

    def number(self, name: str) -> int:
        return whole_number(self.data.get(name))

    def require_fresh(self) -> None:
        """A change is made to the sheet that the person saw, or not at all."""
        if self.version != self.sitting.match.version:
            raise Conflict("stale_version", "")

    def save(self, submission: Submission) -> None:
        """A finished result is previewed first."""
        match, writer = self.sitting.match, self.sitting.writer
        if self.sitting.is_finished:
            self.preview = preview_sheet(match, submission, version=match.version, by=writer)
            initial = {"sheet": submission.as_json()}
            self.typed.setdefault("correction", CorrectionForm(initial=initial))
        else:
            submit_sheet(match, submission, version=match.version, by=writer)
            self.is_done = True


def attempt(sitting: Sitting, data: QueryDict) -> Attempt:
    tried = Attempt(sitting, data)
    action = ACTIONS.get(data.get("do", ""))
    if action is None:
        raise Http404
    try:
        action(tried)
    except InvalidInput as invalid:
        tried.problems += [located(each.path, each.message) for each in invalid.problems]
    except (Conflict, Forbidden) as refused:
        tried.is_stale = refused.code == "stale_version"
        tried.problems += [] if tried.is_stale else [str(refused)]
    return tried


def _write_hand(tried: Attempt) -> None:
    sitting, position = tried.sitting, tried.number("position")
    rules, hands = match_ruleset(sitting.match), sitting.written.hands or ()
    form = tried.typed["hand"] = HandForm(rules.game.hand_type, sitting.names, tried.data)
    is_new = tried.data["do"] == "add"
    tried.editing = None if is_new or position >= len(hands) else position
    if not form.is_valid():
        return
    try:
        hand = _understood(sitting, form.hand, position)
        if is_new and _has_arrived(tried, hand, position):
            tried.is_done = True
            return
        _require_room(tried, position, is_new=is_new)
        is_open = rules.game.length(rules.options) is Length.OPEN
        goes_on = is_open and "last" not in tried.data if is_new else sitting.written.keep_open
        submission = edits.with_hand(sitting.written, position, hand, keep_open=goes_on)
        outcome_of(sitting.match, submission)
        if not _is_doubted(tried, form, hand):
            tried.save(submission)
    except InvalidInput as invalid:
        form.show(invalid, position)


def _understood(sitting: Sitting, typed: Json, position: int) -> Json:
    try:
        hand: Json = match_ruleset(sitting.match).game.hand_type.parse(typed).as_json()
    except InvalidInput as invalid:
        raise invalid.inside("hands", position) from None
    return hand


def _has_arrived(tried: Attempt, hand: Json, position: int) -> bool:
    """A hand is known by its place on the sheet, so sending it twice adds it once."""
    sitting = tried.sitting
    there = (sitting.written.hands or ())[position : position + 1]
    return there == (hand,) and tried.data.get("lineup") == sitting.lineup


def _require_room(tried: Attempt, position: int, *, is_new: bool) -> None:
    """A new hand fits whatever else has changed, if its row is free and the same sides play on."""
    match, played = tried.sitting.match, len(tried.sitting.written.hands or ())
    if is_new and position == played and tried.data.get("lineup") == tried.sitting.lineup:
        if match.sheet and match.sheet.is_complete and tried.version != match.version:
            raise Conflict("match_over", _("The match was already over before this hand."))
    elif is_new or position >= played:
        raise Conflict("stale_version", "")
    else:
        tried.require_fresh()


def _is_doubted(tried: Attempt, form: HandForm, hand: Json) -> bool:
    """The form sends back the queries that it showed, so another slip is queried anew."""
    rules = match_ruleset(tried.sitting.match)
    with plugin_guard(rules.game.key):
        doubts = list(rules.game.doubts(rules.options, rules.game.hand_type.parse(hand)))
    queries = [f"{tried.sitting.names[each.side]}: {each.message}" for each in doubts]
    if not set(queries) <= set(tried.data.getlist("sure")):
        form.doubts = queries
    return bool(form.doubts)


def _fill_in(tried: Attempt) -> None:
    name = str(tried.data["do"])
    form = tried.typed[name] = SHEET_FORMS[name](tried.sitting, tried.data)
    if form.is_valid():
        tried.require_fresh()
        try:
            tried.save(edits.changed(tried.sitting.written, **form.changes()))
        except InvalidInput as invalid:
            for each in invalid.problems:
                box = str(each.path[-1]) if each.path[:1] == (name,) else ""
                form.add_error(
                    box if box in form.fields else None, located(each.path, each.message)
                )


def _button(edit: Callable[[Attempt, Submission], Submission]) -> Callable[[Attempt], None]:
    def press(tried: Attempt) -> None:
        tried.require_fresh()
        tried.save(edit(tried, tried.sitting.written))

    return press


def _remove_hand(tried: Attempt, written: Submission) -> Submission:
    # Only an official may touch the referee's points, even to move them up a row.
    official = tried.sitting.official
    return edits.without_hand(written, tried.number("position"), move_penalties=official)


def _report_numbered(tried: Attempt, _written: Submission) -> Submission:
    sheet = tried.sitting.match.scoresheets.filter(number=tried.number("revision")).first()
    if sheet is None:
        raise Http404
    return sheet.submission


def _confirm(tried: Attempt) -> None:
    decision = tuple(whole_number(side) for side in tried.data.getlist("decision"))
    confirm_result(
        tried.sitting.match, version=tried.version, decision=decision, by=tried.sitting.writer
    )
    tried.is_done = True


def _correct(tried: Attempt) -> None:
    form = tried.typed["correction"] = CorrectionForm(tried.data)
    is_valid = form.is_valid()
    if "sheet" not in form.cleaned_data:
        raise Http404
    submission = Submission.parse(form.cleaned_data["sheet"])
    match, writer = tried.sitting.match, tried.sitting.writer
    try:
        if is_valid:
            how = {name: form.cleaned_data[name] for name in ("reason", "void_played")}
            submit_sheet(match, submission, version=tried.version, by=writer, **how)
            tried.is_done = True
    finally:
        if not tried.is_done:
            tried.preview = preview_sheet(match, submission, version=match.version, by=writer)


ACTIONS: dict[str, Callable[[Attempt], None]] = {
    "add": _write_hand,
    "change": _write_hand,
    **dict.fromkeys(SHEET_FORMS, _fill_in),
    "remove": _button(_remove_hand),
    "pardon": _button(lambda tried, sheet: edits.without_penalty(sheet, tried.number("position"))),
    "stop": _button(lambda _tried, sheet: edits.changed(sheet, stopped=True, keep_open=False)),
    "resume": _button(lambda _tried, sheet: edits.changed(sheet, stopped=False, keep_open=False)),
    "finish": _button(lambda _tried, sheet: edits.changed(sheet, keep_open=False)),
    "wipe": _button(lambda _tried, sheet: edits.wiped(sheet)),
    "accept": _button(_report_numbered),
    "confirm": _confirm,
    "correct": _correct,
}
