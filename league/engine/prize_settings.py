"""What there is to win in a tournament."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from gameplugins.contract import InvalidInput
from gameplugins.contract.text import _
from gameplugins.contract.values import Exact, Values
from league.engine.names import name_key
from league.engine.settings import MAX_ENTRIES

MAX_PRIZES = 50
HIGHEST_RATING = 100_000
LONGEST_TEXT = 120
LONGEST_CURRENCY = 5


def _in_hundredths(number: Fraction) -> Fraction:
    if number <= 0:
        raise InvalidInput(_("Enter more than %(gt)s.") % {"gt": 0})
    if (number * 100).denominator != 1:
        raise InvalidInput(_("Use at most %(places)s decimals.") % {"places": 2})
    return number


Hundredths = Annotated[Exact, AfterValidator(_in_hundredths)]


class Prize(Values):
    """For one place among everyone, or among those who meet all of its conditions."""

    place: int = Field(1, ge=1, le=MAX_ENTRIES)
    category: str = Field("", max_length=LONGEST_TEXT)
    rating_under: int | None = Field(None, ge=1, le=HIGHEST_RATING)
    consolation: bool = False
    share: Hundredths | None = None  # a percentage of what the fixed amounts leave of the pot
    amount: Hundredths | None = None
    thing: str = Field("", max_length=LONGEST_TEXT)

    @model_validator(mode="after")
    def _is_worth_something(self) -> Self:
        if self.share and self.amount:
            raise InvalidInput(_("Give a share of the pot or an amount, not both."), "amount")
        if not (self.share or self.amount or self.thing.strip()):
            raise InvalidInput(_("Say what this prize is: money, a thing, or both."), "amount")
        return self

    @property
    def contest(self) -> tuple[bool, str, int | None]:
        """The same for the prizes that the same entries compete for."""
        return (self.consolation, name_key(self.category), self.rating_under)


class PrizeSettings(Values):
    currency: str = Field("", max_length=LONGEST_CURRENCY)
    pot: Hundredths | None = None
    pot_per_entry: Hundredths | None = None  # on top of `pot`
    prizes: tuple[Prize, ...] = Field((), max_length=MAX_PRIZES)
    ties: Literal["tiebreaks", "shared"] = "tiebreaks"
    one_each: bool = False
    withdrawn_can_win: bool = True

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        shares = Fraction(0)
        taken = set()
        for index, prize in enumerate(self.prizes):
            if (prize.contest, prize.place) in taken:
                message = _("There already is a prize for this place. Make the two into one.")
                raise InvalidInput(message, "prizes", index, "place")
            taken.add((prize.contest, prize.place))
            shares += prize.share or 0
            if shares > 100:
                message = _("With this one, the shares come to more than the whole pot.")
                raise InvalidInput(message, "prizes", index, "share")
        if shares and not self.has_pot:
            raise InvalidInput(_("A share needs a pot. Say what goes into it."), "pot")
        return self

    @property
    def has_pot(self) -> bool:
        return bool(self.pot or self.pot_per_entry)
