"""What taking back a round or ending a stage would do, for the pages and the admin to ask."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Mode, Round, Stage, Tournament
from league.queries.leagues.drafts import is_fixture_list
from league.queries.progress import draft_of
from league.services.stages import check_closing


def take_back_effects(round_: Round) -> list[str]:
    if round_.is_draft:
        return []
    if is_fixture_list(round_.stage):
        return [_("All of this division's fixtures are removed, with their dates.")]
    whole = _("The whole bracket is removed.")
    one = _("The tables of round %(number)s are removed.") % {"number": round_.number}
    effects = [whole if round_.stage.is_bracket else one]
    if round_.tournament.mode == Mode.TABLE:
        effects.append(_("Slips that were printed for it stop working."))
    return effects + _loss_of_draft(round_.tournament)


def closing_effects(tournament: Tournament) -> list[str]:
    stage = check_closing(tournament)
    skipped = (stage.round_count or 0) - stage.rounds.exclude(published_at=None).count()
    effects = _loss_of_draft(tournament)
    if stage.status == Stage.Status.WAITING:
        effects.insert(0, _("This stage is not played at all: %(stage)s.") % {"stage": stage})
    elif skipped > 0:
        words = ngettext("%(n)s round is not played.", "%(n)s rounds are not played.", skipped)
        effects.insert(0, words % {"n": skipped})
    if effects and not tournament.stages.filter(number__gt=stage.number).exists():
        effects.append(_("That ends the tournament."))
    return effects


def _loss_of_draft(tournament: Tournament) -> list[str]:
    return [_("The draft is discarded.")] if draft_of(tournament) else []
