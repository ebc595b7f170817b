"""What is in the box, and what a scorer writes down."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from gameplugins.contract import N_, Hand, InvalidInput, Options, _

VALUES = (1, 2, 3, 4, 5)
FEWEST_CARDS = 15
MOST_OF_A_VALUE = 40
MOST_THROWS = 1000


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise InvalidInput(_("Enter a number."))
    return value


class BoxOptions(Options):
    deck: str = Field(
        default="11, 11, 11, 11, 11",
        max_length=60,
        title=N_("Cards in the deck"),
        description=N_("How many ones, twos, threes, fours and fives your box holds."),
    )
    timer: Annotated[int, Field(ge=1, le=600)] = Field(
        default=30,
        title=N_("Sand timer (seconds)"),
        description=N_("How long a player may go on throwing, from their first throw."),
        json_schema_extra={"x-suggestions": [15, 30, 60]},
    )
    throw_gap: Annotated[float, Field(gt=0, le=60), BeforeValidator(_not_a_boolean)] = Field(
        default=2.0,
        title=N_("Time between throws (seconds)"),
        description=N_("Keeps a script from throwing more often than a hand could."),
        json_schema_extra={"x-online": True},
    )

    @field_validator("deck", mode="before")
    @classmethod
    def _five_counts(cls, given: object) -> str:
        """Takes five counts, as text or a list, or one count for every value."""
        text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        words = re.findall(r"[^\s,;]+", text[:100])
        if len(words) not in (1, 5) or not all(word.isdecimal() for word in words):
            raise InvalidInput(_("Give five whole numbers, such as 11, 11, 11, 11, 11."))
        counts = [int(word) for word in words] * (len(VALUES) // len(words))
        if max(counts) > MOST_OF_A_VALUE:
            raise InvalidInput(_("Use at most %(n)s cards of one value.") % {"n": MOST_OF_A_VALUE})
        if sum(counts) < FEWEST_CARDS:
            raise InvalidInput(_("The deck needs at least %(n)s cards.") % {"n": FEWEST_CARDS})
        return ", ".join(map(str, counts))

    @model_validator(mode="after")
    def _limit_throws(self) -> Self:
        if self.throws > MOST_THROWS:
            message = _("That allows over %(n)s throws a turn. Leave more time between throws.")
            raise InvalidInput(message % {"n": MOST_THROWS}, "throw_gap")
        return self

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards there are of each value, from 1 to 5."""
        return _counts(self.deck)

    @property
    def cards(self) -> list[int]:
        return [value for value, n in zip(VALUES, self.counts, strict=True) for _card in range(n)]

    @property
    def throws(self) -> int:
        """The most throws that anyone gets in a turn."""
        return _throws(self.timer, self.throw_gap)


@lru_cache(maxsize=64)
def _counts(deck: str) -> tuple[int, ...]:
    return tuple(map(int, deck.split(",")))


@lru_cache(maxsize=64)
def _throws(timer: int, gap: float) -> int:
    # As written, not as a float: 21 / 0.7 is 30 throws, not 31.
    return math.ceil(timer / Fraction(str(gap)))


class PushOptions(BoxOptions):
    reshuffle: bool = Field(
        default=False,
        title=N_("Reshuffle lost cards"),
        description=N_(
            "Shuffle the pile whenever cards go back, so that remembering their order doesn't help."
        ),
    )


class MatchOptions(BoxOptions):
    finish_round: bool = Field(
        default=False,
        title=N_("Finish the round"),
        description=N_("When the pile runs out, play on until everyone has had as many turns."),
    )


class Points(Hand):
    points: tuple[Annotated[int, Field(ge=0)], ...] = Field(
        title=N_("Points"), description=N_("The sum of the cards that each player banked.")
    )
