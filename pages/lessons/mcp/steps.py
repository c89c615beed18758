"""A session as steps: the frames on the right of the diagram, the model's turns on its left."""

from dataclasses import dataclass, field, replace

from core.agent import events as ev
from core.agent.history import Moment, Run
from core.agent.messages import Json
from core.agent.model.vendors import Vendor, message, request_body
from core.agent.names import Condition, DatabaseState, Outcome
from core.protocol.records import Packet, Session

from ...widgets.markup import STATUSES
from ...widgets.sequence import APPLICATION, DATABASE, MODEL, Row
from ..runs.messages import call_label, result_label
from ..runs.verdicts import moral
from .shorten import one_of, shortened
from .wording import Words, words_for

SERVER = DATABASE
SAME_AS_BEFORE = "No MCP here. The model’s messages look the same with it and without it."


@dataclass
class Step:
    moment: Moment
    words: Words
    rows: list[Row]
    title: str = ""
    shown: Json | None = None
    on_the_wire: bool = False
    conditions: dict[Condition, bool] = field(default_factory=dict)


def steps_of(session: Session) -> list[Step]:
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
            body = request_body(vendor, prompt)
            body["tools"] = one_of(body["tools"], run.final_tool.name)
            label = f"prompt + {len(prompt.tools)} tools"
            caption = "The list enters the prompt, beside the user’s question."
            row = Row(0, label, APPLICATION, MODEL)
            return Step(moment, Words("prompt", label, caption), [row], "Sent to the model", body)
        case ev.Proposed(call=call):
            caption = "The model writes a request for a tool. It is only text: nothing has run."
            words = Words("proposal", call_label(call), caption, SAME_AS_BEFORE)
            row = Row(0, words.label, MODEL, APPLICATION)
            return Step(moment, words, [row], "The model’s message", message(vendor, call))
        case ev.Returned(result=result):
            what = "error" if result.is_error else "result"
            caption = f"The {what} enters the prompt, and the whole prompt is sent again."
            words = Words("result", result_label(result), caption, SAME_AS_BEFORE)
            row = Row(0, words.label, APPLICATION, MODEL, spoiler=True)
            return Step(moment, words, [row], "Added to the prompt", message(vendor, result))
        case ev.Committed():
            count = len(event.rows.tables["tickets"].rows)
            caption = f"The server’s database commits ticket {count}. The client cannot see that."
            row = Row(0, f"ticket {count} committed", SERVER, spoiler=True)
            return Step(moment, Words("commit", row.label, caption), [row])
        case ev.Handled(kind=ev.EventKind.REPLAY, operation_id=operation):
            caption = f"The server knows {operation}. It writes nothing, and repeats its receipt."
            row = Row(0, f"{operation} is known: no write", SERVER, spoiler=True)
            return Step(moment, Words("replay", row.label, caption), [row])
        case ev.Reported(outcome=outcome):
            said = Row(0, "answers in words", MODEL, APPLICATION)
            row = Row(0, f"report: {outcome}", APPLICATION, tone=STATUSES[outcome][0], spoiler=True)
            return Step(moment, Words("report", row.label, moral(run)), [said, row])
    return None
