"""The steps that all imports share. A view describes its kind, and calls `import_page`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.files import Choices, UnreadableFile
from league.models import Club, Tournament
from league.services.imports import ImportReport
from league.web.imports.forms import ReadingForm, SourceForm
from league.web.shared.rendering import club_page, link_preview

ROWS_SHOWN = 200


@dataclass(frozen=True)
class ImportKind:
    title: str
    advice: str  # what the file should hold
    example: str
    read: Callable[[bytes, Choices], Any]  # a reader from `league.files`
    run: Callable[..., ImportReport]  # called as run(parsed, by=…, dry_run=…, **answers)
    preview: str  # a template that shows `parsed`
    done_url: str
    club: Club
    tournament: Tournament | None = None
    tab: str = ""
    # Anything else to ask along with the file. Its `cleaned_data` are the answers.
    questions: Callable[[QueryDict | None], forms.Form] = forms.Form


def import_page(request: HttpRequest, kind: ImportKind) -> HttpResponse:
    """The caller has checked the visitor's role."""
    posted = request.POST if request.method == "POST" else None
    steps = _Steps(request, kind, kind.questions(posted))
    if posted is not None and "content" in posted:
        return steps.after_preview(ReadingForm(posted))
    return steps.after_choosing(SourceForm(posted, request.FILES or None))


@dataclass(frozen=True)
class _Steps:
    request: HttpRequest
    kind: ImportKind
    questions: forms.Form

    def after_choosing(self, source: SourceForm) -> HttpResponse:
        if source.is_valid() and self.questions.is_valid():
            try:
                return self._attempt(source.content, Choices(), write=False)
            except UnreadableFile as error:
                source.add_error(None, str(error))
        source.fields["text"].widget.attrs["placeholder"] = self.kind.example
        return self._page("choose", form=source)

    def after_preview(self, reading: ReadingForm) -> HttpResponse:
        valid = reading.is_valid()
        if not (content := reading.cleaned_data.get("content")) or not self.questions.is_valid():
            messages.error(self.request, _("The file got damaged. Choose it again."))
            return redirect(self.request.get_full_path())
        try:
            if not valid:
                for name, errors in reading.errors.items():
                    messages.error(self.request, f"{reading[name].label}: {errors[0]}")
                return self._attempt(content, Choices(), write=False)
            write = "import" in self.request.POST and not reading.was_changed
            return self._attempt(content, reading.choices(), write=write)
        except UnreadableFile as error:
            return self._preview(content, reading.choices() if valid else Choices(), error=error)

    def _attempt(self, content: bytes, choices: Choices, *, write: bool) -> HttpResponse:
        """Raises `UnreadableFile` only for what can't even be split into rows."""
        parsed = None
        try:
            parsed = self.kind.read(content, choices)
            answers = self.questions.cleaned_data
            report = self.kind.run(parsed, by=self.request.user, dry_run=not write, **answers)
        except (UnreadableFile, InvalidInput, Conflict) as error:
            if parsed is None and not getattr(error, "outline", None):
                raise
            return self._preview(content, choices, parsed=parsed, error=error)
        if not write:
            return self._preview(content, choices, parsed=parsed, report=report)
        counts = " ".join(f"{label}: {count}." for label, count in report.counts())
        messages.success(self.request, f"{_('Imported.')} {counts}")
        return redirect(self.kind.done_url)

    def _preview(
        self,
        content: bytes,
        choices: Choices,
        *,
        parsed: Any = None,
        report: ImportReport | None = None,
        error: Exception | None = None,
    ) -> HttpResponse:
        outline = getattr(parsed or error, "outline", None)
        question = getattr(error, "question", None)
        return self._page(
            "preview",
            form=ReadingForm.showing(content, choices, outline, question),
            outline=outline,
            parsed=parsed,
            report=report,
            error=error,
            shown=ROWS_SHOWN,
        )

    def _page(self, step: str, **context: Any) -> HttpResponse:
        kind = self.kind
        return club_page(
            self.request,
            f"league/imports/{step}.html",
            kind.club,
            tab=kind.tab,
            tournament=kind.tournament,
            frame="league/in_tournament.html" if kind.tournament else "league/in_club.html",
            link_preview=kind.tournament and link_preview(self.request, kind.tournament),
            kind=kind,
            questions=self.questions,
            **context,
        )
