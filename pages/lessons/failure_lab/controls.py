"""Three choices for a beginner, and the rest behind Explore."""

import streamlit as st

from core.agent.names import Behaviour, Fault, Policy

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.views import show
from ..runs.labels import BEHAVIOURS, FAULTS, POLICIES
from .settings import TASKS, LabSettings, behaviours_for

Here = Link[LabSettings]
FIRST_FAULTS = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE)
FIRST_POLICIES = (Policy.STOP, Policy.RECONCILE, Policy.RETRY_SAME_ID, Policy.RETRY_NEW_ID)


def lab_controls(link: Here) -> None:
    settings = link.settings

    def change_task(task: str) -> dict[str, object]:
        keeps = settings.model in behaviours_for(task)
        return {"scenario": task, "model": settings.model if keeps else Behaviour.HONEST}

    policies = POLICIES if settings.explore else (*FIRST_POLICIES, settings.policy)
    with controls():
        menu("Task", TASKS, link.bind_value("scenario", settings.scenario, change_task))
        _fault_menu(link, 1, "What goes wrong")
        offered = {policy: POLICIES[policy] for policy in policies}
        menu("The application’s policy", offered, link.bind("policy"))
        st.toggle("Explore", **link.bind("explore"))
    if settings.explore:
        _explore(link)
    if unseen := _beyond_the_controls(settings):
        plain = href("failure-lab", scenario=settings.scenario)
        show(macro("lessons/failure_lab/frames.html", "also_set")(unseen, plain), key="also-set")


def _fault_menu(link: Here, request: int, label: str) -> None:
    settings = link.settings
    current = settings.fault_on(request)
    faults = FAULTS if settings.explore else (*FIRST_FAULTS, current)
    bound = link.bind_value(
        f"fault-{request}", current, lambda fault: {"fault": settings.faults_with(request, fault)}
    )
    menu(label, {fault: FAULTS[fault] for fault in faults}, bound)


def _explore(link: Here) -> None:
    task = link.settings.scenario
    with controls("explore"):
        behaviours = {behaviour: BEHAVIOURS[behaviour] for behaviour in behaviours_for(task)}
        menu("The scripted model", behaviours, link.bind("model"))
        _fault_menu(link, 2, "On a second request")
        _fault_menu(link, 3, "On a third request")
        if task == "assign":
            owners = {"birch": "Team Birch", "atlas": "Team Atlas"}
            menu("Search belongs to", owners, link.bind("owner"))
            st.toggle("Ambiguous report", **link.bind("ambiguous"))
        if task == "train":
            st.toggle("User approves", **link.bind("approved"))
        st.toggle("User has permission", **link.bind("permitted"))


def _beyond_the_controls(settings: LabSettings) -> list[str]:
    """Settings that shape this run and that no visible control shows."""
    unseen = [f"The gate skips “{name.replace('_', ' ')}”" for name in settings.waive]
    if settings.setup.id_already_used:
        unseen.append("Our id was used before")
    if settings.explore:
        return unseen
    assign = settings.scenario == "assign"
    others = {
        f"Model: {BEHAVIOURS[settings.model]}": settings.model is not Behaviour.HONEST,
        **{f"Request {n}: {FAULTS[f]}": True for n, f in enumerate(settings.fault[1:], 2)},
        "No permission": not settings.permitted,
        "The user declines": not settings.approved and settings.scenario == "train",
        "Team Atlas owns Search": assign and settings.owner == "atlas",
        "Ambiguous report": assign and settings.ambiguous,
    }
    return unseen + [text for text, applies in others.items() if applies]
