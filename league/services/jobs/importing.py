"""An import as a job: any number of previews of one upload, and then the import itself."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, TypeAdapter

from league.errors import Conflict, InvalidInput
from league.files import (
    Choices,
    EntryRow,
    FileOutline,
    FixtureRow,
    Person,
    PlayRow,
    TableRow,
    UnreadableFile,
)
from league.files.errors import at_row, row_key
from league.models import Job
from league.services.imports import IMPORTERS, ImportReport
from league.services.imports.refusals import names_to_match, row_of
from league.services.jobs.endings import end_step
from league.services.progress import Progress

ROWS_SHOWN = 200  # of what was understood
GRID_ROWS = 100  # of the file, at a time
MOST_QUESTIONS = 50  # on a page; the next come when those are answered


class GridPlace(BaseModel):
    """Which of the file's rows a preview holds. By default the first, or those round a problem."""

    start: int | None = None  # a position among the rows that aren't blank
    row: int | None = None  # or the number of a row to show


class ImportArguments(BaseModel):
    choices: Choices = Choices()
    answers: dict[str, Any] = {}  # further keywords for the service, such as a season's `game`
    dry_run: bool = True
    place: GridPlace = GridPlace()


@dataclass
class Preview:
    """The outcome of a step that imported nothing. It has a `report` or an `error`."""

    outline: FileOutline | None = None
    total: int = 0  # of the rows that were understood, of which the first are kept
    players: tuple[Person, ...] = ()
    entries: tuple[EntryRow, ...] = ()
    tables: tuple[TableRow, ...] = ()
    fixtures: tuple[FixtureRow, ...] = ()
    plays: tuple[PlayRow, ...] = ()
    report: ImportReport | None = None
    error: str = ""
    question: str | None = None  # the choice that would settle the error
    problem_rows: tuple[str, ...] = ()  # the keys of those that the error is about
    former_names: dict[str, str] = field(default_factory=dict)  # matching these may settle it
    stored_match: int | None = None  # whose result the file contradicts
    start: int = 0  # the position of the outline's first row, and of the pages beside it
    earlier: int | None = None
    later: int | None = None

    def refuse(self, error: str, row: int | None) -> None:
        self.error, self.problem_rows = error, (row_key(row),) if row else ()

    def keep_a_page(self, place: GridPlace) -> None:
        """A long file's rows stay in the upload, and are read again for another page."""
        if self.outline is None:
            return
        grid, start = self.outline.grid, place.start or 0
        if place.row:
            start = next((n for n, x in enumerate(grid) if x.number >= place.row), len(grid)) - 3
        elif self.problem_rows and place.start is None:
            start = next((n for n, x in enumerate(grid) if x.key == self.problem_rows[0]), 0) - 3
        self.start = start = max(min(start, len(grid) - 1), 0) if len(grid) > GRID_ROWS else 0
        self.earlier = max(start - GRID_ROWS, 0) if start else None
        self.later = start + GRID_ROWS if grid[start + GRID_ROWS :] else None
        rows = grid[start : start + GRID_ROWS]
        marks = {row.key: self.outline.mark_of(row) for row in rows}
        asked = self.outline.questions
        if len(asked) > MOST_QUESTIONS:
            asked = tuple(sorted(asked, key=lambda each: (not each.is_open, bool(each.answer))))
        self.problem_rows += tuple(row_key(x.row) for x in asked if x.is_open and x.row)
        questions = tuple(
            replace(x, text=at_row(x.row, x.text), row=None) for x in asked[:MOST_QUESTIONS]
        )
        self.outline = replace(self.outline, grid=rows, marks=marks, questions=questions)


_PREVIEW = TypeAdapter(Preview)


def preview_of(job: Job) -> Preview:
    return _PREVIEW.validate_python(job.outcome)


def run_import(job: Job, progress: Progress) -> None:
    assert job.user
    importer, asked = IMPORTERS[job.kind], ImportArguments.model_validate(job.arguments)
    subject = importer.into._default_manager.filter(pk=job.subject_id).first()
    if subject is None:
        raise InvalidInput(_("What this file was meant for has been deleted."))

    def end_with_counts(report: ImportReport) -> None:
        end_step(job, Job.Status.DONE, {"counts": report.counts()})

    content, games = bytes(job.upload), bytes(job.second_upload or b"") or None
    preview = Preview()
    try:
        parsed = importer.read(subject, content, asked.choices, games, **asked.answers)
        rows = getattr(parsed, importer.rows)
        preview.outline, preview.total = parsed.outline, len(rows)
        setattr(preview, importer.rows, rows[:ROWS_SHOWN])
        preview.report = importer.run(
            subject,
            parsed,
            by=job.user,
            dry_run=asked.dry_run,
            progress=progress,
            on_applied=end_with_counts,
            **asked.answers,
        )
    except UnreadableFile as error:
        preview.outline = preview.outline or error.outline
        if preview.outline is None and job.step == 1:  # no choice would help
            raise InvalidInput(str(error)) from error
        preview.refuse(str(error), error.row)
        preview.question = error.question
    except InvalidInput as error:
        preview.refuse(" ".join(each.message for each in error.problems), row_of(error))
        preview.former_names = names_to_match(error)
    except Conflict as error:
        preview.refuse(str(error), row_of(error))
        preview.former_names = names_to_match(error)
        preview.stored_match = (
            match if isinstance(match := error.detail.get("match"), int) else None
        )
    if preview.report and not asked.dry_run:
        end_with_counts(preview.report)  # in case there was nothing to apply
    else:
        preview.keep_a_page(asked.place)
        end_step(job, Job.Status.PREVIEWED, _PREVIEW.dump_python(preview, mode="json"))
