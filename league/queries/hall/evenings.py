from league.engine.formats.base import RoundFormat
from league.models import Mode, Tournament
from league.queries.draw_input import field_of
from league.queries.progress import current_stage


def can_draw_ahead(tournament: Tournament) -> bool:
    """Whether the running stage has rounds to go that don't depend on any result."""
    stage = current_stage(tournament)
    if stage is None or stage.is_closed or tournament.mode != Mode.TABLE:
        return False
    format_ = stage.engine
    if not isinstance(format_, RoundFormat) or format_.needs_results:
        return False
    published = stage.rounds.exclude(published_at=None).count()
    if published:
        return published < (stage.round_count or 0)
    field = field_of(stage)
    return len(field.entrants) > 1 and bool(format_.round_count(stage.config, field))
