from league.files import PlayersFile
from league.models import Club, Tournament
from league.queries.access import Actor
from league.services.imports.anonymised import warn_of_old_names
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.report import ImportReport, OnApplied
from league.services.progress import Progress, no_progress


def import_players(
    club: Club,
    parsed: PlayersFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Adds those whom the club doesn't know by name. A known player only gains a first address."""

    def fill(plan: Plan) -> Save:
        report = plan.report
        plan.roster.add(parsed.players, counting=plan.counting)
        report.unchanged = len(parsed.players) - len(report.new_players) - report.new_emails
        warn_of_old_names(plan.roster)
        return lambda: None  # the roster is saved with every plan

    importing = Import(
        club, Tournament.objects.none(), parsed.warnings, len(parsed.players), fill, by
    )
    return importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)
