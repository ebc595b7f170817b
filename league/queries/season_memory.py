from league.engine.formats.base import Memory
from league.models import Stage


def season_memory(stage: Stage) -> Memory:
    return Memory()
