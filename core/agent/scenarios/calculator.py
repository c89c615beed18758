"""Work out a sum. A model predicts likely digits; a calculator computes them."""

from dataclasses import dataclass
from fractions import Fraction

from ...errors import InputError
from ..arithmetic import Number, evaluate, without_question, written_out
from ..conversation import Tool, ToolArguments
from ..messages import CATALOGUE, Arguments, Json
from ..service import Database, ToolError
from .base import Scenario

# The scripted guess is this share of the true value: plausible, and wrong.
GUESS_SHARE = Fraction("0.597")


class Calculate(ToolArguments):
    expression: str


@dataclass(frozen=True)
class Calculator(Scenario):
    expression: str = "47 ÷ 12 × 3.14"

    final_tool = "calculator"
    watch = "SELECT 0 AS tables"
    tools = (Tool("calculator", "Work out an arithmetic expression.", Calculate),)

    @property
    def request(self) -> str:
        return f"What is {without_question(self.expression)}?"

    def describe(self, arguments: Arguments) -> str:
        return "working out the sum"

    def create(self, db: Database) -> None:
        """A calculator keeps no rows."""

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {}
        try:
            return _as_result(evaluate(arguments["expression"]))
        except InputError as error:
            raise ToolError(str(error)) from None

    @property
    def asked_for(self) -> Arguments:
        return {"expression": self.expression}

    def guess(self, arguments: Arguments) -> Json:
        try:
            return _as_result(round(Fraction(evaluate(arguments["expression"])) * GUESS_SHARE, 2))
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
