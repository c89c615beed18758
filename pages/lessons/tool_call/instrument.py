"""A run as the five steps of a tool call, and the visitor's choices above it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.agent import events as ev
from core.agent.conversation import Prose, ToolCall, ToolResult
from core.agent.history import Moment, Run
from core.agent.messages import Json
from core.agent.model.vendors import Turn, Vendor, message, request_body, turn_in
from core.agent.names import Outcome
from core.agent.run import Setup
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.base import Scenario
from core.agent.scenarios.calculator import MAX_LENGTH, Calculator
from core.agent.scenarios.weather import Weather

from ...shared.labels import VENDORS, call_label, result_label
from ...shared.narration import phases_of
from ...shared.verdicts import Chip, prose_chips
from ...widgets.controls import controls, drop_switch, menu, switch, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.stepper import Frame
from ...widgets.views import notice, show
from .settings import TASKS, ToolSettings

RULES = {
    "on": "Allow the tool",
    "blocked": "Block the tool",
    "approval": "Ask me first",
    "off": "Switch tools off",
}
WRITERS = {"scripted": "The scripted model", "real": "A real model"}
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


@dataclass(frozen=True)
class StageView(View):
    drawn_by = "lessons/tool_call/view.html", "frame"
    stages: Mapping[str, tuple[str, str]]
    stage: str
    blocks: Sequence[Block]
    size: int  # of the prompt, in characters
    exact: Json
    events: Mapping[str, ev.Event]  # this stage's, by kind
    moment: Moment
    run: Run
    runs: int  # of the tool, so far
    chips: Sequence[Chip]
    vendors: Mapping[Vendor, str]
    link: Link[ToolSettings]
    author: str  # where the request came from, if a real model wrote it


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
            blocks.append(_block(turn, stage, run.scenario))
        body = request_body(vendor, prompt, turns)
        html = StageView(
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
        ).html()
        frames.append(Frame(html, _caption(stage, run), tuple(event.kind for event in events)))
    return frames


def _block(turn: Turn, stage: str, task: Scenario) -> Block:
    match turn:
        case ToolCall():
            return Block("Model", call_label(turn, task), "model", stage)
        case ToolResult():
            tone = "bad" if turn.is_error else "db"
            return Block("Tool result", result_label(turn, task), tone, stage)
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
            return "The application runs the tool, and the reply is lost on the way back."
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


def introduction(link: Link[Any]) -> None:
    if not link.view.present:
        show(macro("lessons/tool_call/view.html", "introduction")(), key="introduction")


def tool_controls(link: Link[ToolSettings]) -> tuple[Setup, str]:
    """The run to play, and where its request came from if a real model wrote it."""
    asks = SCENARIOS[link.settings.scenario].final.needs_approval
    if link.settings.tools == "approval" and not asks:
        link.settings = link.settings.model_copy(update={"tools": "on"})
    settings = link.settings
    task, rules = settings.task, {k: v for k, v in RULES.items() if k != "approval" or asks}
    titles = {name: SCENARIOS[name].title for name in TASKS}
    controls(
        link,
        menu("Task", titles, link.bind("scenario", approved=None)),
        menu("You are the gatekeeper", rules, link.bind("tools", approved=None)),
        drop_switch(link),
        switch(
            "Explore", link.bind("explore"), disabled=not isinstance(task, Weather | Calculator)
        ),
    )
    if settings.explore and isinstance(task, Weather):
        city = text_box("City: try Pune or Veloria", link.bind("city"))
        writer = menu("Who writes the request", WRITERS, link.bind("writer"))
        controls(link, city, writer, key="explore")
    if settings.explore and isinstance(task, Calculator):
        label = f"Your own sum, up to {MAX_LENGTH} characters"
        controls(link, text_box(label, link.bind("expression")), key="explore")
    real = settings.writer == "real" and isinstance(task, Weather) and settings.tools != "off"
    if real and (written := written_call(settings.city)):
        return replace(settings.setup, opening_call=written[0]), written[1]
    return settings.setup, ""


def written_call(city: str) -> tuple[ToolCall, str] | None:
    """Let the real model write the weather request. The executor treats it like any other."""
    # Imported here, so that the page loads none of the model until it is asked for.
    from core.predict.demos.weather import question_about, split_request, weather_prompt

    from ...shared.model import ask

    answer = ask(lambda model: model.generate(weather_prompt(question_about(city))))
    if answer is None:
        notice("The scripted model writes this request.", key="scripted-instead", tone="plain")
        return None
    request = split_request(answer.result.text)
    call = ToolCall("call_1", request.name or "(no name)", request.arguments or request.text)
    return call, answer.origin


def choose_in_frame(link: Link[ToolSettings], action: str) -> None:
    link.change(format=action)
