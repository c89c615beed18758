"""What a staged run offers its visitor: a decision, a cut in the wire, and a way onward."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from core.agent.events import Event, Proposed, Reported, Said, Sent
from core.agent.history import Run
from core.agent.names import Fault, Outcome
from core.agent.scenarios import SCENARIOS

from ..widgets.course import next_stop
from ..widgets.link import Link
from ..widgets.markup import macro
from ..widgets.query import href
from .stage.pieces import Tap
from .stage.scenes import Phase
from .verdicts import Chip, guess_chips, task_chip

_TEMPLATE = "shared/runs.html"


class Onward(NamedTuple):
    label: str
    href: str
    hint: str = ""
    obvious: bool = False


def approval(question: str, link: Link[Any], step: int) -> Markup:
    """A piece of the stage. Either answer goes on at `step`."""
    settings = link.settings
    yes, no = (
        link.to(approved=answer, step=step)
        if settings.approved is None
        else link.to(then=(*settings.then, answer), step=step)
        for answer in (True, False)
    )
    return macro(_TEMPLATE, "approval")(question, yes, no)


def cut_the_reply(link: Link[Any], phase: Phase, step: int) -> Tap | None:
    """For a page whose one fault is a lost reply to the first request."""
    first = any(isinstance(event, Sent) and event.number == 1 for event in phase.events)
    if first and (message := phase.scenes[-1].message) and message.end == "gate":
        return Tap("Cut", link.to(fault=Fault.DROP_RESPONSE, then=None, step=step))
    return None


def own_words(run: Run, event: Event) -> Markup:
    """All that a real model wrote at this event, since the stage has room for only its start."""
    match event:
        case Proposed(place=1, turn=turn) if run.author and turn.text:
            return macro(_TEMPLATE, "own_words")(f"{run.author} writes beside it", turn.text, [])
        case Said(prose=prose) if run.author and prose.text:
            text = prose.text + " [cut off]" * prose.cut_off
            return macro(_TEMPLATE, "own_words")(f"{run.author} says", text, guess_chips(run))
    return Markup()


def harm_chips(run: Run) -> list[Chip]:
    return [task_chip(run)] if run.judgement.rows_harmed else []


def ending(report: Reported, chips: Sequence[Chip], onward: Sequence[Onward]) -> Markup:
    return macro(_TEMPLATE, "ending")(report, chips, onward)


def onward_from(link: Link[Any], run: Run) -> list[Onward]:
    stop = next_stop(link)
    onward = [Onward(f"{stop.invitation} →", stop.href, obvious=True)] if stop else []
    if run.outcome is Outcome.UNKNOWN:
        task = next(name for name, task in SCENARIOS.items() if type(task) is type(run.scenario))
        onward.insert(0, Onward("What now? Open the lab", href("failure-lab", scenario=task)))
    return onward
