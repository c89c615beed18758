"""The tasks. Each is one file, listed here under the name that links and `run` use."""

from enum import StrEnum, auto

from .assign import Assign
from .base import Scenario
from .calculator import Calculator
from .email import Email
from .train import Train
from .weather import Weather


class ScenarioName(StrEnum):
    ASSIGN = auto()
    TRAIN = auto()
    WEATHER = auto()
    CALCULATOR = auto()
    EMAIL = auto()


SCENARIOS: dict[ScenarioName, Scenario] = {
    ScenarioName.ASSIGN: Assign(),
    ScenarioName.TRAIN: Train(),
    ScenarioName.WEATHER: Weather(),
    ScenarioName.CALCULATOR: Calculator(),
    ScenarioName.EMAIL: Email(),
}
