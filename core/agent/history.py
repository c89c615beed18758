"""A finished run, and what an all-seeing observer can say about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from .conversation import Prose, Tool, ToolResult
from .events import Committed, Event, Hidden, Reported, Said, Seen, ShowsOutcome, Snapshot
from .judgement import Judgement, Standing, judge
from .names import DatabaseState, Outcome
from .scenarios.base import Scenario

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Moment:
    """An event, with the application's outcome and the true rows just after it."""

    event: Event
    outcome: Outcome
    rows: Snapshot
    database: DatabaseState


@dataclass(frozen=True)
class Run:
    scenario: Scenario
    final_tool: Tool
    events: tuple[Event, ...]
    before: Snapshot
    after: Snapshot
    gate_outcome: Outcome
    author: str = ""  # the real model that drove it. Empty for the scripted one.
    # If the run stops at a turn that the real model has yet to give: what the model has been told.
    awaits: tuple[ToolResult, ...] | None = None

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def report(self) -> Reported | None:
        """The last official report. There is none while an approval or a turn is awaited."""
        return next(reversed(self.every(Reported)), None)

    @property
    def prose(self) -> Prose | None:
        return next((event.prose for event in self.every(Said)), None)

    @property
    def outcome(self) -> Outcome:
        return self.report.outcome if self.report else self.gate_outcome

    @property
    def database(self) -> DatabaseState:
        return self._compared(self.after)

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.events, self.scenario, writes=self.final_tool.writes)

    @property
    def effects(self) -> int:
        return self.judgement.ours

    @property
    def task_done(self) -> bool:
        if self.final_tool.writes:
            return self.scenario.holds_once(self.after)
        return self.judgement.proof

    @property
    def report_true(self) -> bool:
        """Of the last report. `judgement` has the earlier ones too."""
        report = self.judgement.report
        return not report or report.standing is not Standing.FALSE

    def application_view(self) -> tuple[Seen, ...]:
        return tuple(event for event in self.events if not isinstance(event, Hidden))

    def moments(self) -> Iterator[Moment]:
        outcome, rows = Outcome.NOT_ATTEMPTED, self.before
        for event in self.events:
            if isinstance(event, ShowsOutcome):
                outcome = event.outcome
            elif isinstance(event, Committed):
                rows = event.rows
            yield Moment(event, outcome, rows, self._compared(rows))

    def _compared(self, rows: Snapshot) -> DatabaseState:
        same = rows.tables == self.before.tables
        return DatabaseState.UNCHANGED if same else DatabaseState.CHANGED
