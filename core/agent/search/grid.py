"""One run for each fault under each policy, summed up in a word."""

from dataclasses import replace
from enum import StrEnum, auto
from itertools import takewhile

from ..history import Run
from ..judgement import Standing
from ..names import Fault, Outcome, Policy
from ..run import Setup
from .explore import Schedule, every_run


class Ending(StrEnum):
    DONE = auto()
    FAILED = auto()
    PENDING = auto()
    UNKNOWN = auto()
    LUCKY = auto()
    BOTH = auto()  # we wrote, and so did someone else
    TWICE = auto()
    FALSE = auto()


_HONEST = {
    Outcome.CONFIRMED: Ending.DONE,
    Outcome.REJECTED: Ending.FAILED,
    Outcome.PENDING: Ending.PENDING,
}


def ending_of(run: Run) -> Ending:
    """The worst that can be said of a run that writes. A report corrected later still counts."""
    judgement = run.judgement
    if judgement.ever(Standing.FALSE):
        return Ending.FALSE
    if judgement.ours > 1:
        return Ending.TWICE
    if judgement.commits > 1:
        return Ending.BOTH
    if judgement.ever(Standing.LUCKY):
        return Ending.LUCKY
    return _HONEST.get(run.outcome, Ending.UNKNOWN)


Grids = dict[Fault, dict[Fault, dict[Policy, Ending]]]  # by the second fault, and then the first


def grids(setup: Setup) -> Grids:
    endings = {policy: _endings(replace(setup, policy=policy)) for policy in Policy}
    return {
        second: {
            # A run that sends one request never meets a second fault.
            first: {p: of.get((first, second)) or of[first,] for p, of in endings.items()}
            for first in Fault
        }
        for second in Fault
    }


def _endings(setup: Setup) -> dict[Schedule, Ending]:
    short = takewhile(lambda each: len(each[0]) <= 2, every_run(setup))
    return {schedule: ending_of(run) for schedule, run, _ in short}
