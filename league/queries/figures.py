from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from django.utils.formats import number_format
from django.utils.translation import get_language


def plain_figure(number: Fraction | Decimal | float) -> str:
    """To two decimals at most, in the reader's language."""
    return _in_language(number, get_language())


@lru_cache(maxsize=4096)  # a table has a thousand figures, and few that differ
def _in_language(number: Fraction | Decimal | float, language: str) -> str:
    rounded = round(Fraction(number), 2)
    return number_format(Decimal(rounded.numerator) / rounded.denominator)


def typeset_figure(number: Fraction | Decimal | float | str | None) -> str:
    """For a page: with a true minus sign, and a dash for nothing. Text stays as it is."""
    if number is None or isinstance(number, str):
        return number or "–"
    return plain_figure(number).replace("-", "−")
