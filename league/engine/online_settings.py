"""How a tournament or a friendly is played online."""

from pydantic import Field

from gameplugins.contract import N_
from gameplugins.contract.values import Values


class OnlineSettings(Values):
    turn_seconds: int = Field(60, ge=1, le=14 * 24 * 3600, title=N_("Seconds for a turn"))
    bot_delay_seconds: float = Field(1, ge=0, le=60, title=N_("Seconds that a bot waits"))
