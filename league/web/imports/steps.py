"""The steps that all imports share. A view describes its kind, and calls `import_page`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.files import Choices
from league.models import Club, Job, Season, Tournament, User
from league.queries.ids import read_id
from league.queries.jobs import jobs_of
from league.services.jobs.asking import continue_import, preview_upload
from league.services.jobs.importing import ROWS_SHOWN, GridPlace, ImportArguments, preview_of
from league.services.jobs.pulse import Pulse
from league.web.imports.reading_form import ReadingForm
from league.web.imports.source_form import SourceForm
from league.web.shared.rendering import club_page, link_preview
from league.web.shared.waiting import while_waiting


@dataclass(frozen=True)
class ImportKind:
    title: str
    advice: str  # what the file should hold
    example: str
    job: Job.Kind
    into: Club | Tournament | Season
    preview: str  # a template that shows the rows of `preview`
    done_url: str
    tab: str = ""
    source: type[SourceForm] = SourceForm
    # Anything else to ask along with the file. Its `cleaned_data` go to the service.
    questions: Callable[[QueryDict | None], forms.Form] = forms.Form

    @property
    def club(self) -> Club:
        return self.into if isinstance(self.into, Club) else self.into.club


def import_page(request: HttpRequest, kind: ImportKind) -> HttpResponse:
    """The caller has checked the visitor's role."""
    steps = _Steps(request, kind)
    if request.method == "POST":
        return steps.after_preview() if "job" in request.POST else steps.after_choosing()
    if "job" in request.GET:
        return steps.follow(steps.job(request.GET["job"]))
    return steps.choose(kind.source(), kind.questions(None), last_job=steps.jobs.first())


@dataclass(frozen=True)
class _Steps:
    request: HttpRequest
    kind: ImportKind

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def jobs(self) -> QuerySet[Job]:
        return jobs_of(self.user, self.kind.job).filter(subject_id=self.kind.into.pk)

    def job(self, number: int | str) -> Job | None:
        pk = read_id(str(number))
        return self.jobs.filter(pk=pk).first() if pk else None

    def choose(
        self, source: SourceForm, questions: forms.Form, last_job: Job | None = None
    ) -> HttpResponse:
        """Someone who closed the tab learns here what became of `last_job`."""
        source.fields["text"].widget.attrs["placeholder"] = self.kind.example
        last_job = self.jobs.filter(status=Job.Status.PENDING).first() or last_job
        return self._page("imports/choose", form=source, questions=questions, last_job=last_job)

    def after_choosing(self) -> HttpResponse:
        kind, posted = self.kind, self.request.POST
        source, questions = kind.source(posted, self.request.FILES or None), kind.questions(posted)
        if source.is_valid() and questions.is_valid():
            asked = preview_upload(
                kind.club,
                kind.job,
                kind.into.pk,
                source.content,
                questions.cleaned_data,
                second_upload=source.second_content,
                by=self.user,
            )
            job = self.job(asked.pk)
            if job is None or job.status != Job.Status.FAILED:
                return self._answer(job)
            source.add_error(None, job.outcome["error"])
        return self.choose(source, questions)

    def after_preview(self) -> HttpResponse:
        """Imports only if the preview that was on the screen still says what would be imported."""
        posted = self.request.POST
        job = self.job(posted["job"])
        if job and job.status == Job.Status.DONE and "import" not in posted:
            return self._answer(None)
        if job is None or job.status != Job.Status.PREVIEWED:
            return self._answer(job)
        if posted.get("step") != str(job.step):
            message = _("That preview was out of date, so nothing was changed. This is the latest.")
            messages.warning(self.request, message)
            return self._answer(job)
        form = _reading_form(job, posted, posted.get("editing", ""))
        if not form.is_valid():
            return self._preview(job, form)
        choices = Choices() if "undo" in posted else form.choices()
        is_changed = choices != form.chosen
        if "import" in posted and is_changed:
            message = _("Nothing is imported yet. Check the preview with your changes first.")
            messages.warning(self.request, message)
        if is_changed or "edit" not in posted:
            write = "import" in posted and not is_changed and not form.preview.error
            continue_import(job, choices, dry_run=not write, place=self._place(form), by=self.user)
        return self._answer(self.job(job.pk))

    def _place(self, form: ReadingForm) -> GridPlace:
        start = self.request.POST.get("start", "")
        if start.isdecimal() and len(start) < 10:
            return GridPlace(start=int(start))
        if row := form.cleaned_data["go_to"]:
            return GridPlace(row=row)
        if form.preview.error and "edit" not in self.request.POST:
            return GridPlace()  # on to the next problem
        return GridPlace(start=form.preview.start)

    @property
    def editing(self) -> str:
        return self.request.POST.get("edit") or self.request.GET.get("edit", "")

    def follow(self, job: Job | None) -> HttpResponse:
        def waiting(pulse: Pulse | None) -> HttpResponse:
            is_preview = job and job.arguments["dry_run"]
            doing = _("Reading the file…") if is_preview else _("Importing…")
            return self._page("waiting", title=self.kind.title, doing=doing, pulse=pulse)

        return while_waiting(self.request, job, waiting) or self._answer(job)

    def _answer(self, job: Job | None) -> HttpResponse:
        here = self.request.path
        if job is None:
            messages.error(self.request, _("That file is no longer kept. Choose it again."))
        elif job.is_pending:
            query = f"&{urlencode({'edit': self.editing})}" if self.editing else ""
            return redirect(f"{here}?job={job.pk}{query}")
        elif job.status == Job.Status.PREVIEWED:
            return self._preview(job, _reading_form(job, None, self.editing))
        elif job.status == Job.Status.DONE:
            counts = " ".join(f"{label}: {count}." for label, count in job.outcome["counts"])
            messages.success(self.request, " ".join([_("Imported."), counts]))
            return redirect(self.kind.done_url)
        else:
            messages.error(self.request, job.outcome["error"])
        return redirect(here)

    def _preview(self, job: Job, form: ReadingForm) -> HttpResponse:
        preview = form.preview
        return self._page(
            "imports/preview",
            job=job,
            form=form,
            warnings=form.other_warnings(),
            preview=preview,
            outline=preview.outline,
            report=preview.report,
            error=preview.error,
            shown=ROWS_SHOWN,
        )

    def _page(self, template: str, **context: Any) -> HttpResponse:
        kind = self.kind
        tournament = kind.into if isinstance(kind.into, Tournament) else None
        return club_page(
            self.request,
            f"league/{template}.html",
            kind.club,
            tab=kind.tab,
            tournament=tournament,
            frame="league/in_tournament.html" if tournament else "league/in_club.html",
            link_preview=tournament and link_preview(self.request, tournament),
            kind=kind,
            **context,
        )


def _reading_form(job: Job, data: QueryDict | None, editing: str) -> ReadingForm:
    chosen = ImportArguments.model_validate(job.arguments).choices
    return ReadingForm(chosen, preview_of(job), data, editing)
