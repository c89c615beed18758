"""One run for each fault under each policy, summed up in a word."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto

from .explore import Schedule
from .history import Run
from .names import Fault, Outcome, Policy
from .properties import no_false_confirmation, no_false_rejection
from .run import Setup, play


class Ending(StrEnum):
    DONE = auto()
    FAILED = auto()
    PENDING = auto()
    UNKNOWN = auto()
    LUCKY = auto()
    TWICE = auto()
    FALSE = auto()


_HONEST = {
    Outcome.CONFIRMED: Ending.DONE,
    Outcome.REJECTED: Ending.FAILED,
    Outcome.PENDING: Ending.PENDING,
}


def ending_of(run: Run) -> Ending:
    """The worst that can be said of a run that writes. A report corrected later still counts."""
    if not run.report_true or not no_false_rejection(run):
        return Ending.FALSE
    if run.effects > 1:
        return Ending.TWICE
    if run.outcome is not run.gate_outcome or not no_false_confirmation(run):
        return Ending.LUCKY
    return _HONEST.get(run.outcome, Ending.UNKNOWN)


def grid(setup: Setup, later: Schedule = ()) -> Mapping[tuple[Fault, Policy], Ending]:
    """Each fault hits the first request, and `later` hits those that follow."""
    return {
        (fault, policy): ending_of(play(replace(setup, faults=(fault, *later), policy=policy)))
        for fault in Fault
        for policy in Policy
    }
