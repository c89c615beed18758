"""Walk any value and yield the pieces of transcript inside it, whatever is wrapped around them.

A wrapper is read too, for what it says of the messages inside: whose they are, and in what order.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ..readers import anthropic, mcp, streams
from ..readers.common import SPEAKERS, Record, ShapeFault, record, records, speech, word
from ..readers.detect import read_message
from ..readers.pieces import Context, Part, Piece, limit_messages
from ..text.scan import Found, scan
from ..types import Format, MessageKind

MESSAGE_FIELDS = {"role", "tool_calls", "tool_call_id"}
SESSION_FIELDS = {
    *("session_id", "sessionId", "session", "conversation_id", "conversationId", "conversation"),
    *("thread_id", "threadId", "chat_id", "custom_id", "task_id"),
    *("agentId", "parent_tool_use_id"),  # a subagent has a conversation of its own
}
ROUTE_FIELDS = {"direction", "dir", "from", "sender", "server", "server_name", "serverName"}
REPLY_FIELDS = {"output", "outputs", "response", "completion", "choices", "reply", "result"}
# These hold definitions, or copies of messages that appear elsewhere.
IGNORED_FIELDS = {"tools", "functions", "instructions", "usage", "toolUseResult", "tool_use_result"}
PACKING_FIELDS = REPLY_FIELDS | {
    *("", "body", "request_body", "response_body", "request", "text", "string", "raw", "data"),
    *("payload", "frame", "line", "log", "msg", "message", "messages", "input", "history"),
    *("transcript", "conversation", "traj", "trajectory"),
}
PACKED_START = re.compile(r"\s*+(?:\{\s*+[\"']|\[\s*+\{|event:|data:)")
MAX_PACKING = 3


def unwrap(value: Any, context: Context) -> Iterator[Piece]:
    if isinstance(value, dict):
        yield from _object(value, _enter(value, context))
    elif isinstance(value, list):
        yield from _list(value, context)
    elif isinstance(value, str) and _packs_json(value, context):
        inside = replace(context, strings=context.strings + 1)
        for found in _scan_packed(value, context):
            yield from unwrap(found.value, replace(inside, prefix=context.prefix + found.prefix))


def _enter(wrapper: Record, context: Context) -> Context:
    """Add the session and the route that this object names to what is already known."""
    if named := sorted(wrapper.keys() & SESSION_FIELDS):
        names = [name[:100] for field in named if "{" not in (name := word(wrapper[field]))]
        new = [name for name in names if name and name not in context.session.split(" / ")]
        session = " / ".join(filter(None, [context.session, *new]))
        context = replace(context, session=session[-300:])
    if wrapper.get("isSidechain") is True and not wrapper.get("agentId"):
        context = replace(context, session=f"{context.session} / subagent")
    for field in sorted(wrapper.keys() & ROUTE_FIELDS):
        route = word(wrapper[field])[:60]
        route = f"[{route}]" if field.startswith("server") else f"from {route}"
        context = replace(context, prefix=f"{context.prefix[-300:]} {route}")
    stored = wrapper.get("conversation") if "input" in wrapper else None
    if follows := word(wrapper.get("previous_response_id") or record(stored).get("id") or stored):
        context = replace(context, follows=follows)
    if "messages" in wrapper and word(wrapper.get("model")).startswith("claude"):
        return replace(context, likely_format=Format.ANTHROPIC)
    if "input" in wrapper and "model" in wrapper:
        return replace(context, likely_format=Format.RESPONSES)
    return context


def _children(wrapper: Record) -> list[tuple[str, Any]]:
    """The fields worth opening. Replies come last, even if the keys were saved sorted."""
    fields = [
        (name, value)
        for name, value in wrapper.items()
        if value and isinstance(value, dict | list | str) and name not in IGNORED_FIELDS
    ]
    return sorted(fields, key=lambda field: _is_reply_field(field[0]))


def _is_reply_field(name: str) -> bool:
    return name in REPLY_FIELDS or name.startswith("response_") or name.endswith("_response")


def _packs_json(text: str, context: Context) -> bool:
    """Prose may quote a transcript, so only fields that usually carry a body are unpacked."""
    if context.field not in PACKING_FIELDS or context.strings >= MAX_PACKING:
        return False
    is_log_line = context.field in ("log", "line", "msg") or '"jsonrpc"' in text
    return is_log_line or bool(PACKED_START.match(text))


def _scan_packed(text: str, context: Context) -> Iterator[Found]:
    try:
        yield from scan(text)
    except InputError as error:
        raise InputError(f"{context.place}, in the JSON inside a string. {error}") from None


def _object(value: Record, context: Context) -> Iterator[Piece]:
    if mcp.is_frame(value):
        yield Piece(Part.FRAME, context, Format.MCP, raw=value)
    elif streamed_format := streams.format_of(value):
        yield Piece(Part.EVENT, context, streamed_format, raw=value)
    elif choices := [c for c in records(value.get("choices")) if record(c.get("message"))]:
        yield from _fields({"messages": value.get("messages")}, context)
        for number, choice in enumerate(choices):
            reply = _message({"role": "assistant", "content": None} | choice["message"], context)
            yield Piece(
                Part.REPLY,
                context,
                Format.CHAT,
                reply.messages if reply else [],
                reply_id=word(value.get("id")),
                alternative=number > 0,
            )
    elif piece := _message(value, context):
        yield piece
    else:
        yield from _fields(value, context)


def _message(value: Record, context: Context) -> Piece | None:
    try:
        read = read_message(value)
    except ShapeFault as fault:
        raise InputError(f"{context.place}: {fault}.") from None
    if read is None:
        return None
    if "stop_reason" in value:
        return Piece(Part.REPLY, context, *read, reply_id=word(value.get("id")))
    return Piece(Part.MESSAGE, context, *read)


def _fields(wrapper: Record, context: Context) -> Iterator[Piece]:
    for name, value in _children(wrapper):
        if name == "input" and isinstance(value, str) and "model" in wrapper:
            yield Piece(Part.HISTORY, context, Format.RESPONSES, speech(MessageKind.USER, value))
        elif not isinstance(value, str) or name in PACKING_FIELDS:
            inside = replace(context, path=f"{context.path[-80:]}.{word(name)[:40]}", field=name)
            for piece in unwrap(value, inside):
                if name == "output" and piece.part is Part.REPLY and not piece.reply_id:
                    piece.reply_id = word(wrapper.get("id"))
                yield piece


def _list(items: list[Any], context: Context) -> list[Piece]:
    if len(items) == 2 and word(items[0]) in SPEAKERS and context.path.endswith("]"):
        return list(_object({"role": items[0], "content": items[1]}, context))  # ("user", "Hi")
    if any(anthropic.block_type(block) == "tool_use" for block in records(items)) and all(
        "type" in block and "role" not in block for block in records(items)
    ):
        items = [{"role": "assistant", "content": items}]  # a response's bare `content`
    pieces: list[Piece] = []
    unread = None
    for number, item in enumerate(items):
        before = len(pieces)
        if isinstance(item, dict | list) or (isinstance(item, str) and "{" in item):
            pieces += unwrap(item, replace(context, path=f"{context.path[-80:]}[{number}]"))
        limit_messages(len(pieces), context)
        if len(pieces) == before and unread is None and _meant_as_message(item):
            unread = replace(context, path=f"{context.path}[{number}]")
    if unread and any(piece.part is Part.MESSAGE for piece in pieces):
        raise InputError(f"{unread.place}: expected a message with a known `role` and `content`.")
    return _grouped(pieces, context)


def _meant_as_message(item: Any) -> bool:
    if not isinstance(item, dict):
        return bool(item) and not isinstance(item, list)
    if "type" in item or (word(item.get("role")) in SPEAKERS and len(item) == 1):
        return False  # reasoning, a log's own record, or an empty turn saved without its nulls
    return bool(item.keys() & {*MESSAGE_FIELDS, "content"})


def _grouped(pieces: list[Piece], context: Context) -> list[Piece]:
    """A list of messages is one conversation, unless its items name several."""
    if mcp.is_whole_session(pieces):
        for piece in pieces:
            piece.listed_at = piece.listed_at or context.place
    parts = {piece.part for piece in pieces}
    if Part.MESSAGE not in parts or parts - {Part.MESSAGE, Part.REPLY}:
        return pieces
    if any(piece.context.session != context.session for piece in pieces):
        return pieces
    messages = [message for piece in pieces for message in piece.messages]
    is_reply = _is_reply_field(context.field) and all(
        message.kind is not MessageKind.USER for message in messages
    )
    named = next((piece.format for piece in pieces if piece.format), context.likely_format)
    return [Piece(Part.REPLY if is_reply else Part.HISTORY, context, named, messages)]
