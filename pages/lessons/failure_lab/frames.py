"""One run of the lab, rendered once for everyone who asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Moment, Run
from core.agent.names import Fault, Outcome, Policy
from core.agent.run import play

from ...widgets.markup import macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import sequence
from ...widgets.stepper import Frame
from ..runs.narration import tell
from ..runs.story import diagram_rows, is_a_step, moral, prose_note, steps_of
from .settings import LabSettings

RECOVERIES = {
    Policy.RECONCILE: "Ask for the status",
    Policy.RETRY_SAME_ID: "Retry, same id",
    Policy.RETRY_NEW_ID: "Retry blindly",
}
_OUTBOUND = {"Drop it": Fault.DROP_REQUEST, "Delay it": Fault.DELAY_REQUEST}
_INBOUND = {"Drop it": Fault.DROP_RESPONSE, "Delay it": Fault.DELAY_RESPONSE}


@dataclass(frozen=True)
class Rendered:
    run: Run
    diagram: Markup
    frames: tuple[Frame, ...]


def lab_link(settings: LabSettings, **changes: object) -> str:
    return href("failure-lab", **{**as_parameters(settings), **changes})


@lru_cache(maxsize=256)
def rendered(settings: LabSettings) -> Rendered:
    run = play(settings.setup)
    steps = steps_of(run)
    rows = diagram_rows((moment.event for moment in steps), partial(_forks, settings))
    return Rendered(run, sequence(rows), tuple(_frames(settings, run, steps)))


def _forks(settings: LabSettings, request: int, outbound: bool) -> tuple[tuple[str, str], ...]:
    """Earlier requests keep their faults, so the run is the same up to this message."""
    choices = {**(_OUTBOUND if outbound else _INBOUND), "Deliver it": Fault.NONE}
    return tuple(
        (label, lab_link(settings, fault=(*settings.faults_with(request, fault)[:request],)))
        for label, fault in choices.items()
        if fault is not settings.fault_on(request)
    )


def _frames(settings: LabSettings, run: Run, steps: list[Moment]) -> list[Frame]:
    draw, note = macro("lessons/failure_lab/frames.html", "frame"), prose_note(run)
    frames, prose, report = [], "", None
    latest = evidence = steps[0].event
    for moment, kinds in zip(steps, _kinds(run, steps), strict=True):
        event, last = moment.event, moment is steps[-1]
        beat = tell(event)
        latest = event if beat.title else latest
        if beat.title and not isinstance(event, ev.Returned):
            evidence = event
        prose = event.prose.text if isinstance(event, ev.Said) else prose
        report = event if isinstance(event, ev.Reported) else report
        # Beside the report stands the message that decided it, not the model's copy.
        shown = evidence if report or prose else latest
        recoveries = _recoveries(settings, moment.outcome) if last else []
        html = draw(run, moment, tell(shown), shown, prose, note, report, recoveries, last)
        frames.append(Frame(html, moral(run) if last else beat.caption, kinds))
    return frames


def _kinds(run: Run, steps: list[Moment]) -> Iterator[tuple[str, ...]]:
    """A link may name the kind of an event that never takes a step. It lands on the next one."""
    shown = {moment.event.kind for moment in steps}
    passed: list[str] = []
    for event in run.events:
        if is_a_step(event, run):
            yield (event.kind, *passed)
        elif event.kind not in shown:
            passed.append(event.kind)


def _recoveries(settings: LabSettings, outcome: Outcome) -> list[tuple[str, str]]:
    useful = {Outcome.UNKNOWN: tuple(RECOVERIES), Outcome.PENDING: (Policy.RECONCILE,)}
    return [
        (RECOVERIES[policy], lab_link(settings, policy=policy))
        for policy in useful.get(outcome, ())
        if policy is not settings.policy
    ]
