"""One run of the lab, rendered once for everyone who asks for it, and its controls."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

import streamlit as st
from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Moment, Run
from core.agent.model.scripted import behaviours_of
from core.agent.names import MAX_REQUESTS, Behaviour, Fault, Outcome, Policy
from core.agent.run import play
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.world.wire import LOSES_REQUEST, ON_A_READ

from ...shared.lab import LabSettings, lab_link
from ...shared.labels import BEHAVIOURS, FAULTS, POLICIES, READ_FAULTS, TASKS
from ...shared.narration import diagram_rows, is_a_step, steps_of, tell
from ...shared.offers import Onward, ending, onward_from, own_words
from ...shared.real.casting import Casting
from ...shared.stage.pieces import Stage, Tap, shared_pieces, stage_of
from ...shared.stage.scenes import Scene, reels_by_step
from ...shared.verdicts import about_a_report, effects, moral, report_chip, task_chip
from ...widgets.controls import Field, controls, menu, switch
from ...widgets.course import LESSONS
from ...widgets.link import Link, Viewing
from ...widgets.markup import macro
from ...widgets.sequence import sequence
from ...widgets.stepper import Frame
from ...widgets.views import show
from .settings import LabPageSettings

_TEMPLATE = "lessons/failure_lab/view.html"
_hood = partial(macro, "shared/runs.html")
FIRST_FAULTS = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE)
FIRST_POLICIES = (Policy.STOP, Policy.RECONCILE, Policy.RETRY_SAME_ID, Policy.RETRY_NEW_ID)
_ORDINALS = ("", "second ", "third ")

_OUTBOUND = {
    "Drop it": Fault.DROP_REQUEST,
    "Delay it": Fault.DELAY_REQUEST,
    "Deliver it": Fault.NONE,
}
_INBOUND = {
    "Drop it": Fault.DROP_RESPONSE,
    "Delay it": Fault.DELAY_RESPONSE,
    "Deliver it": Fault.NONE,
}
# A name, and a hint that takes a task's nouns.
RECOVERIES = {
    Policy.RECONCILE: ("Ask for the status", "Did it work?"),
    Policy.RETRY_SAME_ID: ("Retry, same id", "{Verb} again"),
    Policy.RETRY_NEW_ID: ("Retry blindly", "{Verb} again, new id"),
}


@dataclass(frozen=True)
class Rendered:
    run: Run
    stage: Markup
    diagram: Markup
    frames: tuple[Frame, ...]


@lru_cache(maxsize=256)
def rendered(settings: LabSettings) -> Rendered:
    """For a run that any visitor can name by its link."""
    run = play(settings.setup)
    return _render(settings, run, stage_of(run, draw=shared_pieces))


def on_show(cast: Casting[LabPageSettings]) -> Rendered:
    if cast.is_public:
        return rendered(cast.link.settings.lab)
    run = play(cast.setup)
    return _render(cast.link.settings.lab, run, stage_of(run))


def run_on_show(link: Link[LabPageSettings]) -> Run:
    cast = Casting(link)
    return rendered(link.settings.lab).run if cast.is_public else play(cast.setup)


def _render(settings: LabSettings, run: Run, stage: Stage) -> Rendered:
    steps = steps_of(run)
    events = [moment.event for moment in steps]
    rows = diagram_rows(events, run.scenario, partial(_fork_links, settings))
    return Rendered(run, stage.set(), sequence(rows), tuple(_frames(settings, run, stage)))


def forks(settings: LabSettings, request: int, outbound: bool) -> dict[str, tuple[Fault, ...]]:
    """The schedule behind each choice for a request or its reply. None changes an earlier step."""
    if request > MAX_REQUESTS:  # a real model can send more, and those travel clean
        return {}
    fault = settings.fault_on(request)
    if outbound:
        choices = _OUTBOUND
        fate = Fault.DROP_REQUEST if fault in LOSES_REQUEST else fault
        fate = fate if fate in choices.values() else Fault.NONE
    else:
        choices, fate = _INBOUND, Fault.NONE if fault is Fault.LATE_TIMEOUT else fault
        if fate not in choices.values():
            return {}  # the fault made this reply, and a request meets only one fault
    earlier = tuple(settings.fault_on(number) for number in range(1, request))
    return {label: (*earlier, other) for label, other in choices.items() if other is not fate}


def _fork_links(settings: LabSettings, request: int, outbound: bool) -> tuple[tuple[str, str], ...]:
    choices = forks(settings, request, outbound)
    return tuple((label, lab_link(settings, fault=faults)) for label, faults in choices.items())


def _frames(settings: LabSettings, run: Run, stage: Stage) -> Iterator[Frame]:
    task, judged, steps = run.scenario, iter(run.judgement.reports), steps_of(run)
    latest = evidence = rows = said = Markup()
    report, stored, request = None, None, 0
    reels = reels_by_step(run, lambda event: is_a_step(event, run))
    each_step = zip(steps, _kinds(run, steps), reels, strict=True)
    for number, (moment, kinds, reel) in enumerate(each_step, 1):
        event, scene = moment.event, reel[-1]
        last = number == len(steps) and run.report is not None
        if not scene.says or isinstance(event, ev.Said):  # its last words stay to the end
            said = own_words(run, event)
        beat = tell(event, task)
        caption = beat.caption
        if beat.title:
            latest = _hood("detail")(beat, event)
            evidence = evidence if isinstance(event, ev.Returned) else latest
        match event:
            case ev.Sent():
                request = event.number
            case ev.Reported():
                early = not any(thing.ours for thing in scene.things)
                report, caption = event, about_a_report(run, next(judged), before_the_commit=early)
            case ev.Committed() if scene.things[1:]:
                count = effects(task, len(scene.things))
                caption = f"{caption.partition('.')[0]}. Now there are {count}."
        # Beside the report stands the message that decided it, not the model's copy.
        detail = evidence if scene.says or report else latest
        if moment.rows is not stored:
            stored = moment.rows
            rows = _hood("true_rows")(stored, run.before, scene.harm in {"duplicate", "wrong"})
        can_fail = not (report or isinstance(event, ev.Fetched))  # no fault is aimed at a fetch
        tap = _tap(settings, scene, request, number) if can_fail else None
        chips = [task_chip(run), report_chip(run)] if last else []
        onward = _recoveries(settings, scene) if last else []
        if onward:
            offer = "Rewind, and try another way." if scene.harm else "What should happen next?"
            caption = f"{moral(run)} {offer}"
        elif last:
            caption = moral(run)
            onward = onward_from(Link(LESSONS["failure-lab"], settings, Viewing()), run)
        yield Frame(
            said + (ending(report, chips, onward) if report else Markup()),
            caption,
            kinds,
            stage.reel(reel, tap),
            stage.spoken(scene),
            detail + rows,
        )


def _tap(settings: LabSettings, scene: Scene, request: int, step: int) -> Tap | None:
    """Cut the message that is on the wire, or fix the wire under the one that has just fallen."""
    if not (message := scene.message) or message.drawing != "envelope":
        return None
    choices = forks(settings, request, message.outbound)
    if message.end == "ground" and "Deliver it" in choices:
        return Tap("Fix", lab_link(settings, fault=choices["Deliver it"], step=step))
    if message.mark or message.end not in {"middle", "far", "gate"}:
        return None
    # The loss takes the place of a reply's arrival, and otherwise the next step.
    lost_at = step + (message.end != "gate")
    doomed = settings.fault_on(request) is (_OUTBOUND if message.outbound else _INBOUND)["Drop it"]
    faults = settings.fault if doomed else choices.get("Drop it")
    return Tap("Cut", lab_link(settings, fault=faults, step=lost_at)) if faults else None


def _kinds(run: Run, steps: list[Moment]) -> Iterator[tuple[str, ...]]:
    """A link may name the kind of an event that never takes a step. It lands on the next one."""
    shown = {moment.event.kind for moment in steps}
    passed: list[str] = []
    for event in run.events:
        if is_a_step(event, run):
            yield (event.kind, *passed)
        elif event.kind not in shown:
            passed.append(event.kind)


def _recoveries(settings: LabSettings, end: Scene) -> list[Onward]:
    """Other things to try, if the run ends in doubt or in harm."""
    useful = {Outcome.UNKNOWN: tuple(RECOVERIES), Outcome.PENDING: (Policy.RECONCILE,)}
    task = settings.task
    doubt = Outcome.UNKNOWN if end.harm and end.troubled else end.outcome
    return [
        Onward(
            name,
            lab_link(settings, policy=policy),
            task.nouns.fill(hint) if task.final.writes else "",
        )
        for policy, (name, hint) in RECOVERIES.items()
        if policy in useful.get(doubt, ()) and policy is not settings.policy
    ]


def fit_faults_to_the_task(link: Link[LabPageSettings]) -> None:
    """A link may name a fault that a read cannot meet. Say so, and name what it acts as."""
    named = link.settings.fault
    if (fitting := _fitting(link.settings)) != named:
        misfit = next(fault for fault in named if fault in ON_A_READ)
        link.settings = LabPageSettings.model_validate({**vars(link.settings), "fault": fitting})
        link.notices.append(
            f"The link’s fault={misfit} does not apply: this task only reads, with no commit, "
            f"queue or operation id. It plays as “{READ_FAULTS[ON_A_READ[misfit]]}”."
        )
        st.rerun()  # the header, which shows notices, is already drawn


def _fitting(settings: LabSettings) -> tuple[Fault, ...]:
    acts_as = {} if settings.task.final.writes else ON_A_READ
    return tuple(acts_as.get(fault, fault) for fault in settings.fault)


def lab_controls(cast: Casting[LabPageSettings], run: Run) -> None:
    link, settings = cast.link, cast.link.settings
    policies = POLICIES if settings.explore else (*FIRST_POLICIES, settings.policy)
    task = link.bind_value("scenario", settings.scenario, partial(_with_task, settings))
    controls(
        link,
        menu("Task", TASKS, task),
        _fault_menu(link, 1, "What goes wrong"),
        menu("The application’s policy", {p: POLICIES[p] for p in policies}, link.bind("policy")),
        *cast.menus(offered=settings.explore),
        switch("Explore", link.bind("explore")),
        key="lab",
    )
    if settings.explore:
        controls(link, *_further_controls(link), key="lab-explore")
    if not link.on_route:
        public = cast.is_public
        remarks = _shared_remarks(settings.lab) if public else _remarks(settings.lab, run)
        if remarks:
            show(remarks, key="remarks")


def _further_controls(link: Link[LabPageSettings]) -> Iterator[Field]:
    task = link.settings.task
    behaviours = {name: task.nouns.fill(BEHAVIOURS[name]) for name in behaviours_of(task)}
    if link.settings.writer == "scripted":
        yield menu("The scripted model", behaviours, link.bind("model"))
    yield _fault_menu(link, 2, "On a second request")
    yield _fault_menu(link, 3, "On a third request")
    for own in task.settings:
        bound = link.bind(own.name)
        yield menu(own.label, own.choices, bound) if own.choices else switch(own.label, bound)
    if task.final.needs_approval:
        yield switch("User approves", link.bind("approved"))
    yield switch("User has permission", link.bind("permitted"))


def _fault_menu(link: Link[LabPageSettings], request: int, label: str) -> Field:
    settings = link.settings

    def as_changes(fault: Fault) -> dict[str, object]:
        numbers = range(1, MAX_REQUESTS + 1)
        return {"fault": [fault if n == request else settings.fault_on(n) for n in numbers]}

    labels, now = _fault_labels(settings), settings.fault_on(request)
    offered = labels if settings.explore else {f: labels[f] for f in (*FIRST_FAULTS, now)}
    return menu(label, offered, link.bind_value(f"fault{request}", now, as_changes))


def _fault_labels(settings: LabSettings) -> Mapping[Fault, str]:
    return FAULTS if settings.task.final.writes else READ_FAULTS


def _with_task(settings: LabSettings, name: ScenarioName) -> dict[str, object]:
    """The model and the faults stay, as far as the new task has them."""
    model = settings.model if settings.model in behaviours_of(SCENARIOS[name]) else Behaviour.HONEST
    faults = _fitting(settings.model_copy(update={"scenario": name}))
    return {"scenario": name, "model": model, "fault": faults}


@lru_cache(maxsize=256)
def _shared_remarks(settings: LabSettings) -> Markup:
    return _remarks(settings, rendered(settings).run)


def _remarks(settings: LabSettings, run: Run) -> Markup:
    labels = _fault_labels(settings)
    unseen = _beyond_the_controls(settings, labels)
    idle = [(labels[settings.fault_on(number)], why) for number, why in _idle_faults(settings, run)]
    remarks = macro(_TEMPLATE, "remarks")
    return remarks(settings.scenario, unseen, idle) if unseen or idle else Markup()


def _idle_faults(settings: LabSettings, run: Run) -> Iterator[tuple[int, str]]:
    """Each request whose fault is chosen and changes nothing in this run, and why."""
    if not run.report:  # the model may yet send it
        return
    sent, asking = run.every(ev.Sent), None
    queued = set()
    for event in run.events:
        if isinstance(event, ev.Sent):
            asking = event.number
        elif event.kind is ev.EventKind.QUEUED:
            queued.add(asking)
    for number, fault in enumerate(settings.fault, 1):
        if fault is not Fault.NONE and number > len(sent):
            yield number, f"no {_ORDINALS[number - 1]}request is sent"
        elif fault in {Fault.QUEUE, Fault.QUEUE_THEN_FAIL} and number not in queued:
            yield number, "a question, or an id that the service knows, is never queued"


def _beyond_the_controls(settings: LabSettings, faults: Mapping[Fault, str]) -> list[str]:
    """Settings that shape this run and that no visible control shows."""
    unseen = [f"The gate skips “{name.replace('_', ' ')}”" for name in settings.waive]
    if settings.world.id_already_used:
        unseen.append("Our id was used before")
    if settings.explore:
        return unseen
    task, model = settings.task, settings.model
    misbehaves = model is not Behaviour.HONEST and settings.writer == "scripted"
    others = {
        f"Model: {task.nouns.fill(BEHAVIOURS[model])}": misbehaves,
        **{f"Request {n}: {faults[f]}": True for n, f in enumerate(settings.fault[1:], 2)},
        "No permission": not settings.permitted,
        "The user declines": not settings.approved and task.final.needs_approval,
    }
    for own in task.settings:
        value, usual = getattr(task, own.name), getattr(SCENARIOS[settings.scenario], own.name)
        others[own.when_changed.format(choice=own.choices.get(value))] = value != usual
    return unseen + [text for text, applies in others.items() if applies]
