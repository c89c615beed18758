"""The tasks. Each is one file, named as links and `run` name it, that ends with its `TASK`."""

from collections.abc import Mapping
from enum import StrEnum, auto
from importlib import import_module

from .base import Scenario


class ScenarioName(StrEnum):
    ASSIGN = auto()
    TRAIN = auto()
    WEATHER = auto()
    CALCULATOR = auto()
    EMAIL = auto()
    REFUND = auto()


SCENARIOS: Mapping[str, Scenario] = {
    name: import_module(f".{name}", __name__).TASK for name in ScenarioName
}
