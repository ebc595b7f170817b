"""The options that every game with these tiles has."""

from typing import TYPE_CHECKING, Self

from pydantic import model_validator

from gameplugins.contract import InvalidInput, Options, _
from gameplugins.double_six.tiles import MOST_SEATS, TILES


class TileOptions(Options):
    """A game declares `partners` and `hand_size` itself, in its own order and words."""

    if TYPE_CHECKING:
        partners: bool
        hand_size: int | None

    @model_validator(mode="after")
    def _enough_tiles_for_partners(self) -> Self:
        most = len(TILES) // MOST_SEATS
        if self.partners and self.tiles_each(MOST_SEATS) > most:
            message = _("Four players can take at most %(most)s tiles each.") % {"most": most}
            raise InvalidInput(message, "hand_size")
        return self

    @property
    def sides(self) -> range:
        most = min(MOST_SEATS, len(TILES) // self.tiles_each(MOST_SEATS))
        return range(2, (2 if self.partners else most) + 1)

    def tiles_each(self, seats: int) -> int:
        return self.hand_size or (7 if seats == 2 else 5)

    @property
    def seats_per_side(self) -> int:
        return 2 if self.partners else 1

    def tiles_a_side(self, sides: int) -> int:
        return self.seats_per_side * self.tiles_each(self.seats_per_side * sides)
