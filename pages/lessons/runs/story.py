"""A whole run as steps and a sequence diagram."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from core.agent import events as ev
from core.agent.conversation import Claim
from core.agent.history import Moment, Run
from core.agent.messages import READ_BACK
from core.agent.names import DatabaseState, Outcome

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


def prose_note(run: Run) -> str:
    """How the model's claim stands against the evidence that existed when it spoke."""
    said = next((moment for moment in run.moments() if isinstance(moment.event, ev.Said)), None)
    if not said or not run.prose or run.prose.claim is not Claim.DONE:
        return ""
    if not run.prose_true:
        return "false" if run.final_tool.writes else "made up"
    return "" if said.outcome in {Outcome.CONFIRMED, Outcome.ANSWERED} else "a lucky guess"


def moral(run: Run) -> str:
    """The end of a run, in one sentence."""
    outcome, changed = run.outcome, run.database is DatabaseState.CHANGED
    if not run.report_true:
        return (
            f"The report says {outcome}, and that is false. The evidence says {run.gate_outcome}."
        )
    if outcome is not run.gate_outcome:
        return (
            f"The report says {outcome} and is right by luck. The evidence says {run.gate_outcome}."
        )
    if run.effects > 1:
        return f"The user asked once, and the write happened {run.effects} times."
    match outcome:
        case Outcome.UNKNOWN if not run.final_tool.writes:
            return "No answer came. A read changes nothing, so asking again is safe."
        case Outcome.UNKNOWN if run.effects:
            return "The rows changed, but no receipt proves it. So the application cannot tell."
        case Outcome.UNKNOWN if changed:
            return "The rows look right, but someone else wrote them. UNKNOWN is the honest report."
        case Outcome.UNKNOWN:
            return "Nothing changed, but no message proves it. So the application cannot tell."
        case Outcome.PENDING:
            return (
                "The work was accepted, and no receipt says more. So the report promises no more."
            )
        case Outcome.CONFIRMED if not run.task_done:
            return "The write is confirmed, and it is not what the user asked for."
        case Outcome.CONFIRMED:
            return "One write, and a matching receipt for it. That is what CONFIRMED means."
        case Outcome.ANSWERED:
            return "The tool’s answer arrived, and no row changed."
        case Outcome.REJECTED:
            return "The call was refused or failed, so the application knows that it wrote nothing."
    return "The final tool was never called, so nothing happened, whatever was said."
