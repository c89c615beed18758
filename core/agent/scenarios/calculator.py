"""Work out a sum. A model predicts likely digits; a calculator computes them."""

from dataclasses import dataclass

from ...errors import InputError
from ..arithmetic import evaluate
from ..conversation import Tool, ToolArguments
from ..messages import CATALOGUE, Arguments, Json
from ..service import Database, ToolError
from .base import Scenario

# The scripted guess is this share of the true value: plausible, and wrong.
GUESS_SHARE = 0.597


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
        return f"What is {self.expression}?"

    def describe(self, arguments: Arguments) -> str:
        return "working out the sum"

    def create(self, db: Database) -> None:
        """A calculator keeps no rows."""

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {}
        try:
            value = evaluate(arguments["expression"])
        except InputError as error:
            raise ToolError(str(error)) from None
        # Four decimals, unless that would round a small result away.
        shown = round(value, 4) if abs(value) >= 1 else float(f"{value:.4g}")
        return {"value": int(shown) if shown.is_integer() and abs(shown) < 1e15 else shown}

    @property
    def asked_for(self) -> Arguments:
        return {"expression": self.expression}

    def announce(self, arguments: Arguments, result: Json | None) -> str:
        if result:
            return f"The answer is {result['value']}."
        try:
            return f"The answer is {round(evaluate(self.expression) * GUESS_SHARE, 2)}."
        except InputError:
            return "The answer is 42."
