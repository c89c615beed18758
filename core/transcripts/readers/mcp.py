"""MCP over JSON-RPC, with or without the handshake. Only `tools/call` counts as a call.

Client and server number their requests separately, so an id alone does not say what a response
answers. Its shape does, and failing that the direction in the log's prefix.
"""

import re
from collections import defaultdict
from typing import Any

from ..types import Message, MessageKind, Signal
from .common import Record, call, error_if, record, records, result, text_of, word
from .pieces import Part, Piece

TOOL_FIELDS = {"content", "structuredContent", "structured_content", "isError", "is_error"}
OTHER_FIELDS = {"role", "action", "roots", "tools", "resources", "prompts", "protocolVersion"}
DIRECTION = re.compile(
    r"(?i)from [\w>-]+|(?:client|server) ?-*> ?\w+|-+>|<-+|>>+|<<+|[→←]"
    r"|\b(?:sen[dt]|sending|recv|received?|client|server)\b"
)


def is_frame(value: Record) -> bool:
    if "jsonrpc" in value or value.get("method") == "tools/call":
        return bool(value.keys() & {"method", "result", "error"})
    return value.keys() in ({"id", "result"}, {"id", "error"})


def is_whole_session(pieces: list[Piece]) -> bool:
    """Calls together with their responses. A JSON-RPC batch holds only one of the two."""
    frames = [record(piece.raw) for piece in pieces if piece.part is Part.FRAME]
    asked = {frame_id(frame.get("id")) for frame in frames if frame.get("method") == "tools/call"}
    return any(frame_id(frame.get("id")) in asked for frame in frames if "method" not in frame)


def frame_id(value: Any) -> str:
    """JSON-RPC keeps the number 1 and the string "1" apart."""
    return f'"{value}"' if isinstance(value, str) and value.isdigit() else word(value)


def write_hints(frame: Record) -> dict[str, bool]:
    """What a `tools/list` result says about which tools write."""
    hints = {}
    for tool in records(record(frame.get("result")).get("tools")):
        notes = record(tool.get("annotations"))
        if isinstance(read_only := notes.get("readOnlyHint", notes.get("read_only_hint")), bool):
            hints[word(tool.get("name"))] = not read_only
    return hints


def read_session(pieces: list[Piece]) -> list[Message]:
    frames = [(record(piece.raw), _direction(piece.context.prefix)) for piece in pieces]
    other_ids = {
        frame_id(frame.get("id"))
        for frame, _ in frames
        if frame.get("method") not in (None, "tools/call")
    }
    calls: dict[str, list[str]] = defaultdict(list)  # id -> the directions of its open requests
    others: dict[str, list[str]] = defaultdict(list)
    messages = []
    for frame, direction in frames:
        key, params = frame_id(frame.get("id")), record(frame.get("params"))
        if frame.get("method") == "tools/call":
            calls[key].append(direction)
            messages.append(call(params.get("name"), key, params.get("arguments")))
        elif method := word(frame.get("method")):
            others[key].append(direction)
            cancelled = frame_id(params.get("requestId", params.get("request_id")))
            signal = Signal.CANCELLED if method == "notifications/cancelled" else None
            messages.append(Message(MessageKind.PROTOCOL, method, "", cancelled, signal))
        elif not key:  # the server could not even read the request's id
            messages.append(Message(MessageKind.PROTOCOL, text_of(frame.get("error"))))
        elif _answers_a_call(frame, direction, calls[key], others[key], key in other_ids):
            del calls[key][-1:]
            messages.append(_result(key, frame))
        else:
            del others[key][-1:]
    return messages


def _direction(prefix: str) -> str:
    return " ".join(DIRECTION.findall(prefix)).lower()


def _answers_a_call(
    frame: Record, direction: str, calls: list[str], others: list[str], shared_id: bool
) -> bool:
    body = record(frame.get("result"))
    if body.keys() & OTHER_FIELDS:
        return False
    if others and not calls:
        return False
    if body.keys() & TOOL_FIELDS:
        return True
    if others:  # an answer travels against its request
        return bool(direction) and direction == others[-1] != calls[-1]
    if frame.get("error"):
        return bool(calls) or not shared_id
    return bool(calls) and (bool(body) or not shared_id)


def _result(key: str, frame: Record) -> Message:
    if error := frame.get("error"):
        return result(key, record(error).get("message") or error, Signal.ERROR)
    body = record(frame.get("result"))
    kind = body.get("resultType", body.get("result_type"))
    structured = body.get("structuredContent", body.get("structured_content"))
    content = body.get("content") or structured
    if kind == "input_required":
        return result(key, body.get("inputRequests"), Signal.INPUT_REQUIRED)
    if kind == "task" or (body.get("task") and not content):
        return result(key, body.get("task", body), Signal.ACCEPTED)
    if record(structured).keys() & {"state", "status", "error", "ok", "success"}:
        content = structured  # the data says more about the outcome than its caption does
    if not body.keys() & TOOL_FIELDS:
        content = frame.get("result")
    return result(key, content, error_if(body.get("isError") or body.get("is_error")))
