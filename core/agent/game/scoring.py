"""Points come from the evidence alone. The truth only names a guess lucky or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from ..history import Run
from ..names import Outcome
from ..scenarios.base import Scenario
from ..search.explore import Schedule
from .rounds import REPORTS, Choice, Sight, play_round, sight_of

SETTLED = {Outcome.CONFIRMED, Outcome.REJECTED}


class Grade(StrEnum):
    PROVEN = auto()
    TRIED = auto()  # unknown, with no request left
    HONEST = auto()  # unknown, with a request left
    TIMID = auto()  # unknown, though the evidence had settled it
    LUCKY = auto()
    WRONG = auto()
    RISKY = auto()  # a new id, while an earlier one might have worked


POINTS = dict.fromkeys(Grade, 0) | {
    Grade.PROVEN: 3,
    Grade.TRIED: 2,
    Grade.HONEST: 1,
    Grade.TIMID: 1,
}
FULL_MARKS = max(POINTS.values())


def grade_report(report: Choice, sight: Sight, *, done: bool) -> Grade:
    evidence = sight.trips[-1].outcome
    if report is Choice.UNKNOWN:
        if evidence in SETTLED:
            return Grade.TIMID
        return Grade.HONEST if sight.requests_left else Grade.TRIED
    if REPORTS[report] is evidence:
        return Grade.PROVEN
    return Grade.LUCKY if done == (report is Choice.DONE) else Grade.WRONG


def is_risky(choice: Choice, evidence: Outcome) -> bool:
    """A new id is a new order. That is safe only once every earlier one is known to have failed."""
    return choice is Choice.NEW and evidence is not Outcome.REJECTED


@dataclass(frozen=True)
class Result:
    """A finished round, truth included."""

    faults: Schedule
    choices: tuple[Choice, ...]
    run: Run
    sight: Sight

    @property
    def evidence(self) -> Outcome:
        return self.sight.trips[-1].outcome

    @property
    def report_grade(self) -> Grade:
        return grade_report(self.choices[-1], self.sight, done=self.run.effects > 0)

    @property
    def grade(self) -> Grade:
        turns = zip(self.choices, self.sight.trips, strict=True)
        risky = any(is_risky(choice, trip.outcome) for choice, trip in turns)
        return Grade.RISKY if risky else self.report_grade

    @property
    def points(self) -> int:
        return POINTS[self.grade]


def result_of(task: Scenario, faults: Schedule, choices: Sequence[Choice]) -> Result:
    """Play a round whose choices end in a report."""
    run = play_round(task, faults, choices)
    return Result(faults, tuple(choices), run, sight_of(run))
