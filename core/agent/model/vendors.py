"""A conversation in the two common wire formats for tool calls."""

from collections.abc import Iterable
from enum import StrEnum, auto

from pydantic_core import from_json

from ..conversation import Prompt, Proposal, Prose, ToolCall, ToolResult
from ..events import Event, Prompted, Proposed, Returned, Said
from ..messages import Json

MODEL = "scripted-model"
Turn = Proposal | ToolResult | Prose


class Vendor(StrEnum):
    ANTHROPIC = auto()  # Messages API
    OPENAI = auto()  # Chat Completions API


def tool_definitions(vendor: Vendor, prompt: Prompt) -> list[Json]:
    named = [({"name": t.name, "description": t.description}, t.schema()) for t in prompt.tools]
    if vendor is Vendor.ANTHROPIC:
        return [head | {"input_schema": schema} for head, schema in named]
    return [
        {"type": "function", "function": head | {"parameters": schema}} for head, schema in named
    ]


def message(vendor: Vendor, turn: Turn) -> Json:
    if isinstance(turn, Prose):
        text = [{"type": "text", "text": turn.text}] if vendor is Vendor.ANTHROPIC else turn.text
        return {"role": "assistant", "content": text}
    return _anthropic(turn) if vendor is Vendor.ANTHROPIC else _openai(turn)


def request_body(
    vendor: Vendor, prompt: Prompt, turns: Iterable[Turn] = (), model: str = ""
) -> Json:
    """What the application posts. The API keeps no memory, so every turn is sent again."""
    messages: list[Json] = [{"role": "user", "content": prompt.request}]
    previous = None
    for turn in turns:
        both_results = isinstance(previous, ToolResult) and isinstance(turn, ToolResult)
        if both_results and vendor is Vendor.ANTHROPIC:  # it takes a turn's results in one message
            messages[-1]["content"] += message(vendor, turn)["content"]
        else:
            messages.append(message(vendor, turn))
        previous = turn
    tools = {"tools": tool_definitions(vendor, prompt)} if prompt.tools else {}
    if vendor is Vendor.ANTHROPIC:
        head = {"model": model or MODEL, "max_tokens": 256, "system": prompt.system}
        return {**head, **tools, "messages": messages}
    system = {"role": "system", "content": prompt.system}
    return {"model": model or MODEL, **tools, "messages": [system, *messages]}


def turn_in(event: Event) -> Turn | None:
    """What an event adds to the conversation, if anything."""
    match event:
        case Proposed(place=1, turn=turn) | Returned(result=turn) | Said(prose=turn):
            return turn
    return None


def transcript(vendor: Vendor, events: Iterable[Event], model: str = "") -> Json:
    """The model's side of a run, as one request body. It shows none of the wire."""
    turns: list[Turn] = []
    for event in events:
        if isinstance(event, Prompted):
            prompt = event.prompt
        elif turn := turn_in(event):
            turns.append(turn)
    return request_body(vendor, prompt, turns, model)


def _anthropic(turn: Proposal | ToolResult) -> Json:
    if isinstance(turn, Proposal):
        blocks: list[Json] = [{"type": "text", "text": turn.text}] if turn.text else []
        blocks += [
            {"type": "tool_use", "id": call.id, "name": call.tool, "input": as_object(call)}
            for call in turn.calls
        ]
        return {"role": "assistant", "content": blocks}
    result: Json = {"type": "tool_result", "tool_use_id": turn.call.id, "content": turn.text}
    return {"role": "user", "content": [result | {"is_error": True} if turn.is_error else result]}


def _openai(turn: Proposal | ToolResult) -> Json:
    if isinstance(turn, Proposal):
        calls = [
            {"id": c.id, "type": "function", "function": {"name": c.tool, "arguments": c.arguments}}
            for c in turn.calls
        ]
        return {"role": "assistant", "content": turn.text or None, "tool_calls": calls}
    return {"role": "tool", "tool_call_id": turn.call.id, "content": turn.text}


def as_object(call: ToolCall) -> Json:
    """Some APIs take arguments only as an object, so any other text has to be wrapped."""
    try:
        parsed = from_json(call.arguments, allow_inf_nan=False)
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, dict) else {"INVALID_JSON": call.arguments}
