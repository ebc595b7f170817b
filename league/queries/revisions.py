"""A match's revisions, each with whoever wrote it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.models import Match, Scoresheet, Signature
from league.queries.matches import history_of


@dataclass(frozen=True)
class Revision:
    sheet: Scoresheet
    writer: str
    agreed: list[str]


def revisions_of(match: Match) -> list[Revision]:
    """Newest first."""
    names = {side.pk: str(side) for side in match.sides.all()}
    revisions = []
    for sheet in history_of(match).prefetch_related("signatures__scorer_pass"):
        signers = [_signer(each, match, names) for each in sheet.signatures.all()]
        writer = str(sheet.author or "") or next(iter(signers), "Clubnight")
        revisions.append(Revision(sheet, writer, signers[1:]))
    return revisions


def _signer(signature: Signature, match: Match, names: dict[int, str]) -> str:
    if signature.side_id is None:
        return _("%(name)s, with a scorer's pass") % {"name": signature.scorer_pass}
    if signature.sheet.lineup != match.entry_ids:
        return _("The players who sat here then")
    return names[signature.side_id]
