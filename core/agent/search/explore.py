"""Run the real engine under every schedule of faults, and keep the shortest counterexamples."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ...errors import choose
from ..application.loop import Application
from ..events import Sent
from ..history import Run
from ..names import MAX_REQUESTS, Fault, Outcome, Policy
from ..run import Setup, play
from ..scenarios import SCENARIOS, ScenarioName
from ..world.service import template_of
from .properties import Property, broken_by

Schedule = tuple[Fault, ...]


@dataclass(frozen=True)
class Exploration:
    runs: int
    violations: Mapping[Property, Schedule]  # the shortest schedule that breaks each


def every_run(
    setup: Setup,
    faults: Sequence[Fault] = tuple(Fault),
    application: type[Application] = Application,
) -> Iterator[tuple[Schedule, Run, bool]]:
    """Yield each distinct run, shortest schedule first, and whether its schedule is complete.

    A fault aimed at a request that is never sent changes nothing, so a schedule grows only
    while its run sends more requests than it names.
    """
    waiting: deque[tuple[Schedule, Run | None]] = deque([((), None)])
    template = template_of(setup.scenario)
    while waiting:
        schedule, same_run = waiting.popleft()
        run = same_run or play(replace(setup, faults=schedule), application, template)
        complete = len(schedule) >= min(len(run.every(Sent)), MAX_REQUESTS)
        if not complete:
            # Unnamed requests travel clean, so adding `none` gives the run already played.
            waiting.extend(((*schedule, f), run if f is Fault.NONE else None) for f in faults)
        yield schedule, run, complete


def search(
    setup: Setup,
    progress: Callable[[float], None] = lambda _share: None,
    application: type[Application] = Application,
) -> Exploration:
    """Check all five properties on every run, with permission and without."""
    violations: dict[Property, Schedule] = {}
    runs = 0
    for permitted in (True, False):
        covered = 0.0
        variant = replace(setup, permitted=permitted)
        for schedule, run, complete in every_run(variant, application=application):
            for name in broken_by(run):
                violations.setdefault(name, schedule)
            if complete:
                runs += 1
                covered += len(Fault) ** -len(schedule)
                progress(min(covered, 1.0) if permitted else 1.0)
    return Exploration(runs, violations)


def explore(scenario: ScenarioName | str, policy: Policy | str) -> Exploration:
    """Search every schedule of up to three faults for a run that breaks a property."""
    task = SCENARIOS[choose(ScenarioName, scenario, "scenario")]
    return search(Setup(task, policy=choose(Policy, policy, "policy")))


def clearest_counterexample(setup: Setup, name: Property, found: Schedule) -> Schedule:
    """Of the schedules as short as `found`, one whose harm is still there when the run ends."""
    first = play(replace(setup, faults=found))
    if name is not Property.AT_MOST_ONCE and first.report_true:
        for schedule, run, _ in takewhile(
            lambda each: len(each[0]) <= len(found), every_run(setup)
        ):
            if not run.report_true and name in broken_by(run):
                return schedule
    return found


@dataclass(frozen=True)
class Rates:
    """Expected shares of all tasks."""

    duplicates: float
    false_reports: float
    unknowns: float


LOSSES = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE)


def loss_runs(setup: Setup) -> tuple[tuple[Schedule, Run], ...]:
    """Every run in which the only thing that goes wrong is a lost message."""
    return tuple((schedule, run) for schedule, run, done in every_run(setup, LOSSES) if done)


def expected_rates(runs: Sequence[tuple[Schedule, Run]], loss: float) -> Rates:
    """Exact expectations, if each request and each reply is lost independently with `loss`."""
    chance = dict(zip(LOSSES, ((1 - loss) ** 2, loss, (1 - loss) * loss), strict=True))
    duplicates = false_reports = unknowns = 0.0
    for schedule, run in runs:
        weight = 1.0
        for fault in schedule:
            weight *= chance[fault]
        duplicates += weight * max(run.effects - 1, 0)
        false_reports += weight * (not run.report_true)
        unknowns += weight * (run.outcome is Outcome.UNKNOWN)
    return Rates(duplicates, false_reports, unknowns)
