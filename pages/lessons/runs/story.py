"""A whole run as steps and a sequence diagram."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from core.agent import events as ev
from core.agent.history import Moment, Run
from core.agent.messages import READ_BACK

from ...widgets.markup import STATUSES
from ...widgets.sequence import APPLICATION, DATABASE, Row
from .narration import tell

# Given which request it is (from 1) and whether the message goes out: labels and links.
Forks = Callable[[int, bool], tuple[tuple[str, str], ...]]


def is_a_step(event: ev.Event, run: Run) -> bool:
    """The reads on the way to the final tool go smoothly, so they take two steps, not four."""
    if isinstance(event, ev.Fetched):
        return event.request.tool == READ_BACK
    if isinstance(event, ev.Checked):
        return event.call.tool == run.final_tool.name or event.inspection.stopped_at is not None
    return not isinstance(event, ev.ApprovalAsked)


def steps_of(run: Run) -> list[Moment]:
    return [moment for moment in run.moments() if is_a_step(moment.event, run)]


def phases_of(run: Run, begins: Mapping[type, str]) -> list[tuple[str, list[Moment]]]:
    """Cut a run wherever an event begins a phase other than the one under way."""
    phases: list[tuple[str, list[Moment]]] = []
    for moment in run.moments():
        phase = begins.get(type(moment.event))
        if phase and not (phases and phases[-1][0] == phase):
            phases.append((phase, []))
        phases[-1][1].append(moment)
    return phases


def diagram_rows(events: Iterable[ev.Event], forks: Forks | None = None) -> list[Row]:
    rows: list[Row] = []
    request, over = 0, False
    for step, event in enumerate(events, 1):
        beat = tell(event)
        if isinstance(event, ev.Sent):
            request = event.number
        if beat.mishap and beat.source == APPLICATION:
            # The request's own arrow stops short; it needs no second one.
            sent = max(i for i, row in enumerate(rows) if row.target == DATABASE)
            rows[sent] = replace(rows[sent], mishap=beat.mishap, mishap_step=step)
            continue
        row = Row(step, beat.label, beat.source, beat.target, beat.tone, beat.mishap)
        if isinstance(event, ev.Reported):
            row = replace(row, tone=STATUSES[event.outcome][0] if event.verified else "bad")
            over = True
        inbound = (beat.source, beat.target) == (DATABASE, APPLICATION)
        if forks and not over and (inbound or isinstance(event, ev.Sent)):
            row = replace(row, forks=forks(request, not inbound))
        gives_away = inbound or isinstance(event, ev.Hidden | ev.Reported)
        rows.append(replace(row, spoiler=gives_away and not beat.mishap))
    return rows
