"""An empty tournament takes its shape from what is first put in it: pairs, or changing partners.

Callers hold the tournament's lock.
"""

from league.engine.formats.manual import Manual
from league.engine.formats.rotating_partners import RotatingPartners
from league.engine.settings import StageSettings
from league.models import Tournament
from league.queries.games import tournament_ruleset
from league.services.stages import StagePlan, replace_stages


def make_room_for_pairs(tournament: Tournament) -> None:
    """Only for a game that is merely scored. Where it has rules of play, pairs are a choice."""
    rules = tournament_ruleset(tournament)
    if rules.game.play is None and not tournament.entries.exists():
        tournament.options = rules.for_pairs().options.as_json()
        tournament.save(update_fields=["options"])


def make_room_for_changing_partners(tournament: Tournament, rounds: int) -> None:
    """A `manual` stage has fixed pairs, so it gives way to the format for single players."""
    stages = list(tournament.stages.all())
    is_for_pairs = tournament_ruleset(tournament).table_rules.seats_per_side == 2
    if (
        is_for_pairs
        and [s.format for s in stages] == [Manual.key]
        and not tournament.entries.exists()
    ):
        kept = {k: v for k, v in stages[0].settings.items() if k in StageSettings.model_fields}
        replace_stages(tournament, [StagePlan(RotatingPartners.key, kept | {"rounds": rounds})])
