"""Teams, their squads and their venues."""

from league.services.teams.teams import create_team
from league.services.teams.venues import create_venue

__all__ = ["create_team", "create_venue"]
