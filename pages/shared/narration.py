"""A run as a story: each event as a beat, the beats as steps, and the steps as a diagram."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from core.agent import events as ev
from core.agent.conversation import Prose
from core.agent.events import EventKind
from core.agent.history import Moment, Run
from core.agent.messages import (
    READ_BACK,
    Answer,
    Call,
    NotFound,
    Receipt,
    ReceiptState,
    Refusal,
    StatusQuery,
)
from core.agent.names import TIMEOUT_SECONDS, Check, CheckStatus, Condition, Move, Outcome
from core.agent.scenarios.base import Nouns, Scenario

from ..widgets.markup import STATUSES
from ..widgets.sequence import APPLICATION, DATABASE, MODEL, Row
from .labels import as_shown, call_label, clipped, result_label, tool_name, wire_label
from .verdicts import TAKEN_FOR_PROOF


@dataclass(frozen=True)
class Beat:
    label: str
    source: int
    target: int | None
    caption: str
    title: str = ""
    message: object = None  # JSON, or plain text
    tone: str = ""
    mishap: str = ""


# Given which request it is (from 1) and whether the message goes out: labels and links.
Forks = Callable[[int, bool], tuple[tuple[str, str], ...]]

# These take a task's nouns.
_SENT = {
    None: "The application names the {action} {id}, and sends the request down the wire.",
    Move.ASK_STATUS: "The application asks what happened to {id}. Asking changes nothing.",
    Move.RESEND_SAME_ID: "It sends the request again with the same operation id, {id}.",
    Move.RESEND_NEW_ID: "It sends the request again as {id}. To the {service}, this is a new job.",
}
_CALLED_AGAIN = "The model has asked again, so this is a new {action} with a new id, {id}."
_UNMET = {
    Condition.AUTHENTICATED: "Its signature is wrong, so anyone could have written it.",
    Condition.SAME_OPERATION: "It is genuine, but it is about another operation, not ours.",
    Condition.SAME_ARGUMENTS: "It is genuine, but for other details. It says nothing about ours.",
}
_RECEIPTS = {
    ReceiptState.COMMITTED: "The receipt matches, so the gate opens. Now the application knows.",
    ReceiptState.ACCEPTED: "The receipt says “accepted”: a promise to try. It proves no more.",
    ReceiptState.FAILED: "The receipt says that the work failed. That is evidence too.",
}
_HANDLED = {
    EventKind.ROLLBACK: ("undone", "The {service} stops part-way. Its database undoes all of it."),
    EventKind.REPLAY: (
        "known id: no change",
        "The {service} has seen this id before. It changes nothing, and repeats its receipt.",
    ),
    EventKind.QUEUED: ("queued", "The {service} puts the work in a queue. Nothing is saved yet."),
    EventKind.WORK_FAILED: ("the work fails", "The queued work fails. Nothing is saved."),
    EventKind.FORGOT: ("ids expire", "The {service} has thrown away its old operation ids."),
}


def tell(event: ev.Event, task: Scenario) -> Beat:
    """A beat reads no other event, so the application's own events give nothing away."""
    if isinstance(event, ev.Hidden):
        return _unseen(event, task.nouns)
    if isinstance(event, ev.Sent | ev.Received | ev.TimedOut | ev.Fetched):
        return _on_the_wire(event, task.nouns)
    if isinstance(event, ev.Checked | ev.ApprovalAsked):
        return _at_the_executor(event)
    match event:
        case ev.Prompted(prompt=prompt):
            caption = task.nouns.fill(
                "{User} asks. The application gives the model those words, and its tools."
            )
            text = f"System: {prompt.system}\nUser: {prompt.request}"
            return Beat("the question, and tools", APPLICATION, MODEL, caption, "The prompt", text)
        case ev.Proposed(call=call):
            caption = f"The model writes a note, asking for {tool_name(call)}. A note is only text."
            caption = one_of_several(event) or caption
            label, text = call_label(call, task), f"{call.tool} {call.arguments}"
            return Beat(label, MODEL, APPLICATION, caption, "What the model wrote", text)
        case ev.Returned(result=result):
            caption = "The application runs the tool, and shows the model its result."
            if result.is_error:
                caption = "The model is told of the error. It knows no more than the application."
            label, title = result_label(result, task), "What the model is told"
            return Beat(label, APPLICATION, MODEL, caption, title, result.content)
        case ev.Said(prose=prose):
            caption = "The model writes its answer. Words are not evidence, so the outcome stays."
            caption = unfinished_words(prose) or caption
            label = textwrap.shorten(prose.text, 26, placeholder="…")
            return Beat(f"“{label}”", MODEL, APPLICATION, caption)
        case ev.RanOutOfRounds(rounds=rounds):
            return Beat("round limit", APPLICATION, None, out_of_rounds(rounds), tone="bad")
        case ev.Reported(outcome=outcome):
            return Beat(f"report: {outcome}", APPLICATION, None, "The application reports.")


def one_of_several(event: ev.Proposed) -> str:
    """The caption of a note, if the model wrote others in the same turn."""
    if (count := len(event.turn.calls)) == 1:
        return ""
    if event.place == 1:
        return f"The model writes {count} notes at once. The application takes them one by one."
    return f"Note {event.place} of {count}. The model wrote it before it saw the last result."


def unfinished_words(prose: Prose) -> str:
    if prose.cut_off:
        return (
            "The model’s answer is cut off before its end. It asked for no tool, so the loop stops."
        )
    return "" if prose.text else "The model writes nothing at all, so the loop stops."


def out_of_rounds(rounds: int) -> str:
    return f"After {rounds} round{'s' * (rounds != 1)} the application ends the loop itself."


def stopped_by(inspection: ev.Inspection) -> str:
    return f"The {inspection.stopped_at} check stops the note. {clipped(inspection.problem, 90)}"


def _at_the_executor(event: ev.Checked | ev.ApprovalAsked) -> Beat:
    inspection, title = event.inspection, "The application’s checks"
    if isinstance(event, ev.ApprovalAsked):
        caption = "The checks pass. Now a person must approve these exact details."
        return Beat("approve?", APPLICATION, None, caption, title, tone="unsure")
    if check := inspection.stopped_at:
        return Beat(
            f"✕ {check} check", APPLICATION, None, stopped_by(inspection), title, tone="bad"
        )
    passed = sum(status is CheckStatus.PASSED for status in inspection.statuses.values())
    approved = inspection.statuses[Check.APPROVAL] is CheckStatus.PASSED
    caption = f"The application checks the note{', and the user approves it' if approved else ''}."
    return Beat(
        f"{passed} checks pass", APPLICATION, None, f"{caption} Only now may it run.", title
    )


def _on_the_wire(event: ev.Sent | ev.Received | ev.TimedOut | ev.Fetched, nouns: Nouns) -> Beat:
    match event:
        case ev.Sent(request=request):
            reads = isinstance(request, Call) and request.operation_id is None
            caption = _CALLED_AGAIN if event.number > 1 and not event.move else _SENT[event.move]
            caption = "The application sends the request. It only reads." if reads else caption
            caption = nouns.fill(caption, id=request.operation_id)
            label = wire_label(request)
            return Beat(label, APPLICATION, DATABASE, caption, "The request", as_shown(request))
        case ev.Received(reply=reply):
            caption = f"{'The reply arrives at last. ' if event.late else ''}{_meaning(event)}"
            return Beat(
                wire_label(reply), DATABASE, APPLICATION, caption, "The reply", as_shown(reply)
            )
        case ev.TimedOut(outcome=outcome):
            caption = f"{TIMEOUT_SECONDS} seconds pass: a timeout. It does not say what happened."
            if outcome is not Outcome.UNKNOWN:
                caption = (
                    f"The timer fires. A timeout is no evidence, so the outcome stays {outcome}."
                )
            return Beat("timeout", APPLICATION, None, caption, tone="unsure")
        case ev.Fetched(reply=reply):
            caption = "The application looks in the database. That does not show who changed it."
            return Beat(
                "read the row", APPLICATION, DATABASE, caption, "The reply", as_shown(reply)
            )


def _meaning(event: ev.Received) -> str:
    if event.overlooked:
        taken = TAKEN_FOR_PROOF[event.overlooked]
        return f"{event.outcome} came before the evidence: this gate takes {taken} for proof."
    if unmet := [text for name, text in _UNMET.items() if event.conditions.get(name) is False]:
        return f"The gate turns a reply away. {unmet[0]}"
    match event.reply:
        case Receipt(state=ReceiptState.COMMITTED) if not event.moved:
            return "A matching receipt arrives. The outcome was CONFIRMED already."
        case Receipt(state=state):
            return _RECEIPTS[state]
        case Refusal(reason=reason):
            return f"{reason} A refusal speaks only for the request that it answers."
        case Answer() if event.moved:
            return "The answer arrives. Reading changes nothing."
        case Answer() if event.outcome is Outcome.ANSWERED:
            return "Another answer arrives. The application already has one."
        case Answer():
            return "An answer arrives, but to someone else’s request. It does not count."
        case NotFound():
            return "“Not found” proves nothing: the request may still be on its way."
    return "An error does not say whether it came before the work was done, or after."


def _unseen(event: ev.Hidden, nouns: Nouns) -> Beat:
    if isinstance(event, ev.Handled):
        label, caption = _HANDLED[event.kind]
        return Beat(label, DATABASE, None, nouns.fill(caption))
    if isinstance(event, ev.Committed):
        label, caption = (
            "COMMIT",
            nouns.fill(
                "The {service} saves the {action} in its database. The word for that is committed."
            ),
        )
        if not event.ours:
            label, caption = "someone else’s COMMIT", "Someone else makes the same change."
        title = "The receipt saved with the change"
        return Beat(label, DATABASE, None, caption, title, as_shown(event.receipt))
    outbound = isinstance(event.message, Call | StatusQuery)
    what = "request" if outbound else "reply"
    caption, title, mishap = {
        EventKind.LOST: (f"The {what} is lost on the way.", "that never arrived", "lost"),
        EventKind.DELAYED: (f"The {what} is held up on the way.", "that is held up", "delayed"),
        EventKind.DUPLICATED: ("The wire delivers the request again.", "that came twice", ""),
        EventKind.ARRIVED_LATE: ("After the report, the request arrives.", "that came late", ""),
        EventKind.UNHEARD: ("The service replies. Nobody is listening.", "nobody heard", "lost"),
    }[event.kind]
    source, target = (APPLICATION, DATABASE) if outbound else (DATABASE, APPLICATION)
    label = wire_label(event.message)
    if outbound and not mishap:
        label = f"{label} ({'copy' if event.kind is EventKind.DUPLICATED else 'late'})"
    message = as_shown(event.message)
    return Beat(label, source, target, caption, f"The {what} {title}", message, mishap=mishap)


def is_a_step(event: ev.Event, run: Run) -> bool:
    """The reads on the way to the final tool go smoothly, so they take two steps, not four."""
    if isinstance(event, ev.Fetched):
        return event.request.tool == READ_BACK
    if isinstance(event, ev.Checked):
        return event.call.tool == run.final_tool.name or event.inspection.stopped_at is not None
    return not isinstance(event, ev.ApprovalAsked)


def steps_of(run: Run) -> list[Moment]:
    return [moment for moment in run.moments() if is_a_step(moment.event, run)]


def diagram_rows(
    events: Iterable[ev.Event], task: Scenario, forks: Forks | None = None
) -> list[Row]:
    rows: list[Row] = []
    request, over = 0, False
    for step, event in enumerate(events, 1):
        beat = tell(event, task)
        if isinstance(event, ev.Sent):
            request = event.number
        if beat.mishap and beat.source == APPLICATION:
            # The request's own arrow stops short; it needs no second one.
            sent = max(i for i, row in enumerate(rows) if row.target == DATABASE)
            rows[sent] = replace(rows[sent], mishap=beat.mishap, mishap_step=step)
            continue
        row = Row(step, beat.label, beat.source, beat.target, beat.tone, beat.mishap)
        if isinstance(event, ev.Reported):
            row = replace(row, tone=STATUSES[event.outcome][0] if event.verified else "bad")
            over = True
        inbound = (beat.source, beat.target) == (DATABASE, APPLICATION)
        if forks and not over and (inbound or isinstance(event, ev.Sent)):
            row = replace(row, forks=forks(request, not inbound))
        gives_away = inbound or isinstance(event, ev.Hidden | ev.Reported)
        rows.append(replace(row, spoiler=gives_away and not beat.mishap))
    return rows
