"""A run as the five steps of a tool call."""

import json
from dataclasses import dataclass

from core.agent import events as ev
from core.agent.conversation import Prose, ToolCall, ToolResult
from core.agent.history import Run
from core.agent.model.vendors import Turn, message, request_body, turn_in
from core.agent.names import Outcome

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.stepper import Frame
from ..runs.labels import VENDORS
from ..runs.messages import call_label, result_label
from ..runs.story import phases_of
from ..runs.verdicts import prose_chips
from .settings import ToolSettings

STAGES = {
    "offer": ("Offer tools", "app"),
    "request": ("Model requests", "model"),
    "run": ("Code runs", "app"),
    "result": ("Result goes back", "app"),
    "answer": ("Model answers", "model"),
}
_BEGINS = {
    ev.Prompted: "offer",
    ev.Proposed: "request",
    ev.ApprovalAsked: "run",
    ev.Checked: "run",
    ev.Returned: "result",
    ev.Said: "answer",
}


@dataclass(frozen=True)
class Block:
    """One piece of the prompt."""

    name: str
    text: str
    tone: str
    stage: str


def frames_of(run: Run, link: Link[ToolSettings], author: str) -> list[Frame]:
    vendor, prompt = link.settings.format, run.every(ev.Prompted)[0].prompt
    blocks = [Block("System", prompt.system, "plain", "offer")]
    if prompt.tools:
        blocks.append(Block("Tools", ", ".join(t.name for t in prompt.tools), "app", "offer"))
    blocks.append(Block("User", prompt.request, "plain", "offer"))
    turns: list[Turn] = []
    frames, runs, chips = [], 0, prose_chips(run)
    for stage, moments in phases_of(run, _BEGINS):
        events = [moment.event for moment in moments]
        runs += sum(isinstance(event, ev.Sent) for event in events)
        if turn := turn_in(events[0]):
            turns.append(turn)
            blocks.append(_block(turn, stage))
        body = request_body(vendor, prompt, turns)
        html = macro("lessons/tool_call/frames.html", "frame")(
            stages=STAGES,
            stage=stage,
            blocks=blocks,
            size=len(json.dumps(body, ensure_ascii=False)),
            exact=message(vendor, turn) if turn else body,
            events={event.kind: event for event in events},
            moment=moments[-1],
            run=run,
            runs=runs,
            chips=chips,
            vendors=VENDORS,
            link=link,
            author=author,
        )
        frames.append(Frame(html, _caption(stage, run), tuple(event.kind for event in events)))
    return frames


def _block(turn: Turn, stage: str) -> Block:
    match turn:
        case ToolCall():
            return Block("Model", call_label(turn), "model", stage)
        case ToolResult():
            return Block("Tool result", result_label(turn), "bad" if turn.is_error else "db", stage)
        case Prose():
            return Block("Model", turn.text, "model", stage)


def _caption(stage: str, run: Run) -> str:
    offered, lost = bool(run.every(ev.Prompted)[0].prompt.tools), bool(run.every(ev.TimedOut))
    match stage:
        case "offer" if not offered:
            return "No tools are offered. The model has only its own words."
        case "offer":
            return "The application sends the question, with a description of each tool."
        case "request":
            return "The model writes a request for the tool. It is only text: nothing has run."
        case "run" if not run.report:
            return "The application stops, and waits for you. Approve the email, or decline it."
        case "run" if not run.every(ev.Sent):
            return "The application’s checks stop the request, so the tool never runs."
        case "run" if lost:
            return "The application runs the tool, and the response is lost on the way back."
        case "run":
            return "The application checks the request, and its own code runs the tool."
        case "result":
            what = "The timeout" if lost else "The result"
            return f"{what} is added to the prompt, and the whole prompt is sent again."
    if not offered:
        return "The model answers fluently, and nothing ran. It made the answer up."
    if lost:
        return "The model saw only a timeout and answers anyway. The outcome is UNKNOWN."
    if run.outcome is Outcome.REJECTED:
        return "The model reads the error, and passes it on."
    return "The model reads the result, and puts it into words. The application ran the tool."
