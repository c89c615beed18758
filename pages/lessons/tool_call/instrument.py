"""A run as the five steps of a tool call, and the visitor's choices."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import Proposal, Prose, ToolCall, ToolResult
from core.agent.history import Run
from core.agent.messages import Json
from core.agent.model.vendors import Turn, Vendor, message, request_body, turn_in
from core.agent.names import Outcome
from core.agent.run import Setup
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.base import Scenario
from core.agent.scenarios.calculator import MAX_LENGTH, Calculator
from core.agent.scenarios.weather import Weather

from ...shared.labels import VENDORS, call_label, clipped, result_label
from ...shared.narration import one_of_several, out_of_rounds, unfinished_words
from ...shared.offers import approval, cut_the_reply, ending, harm_chips, onward_from, own_words
from ...shared.real.casting import Casting
from ...shared.stage.pieces import stage_of
from ...shared.stage.scenes import phases_of
from ...shared.verdicts import harm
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
MOST_BLOCKS = 12  # a real model's prompt can grow far longer
_PART_REAL = ("part real", "A small real model wrote the note. The last words are scripted.")
_TEMPLATE = "lessons/tool_call/view.html"
_BEGINS = {
    ev.Prompted: "offer",
    ev.Proposed: "request",
    ev.ApprovalAsked: "run",
    ev.Checked: "run",
    ev.Returned: "result",
    ev.Said: "answer",
    ev.RanOutOfRounds: "answer",
}


@dataclass(frozen=True)
class Block:
    """One piece of the prompt."""

    name: str
    text: str
    tone: str
    step: int


@dataclass(frozen=True)
class DetailView(View):
    drawn_by = _TEMPLATE, "under_the_hood"
    phase: str
    blocks: Sequence[tuple[Block, bool]]  # each with whether it is new
    size: int  # of the prompt, in characters
    exact: Json
    events: Mapping[ev.EventKind, ev.Event]  # this phase's, by kind
    vendors: Mapping[Vendor, str]
    vendor: Vendor


def staged(run: Run, link: Link[ToolSettings], author: str) -> tuple[Markup, list[Frame]]:
    """`author` says where the note came from, if a real model wrote only that."""
    vendor, prompt = link.settings.format, run.every(ev.Prompted)[0].prompt
    blocks = [Block("System", prompt.system, "plain", 1)]
    if prompt.tools:
        blocks.append(Block("Tools", ", ".join(t.name for t in prompt.tools), "app", 1))
    blocks.append(Block("User", prompt.request, "plain", 1))
    stage, counter = stage_of(run, database_from_the_start=False), macro(_TEMPLATE, "counter")
    stage = replace(stage, writer=_PART_REAL) if author else stage
    turns: list[Turn] = []
    frames, runs, phases = [], 0, phases_of(run, _BEGINS)
    for step, phase in enumerate(phases, 1):
        name, events, scenes = phase
        if turn := turn_in(events[0]):
            turns.append(turn)
            blocks.append(_block(turn, step, run.scenario))
        elif isinstance(events[0], ev.Proposed):
            turn = Proposal((events[0].call,))
        body, by_kind = request_body(vendor, prompt, turns, run.author), {e.kind: e for e in events}
        size, exact = (
            len(json.dumps(body, ensure_ascii=False)),
            message(vendor, turn) if turn else body,
        )
        *earlier, last = stage.reel(scenes, cut_the_reply(link, phase, step))
        reel = [(*scene, counter(runs)) for scene in earlier]
        runs += sum(isinstance(event, ev.Sent) for event in events)
        reel.append((*last, counter(runs), *_question(events[-1], link, step)))
        below = macro(_TEMPLATE, "author")(author) if author and name == "request" else Markup()
        below += own_words(run, events[0])
        if name == "answer" and run.report:
            below += ending(run.report, harm_chips(run), onward_from(link, run))
        latest = [(block, block.step == step) for block in blocks[-MOST_BLOCKS:]]
        detail = DetailView(name, latest, size, exact, by_kind, VENDORS, vendor).html()
        caption, spoken = _caption(events, run), stage.spoken(scenes[-1])
        frames.append(Frame(below, caption, tuple(by_kind), tuple(reel), spoken, detail))
    return stage.set(), frames


def _question(last: ev.Event, link: Link[ToolSettings], step: int) -> list[Markup]:
    if not isinstance(last, ev.ApprovalAsked):
        return []
    return [approval(f"Send this exact email? “{last.inspection.arguments['body']}”", link, step)]


def _block(turn: Turn, step: int, task: Scenario) -> Block:
    match turn:
        case Proposal():
            calls = ", ".join(call_label(call, task) for call in turn.calls)
            return Block("Model", f"{clipped(turn.text, 200)} {calls}".strip(), "model", step)
        case ToolResult():
            tone = "bad" if turn.is_error else "db"
            return Block("Tool result", result_label(turn, task), tone, step)
        case Prose():
            return Block("Model", turn.text, "model", step)


def _caption(events: Sequence[ev.Event], run: Run) -> str:
    match events[0], events[-1]:
        case ev.Prompted(prompt=prompt), _ if not prompt.tools:
            return "No tools are offered. The model has only its own words."
        case ev.Prompted(), _:
            return "The application gives the model the question, and offers it a tool."
        case ev.Proposed() as proposed, _:
            again = proposed.round > 1 and "The model has read that, and writes another note."
            usual = (
                "The model writes a note that asks for the tool. It is only text: nothing has run."
            )
            return one_of_several(proposed) or again or usual
        case _, ev.ApprovalAsked():
            return "The application stops, and waits for you. Approve the email, or decline it."
        case _, ev.Checked(inspection=inspection):
            return f"The tool never runs. {clipped(inspection.problem, 90)}"
        case _, ev.TimedOut():
            return "The application runs the tool, and the reply is lost on the way back."
        case ev.Returned(result=result), _:
            what = "timeout" if result.content.get("error") == "timeout" else "result"
            return f"The application adds the {what} to the prompt, for the model to read."
        case ev.RanOutOfRounds(rounds=rounds), _:
            return f"{out_of_rounds(rounds)} {harm(run)}".strip()
        case ev.Said(prose=prose), _:
            return harm(run) or unfinished_words(prose) or _about_the_answer(run)
    if any(isinstance(e, ev.Committed) and e is not run.every(ev.Committed)[0] for e in events):
        return "Each note is a new operation, so the application runs the tool once more."
    return run.scenario.nouns.fill(
        "The application checks the note, and runs the tool: it asks the {service}."
    )


def _about_the_answer(run: Run) -> str:
    if run.author:
        if not run.every(ev.Proposed):
            return "The model answers with no note, so no tool ran. Nothing backs up its words."
        return f"The model answers. Whatever its words say, the outcome is {run.outcome}."
    if not run.every(ev.Prompted)[0].prompt.tools:
        return "The model answers fluently, and nothing ran. It made the answer up."
    if run.every(ev.TimedOut):
        return "The model saw only a timeout and answers anyway. The outcome is UNKNOWN."
    if run.outcome is Outcome.REJECTED:
        return "The model reads the error, and passes it on."
    return "The model puts the result into words. It only wrote: the application ran the tool."


def tool_controls(cast: Casting[ToolSettings]) -> None:
    link = cast.link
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
        *cast.menus(offered=settings.explore, more=_small_writer(settings)),
        drop_switch(link),
        switch("Explore", link.bind("explore")),
    )
    if settings.explore and isinstance(task, Weather):
        controls(link, text_box("City: try Pune or Veloria", link.bind("city")), key="explore")
    if settings.explore and isinstance(task, Calculator):
        label = f"Your own sum, up to {MAX_LENGTH} characters"
        controls(link, text_box(label, link.bind("expression")), key="explore")


def _small_writer(settings: ToolSettings) -> dict[str, str]:
    """One more choice of model, where it can play."""
    offered = settings.scenario == "weather" or settings.writer == "real"
    return {"real": "SmolLM2-135M writes only the weather note"} if offered else {}


def with_small_writer(settings: ToolSettings, setup: Setup) -> tuple[Setup, str]:
    """The run to play, and where its note came from if the small model wrote it."""
    real = settings.writer == "real" and settings.scenario == "weather" and settings.tools != "off"
    if real and (written := written_call(settings.city)):
        return replace(setup, opening_call=written[0]), written[1]
    return setup, ""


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
