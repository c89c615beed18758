"""A conversation in the two common wire formats for tool calls."""

import json
from collections.abc import Iterable
from enum import StrEnum, auto

from ..conversation import Prompt, Prose, ToolCall, ToolResult
from ..events import Event, Prompted, Proposed, Returned, Said
from ..messages import Json

MODEL = "scripted-model"
Turn = ToolCall | ToolResult | Prose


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


def request_body(vendor: Vendor, prompt: Prompt, turns: Iterable[Turn] = ()) -> Json:
    """What the application posts. The API keeps no memory, so every turn is sent again."""
    messages = [{"role": "user", "content": prompt.request}]
    messages += [message(vendor, turn) for turn in turns]
    tools = {"tools": tool_definitions(vendor, prompt)} if prompt.tools else {}
    if vendor is Vendor.ANTHROPIC:
        head = {"model": MODEL, "max_tokens": 256, "system": prompt.system}
        return {**head, **tools, "messages": messages}
    system = {"role": "system", "content": prompt.system}
    return {"model": MODEL, **tools, "messages": [system, *messages]}


def turn_in(event: Event) -> Turn | None:
    """What an event adds to the conversation, if anything."""
    match event:
        case Proposed(call=turn) | Returned(result=turn) | Said(prose=turn):
            return turn
    return None


def transcript(vendor: Vendor, events: Iterable[Event]) -> Json:
    """The model's side of a run, as one request body. It shows none of the wire."""
    turns: list[Turn] = []
    for event in events:
        if isinstance(event, Prompted):
            prompt = event.prompt
        elif turn := turn_in(event):
            turns.append(turn)
    return request_body(vendor, prompt, turns)


def _anthropic(turn: ToolCall | ToolResult) -> Json:
    if isinstance(turn, ToolCall):
        block = {"type": "tool_use", "id": turn.id, "name": turn.tool, "input": _parsed(turn)}
        return {"role": "assistant", "content": [block]}
    result: Json = {"type": "tool_result", "tool_use_id": turn.call.id, "content": _text(turn)}
    return {"role": "user", "content": [result | {"is_error": True} if turn.is_error else result]}


def _openai(turn: ToolCall | ToolResult) -> Json:
    if isinstance(turn, ToolCall):
        function = {"name": turn.tool, "arguments": turn.arguments}
        call = {"id": turn.id, "type": "function", "function": function}
        return {"role": "assistant", "content": None, "tool_calls": [call]}
    return {"role": "tool", "tool_call_id": turn.call.id, "content": _text(turn)}


def _parsed(call: ToolCall) -> object:
    """Messages holds arguments as an object, so text that is not JSON has to be wrapped."""
    try:
        return json.loads(call.arguments)
    except ValueError:
        return {"INVALID_JSON": call.arguments}


def _text(result: ToolResult) -> str:
    return json.dumps(result.content, ensure_ascii=False)
