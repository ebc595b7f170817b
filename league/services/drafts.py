"""Steps on rounds that several services share. Their callers hold the tournament's lock."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Bye, Match, Round, Stage, StageEntry, Tournament
from league.queries.draw_input import cut_of, previous_stage
from league.queries.matches import tables_in_words
from league.queries.progress import matches_still_out
from league.services.events import EntriesChanged, LineupCorrected, ResultEvent, ResultsImported

TABLES_NAMED = 30


def outdate_drafts(event: EntriesChanged) -> None:
    """After a change that the draft didn't know of, it can't be published until drawn again."""
    event.tournament.rounds.filter(published_at=None).update(is_outdated=True)


def outdate_drafts_drawn_from_results(event: ResultEvent) -> None:
    """A fixed schedule's draft stands, unless the event has changed who has met whom."""
    if stage := event.stage:
        drafts = stage.tournament.rounds.filter(published_at=None)
        changes_meetings = isinstance(event, ResultsImported | LineupCorrected)
        if not stage.engine.needs_results and not changes_meetings:
            drafts = drafts.exclude(stage=stage)
        drafts.update(is_outdated=True)


def remove_rounds(rounds: QuerySet[Round]) -> None:
    """Byes that were awarded for them wait for the next draw."""
    rounds = Round.objects.filter(pk__in=list(rounds.values_list("pk", flat=True)))
    stages = list(rounds.values_list("stage_id", flat=True))
    awarded = Bye.objects.filter(round__in=rounds, is_awarded=True)
    for bye in awarded:
        if not Bye.objects.filter(entry_id=bye.entry_id, round=None).exists():
            awarded.filter(pk=bye.pk).update(round=None)
    rounds.delete()
    emptied = Stage.objects.filter(pk__in=stages, rounds=None)
    StageEntry.objects.filter(stage__in=emptied).delete()


def require_current_draft(round_: Round) -> None:
    """Also reloads it, since someone else may have got to it first."""
    if not Round.objects.filter(pk=round_.pk).exists():
        raise Conflict("stale_version", _("This draft has been discarded or drawn again."))
    round_.refresh_from_db(fields=["published_at", "is_outdated"])
    if not round_.is_draft:
        raise Conflict("already_published", _("This round has already been published."))
    if round_.is_outdated:
        message = _("Entries or results have changed since this was drawn. Draw it again.")
        raise Conflict("draft_outdated", message)


def require_all_results(tournament: Tournament) -> None:
    still_out = matches_still_out(tournament).filter(status__in=Match.AT_A_TABLE)
    if named := list(still_out[:TABLES_NAMED]):
        message = _("Still waiting for a confirmed result from these tables: %(tables)s.")
        raise Conflict(
            "round_unfinished",
            message % {"tables": tables_in_words(named)},
            tables=[match.table for match in named],
        )


def require_clear_cut(stage: Stage) -> None:
    """Before a stage takes its field from the one before it."""
    if (previous := previous_stage(stage)) and (cut := cut_of(previous)).tied:
        message = _("Entries are level at the cut. Choose which of them go on.")
        raise Conflict("tie_at_cut", message, entries=list(cut.tied), places=cut.open_places)
