"""One session as steps, played and rendered once for everyone, and the controls above it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import streamlit as st
from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import Prompt
from core.agent.history import Moment, Run
from core.agent.messages import Json
from core.agent.model.vendors import Vendor, message, request_body
from core.agent.names import Condition, DatabaseState, Fault, Outcome, Policy
from core.protocol.records import Handshake, Packet, Plan, Session
from core.protocol.session import play_over_mcp
from core.protocol.tasks import TASKS

from ...shared.labels import call_label, result_label
from ...shared.verdicts import Chip, effects, moral, prose_chips
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import STATUSES, View, macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import APPLICATION, DATABASE, MODEL, Row, sequence
from ...widgets.stepper import Frame
from ...widgets.views import show
from .settings import BOOKING, McpSettings
from .text import Words, one_of, shortened, words_for

FAULTS = {
    "none": "Nothing goes wrong",
    "drop_response": "Booking reply is lost",
    "crash_after_commit": "Error after booking",
}
POLICIES = {
    "stop": "Stop and report",
    "retry_new_id": "Re-issue with a new request id",
    "retry_same_id": "Re-issue with our operation id",
}
VERSIONS = {
    Handshake.MODERN: "New: 2026-07-28",
    Handshake.LEGACY: "Older: 2025-11-25",
}
SERVER = DATABASE
ACTORS = (
    ("Model", "proposes"),
    ("Application", "the MCP client"),
    ("MCP server", "runs the tools"),
)
SAME_AS_BEFORE = "No MCP here. The model’s messages look the same with it and without it."

# Only for what a link can name, never for typed text. A link can name 60 sessions. Unlike
# `lru_cache`, this makes a class that asks at once wait for one computation.
for_everyone = st.cache_resource(max_entries=64, show_spinner=False)


@dataclass
class Step:
    moment: Moment
    words: Words
    rows: list[Row]
    title: str = ""
    shown: Json | None = None
    on_the_wire: bool = False
    conditions: dict[Condition, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class EndingView(View):
    drawn_by = "lessons/mcp/view.html", "ending"
    run: Run
    chips: Sequence[Chip]
    tries: Sequence[tuple[str, str]]  # labels and links
    lesson: str
    caveat: str


def steps_of(session: Session) -> list[Step]:
    """MCP's frames go on the right of the diagram, and the model's turns on its left."""
    run, steps, sent = session.run, list[Step](), 0
    moments = run.moments()
    moment = Moment(run.events[0], Outcome.NOT_ATTEMPTED, run.before, DatabaseState.UNCHANGED)
    on_the_way = False  # in a read before the final tool: it takes two steps, not four
    for item in session.timeline:
        if isinstance(item, Packet):
            step: Step | None = _frame(item, moment, run, again=sent > 1)
        else:
            moment = next(moments)
            step = _event(item, moment, run)
        match item:
            case ev.Proposed():
                on_the_way = item.call.tool != run.final_tool.name
            case ev.Sent():
                sent = item.number
            case ev.Received():
                steps[-1].moment, steps[-1].conditions = moment, dict(item.conditions)
        if step and on_the_way and step.words.kind in {"request", "result"}:
            steps[-1] = _joined(steps[-1], step)
        elif step:
            steps.append(step)
    for number, step in enumerate(steps, 1):
        step.rows = [replace(row, step=number) for row in step.rows]
    return steps


def _joined(first: Step, second: Step) -> Step:
    if second.on_the_wire:
        caption = f"The model asks for {first.words.label}. The application sends tools/call."
    else:
        caption = f"The server answers, and the result enters the prompt: {second.words.label}."
    frame = second if second.on_the_wire else first
    return replace(frame, words=Words("fetch", "", caption), rows=first.rows + second.rows)


def _frame(packet: Packet, moment: Moment, run: Run, *, again: bool) -> Step:
    words = words_for(packet, again=again)
    if packet.from_client:
        rows, title = [Row(0, words.label, APPLICATION, SERVER)], "Client to server"
    else:
        failed, lost = packet.json["result"].get("isError"), "lost" if packet.dropped else ""
        spoiler = words.kind == "reply"
        tone = "bad" if failed else ""
        rows = [Row(0, words.label, SERVER, APPLICATION, tone, lost, spoiler=spoiler)]
        title = "Server to client, dropped" if lost else "Server to client"
    if words.kind == "timeout":
        rows.insert(0, Row(0, "timeout", APPLICATION, tone="unsure"))
    return Step(moment, words, rows, title, shortened(packet, run.final_tool.name), True)


def _event(event: ev.Event, moment: Moment, run: Run) -> Step | None:
    vendor = Vendor.ANTHROPIC
    match event:
        case ev.Prompted(prompt=prompt):
            body = _prompt_body(prompt, run.final_tool.name)
            label = f"prompt + {len(prompt.tools)} tools"
            caption = "The list enters the prompt, beside the user’s question."
            row = Row(0, label, APPLICATION, MODEL)
            return Step(moment, Words("prompt", label, caption), [row], "Sent to the model", body)
        case ev.Proposed(call=call, turn=turn):
            caption = "The model writes a request for a tool. It is only text: nothing has run."
            words = Words("proposal", call_label(call, run.scenario), caption, SAME_AS_BEFORE)
            row = Row(0, words.label, MODEL, APPLICATION)
            return Step(moment, words, [row], "The model’s message", message(vendor, turn))
        case ev.Returned(result=result):
            what = "error" if result.is_error else "result"
            caption = f"The {what} enters the prompt, and the whole prompt is sent again."
            words = Words("result", result_label(result, run.scenario), caption, SAME_AS_BEFORE)
            row = Row(0, words.label, APPLICATION, MODEL, spoiler=True)
            return Step(moment, words, [row], "Added to the prompt", message(vendor, result))
        case ev.Committed():
            made = f"{run.scenario.nouns.effect[0]} {run.every(ev.Committed).index(event) + 1}"
            caption = f"The server’s database commits {made}. The client cannot see that."
            row = Row(0, f"{made} committed", SERVER, spoiler=True)
            return Step(moment, Words("commit", row.label, caption), [row])
        case ev.Handled(kind=ev.EventKind.REPLAY, operation_id=operation):
            caption = f"The server knows {operation}. It writes nothing, and repeats its receipt."
            row = Row(0, f"{operation} is known: no write", SERVER, spoiler=True)
            return Step(moment, Words("replay", row.label, caption), [row])
        case ev.Reported(outcome=outcome):
            said = Row(0, "answers in words", MODEL, APPLICATION)
            tone = "bad" if _caveat(run) else STATUSES[outcome][0]
            row = Row(0, f"report: {outcome}", APPLICATION, tone=tone, spoiler=True)
            return Step(moment, Words("report", row.label, moral(run)), [said, row])
    return None


@lru_cache(maxsize=len(TASKS))
def _prompt_body(prompt: Prompt, final_tool: str) -> Json:
    body = request_body(Vendor.ANTHROPIC, prompt)
    return body | {"tools": one_of(body["tools"], final_tool)}


def _caveat(run: Run) -> str:
    """What stands beside CONFIRMED after a duplicate, such as "but two tickets"."""
    return f"but {effects(run.scenario, run.effects)}" if run.effects > 1 else ""


@for_everyone
def session_of(plan: Plan) -> Session:
    return play_over_mcp(plan)


def ending_of(plan: Plan) -> str:
    """A link to the last step of a session."""
    settings = McpSettings.model_validate({**vars(plan), "scenario": plan.task})
    return href("mcp", **as_parameters(settings), step="last")


@for_everyone
def rendered(plan: Plan) -> tuple[Markup, tuple[Frame, ...]]:
    session = session_of(plan)
    run, steps = session.run, steps_of(session)
    draw = macro("lessons/mcp/view.html", "frame")
    caveat = _caveat(run)
    frames = [Frame(draw(s, run, caveat), s.words.caption, (s.words.kind,)) for s in steps[:-1]]
    ending = EndingView(run, prose_chips(run), _next_tries(plan), _lesson(plan, run), caveat).html()
    frames.append(Frame(ending, steps[-1].words.caption, ("prose", "report")))
    return sequence([row for step in steps for row in step.rows], ACTORS), tuple(frames)


def _next_tries(plan: Plan) -> list[tuple[str, str]]:
    if plan.fault is Fault.NONE:
        dropped = replace(plan, task=BOOKING, fault=Fault.DROP_RESPONSE)
        return [("Now lose a booking’s reply", ending_of(dropped))]
    retries = (Policy.RETRY_NEW_ID, Policy.RETRY_SAME_ID)
    others = (replace(plan, policy=policy) for policy in retries if policy is not plan.policy)
    return [(POLICIES[other.policy], ending_of(other)) for other in others]


def _lesson(plan: Plan, run: Run) -> str:
    if plan.fault is Fault.NONE:
        return "MCP carried the list of tools and each call. The checks and the gate are ours."
    if run.outcome is Outcome.UNKNOWN:
        sign = "A timeout" if plan.fault is Fault.DROP_RESPONSE else "An isError result"
        return f"{sign} does not say whether the write happened. MCP leaves that to you."
    if run.effects > 1 and plan.false_hint:
        return "The server called this tool idempotent: safe to repeat. Nothing enforces a hint."
    if run.effects > 1:
        return "To the server, a request with a new id is a new order. MCP cannot mark a repeat."
    return "Both requests carried our operation id, and the server remembered it. That is not MCP."


def mcp_controls(link: Link[McpSettings]) -> None:
    settings = link.settings

    def change_task(task: str) -> dict[str, object]:
        return {"scenario": task, "fault": settings.fault if task == BOOKING else "none"}

    titles = {name: task.title for name, task in TASKS.items()}
    controls(
        link,
        menu("Task", titles, link.bind_value("scenario", settings.task, change_task)),
        menu("What goes wrong", FAULTS, link.bind("fault", scenario=BOOKING)),
        menu("If the outcome is unknown", POLICIES, link.bind("policy")),
        menu("MCP version", VERSIONS, link.bind("handshake")),
    )
    if settings.false_hint:
        also_set = macro("shared/runs.html", "also_set")
        claim = "The server falsely calls book_ticket idempotent"
        show(also_set([claim], link.to(false_hint=None, step="last")), key="also-set")
