"""Three choices for a beginner, and the rest behind Explore.

These are the browser's own menus, in one view. Streamlit's would add 25 script files to a first
visit and double the cost of a change, on the one page that a whole class opens at once.
"""

from functools import lru_cache
from urllib.parse import parse_qsl

from markupsafe import Markup

from core.agent.names import MAX_REQUESTS, Behaviour, Fault, Policy

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from ..runs.labels import BEHAVIOURS, FAULTS, POLICIES
from .settings import TASKS, LabSettings, behaviours_for

FIRST_FAULTS = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE)
FIRST_POLICIES = (Policy.STOP, Policy.RECONCILE, Policy.RETRY_SAME_ID, Policy.RETRY_NEW_ID)


def lab_controls(link: Link[LabSettings]) -> None:
    def on_action(form: str) -> None:
        link.change(**changes_in(form, link.settings))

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
    faults = FAULTS if settings.explore else (*FIRST_FAULTS, settings.fault_on(1))
    policies = POLICIES if settings.explore else (*FIRST_POLICIES, settings.policy)
    return macro("lessons/failure_lab/controls.html", "form")(
        settings,
        TASKS,
        {fault: FAULTS[fault] for fault in faults},
        {policy: POLICIES[policy] for policy in policies},
        {behaviour: BEHAVIOURS[behaviour] for behaviour in behaviours_for(settings.scenario)},
        _beyond_the_controls(settings),
    )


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
