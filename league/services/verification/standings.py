"""Stored results against the game's scoring, and served standings against rebuilt ones."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.engine.scoresheets import Outcome, by_forfeit
from league.engine.stored_results import stored_score
from league.errors import Conflict, InvalidInput
from league.models import Match, Scoresheet, Stage, Tournament
from league.queries.matches import outcome_of, with_sides
from league.queries.online.game_rules import version_of
from league.queries.standings import rebuild_standings, standings_of
from league.services.results.scoresheets import totals_reached
from league.services.verification.findings import Finding, Verdict
from league.services.verification.fixtures import agrees_with_its_games

AT_A_TIME = 500


def check_results() -> Iterator[Finding]:
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    ids = list(finished.values_list("pk", flat=True))
    for start in range(0, len(ids), AT_A_TIME):
        for match in with_sides(finished.filter(pk__in=ids[start : start + AT_A_TIME])):
            yield Finding(_("Match %(id)s") % {"id": match.pk}, *_verdict(match, match.sheet))


def check_standings() -> Iterator[Finding]:
    for pk in list(Tournament.objects.order_by("pk").values_list("pk", flat=True)):
        if tournament := Tournament.objects.filter(pk=pk).first():
            subject = _("Tournament %(id)s") % {"id": pk}
            if _standings_agree(tournament):
                yield Finding(subject)
            else:
                message = _("The standings that are served are not what the results give.")
                yield Finding(subject, Verdict.DIFFERS, message)


def _verdict(match: Match, sheet: Scoresheet | None) -> tuple[Verdict, str]:
    if sheet is None or not sheet.is_confirmed:
        return Verdict.DIFFERS, _("It is finished, but has no confirmed scoresheet.")
    try:
        written = sheet.submission
        has_result = written.totals or written.places or written.decision
        if written.hands is None and written.winners is None and not has_result:
            outcome = by_forfeit(len(sheet.places), sheet.forfeited)
        elif not match.is_fixture and version_of(match.game) != match.game_version:
            return Verdict.UNCHECKED, _("Not rescored: its version of the game is not installed.")
        else:
            outcome = outcome_of(match, written)
    except Conflict as fault:
        return Verdict.UNCHECKED, str(fault)
    except InvalidInput as invalid:
        return Verdict.DIFFERS, _("Its scoresheet is refused: %(reason)s") % {"reason": invalid}
    if not _holds(sheet, outcome):
        return Verdict.DIFFERS, _("Its totals or places are not what its scoresheet gives.")
    if match.is_fixture and not agrees_with_its_games(match):
        return Verdict.DIFFERS, _("Its games are not what its scoresheet gives.")
    return Verdict.SOUND, ""


def _holds(sheet: Scoresheet, outcome: Outcome) -> bool:
    return (
        tuple(map(stored_score, sheet.totals)) == outcome.totals
        and tuple(sheet.places) == outcome.places
        and set(sheet.resigned) <= set(sheet.forfeited) == set(outcome.forfeited)
        and sheet.reached == (totals_reached(outcome) if sheet.resigned else [])
    )


def _standings_agree(tournament: Tournament) -> bool:
    stages = tournament.stages.exclude(status=Stage.Status.WAITING)
    agree = all(
        standings_of(tournament, stage) == rebuild_standings(tournament, stage)
        for stage in (None, *stages)
    )
    # A result that came in between the two is no difference.
    return agree or not Tournament.objects.filter(pk=tournament.pk, version=tournament.version)
