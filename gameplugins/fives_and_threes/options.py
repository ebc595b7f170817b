"""How a league plays fives and threes, and what a scorer can write down."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gameplugins.contract import N_, Hand, InvalidInput, _
from gameplugins.double_six.options import TileOptions
from gameplugins.double_six.tiles import MOST_SEATS, TILES

HIGHEST_TARGET = 1000
_TARGET_FOR_A_TILE = 200  # any further, and a match could take more hands than a sheet holds


class FivesOptions(TileOptions):
    target: int = Field(
        default=61,
        ge=1,
        le=HIGHEST_TARGET,
        title=N_("Play to"),
        description=N_("The winner must reach it exactly."),
        json_schema_extra={"x-suggestions": [61, 121]},
    )
    partners: bool = Field(
        default=False,
        title=N_("Play in pairs"),
        description=N_("Two against two. Partners sit opposite and peg together."),
    )
    hand_size: int | None = Field(
        default=None,
        ge=1,
        le=len(TILES) // 2,
        title=N_("Tiles for each player"),
        description=N_("Leave it blank for 7 with two players, and 5 with three or four."),
        json_schema_extra={"x-suggestions": [5, 6, 7, 9]},
    )
    last_tile_point: bool = Field(
        default=True,
        title=N_("A point for going out"),
        description=N_("A pair gets it with the second partner's last tile."),
    )

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        most = _TARGET_FOR_A_TILE * self.tiles_each(MOST_SEATS)
        if self.target > most:
            message = _("With so few tiles, play to at most %(most)s.") % {"most": most}
            raise InvalidInput(message, "target")
        return self


class FivesHand(Hand):
    points: tuple[Annotated[int, Field(ge=0, le=HIGHEST_TARGET)], ...] = Field(
        title=N_("Points pegged"), max_length=MOST_SEATS
    )
