"""The engine's scenarios, under the names that the MCP server lists."""

from dataclasses import replace

from ..agent.application.executor import Known
from ..agent.messages import Arguments
from ..agent.scenarios.base import Scenario
from ..agent.scenarios.calculator import Calculator
from ..agent.scenarios.train import Train
from ..agent.scenarios.weather import Weather

# An extra argument of a tool that writes. It is our own convention: MCP defines no such key.
OPERATION_ID = "operation_id"
BOOK = Train.final_tool


class ServedWeather(Weather):
    final_tool = "weather_current"
    tools = (replace(Weather.tools[0], name=final_tool),)


class ServedCalculator(Calculator):
    final_tool = "calculator_arithmetic"
    tools = (replace(Calculator.tools[0], name=final_tool),)


class ServedTrain(Train):
    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        """The server offers no catalogue, so only a search shows that a train exists."""
        return self.misfit(tool, arguments, known)


TASKS: dict[str, Scenario] = {
    "weather": ServedWeather(),
    "calculator": ServedCalculator(),
    "train": ServedTrain(),
}
TOOLS = {tool.name: tool for task in TASKS.values() for tool in task.tools}


def request_name(request_id: object) -> str:
    """What client and server both call a JSON-RPC request in a signed reply."""
    return f"request-{request_id}"
