"""Three choices for a beginner, and the rest behind Explore.

These are the browser's own menus, in one view. Streamlit's would add 25 script files to a first
visit and double the cost of a change, on the one page that a whole class opens at once.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from urllib.parse import parse_qsl

import streamlit as st
from markupsafe import Markup

from core.agent.events import EventKind, Sent
from core.agent.names import MAX_REQUESTS, Behaviour, Fault, Policy
from core.agent.world.wire import ON_A_READ

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from ..runs.labels import BEHAVIOURS, FAULTS, POLICIES, READ_FAULTS
from .frames import rendered
from .settings import TASKS, LabSettings, behaviours_for

FIRST_FAULTS = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE)
FIRST_POLICIES = (Policy.STOP, Policy.RECONCILE, Policy.RETRY_SAME_ID, Policy.RETRY_NEW_ID)
_ORDINALS = ("", "second ", "third ")


def fit_faults_to_the_task(link: Link[LabSettings]) -> None:
    """A link may name a fault that a read cannot meet. Say so, and name what it acts as."""
    named = link.settings.fault
    if (fitting := _fitting(link.settings)) != named:
        misfit = next(fault for fault in named if fault in ON_A_READ)
        link.settings = LabSettings.model_validate({**vars(link.settings), "fault": fitting})
        link.notices.append(
            f"The link’s fault={misfit} does not apply: this task only reads, with no commit, "
            f"queue or operation id. It plays as “{READ_FAULTS[ON_A_READ[misfit]]}”."
        )
        st.rerun()  # the header, which shows notices, is already drawn


def _fitting(settings: LabSettings) -> tuple[Fault, ...]:
    return tuple(ON_A_READ.get(f, f) if settings.reads else f for f in settings.fault)


def lab_controls(link: Link[LabSettings]) -> None:
    def on_action(form: str) -> None:
        if link.change(**changes_in(form, link.settings)):
            link.change(fault=_fitting(link.settings))

    show(_form(link.settings), key="controls-lab", kind="form", on_action=on_action)


def changes_in(form: str, settings: LabSettings) -> dict[str, object]:
    """The browser sends every control's value, so that two quick changes cannot lose one."""
    given = dict(parse_qsl(form))
    numbers = range(1, MAX_REQUESTS + 1)
    faults = [given.pop(f"fault{number}", settings.fault_on(number)) for number in numbers]
    task, model = given.get("scenario", settings.scenario), given.get("model", settings.model)
    fits = task in TASKS and model in behaviours_for(task)
    return {**given, "fault": faults, "model": model if fits else Behaviour.HONEST}


@lru_cache(maxsize=256)
def _form(settings: LabSettings) -> Markup:
    labels = READ_FAULTS if settings.reads else FAULTS
    faults = labels if settings.explore else (*FIRST_FAULTS, settings.fault_on(1))
    policies = POLICIES if settings.explore else (*FIRST_POLICIES, settings.policy)
    return macro("lessons/failure_lab/controls.html", "form")(
        settings,
        TASKS,
        {fault: labels[fault] for fault in faults},
        {policy: POLICIES[policy] for policy in policies},
        {behaviour: BEHAVIOURS[behaviour] for behaviour in behaviours_for(settings.scenario)},
        _beyond_the_controls(settings, labels),
        [(labels[settings.fault_on(number)], why) for number, why in _idle_faults(settings)],
    )


def _idle_faults(settings: LabSettings) -> Iterator[tuple[int, str]]:
    """Each request whose fault is chosen and changes nothing in this run, and why."""
    run = rendered(settings).run
    sent, asking = run.every(Sent), None
    queued = set()
    for event in run.events:
        if isinstance(event, Sent):
            asking = event.number
        elif event.kind is EventKind.QUEUED:
            queued.add(asking)
    for number, fault in enumerate(settings.fault, 1):
        if fault is not Fault.NONE and number > len(sent):
            yield number, f"no {_ORDINALS[number - 1]}request is sent"
        elif fault in {Fault.QUEUE, Fault.QUEUE_THEN_FAIL} and number not in queued:
            yield number, "a question, or an id that the service knows, is never queued"


def _beyond_the_controls(settings: LabSettings, faults: Mapping[Fault, str]) -> list[str]:
    """Settings that shape this run and that no visible control shows."""
    unseen = [f"The gate skips “{name.replace('_', ' ')}”" for name in settings.waive]
    if settings.setup.id_already_used:
        unseen.append("Our id was used before")
    if settings.explore:
        return unseen
    assign = settings.scenario == "assign"
    others = {
        f"Model: {BEHAVIOURS[settings.model]}": settings.model is not Behaviour.HONEST,
        **{f"Request {n}: {faults[f]}": True for n, f in enumerate(settings.fault[1:], 2)},
        "No permission": not settings.permitted,
        "The user declines": not settings.approved and settings.scenario == "train",
        "Team Atlas owns Search": assign and settings.owner == "atlas",
        "Ambiguous report": assign and settings.ambiguous,
    }
    return unseen + [text for text, applies in others.items() if applies]
