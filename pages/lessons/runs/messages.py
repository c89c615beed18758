"""A message in a few words for a diagram, and in full for a card."""

import json

from core.agent.conversation import ToolCall, ToolResult
from core.agent.messages import (
    Answer,
    Call,
    Json,
    Message,
    NotFound,
    Receipt,
    Refusal,
    Reply,
    Request,
    StatusQuery,
)

# The same in every call of a run, so a diagram leaves them out.
_CONSTANT = {"date", "passenger", "body"}


def call_label(call: ToolCall) -> str:
    try:
        arguments = json.loads(call.arguments)
        shown = [str(value) for name, value in arguments.items() if name not in _CONSTANT]
    except (ValueError, AttributeError):
        return f"{call.tool}(…"
    return f"{call.tool}({', '.join(shown)})"


def result_label(result: ToolResult) -> str:
    return answer_label(result.content)


def answer_label(answer: Json) -> str:
    match answer:
        case {"error": error}:
            return f"error: {error}".replace("_", " ")
        case {"state": state}:
            return f"result: {state}"
        case {"trains": trains}:
            return ", ".join(f"{train['train']}\u00a0₹{train['fare']}" for train in trains)
        case {"seats": seats}:
            return f"{seats} seats free"
        case {"celsius": celsius, "sky": sky}:
            return f"{celsius}°C, {sky}"
        case {"value": value, "rounded": how}:
            return f"{value}, rounded {how}"
        case {"team_id": team}:
            return f"Team {team.title()}"
    return ", ".join(map(str, answer.values()))


def wire_label(message: Request | Reply) -> str:
    match message:
        case Call(operation_id=None):
            return f"read: {message.tool}"
        case Call():
            return f"write, operation {message.operation_id}"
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
    return "server error 500"


def as_shown(message: Message) -> Json:
    """The message as it crosses the wire, but for the end of its signature."""
    fields = message.model_dump(mode="json", exclude_none=True)
    if "signature" in fields:
        fields["signature"] = f"{fields.pop('signature')[:6]}…"
    return fields
