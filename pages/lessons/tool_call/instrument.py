"""A run as the five steps of a tool call, and the visitor's choices."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import Prose, ToolCall, ToolResult
from core.agent.history import Run
from core.agent.messages import Json
from core.agent.model.vendors import Turn, Vendor, message, request_body, turn_in
from core.agent.names import Outcome
from core.agent.run import Setup
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.base import Scenario
from core.agent.scenarios.calculator import MAX_LENGTH, Calculator
from core.agent.scenarios.weather import Weather

from ...shared.labels import VENDORS, call_label, result_label
from ...shared.offers import approval, cut_the_reply, ending, onward_from
from ...shared.stage.pieces import stage_of
from ...shared.stage.scenes import phases_of
from ...widgets.controls import controls, drop_switch, menu, switch, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.stepper import Frame
from ...widgets.views import notice
from .settings import TASKS, ToolSettings

RULES = {
    "on": "Allow the tool",
    "blocked": "Block the tool",
    "approval": "Ask me first",
    "off": "Switch tools off",
}
WRITERS = {"scripted": "The scripted model", "real": "A real model"}
_TEMPLATE = "lessons/tool_call/view.html"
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
    phase: str


@dataclass(frozen=True)
class DetailView(View):
    drawn_by = _TEMPLATE, "under_the_hood"
    phase: str
    blocks: Sequence[Block]
    size: int  # of the prompt, in characters
    exact: Json
    events: Mapping[ev.EventKind, ev.Event]  # this phase's, by kind
    vendors: Mapping[Vendor, str]
    vendor: Vendor


def staged(run: Run, link: Link[ToolSettings], author: str) -> tuple[Markup, list[Frame]]:
    """`author` says where the note came from, if a real model wrote it."""
    vendor, prompt = link.settings.format, run.every(ev.Prompted)[0].prompt
    blocks = [Block("System", prompt.system, "plain", "offer")]
    if prompt.tools:
        blocks.append(Block("Tools", ", ".join(t.name for t in prompt.tools), "app", "offer"))
    blocks.append(Block("User", prompt.request, "plain", "offer"))
    stage, counter = stage_of(run, database_from_the_start=False), macro(_TEMPLATE, "counter")
    turns: list[Turn] = []
    frames, runs = [], 0
    for step, (phase, events, scenes) in enumerate(phases_of(run, _BEGINS), 1):
        if turn := turn_in(events[0]):
            turns.append(turn)
            blocks.append(_block(turn, phase, run.scenario))
        body, by_kind = request_body(vendor, prompt, turns), {e.kind: e for e in events}
        size, exact = (
            len(json.dumps(body, ensure_ascii=False)),
            message(vendor, turn) if turn else body,
        )
        *earlier, last = stage.reel(scenes, cut_the_reply(link, scenes[-1], step))
        reel = [(*scene, counter(runs)) for scene in earlier]
        runs += sum(isinstance(event, ev.Sent) for event in events)
        reel.append((*last, counter(runs), *_question(run, link, phase)))
        below = macro(_TEMPLATE, "author")(author) if author and phase == "request" else Markup()
        if phase == "answer" and run.report:
            below = ending(run.report, (), onward_from(link, run))
        detail = DetailView(phase, blocks, size, exact, by_kind, VENDORS, vendor).html()
        caption, spoken = _caption(phase, run), stage.spoken(scenes[-1])
        frames.append(Frame(below, caption, tuple(by_kind), tuple(reel), spoken, detail))
    return stage.set(), frames


def _question(run: Run, link: Link[ToolSettings], phase: str) -> list[Markup]:
    if phase != "run" or run.report:
        return []
    arguments = run.every(ev.ApprovalAsked)[0].inspection.arguments
    return [approval(f"Send this exact email? “{arguments['body']}”", link, 3)]


def _block(turn: Turn, phase: str, task: Scenario) -> Block:
    match turn:
        case ToolCall():
            return Block("Model", call_label(turn, task), "model", phase)
        case ToolResult():
            tone = "bad" if turn.is_error else "db"
            return Block("Tool result", result_label(turn, task), tone, phase)
        case Prose():
            return Block("Model", turn.text, "model", phase)


def _caption(phase: str, run: Run) -> str:
    offered, lost = bool(run.every(ev.Prompted)[0].prompt.tools), bool(run.every(ev.TimedOut))
    match phase:
        case "offer" if not offered:
            return "No tools are offered. The model has only its own words."
        case "offer":
            return "The application gives the model the question, and offers it a tool."
        case "request":
            return (
                "The model writes a note that asks for the tool. It is only text: nothing has run."
            )
        case "run" if not run.report:
            return "The application stops, and waits for you. Approve the email, or decline it."
        case "run" if not run.every(ev.Sent):
            return f"The tool never runs. {run.every(ev.Checked)[-1].inspection.problem}"
        case "run" if lost:
            return "The application runs the tool, and the reply is lost on the way back."
        case "run":
            return run.scenario.nouns.fill(
                "The application checks the note, and runs the tool: it asks the {service}."
            )
        case "result":
            what = "timeout" if lost else "result"
            return f"The application adds the {what} to the prompt, for the model to read."
    if not offered:
        return "The model answers fluently, and nothing ran. It made the answer up."
    if lost:
        return "The model saw only a timeout and answers anyway. The outcome is UNKNOWN."
    if run.outcome is Outcome.REJECTED:
        return "The model reads the error, and passes it on."
    return "The model puts the result into words. It only wrote: the application ran the tool."


def tool_controls(link: Link[ToolSettings]) -> tuple[Setup, str]:
    """The run to play, and where its note came from if a real model wrote it."""
    asks = SCENARIOS[link.settings.scenario].final.needs_approval
    if link.settings.tools == "approval" and not asks:
        link.settings = link.settings.model_copy(update={"tools": "on"})
    settings = link.settings
    task, rules = settings.task, {k: v for k, v in RULES.items() if k != "approval" or asks}
    titles = {name: SCENARIOS[name].title for name in TASKS}
    controls(
        link,
        menu("Task", titles, link.bind("scenario", approved=None)),
        menu("You are the application", rules, link.bind("tools", approved=None)),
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
