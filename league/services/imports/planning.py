"""The frame around every import: plan it without a lock, then apply it in one short transaction.

The plan is the preview, and makes every check, so the two can't disagree.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Club, Role, Tournament
from league.queries.access import Actor
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.roster import Roster
from league.services.locks import lock_club, lock_tournaments
from league.services.new_rows import NewRows
from league.services.permissions import require_role
from league.services.progress import Progress, no_progress

ATTEMPTS = 3
BRIEF_SECONDS = 3  # how long others may be kept waiting for a plan that is overtaken each time
T = TypeVar("T")


class Plan:
    """What an import will write and report, and what it read to decide that."""

    def __init__(
        self, club: Club, report: ImportReport, by: Actor, tell: Callable[[int], None]
    ) -> None:
        self.club = club
        self.report = report
        self.by = by
        self.rows = NewRows()
        self.roster = Roster(club, report, rows=self.rows)
        self._checks = [self.roster.is_unchanged]
        self._tell = tell
        self._done = 0

    def read(self, fetch: Callable[[], T]) -> T:
        """The plan holds only while `fetch` gives the same, so leave what it gives as it is."""
        found = fetch()
        self.rely_on(lambda: fetch() == found)
        return found

    def rely_on(self, check: Callable[[], bool]) -> None:
        self._checks.append(check)

    def holds(self) -> bool:
        return all(check() for check in self._checks)

    def counting(self, items: Iterable[T]) -> Iterator[T]:
        """Each is one of the import's `steps`."""
        for item in items:
            yield item
            self._done += 1
            self._tell(self._done)


Save = Callable[[], None]  # writes a plan, with the club and its tournaments locked


@dataclass(frozen=True)
class Import:
    club: Club
    tournaments: QuerySet[Tournament]  # the stored ones that it may change
    warnings: Sequence[str]  # the file's own
    steps: int
    fill: Callable[[Plan], Save]  # only reads
    by: Actor

    def run(
        self, *, dry_run: bool, progress: Progress, on_applied: OnApplied | None
    ) -> ImportReport:
        require_role(self.by, self.club.pk, Role.ORGANISER)
        for _attempt in range(ATTEMPTS):
            began = time.thread_time()
            report = self._attempt(dry_run, progress, on_applied)
            if report:
                break
        else:
            if time.thread_time() - began < BRIEF_SECONDS and not dry_run:
                with transaction.atomic():
                    self._lock()
                    report = self._attempt(dry_run, no_progress, on_applied)
        if report is None:
            message = _("Others keep changing the same players or results. Try again in a moment.")
            raise Conflict("stale_version", message)
        progress(self.steps + 1, self.steps + 1)
        return report

    def _attempt(
        self, dry_run: bool, progress: Progress, on_applied: OnApplied | None
    ) -> ImportReport | None:
        """None, with nothing written, if something that the plan read has changed since."""
        report = ImportReport(list(self.warnings))
        plan = Plan(self.club, report, self.by, lambda done: progress(done, self.steps + 1))
        try:
            save = self.fill(plan)
        except Exception:
            # Its queries may have seen both sides of someone else's change.
            if plan.holds():
                raise
            return None
        plan.roster.offer_matches()
        if dry_run:
            return report
        plan.rows.prepare()
        with transaction.atomic():
            self._lock()
            require_role(self.by, self.club.pk, Role.ORGANISER)
            if not plan.holds():
                return None
            if report.changes_anything:
                plan.roster.save(by=self.by)
                save()
            if on_applied:
                on_applied(report)
        return report

    def _lock(self) -> None:
        lock_club(self.club.pk)
        lock_tournaments(self.tournaments)
