"""How a tournament or a friendly is played online."""

from typing import Literal

from pydantic import Field

from gameplugins.contract import N_
from gameplugins.contract.values import Values

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST_TURN = 14 * DAY
TIMEOUTS_ALLOWED = 3


class OnlineSettings(Values):
    turn_seconds: int = Field(
        60,
        ge=1,
        le=LONGEST_TURN,
        title=N_("Seconds for a turn"),
        description=N_("When they are up, a move is made for the player. A day is 86400."),
        json_schema_extra={"x-suggestions": [30, 120, DAY, 3 * DAY]},
    )
    play_by_days: int = Field(
        0,
        ge=0,
        le=365,
        title=N_("Days to play each round"),
        description=N_(
            "0 is a live event. With more, players agree a time, and nobody forfeits for "
            "staying away."
        ),
        json_schema_extra={"x-suggestions": [7, 14]},
    )
    grace_seconds: int = Field(
        600,
        ge=1,
        le=LONGEST_TURN,
        title=N_("Seconds to check in"),
        description=N_("In a live event, whoever is not there by then forfeits."),
    )
    self_entry: bool = Field(True, title=N_("Members can enter themselves"))
    auto_draw: bool = Field(True, title=N_("Later rounds draw and start by themselves"))
    after_timeouts: Literal["forfeit", "bot"] = Field(
        "forfeit",
        title=N_("After three missed turns in a row"),
        json_schema_extra={
            "x-labels": {"forfeit": N_("The player forfeits"), "bot": N_("A bot takes over")}
        },
    )
    when_level: Literal["lot", "organiser"] = Field(
        "lot",
        title=N_("When it is level for who goes on"),
        json_schema_extra={
            "x-labels": {"lot": N_("Draw lots"), "organiser": N_("The organiser decides")}
        },
    )
    duplicate_deals: bool = Field(
        False,
        title=N_("Duplicate deals"),
        description=N_(
            "Every table of a round gets the same deals. Spectators and replays wait until the "
            "round is over."
        ),
    )
    bot_delay_seconds: float = Field(
        1, ge=0, le=60, allow_inf_nan=False, title=N_("Seconds that a bot waits")
    )

    @property
    def is_live(self) -> bool:
        return self.play_by_days == 0

    @property
    def is_correspondence(self) -> bool:
        """A turn outlasts a night's sleep, so players needn't be there at the same time."""
        return self.turn_seconds >= DAY // 2

    @property
    def keeps_people_at_hand(self) -> bool:
        """In a tournament: its players can be called to a table at short notice."""
        return self.is_live and not self.is_correspondence

    @property
    def seconds_to_check_in(self) -> int:
        """Never less than a turn."""
        return max(self.grace_seconds, self.turn_seconds)
