"""Setting what there is to win. Who wins it is worked out by `queries.prizes`."""

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.prize_settings import PrizeSettings
from league.errors import InvalidInput
from league.models import Tournament
from league.queries.access import Actor
from league.services.audit import audit
from league.services.changes import changing
from league.services.input_checks import one_line


def set_prizes(
    tournament: Tournament, settings: Json, *, consolation: Tournament | None, by: Actor
) -> None:
    """Replaces the whole list, at any time. `consolation` decides the prizes that are for one."""
    with changing(tournament, by=by):
        if consolation and (consolation == tournament or consolation.club != tournament.club):
            raise InvalidInput(_("Choose another tournament of this club."), "consolation")
        tournament.prizes = _tidied(PrizeSettings.parse(settings)).as_json()
        tournament.consolation = consolation
        tournament.save(update_fields=["prizes", "consolation"])
        audit(by, "tournament.changed", tournament, fields=["prizes"], stages=False)


def _tidied(settings: PrizeSettings) -> PrizeSettings:
    """Checked again, since tidy text may be empty, or the same as another prize's."""
    stored: Json = settings.as_json() | {"currency": one_line(settings.currency)}
    for index, prize in enumerate(stored["prizes"]):
        prize |= {field: one_line(prize[field]) for field in ("category", "thing")}
        if "," in prize["category"]:
            raise InvalidInput(_("Name one category."), "prizes", index, "category")
    return PrizeSettings.parse(stored)
