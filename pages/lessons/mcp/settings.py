"""The MCP page's link, and the session and example call that it names."""

from enum import StrEnum, auto
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from core.agent.messages import Json
from core.agent.model.vendors import Vendor
from core.agent.names import Fault, Policy
from core.agent.scenarios.train import TOMORROW
from core.protocol.records import Handshake, Plan
from core.protocol.tasks import TASKS

from ...widgets.query import Settings

MAX_PLUGS = 8
BOOKING = "train"  # of the tasks that the server offers, the one that a fault hits


class Example(StrEnum):
    WEATHER = auto()
    UNKNOWN_CITY = auto()
    WRONG_TYPE = auto()
    CALCULATOR = auto()
    DIVIDE_BY_ZERO = auto()
    SEARCH = auto()
    SEATS = auto()
    BOOK = auto()
    UNKNOWN_TOOL = auto()


_ROUTE = {"origin": "Mumbai", "destination": "Pune", "date": TOMORROW}
# A label, the tool and its arguments.
EXAMPLES: dict[Example, tuple[str, str, Json]] = {
    Example.WEATHER: ("The weather", "weather_current", TASKS["weather"].asked_for),
    Example.UNKNOWN_CITY: ("An unknown city", "weather_current", {"location": "Atlantis"}),
    Example.WRONG_TYPE: ("A number for a city", "weather_current", {"location": 104}),
    Example.CALCULATOR: ("A sum", "calculator_arithmetic", TASKS["calculator"].asked_for),
    Example.DIVIDE_BY_ZERO: ("Divide by zero", "calculator_arithmetic", {"expression": "1 / 0"}),
    Example.SEARCH: ("Search trains", "search_trains", _ROUTE),
    Example.SEATS: ("Count seats", "check_seats", {"train": "B", "date": TOMORROW}),
    Example.BOOK: ("Book a ticket", "book_ticket", TASKS[BOOKING].asked_for),
    Example.UNKNOWN_TOOL: ("A tool that does not exist", "cancel_ticket", {"ticket": "1"}),
}


class McpSettings(Settings):
    scenario: Literal["weather", "calculator", "train"] | None = None
    fault: Literal["none", "drop_response", "crash_after_commit"] = "none"
    policy: Literal["stop", "retry_new_id", "retry_same_id"] = "stop"
    handshake: Handshake = Handshake.MODERN
    false_hint: bool = False
    apps: int = Field(4, ge=1, le=MAX_PLUGS)
    tools: int = Field(3, ge=1, le=MAX_PLUGS)
    call: Example = Example.WEATHER
    format: Vendor = Vendor.ANTHROPIC

    @field_validator("fault")
    @classmethod
    def _hits_the_booking(cls, fault: str, info: ValidationInfo) -> str:
        if fault != "none" and info.data.get("scenario") not in {None, BOOKING}:
            raise ValueError("on this page a fault hits only the train booking")
        return fault

    @property
    def task(self) -> str:
        """A link that names a fault and no task means the booking."""
        return self.scenario or ("weather" if self.fault == "none" else BOOKING)

    @property
    def plan(self) -> Plan:
        fault, policy = Fault(self.fault), Policy(self.policy)
        return Plan(self.task, fault, policy, self.handshake, self.false_hint)
