"""A match's revisions, each with whoever wrote it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.models import Match, Scoresheet
from league.queries.matches import history_of


@dataclass(frozen=True)
class Revision:
    sheet: Scoresheet
    writer: str
    agreed: list[str]


def revisions_of(match: Match) -> list[Revision]:
    """Newest first."""
    names = {side.pk: str(side) for side in match.sides.all()}
    lineup = [list(side.entry_ids) for side in match.sides.all()]
    revisions = []
    for sheet in history_of(match).prefetch_related("signatures__scorer_pass"):
        signers = [
            _("%(name)s, with a scorer's pass") % {"name": each.scorer_pass}
            if each.side_id is None
            else names[each.side_id]
            if sheet.lineup == lineup
            else _("The players who sat here then")
            for each in sheet.signatures.all()
        ]
        writer = str(sheet.author or "") or next(iter(signers), "Clubnight")
        revisions.append(Revision(sheet, writer, signers[1:]))
    return revisions
