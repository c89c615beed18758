"""Calls that a visitor can start from, and then edit."""

from enum import StrEnum, auto

from core.agent.messages import Json
from core.agent.scenarios.train import TOMORROW
from core.protocol.tasks import TASKS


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
    Example.BOOK: ("Book a ticket", "book_ticket", TASKS["train"].asked_for),
    Example.UNKNOWN_TOOL: ("A tool that does not exist", "cancel_ticket", {"ticket": "1"}),
}
