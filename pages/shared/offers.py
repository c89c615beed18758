"""What a staged run offers its visitor: a decision, a cut in the wire, and a way onward."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from core.agent.events import Reported
from core.agent.history import Run
from core.agent.names import Fault, Outcome
from core.agent.scenarios import SCENARIOS

from ..widgets.course import next_stop
from ..widgets.link import Link
from ..widgets.markup import macro
from ..widgets.query import href
from .stage.pieces import Tap
from .stage.scenes import Scene
from .verdicts import Chip

_TEMPLATE = "shared/runs.html"


class Onward(NamedTuple):
    label: str
    href: str
    hint: str = ""
    obvious: bool = False


def approval(question: str, link: Link[Any], step: int) -> Markup:
    """A piece of the stage. Either answer goes on at `step`."""
    yes, no = (link.to(approved=answer, step=step) for answer in (True, False))
    return macro(_TEMPLATE, "approval")(question, yes, no)


def cut_the_reply(link: Link[Any], scene: Scene, step: int) -> Tap | None:
    """For a page whose one fault is a lost reply."""
    if scene.message and scene.message.end == "gate":
        return Tap("Cut", link.to(fault=Fault.DROP_RESPONSE, step=step))
    return None


def ending(report: Reported, chips: Sequence[Chip], onward: Sequence[Onward]) -> Markup:
    return macro(_TEMPLATE, "ending")(report, chips, onward)


def onward_from(link: Link[Any], run: Run) -> list[Onward]:
    stop = next_stop(link)
    onward = [Onward(f"{stop.invitation} →", stop.href, obvious=True)] if stop else []
    if run.outcome is Outcome.UNKNOWN:
        task = next(name for name, task in SCENARIOS.items() if type(task) is type(run.scenario))
        onward.insert(0, Onward("What now? Open the lab", href("failure-lab", scenario=task)))
    return onward
