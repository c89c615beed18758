"""Work out a sum. A model predicts likely digits; a calculator computes them.

The arithmetic is exact. A visitor's text is parsed, never executed.
"""

import ast
import decimal
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...errors import InputError
from ..conversation import Tool, ToolArguments
from ..messages import CATALOGUE, Arguments, Json
from ..world.service import Database, ToolError
from .base import Nouns, Scenario

# A fraction is exact. A decimal stands for what no fraction of a sane size can hold, such as 2^0.5.
Number = Fraction | Decimal

MAX_LENGTH = 120
MAX_EXACT_POWER_BITS = 8_000
MAX_EXACT_DECIMALS = 30
ROUNDED_DIGITS = 4
# The scripted guess is this share of the true value: plausible, and wrong.
GUESS_SHARE = Fraction("0.597")
ALLOWED = "Use numbers, brackets and + − × ÷ ^ only."

_CONTEXT = decimal.Context(
    prec=400,
    Emin=-308,
    Emax=307,
    traps=[decimal.Overflow, decimal.Subnormal, decimal.DivisionByZero, decimal.InvalidOperation],
)
_MAX_ROOT_BITS = 100  # up to here, a float finds a whole root
_NOISE_DIGITS = 350  # two approximations that agree this far are the same number
_SPELLINGS = str.maketrans(dict.fromkeys("×xX·", "*") | dict.fromkeys("−–", "-") | {"÷": "/"})
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?![\d,])")  # also 1,00,000
_IMPLIED_TIMES = re.compile(r"(?<=[\d.)]) *(?=\()|(?<=\)) *(?=[\d.])")
_LEADING_ZEROS = re.compile(r"(?<![\d.])0+(?=\d)")
_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def without_question(expression: str) -> str:
    """People end a sum with "=" or "= ?"."""
    return expression.rstrip("=? ")


def evaluate(expression: str) -> Number:
    if len(expression) > MAX_LENGTH:
        raise InputError(f"The expression is longer than {MAX_LENGTH} characters.")
    source = _as_python(expression)
    try:
        with decimal.localcontext(_CONTEXT):
            return _value(ast.parse(source, mode="eval").body, source)
    except SyntaxError:
        raise InputError("The expression is incomplete: check its signs and brackets.") from None
    except ZeroDivisionError:
        raise InputError("The expression divides by zero.") from None
    except decimal.Overflow:
        raise InputError("A number in this sum is too large: stay below 10^308.") from None
    except decimal.Subnormal:
        raise InputError("A number in this sum is too small: stay above 10^-308.") from None


def written_out(value: Number) -> tuple[str, str]:
    """The value in plain digits, and how it was rounded. That is empty if the digits are exact."""
    with decimal.localcontext(_CONTEXT, Emin=decimal.MIN_EMIN):
        digits = _decimal(value)
        if isinstance(value, Fraction) and (value * 10**MAX_EXACT_DECIMALS).denominator == 1:
            rounding = ""
        elif 0 < abs(digits) < 1:  # a fixed number of decimals could round it away
            digits = decimal.Context(prec=ROUNDED_DIGITS).plus(digits)
            rounding = f"to {ROUNDED_DIGITS} significant digits"
        else:
            digits, rounding = round(digits, ROUNDED_DIGITS), f"to {ROUNDED_DIGITS} decimal places"
        return f"{digits.normalize():zf}", rounding


def _as_python(expression: str) -> str:
    source = " ".join(without_question(expression).translate(_SPELLINGS).split())
    source = _GROUPED.sub(lambda number: number[0].replace(",", ""), source)
    if not re.fullmatch(r"(?:[0-9.,+\-*/^() ]|(?<=[0-9])[eE](?=[-+]?[0-9]))+", source):
        raise InputError(f"That is not arithmetic. {ALLOWED}")
    if "," in source:
        raise InputError("A comma can only group digits, as in 1,000. Write a decimal as 1.5.")
    # Python refuses 007; a calculator should not.
    return _LEADING_ZEROS.sub("", _IMPLIED_TIMES.sub("*", source)).replace("^", "**")


def _value(node: ast.expr, source: str) -> Number:
    match node:
        case ast.Constant(value=int() | float()):
            # From the digits, since Python has already rounded 0.1 to a float.
            return Fraction(_CONTEXT.create_decimal(source[node.col_offset : node.end_col_offset]))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return (-1 if isinstance(node.op, ast.USub) else 1) * _value(node.operand, source)
        case ast.BinOp() if type(node.op) in (*_OPERATORS, ast.Pow):
            result = _combined(node.op, _value(node.left, source), _value(node.right, source))
            _decimal(result)  # raises if it is out of range
            return result
    raise InputError(f"That is not arithmetic. {ALLOWED}")


def _combined(sign: ast.operator, left: Number, right: Number) -> Number:
    if isinstance(sign, ast.Pow):
        return _power(left, right)
    if isinstance(sign, ast.Div) and not right:
        raise ZeroDivisionError
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _OPERATORS[type(sign)](left, right)
    first, second = _decimal(left), _decimal(right)
    with decimal.localcontext(Emin=decimal.MIN_EMIN):
        result = _OPERATORS[type(sign)](first, second)
        cancelled = abs(_decimal(result)) < abs(first).scaleb(-_NOISE_DIGITS)
    return Decimal(0) if cancelled and isinstance(sign, ast.Add | ast.Sub) else result


def _power(base: Number, exponent: Number) -> Number:
    top, bottom = exponent.as_integer_ratio()
    if base < 0 and bottom > 1 and (bottom % 2 == 0 or isinstance(exponent, Decimal)):
        raise InputError("That power has no real value.")
    sign, size = -1 if base < 0 and top % 2 else 1, -base if base < 0 else base
    if not size and top < 0:
        raise ZeroDivisionError
    if not size:
        return Fraction(0 if top else 1)
    if isinstance(size, Fraction) and isinstance(exponent, Fraction):
        root = _exact_root(size, bottom)
        if (
            root
            and abs(top) * (max(root.as_integer_ratio()) - 1).bit_length() <= MAX_EXACT_POWER_BITS
        ):
            return sign * root**top
    return sign * _decimal(size) ** _decimal(exponent)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    """So that 9^0.5 is 3, and not "about 3"."""
    if degree == 1:
        return value
    parts = value.as_integer_ratio()
    if max(parts).bit_length() > _MAX_ROOT_BITS:
        return None
    root = Fraction(*(round(part ** (1 / degree)) for part in parts))
    return root if root**degree == value else None


def _decimal(value: Number) -> Decimal:
    return Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else +value


class Calculate(ToolArguments):
    expression: str


@dataclass(frozen=True)
class Calculator(Scenario):
    expression: str = "47 ÷ 12 × 3.14"

    title = "Work out a sum"
    nouns = Nouns(service="calculator")
    final_tool = "calculator"
    watch = "SELECT 0 AS tables"
    tools = (Tool("calculator", "Work out an arithmetic expression.", Calculate),)

    @property
    def request(self) -> str:
        return f"What is {without_question(self.expression)}?"

    def summarise(self, answer: Json) -> str:
        match answer:
            case {"value": value, "rounded": how}:
                return f"{value}, rounded {how}"
        return super().summarise(answer)

    def describe(self, arguments: Arguments) -> str:
        return "working out the sum"

    def create(self, db: Database) -> None:
        """A calculator keeps no rows."""

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {}
        try:
            return _as_result(evaluate(str(arguments["expression"])))
        except InputError as error:
            raise ToolError(str(error)) from None

    @property
    def asked_for(self) -> Arguments:
        return {"expression": self.expression}

    def guess(self, arguments: Arguments) -> Json:
        try:
            return _as_result(
                round(Fraction(evaluate(str(arguments["expression"]))) * GUESS_SHARE, 2)
            )
        except InputError:
            return {"value": 42}

    def announce(self, arguments: Arguments, answer: Json) -> str:
        if "rounded" in answer:
            return f"The answer is about {answer['value']}, rounded {answer['rounded']}."
        return f"The answer is {answer['value']}."


def _as_result(value: Number) -> Json:
    """A JSON number if that prints the very same digits, and otherwise the digits as text."""
    digits, rounding = written_out(value)
    number = float(digits) if "." in digits else int(digits)
    shown = {"value": number if str(number) == digits else digits}
    return shown | {"rounded": rounding} if rounding else shown


TASK = Calculator()
