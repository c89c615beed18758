"""One run for each fault under each policy, summed up in a word."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto

from ..history import Run
from ..judgement import Standing
from ..names import Fault, Outcome, Policy
from ..run import Setup, play
from .explore import Schedule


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


def grid(setup: Setup, later: Schedule = ()) -> Mapping[tuple[Fault, Policy], Ending]:
    """Each fault hits the first request, and `later` hits those that follow."""
    return {
        (fault, policy): ending_of(play(replace(setup, faults=(fault, *later), policy=policy)))
        for fault in Fault
        for policy in Policy
    }
