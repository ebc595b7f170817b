"""Noting who stands by a revision. Callers hold the match's lock."""

from league.models import Match, ScorerPass, Scoresheet, Side, Signature


def sign_for_side(sheet: Scoresheet, side: Side) -> None:
    """A complete sheet becomes the side's report, in place of any earlier one."""
    side.signatures.filter(is_report=True).update(is_report=False)
    Signature.objects.update_or_create(
        sheet=sheet, side=side, defaults={"is_report": sheet.is_complete}
    )


def sign_for_pass(sheet: Scoresheet, scorer_pass: ScorerPass) -> None:
    Signature.objects.get_or_create(sheet=sheet, scorer_pass=scorer_pass)


def lapse_reports(match: Match) -> None:
    Signature.objects.filter(side__in=match.sides.all(), is_report=True).update(is_report=False)
