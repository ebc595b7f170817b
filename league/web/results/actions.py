"""Turns a posted form into a call to a service, or into the page that says why not."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django import forms
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404

from league.engine import scoresheet_edits
from league.engine.hand_merging import IDENTITY_PATTERN, Choice, TypedHand
from league.engine.scoresheet_edits import SheetEdit
from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.queries.games import match_ruleset
from league.services.results.editing import (
    Clash,
    Edited,
    accept_report,
    change_hand,
    edit_sheet,
    remove_hand,
)
from league.services.results.recording import (
    SheetPreview,
    confirm_result,
    preview_sheet,
    submit_sheet,
)
from league.services.results.sent_hands import add_hand, leave_out_hand, take_back_hand
from league.web.results.forms import (
    CorrectionForm,
    ForfeitForm,
    PenaltyForm,
    PlacesForm,
    SheetForm,
    TotalsForm,
    WinnersForm,
)
from league.web.results.hand_form import HandForm, located
from league.web.results.scoresheet_viewer import ScoresheetViewer
from league.web.shared.requests import whole_number

SHEET_FORMS: dict[str, type[SheetForm]] = {
    "totals": TotalsForm,
    "places": PlacesForm,
    "winners": WinnersForm,
    "penalty": PenaltyForm,
    "forfeit": ForfeitForm,
}


@dataclass
class PostedForm:
    """One posted form. Unless it `is_done`, the page comes back with all that is in here."""

    sheet_viewer: ScoresheetViewer
    data: QueryDict
    is_done: bool = False
    is_stale: bool = False
    problems: list[str] = field(default_factory=list)
    typed: dict[str, forms.Form] = field(default_factory=dict)
    editing: int | None = None  # the position of the hand that is being corrected
    preview: SheetPreview | None = None
    clash: Clash | None = None

    @property
    def version(self) -> int:
        return whole_number(self.data.get("version"))

    @property
    def identity(self) -> str:
        identity = str(self.data.get("identity", ""))
        if not re.fullmatch(IDENTITY_PATTERN, identity):
            raise Http404
        return identity

    def number(self, name: str) -> int:
        return whole_number(self.data.get(name))

    def edit(self, edit: SheetEdit) -> None:
        self.show(
            edit_sheet(
                self.sheet_viewer.match, edit, version=self.version, by=self.sheet_viewer.writer
            )
        )

    def show(self, edited: Edited) -> None:
        self.is_done, self.preview, self.clash = edited.is_saved, edited.preview, edited.clash
        if edited.preview:
            self.typed["correction"] = CorrectionForm(initial={"sheet": edited.sheet.as_json()})


def handle_post(sheet_viewer: ScoresheetViewer, data: QueryDict) -> PostedForm:
    posted = PostedForm(sheet_viewer, data)
    action = ACTIONS.get(data.get("do", ""))
    if action is None:
        raise Http404
    try:
        action(posted)
    except InvalidInput as invalid:
        posted.problems += [located(each.path, each.message) for each in invalid.problems]
    except (Conflict, Forbidden) as refused:
        posted.is_stale = refused.code == "stale_version"
        posted.problems += [] if posted.is_stale else [str(refused)]
    return posted


def _write_hand(posted: PostedForm) -> None:
    sheet_viewer, position = posted.sheet_viewer, posted.number("position")
    rules, hands = match_ruleset(sheet_viewer.match), sheet_viewer.written.hands or ()
    form = posted.typed["hand"] = HandForm(
        rules.hand_asked, sheet_viewer.names, posted.data, counters=rules.counters
    )
    is_new = posted.data["do"] == "add"
    posted.editing = None if is_new or position >= len(hands) else position
    if form.is_valid():
        _send_hand(posted, form, is_new=is_new)
    if form.errors and not sheet_viewer.writes:  # the page has no form to show them in
        posted.problems += [str(error) for errors in form.errors.values() for error in errors]


def _send_hand(posted: PostedForm, form: HandForm, *, is_new: bool) -> None:
    sheet_viewer, position = posted.sheet_viewer, posted.number("position")
    choice = posted.data.get("choice", "")
    hand = TypedHand(
        form.hand,
        position,
        lineup=posted.data.get("lineup", ""),
        is_last="last" in posted.data,
        # The form sends back the doubts that it showed, so another slip is queried anew.
        sure_of=posted.data.getlist("sure"),
        identity=posted.identity if "identity" in posted.data else "",
        after=posted.data.get("after", ""),
        choice=Choice(choice) if choice in tuple(Choice) else None,
    )
    write = add_hand if is_new else change_hand
    try:
        edited = write(sheet_viewer.match, hand, version=posted.version, by=sheet_viewer.writer)
    except InvalidInput as invalid:
        form.show(invalid, position)
    else:
        form.doubts = list(edited.doubts)
        posted.show(edited)


def _take_back(posted: PostedForm) -> None:
    match, writer = posted.sheet_viewer.match, posted.sheet_viewer.writer
    posted.show(take_back_hand(match, posted.identity, by=writer))


def _leave_out(posted: PostedForm) -> None:
    leave_out_hand(posted.sheet_viewer.match, posted.identity, by=posted.sheet_viewer.writer)
    posted.is_done = True


def _fill_in(posted: PostedForm) -> None:
    name = str(posted.data["do"])
    form = posted.typed[name] = SHEET_FORMS[name](posted.sheet_viewer, posted.data)
    if form.is_valid():
        try:
            posted.edit(form.edit)
        except InvalidInput as invalid:
            for each in invalid.problems:
                box = str(each.path[-1]) if each.path[:1] == (name,) else ""
                form.add_error(
                    box if box in form.fields else None, located(each.path, each.message)
                )


def _remove_hand(posted: PostedForm) -> None:
    match, writer = posted.sheet_viewer.match, posted.sheet_viewer.writer
    posted.show(remove_hand(match, posted.number("position"), version=posted.version, by=writer))


def _pardon(posted: PostedForm) -> None:
    posted.edit(
        lambda written: scoresheet_edits.without_penalty(written, posted.number("position"))
    )


def _accept_report(posted: PostedForm) -> None:
    report = get_object_or_404(
        posted.sheet_viewer.match.scoresheets, number=posted.number("revision")
    )
    match, writer = posted.sheet_viewer.match, posted.sheet_viewer.writer
    posted.show(accept_report(match, report, version=posted.version, by=writer))


def _confirm(posted: PostedForm) -> None:
    decision = tuple(whole_number(side) for side in posted.data.getlist("decision"))
    confirm_result(
        posted.sheet_viewer.match,
        version=posted.version,
        decision=decision,
        by=posted.sheet_viewer.writer,
    )
    posted.is_done = True


def _correct(posted: PostedForm) -> None:
    form = posted.typed["correction"] = CorrectionForm(posted.data)
    is_valid = form.is_valid()
    if "sheet" not in form.cleaned_data:
        raise Http404
    submission = Submission.parse(form.cleaned_data["sheet"])
    if "as_it_stands" in posted.data:
        posted.edit(lambda _written: scoresheet_edits.stop(submission))
        return
    match, writer = posted.sheet_viewer.match, posted.sheet_viewer.writer
    try:
        if is_valid:
            how = {name: form.cleaned_data[name] for name in ("reason", "void_played")}
            submit_sheet(match, submission, version=posted.version, by=writer, **how)
            posted.is_done = True
    finally:
        if not posted.is_done:
            reason = form.cleaned_data.get("reason", "")
            posted.preview = preview_sheet(
                match, submission, version=match.version, by=writer, reason=reason
            )


ACTIONS: dict[str, Callable[[PostedForm], None]] = {
    "add": _write_hand,
    "change": _write_hand,
    "take_back": _take_back,
    "leave_out": _leave_out,
    **dict.fromkeys(SHEET_FORMS, _fill_in),
    "remove": _remove_hand,
    "pardon": _pardon,
    "stop": lambda posted: posted.edit(scoresheet_edits.stop),
    "resume": lambda posted: posted.edit(scoresheet_edits.resume),
    "finish": lambda posted: posted.edit(scoresheet_edits.finish),
    "wipe": lambda posted: posted.edit(scoresheet_edits.wipe),
    "accept": _accept_report,
    "confirm": _confirm,
    "correct": _correct,
}
