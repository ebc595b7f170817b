"""A scoresheet as it is written down, before any game has scored it."""

from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, model_validator

from gameplugins.contract import (
    Exact,
    InvalidInput,
    _,
)
from gameplugins.contract.values import Values

MAX_HANDS = 1000
MAX_COUNT = 9999
MAX_PEOPLE = 20  # in a logged play, each of whom may be a side

SideIndex = Annotated[StrictInt, Field(ge=0, le=MAX_PEOPLE - 1)]
Place = Annotated[StrictInt, Field(ge=1, le=MAX_PEOPLE)]
Count = Annotated[StrictInt, Field(ge=0, le=MAX_COUNT)]


class RefereePoints(Values):
    side: SideIndex
    points: Exact
    reason: str = Field("", max_length=200, pattern=r"^[^\x00]*$")
    after_hand: int | None = Field(None, ge=0, le=MAX_HANDS)
    # One player of the side, from 0. The points then leave the match and its totals alone.
    seat: SideIndex | None = None


class Submission(Values):
    """A scoresheet as written. Lists follow the order of the sides that play."""

    hands: tuple[dict[str, Any], ...] | None = Field(None, max_length=MAX_HANDS)
    totals: tuple[Exact, ...] | None = Field(None, max_length=MAX_PEOPLE)
    places: tuple[Place, ...] | None = Field(None, max_length=MAX_PEOPLE)  # with no figures at all
    # For a logged play: who won, whatever the totals say. Empty if nobody did.
    winners: tuple[SideIndex, ...] | None = Field(None, max_length=MAX_PEOPLE)
    counters: dict[str, tuple[Count, ...]] = Field(default_factory=dict)  # a hand holds its own
    # Beside totals: the game's own tie-break, for the sides that are level.
    tiebreaks: tuple[Exact | None, ...] = Field((), max_length=MAX_PEOPLE)
    forfeit: tuple[SideIndex, ...] = Field((), max_length=MAX_PEOPLE)
    stopped: bool = False  # time ran out: rank it as it stands
    adjustments: tuple[RefereePoints, ...] = Field((), max_length=100)
    decision: tuple[SideIndex, ...] = Field((), max_length=MAX_PEOPLE)  # who wins a tie, best first
    keep_open: bool = False  # save the hands without ending the match

    @model_validator(mode="after")
    def _has_one_kind_of_figures(self) -> Self:
        if self.hands is not None and self.totals is not None:
            raise InvalidInput(_("Give the hands or the totals, not both."), "totals")
        has_figures = self.hands is not None or self.totals is not None
        if has_figures and self.places is not None:
            raise InvalidInput(_("Give the figures or the places, not both."), "places")
        if not has_figures and self.places is None and self.winners is None and not self.forfeit:
            raise InvalidInput(
                _("Give the hands, the totals, the places or who forfeits."), "hands"
            )
        if self.winners is not None and (self.hands is not None or self.places is not None):
            raise InvalidInput(_("Name the winners alone, or beside the totals."), "winners")
        if self.winners is not None and self.forfeit:
            raise InvalidInput(_("Name the winners or who forfeits, not both."), "winners")
        if self.counters and self.hands is not None:
            raise InvalidInput(_("On a sheet of hands, each hand has its counters."), "counters")
        if self.tiebreaks and len(self.tiebreaks) != len(self.totals or ()):
            raise InvalidInput(_("Give a tie-break, or none, for each total."), "tiebreaks")
        return self

    def as_json(self) -> dict[str, Any]:
        """A sheet that uses nothing newer stays equal to the same sheet as 0.1.0 stored it."""
        written = super().as_json()
        if not self.tiebreaks:
            del written["tiebreaks"]
        if self.places is None:
            del written["places"]
        if self.winners is None:
            del written["winners"]
        noted = {name: each for name, each in written.pop("counters").items() if any(each)}
        if noted:
            written["counters"] = noted
        for given in written["adjustments"]:
            if given["seat"] is None:
                del given["seat"]
        return written

    @property
    def side_adjustments(self) -> list[RefereePoints]:
        return [each for each in self.adjustments if each.seat is None]

    @property
    def is_blank(self) -> bool:
        figures = self.hands or self.totals or self.places or self.adjustments
        return not (figures or self.forfeit) and self.winners is None
