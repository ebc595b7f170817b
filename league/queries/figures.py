from decimal import Decimal
from fractions import Fraction

from django.utils.formats import number_format


def in_figures(number: Fraction | Decimal | float) -> str:
    """To two decimals at most, in the reader's language."""
    rounded = round(Fraction(number), 2)
    return number_format(Decimal(rounded.numerator) / rounded.denominator)


def figure(number: Fraction | Decimal | float | str | None) -> str:
    """A score or a tie-break to two decimals at most, in the reader's language."""
    if number is None or isinstance(number, str):
        return number or "–"
    return in_figures(number).replace("-", "−")
