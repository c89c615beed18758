"""Arithmetic on a visitor's text. It is parsed, never executed."""

import ast
import math
import operator
import re
from collections.abc import Callable

from ..errors import InputError

MAX_LENGTH = 120
SPELLINGS = str.maketrans({"×": "*", "x": "*", "÷": "/", "−": "-", "^": "**"})
OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # on floats, so 9^9^9 overflows at once instead of running for ever
}
ALLOWED = "Use numbers, brackets and + − × ÷ ^ only."


def evaluate(expression: str) -> float:
    if len(expression) > MAX_LENGTH:
        raise InputError(f"The expression is longer than {MAX_LENGTH} characters.")
    source = expression.translate(SPELLINGS).strip()
    if not re.fullmatch(r"(?:[0-9.+\-*/() ]|(?<=[0-9])[eE](?=[-+]?[0-9]))+", source):
        raise InputError(f"That is not arithmetic. {ALLOWED}")
    try:
        # Python refuses 007; a calculator should not.
        value = _value(ast.parse(re.sub(r"(?<![\d.])0+(?=\d)", "", source), mode="eval").body)
    except SyntaxError:
        raise InputError("The expression is incomplete: check its signs and brackets.") from None
    except ZeroDivisionError:
        raise InputError("The expression divides by zero.") from None
    except OverflowError:
        value = math.inf
    if not math.isfinite(value):
        raise InputError("The result is too large.")
    return value


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return (-1 if isinstance(node.op, ast.USub) else 1) * _value(node.operand)
        case ast.BinOp() if type(node.op) in OPERATORS:
            left, right = _value(node.left), _value(node.right)
            try:
                return OPERATORS[type(node.op)](left, right)
            except ValueError:
                raise InputError("That power has no real value.") from None
    raise InputError(f"That is not arithmetic. {ALLOWED}")
