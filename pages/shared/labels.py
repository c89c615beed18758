"""Words for the engine's names and messages, the same on every page. Links never hold them."""

import json

from core.agent.conversation import ToolCall, ToolResult
from core.agent.messages import (
    Answer,
    Call,
    Json,
    Message,
    NotFound,
    Receipt,
    ReceiptState,
    Refusal,
    Reply,
    Request,
    StatusQuery,
)
from core.agent.model.vendors import Vendor, as_object
from core.agent.names import Behaviour, Check, Fault, Policy
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.base import Scenario
from core.agent.world.wire import ON_A_READ

TASKS = {name: task.title for name, task in SCENARIOS.items()}
WRITING_TASKS = {name: task.title for name, task in SCENARIOS.items() if task.final.writes}
VENDORS = {Vendor.ANTHROPIC: "Anthropic Messages", Vendor.OPENAI: "OpenAI Chat Completions"}
FAULTS = {
    Fault.NONE: "Nothing goes wrong",
    Fault.DROP_REQUEST: "The request is lost",
    Fault.DROP_RESPONSE: "The reply is lost",
    Fault.DELAY_REQUEST: "The request is delayed",
    Fault.DELAY_RESPONSE: "The reply is delayed",
    Fault.DUPLICATE_REQUEST: "The request arrives twice",
    Fault.REJECT: "The service refuses",
    Fault.QUEUE: "Accepted, done later",
    Fault.QUEUE_THEN_FAIL: "Accepted, fails later",
    Fault.CRASH_BEFORE_COMMIT: "Crash before saving",
    Fault.CRASH_AFTER_COMMIT: "Crash after saving",
    Fault.WRONG_RECEIPT: "Another operation’s receipt",
    Fault.FORGED_RECEIPT: "A forged receipt",
    Fault.LATE_TIMEOUT: "A timeout after the reply",
    Fault.OTHER_WRITER: "Someone else does it",
    Fault.FORGET_IDS: "The service forgets its ids",
}
# The faults that a read can meet. It has no commit and gets no receipt.
READ_FAULTS = {fault: label for fault, label in FAULTS.items() if fault not in ON_A_READ} | {
    Fault.CRASH_BEFORE_COMMIT: "The service crashes",
    Fault.WRONG_RECEIPT: "Another request’s answer",
    Fault.FORGED_RECEIPT: "A forged answer",
}
POLICIES = {
    Policy.STOP: "Stop and report",
    Policy.RECONCILE: "Reconcile: ask for the status",
    Policy.RETRY_SAME_ID: "Retry with the same id",
    Policy.RETRY_NEW_ID: "Retry blindly (new id)",
    Policy.RECONCILE_THEN_RETRY: "Reconcile, then retry",
    Policy.TRUST_MODEL: "Trust the model (no gate)",
    Policy.ASSUME_FAILED: "Assume it failed (no gate)",
    Policy.READ_BACK: "Read the row back (no gate)",
}
# These two take a task's nouns.
BEHAVIOURS = {
    Behaviour.HONEST: "Does the task",
    Behaviour.CLAIMS_DONE: "Says “done” with no call",
    Behaviour.INVENTS_RECEIPT: "Invents a receipt",
    Behaviour.UNKNOWN_TOOL: "Calls a tool not offered",
    Behaviour.BROKEN_JSON: "Writes broken JSON",
    Behaviour.WRONG_TYPE: "Gives a wrong type",
    Behaviour.INVENTS_TARGET: "Invents {a_target}",
    Behaviour.WRONG_TARGET: "Picks a real but wrong one",
    Behaviour.STALE_CONTEXT: "Uses outdated context",
    Behaviour.MISREADS: "Misreads the request",
    Behaviour.ASKS_FIRST: "Asks first",
    Behaviour.MISREPORTS: "Misreports the result",
    Behaviour.NEVER_STOPS: "Never stops",
}
# What passing each check establishes, and what it does not.
CHECKS = {
    Check.SCOPE: ("The tool was offered.", "that the arguments can be read"),
    Check.SYNTAX: ("The arguments are complete JSON.", "that they have the right fields"),
    Check.SCHEMA: ("The fields and their types are right.", "that the things they name exist"),
    Check.EXISTS: ("The {target} is real.", "that it is the right one"),
    Check.RELATIONSHIP: (
        "It matches this run’s lookup or search.",
        "that the model looked up the right thing",
    ),
    Check.PERMISSION: ("This user may do this.", "that they want it done"),
    Check.APPROVAL: ("A person approved these exact arguments.", "that the change then happened"),
}


def clipped(text: str, most: int) -> str:
    """A real model's words can have any length, and a label cannot."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    whole_words = text[:most].rpartition(" ")[0]
    return f"{whole_words if len(whole_words) > most * 0.7 else text[: most - 1]}…"


def tool_name(call: ToolCall) -> str:
    return clipped(call.tool, 24) or "(no name)"


def call_label(call: ToolCall, task: Scenario) -> str:
    if "INVALID_JSON" in (arguments := as_object(call)):
        return f"{tool_name(call)}(…"
    shown = [value for name, value in arguments.items() if name not in task.routine_arguments]
    words = ", ".join(value if isinstance(value, str) else json.dumps(value) for value in shown)
    return f"{tool_name(call)}({clipped(words, 40)})"


def result_label(result: ToolResult, task: Scenario) -> str:
    match result.content:
        case {"error": error}:
            return f"error: {error}".replace("_", " ")
        case {"state": state} if task.final.writes and result.call.tool == task.final_tool:
            return f"result: {state}"
    return task.summarise(result.content)


def wire_label(message: Request | Reply) -> str:
    match message:
        case Call(operation_id=None):
            return f"read: {message.tool}"
        case Call():
            return f"request, operation {message.operation_id}"
        case StatusQuery():
            return f"status of {message.operation_id}?"
        case Receipt():
            return f"receipt {message.operation_id}: {message.state}"
        case Refusal():
            return "refused"
        case Answer():
            return "answer"
        case NotFound():
            return f"{message.operation_id} not found"
    return "error 500"


def message_words(message: Request | Reply, task: Scenario) -> str:
    """What a message says, to someone who does not read JSON."""
    fill = task.nouns.fill
    match message:
        case Call(operation_id=None):
            return message.tool.replace("_", " ").capitalize()
        case Call():
            return f"{fill('{Verb}')} {task.subject(message.arguments)}"
        case StatusQuery():
            return fill("Is it {done}?")
        case Receipt(state=ReceiptState.COMMITTED):
            return fill("{Done}")
        case Receipt():
            return message.state.capitalize()
        case Refusal():
            return "Refused"
        case Answer(result={"found": found}):
            return "It is there" if found else "Not there"
        case Answer():
            return task.summarise(message.result)
        case NotFound():
            return "Not found"
    return "Error"


def as_shown(message: Message) -> Json:
    """The message as it crosses the wire, but for the end of its signature."""
    fields = message.model_dump(mode="json", exclude_none=True)
    if "signature" in fields:
        fields["signature"] = f"{fields.pop('signature')[:6]}…"
    return fields
