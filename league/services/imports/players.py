from django.db import transaction

from league.files import PlayersFile
from league.models import Club, Role
from league.queries.access import Actor
from league.services.imports.report import Report
from league.services.imports.roster import Roster
from league.services.permissions import require_role


@transaction.atomic
def import_players(club: Club, parsed: PlayersFile, *, by: Actor, dry_run: bool = False) -> Report:
    """Adds those whom the club doesn't know by name. A known player only gains a first address."""
    require_role(by, club.pk, Role.ORGANISER)
    report = Report(list(parsed.warnings))
    Roster(club, report).add(parsed.players, by=by)
    report.unchanged = len(parsed.players) - len(report.new_players) - report.new_emails
    transaction.set_rollback(dry_run)
    return report
