"""Every search that a page can ask for, made beforehand by `make record`."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from ...errors import InputError
from ..names import Condition, Policy
from ..run import Setup
from ..scenarios import SCENARIOS, ScenarioName
from .explore import Schedule, clearest_counterexample, search
from .grid import Grids, grids
from .properties import Property

FOLDER = Path(__file__).with_name("recordings")
WHOLE_GATE = "none"
# No fault yields a receipt with other arguments, so a search could not miss that condition.
WAIVERS = (WHOLE_GATE, *(each.value for each in Condition if each is not Condition.SAME_ARGUMENTS))


@dataclass(frozen=True)
class Found:
    runs: int
    counterexamples: dict[Property, Schedule]  # the clearest of the shortest


@dataclass(frozen=True)
class Survey:
    """One task with one gate."""

    searches: dict[Policy, Found]
    grids: Grids


_FILE = TypeAdapter(dict[str, Survey])


def setup_of(task: ScenarioName, waive: str) -> Setup:
    waived = frozenset(() if waive == WHOLE_GATE else (Condition(waive),))
    return Setup(SCENARIOS[task], waived=waived)


def find(setup: Setup, progress: Callable[[float], None] = lambda _share: None) -> Found:
    result = search(setup, progress)
    shortest = result.violations.items()
    clearest = {name: clearest_counterexample(setup, name, faults) for name, faults in shortest}
    return Found(result.runs, clearest)


def survey(setup: Setup) -> Survey:
    return Survey({policy: find(replace(setup, policy=policy)) for policy in Policy}, grids(setup))


def record(task: ScenarioName) -> None:
    surveys = {waive: survey(setup_of(task, waive)) for waive in WAIVERS}
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{task}.json.gz").write_bytes(gzip.compress(_FILE.dump_json(surveys), mtime=0))


@cache  # bounded by the files that ship
def recorded(task: ScenarioName) -> dict[str, Survey]:
    """By the condition that is waived."""
    if not (file := FOLDER / f"{task}.json.gz").exists():
        raise InputError(f"No search of {task} is recorded. Run `make record ONLY=searches`.")
    return _FILE.validate_json(gzip.decompress(file.read_bytes()))
