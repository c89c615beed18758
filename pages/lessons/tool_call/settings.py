"""The tool-call page's link, and the run that it names."""

from typing import Literal, get_args

from pydantic import Field

from core.agent.model.vendors import Vendor
from core.agent.names import Fault
from core.agent.run import Setup
from core.agent.scenarios.base import Scenario
from core.agent.scenarios.calculator import MAX_LENGTH, Calculator
from core.agent.scenarios.email import Email
from core.agent.scenarios.weather import Weather

from ...shared.real.settings import Approving

MAX_CITY_LENGTH = 40
OneCall = Literal["weather", "calculator", "email"]  # the tasks that need a single tool
TASKS: tuple[str, ...] = get_args(OneCall)


class ToolSettings(Approving):
    scenario: OneCall = "weather"
    tools: Literal["on", "off", "blocked", "approval"] = "on"
    fault: Literal["none", "drop_response"] = "none"
    format: Vendor = Vendor.ANTHROPIC
    city: str = Field(Weather.city, min_length=1, max_length=MAX_CITY_LENGTH)
    expression: str = Field(Calculator.expression, min_length=1, max_length=MAX_LENGTH)
    explore: bool = False

    @property
    def task(self) -> Scenario:
        scenarios: dict[str, Scenario] = {
            "weather": Weather(self.city),
            "calculator": Calculator(self.expression),
            "email": Email(needs_approval=self.tools == "approval"),
        }
        return scenarios[self.scenario]

    @property
    def world(self) -> Setup:
        return Setup(
            self.task,
            faults=(Fault(self.fault),),
            permitted=self.tools != "blocked",
            approved=self.approved,
            later_approvals=self.then,
            tools_offered=self.tools != "off",
        )
