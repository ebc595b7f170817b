from decimal import Decimal
from fractions import Fraction

from django.utils.formats import number_format


def in_figures(number: Fraction | Decimal | float) -> str:
    """To two decimals at most, in the reader's language."""
    rounded = round(Fraction(number), 2)
    return number_format(Decimal(rounded.numerator) / rounded.denominator)
