"""One run of the lab, rendered once for everyone who asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Moment, Run
from core.agent.names import Outcome, Policy
from core.agent.run import play

from ...widgets.markup import macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import sequence
from ...widgets.stepper import Frame
from ..runs.narration import tell
from ..runs.story import diagram_rows, is_a_step, steps_of
from ..runs.verdicts import about_a_report, effects, moral, prose_chips, report_chip, task_chip
from .forks import forks
from .settings import LabSettings

RECOVERIES = {
    Policy.RECONCILE: "Ask for the status",
    Policy.RETRY_SAME_ID: "Retry, same id",
    Policy.RETRY_NEW_ID: "Retry blindly",
}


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
    rows = diagram_rows((moment.event for moment in steps), partial(_fork_links, settings))
    return Rendered(run, sequence(rows), tuple(_frames(settings, run, steps)))


def _fork_links(settings: LabSettings, request: int, outbound: bool) -> tuple[tuple[str, str], ...]:
    choices = forks(settings, request, outbound)
    return tuple((label, lab_link(settings, fault=faults)) for label, faults in choices.items())


def _frames(settings: LabSettings, run: Run, steps: list[Moment]) -> list[Frame]:
    draw, judged = macro("lessons/failure_lab/frames.html", "frame"), iter(run.judgement.reports)
    frames, prose, report = [], "", None
    commits: list[ev.Committed] = []
    latest = evidence = steps[0].event
    for moment, kinds in zip(steps, _kinds(run, steps), strict=True):
        event, last = moment.event, moment is steps[-1]
        beat = tell(event)
        caption = beat.caption
        latest = event if beat.title else latest
        if beat.title and not isinstance(event, ev.Returned):
            evidence = event
        if isinstance(event, ev.Committed):
            commits.append(event)
        early = not any(commit.ours for commit in commits)
        match event:
            case ev.Said():
                prose = event.prose.text
            case ev.Reported():
                report, caption = event, about_a_report(run, next(judged), before_the_commit=early)
            case ev.Committed() if commits[1:]:
                caption += f" Now there are {effects(run, len(commits))}."
        # Beside the report stands the message that decided it, not the model's copy.
        shown = evidence if report or prose else latest
        html = draw(
            run,
            moment,
            tell(shown),
            shown,
            prose,
            prose_chips(run, before_the_commit=early),
            report,
            recoveries=_recoveries(settings, moment.outcome) if last else [],
            verdicts=[task_chip(run), report_chip(run)] if last else [],
            harmed=commits[1:] or (commits and run.judgement.off_target),
        )
        frames.append(Frame(html, moral(run) if last else caption, kinds))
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
