"""A score as BG Stats keeps it, which is the sum that was typed: "12+9" or "3*(4+1)"."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from gameplugins.contract.values import DECIMAL_PLACES, LARGEST_FIGURE

_SUM = re.compile(r"[-+*/(). 0-9]{1,200}")
_SPELLINGS = str.maketrans(",×x÷−", ".**/-")
_OPERATIONS: dict[type[ast.AST], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def worked_out(text: str) -> Fraction | None:
    """None for anything but a sum of ordinary size."""
    if len(text) < 10 and text.isdecimal():
        return Fraction(int(text))
    plain = re.sub(r"(?<![\d.])0+(?=\d)", "", text.translate(_SPELLINGS)).strip().rstrip("+-")
    if not _SUM.fullmatch(plain):
        return None
    try:
        value = round(_value(ast.parse(plain, mode="eval").body), DECIMAL_PLACES)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
    return value if abs(value) <= LARGEST_FIGURE else None


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(repr(number))
        case ast.UnaryOp(sign, operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            return _OPERATIONS[type(sign)](_value(left), _value(right))
    raise ValueError(ast.dump(node))
