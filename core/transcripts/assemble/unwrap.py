"""Walk any value and yield the pieces of transcript inside it, whatever is wrapped around them.

A wrapper is read too, for what it says of the messages inside: whose they are, and in what order.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ..readers import anthropic, mcp, server_log, streams
from ..readers.common import SPEAKERS, Record, ShapeFault, record, records, speech, word
from ..readers.detect import BODY_FIELDS, ROLES, read_message
from ..readers.pieces import EVENT, FRAME, HISTORY, MESSAGE, REPLY, Context, Piece, limit_messages
from ..text.scan import Found, scan
from ..types import USER, Format, Message

MESSAGE_FIELDS = {"role", "tool_calls", "tool_call_id"}
SESSION_FIELDS = {
    *("session_id", "sessionId", "session", "conversation_id", "conversationId", "conversation"),
    *("thread_id", "threadId", "chat_id", "custom_id", "task_id"),
    *("agentId", "parent_tool_use_id"),  # a subagent has a conversation of its own
}
ROUTE_FIELDS = {"direction", "dir", "from", "sender", "server", "server_name", "serverName"}
CONTEXT_FIELDS = {
    *SESSION_FIELDS,
    *ROUTE_FIELDS,
    *("isSidechain", "previous_response_id", "model"),
}
# A message with none of these is no frame, event, reply or wrapper as well.
NOT_PLAIN_FIELDS = CONTEXT_FIELDS | {"jsonrpc", "method", "type", "choices", "stop_reason"}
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


def unwrap(value: Any, context: Context) -> Iterable[Piece]:
    """Lists are emptied on the way, so that their messages can reuse the memory."""
    if isinstance(value, dict):
        if _is_plain_message(value) and (piece := _message(value, context)):
            return [piece]
        return _object(
            value, context if CONTEXT_FIELDS.isdisjoint(value) else _enter(value, context)
        )
    if isinstance(value, list):
        return _list(value, context)
    if isinstance(value, str) and _packs_json(value, context):
        return _packed(value, context)
    return ()


def _is_plain_message(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and isinstance(role := value.get("role"), str)
        and role in ROLES
        and NOT_PLAIN_FIELDS.isdisjoint(value)
        and not BODY_FIELDS.isdisjoint(value)
    )


def _enter(wrapper: Record, outer: Context) -> Context:
    """Add the session and the route that this object names to what is already known."""
    context = outer.at(outer.path, outer.field)
    if named := sorted(SESSION_FIELDS.intersection(wrapper)):
        names = [name[:100] for field in named if "{" not in (name := word(wrapper[field]))]
        new = [name for name in names if name and name not in context.session.split(" / ")]
        context.session = " / ".join(filter(None, [context.session, *new]))[-300:]
    if wrapper.get("isSidechain") is True and not wrapper.get("agentId"):
        context.session += " / subagent"
    for field in sorted(ROUTE_FIELDS.intersection(wrapper)):
        route = word(wrapper[field])[:60]
        route = f"[{route}]" if field.startswith("server") else f"from {route}"
        context.prefix = f"{context.prefix[-300:]} {route}"
    stored = wrapper.get("conversation") if "input" in wrapper else None
    if follows := word(wrapper.get("previous_response_id") or record(stored).get("id") or stored):
        context.follows = follows
    if "messages" in wrapper and word(wrapper.get("model")).startswith("claude"):
        context.likely_format = Format.ANTHROPIC
    elif "input" in wrapper and "model" in wrapper:
        context.likely_format = Format.RESPONSES
    return context


def _children(wrapper: Record) -> list[str]:
    """The fields worth opening. Replies come last, even if the keys were saved sorted."""
    names = [
        name
        for name, value in wrapper.items()
        if value
        and name not in IGNORED_FIELDS
        and (name in PACKING_FIELDS if isinstance(value, str) else isinstance(value, (dict, list)))
    ]
    return sorted(names, key=_is_reply_field) if len(names) > 1 else names


def _is_reply_field(name: str) -> bool:
    return name in REPLY_FIELDS or name.startswith("response_") or name.endswith("_response")


def _packs_json(text: str, context: Context) -> bool:
    """Prose may quote a transcript, so only fields that usually carry a body are unpacked."""
    if context.field not in PACKING_FIELDS or context.strings >= MAX_PACKING:
        return False
    is_log_line = context.field in ("log", "line", "msg") or '"jsonrpc"' in text
    return is_log_line or bool(PACKED_START.match(text))


def _packed(text: str, context: Context) -> Iterator[Piece]:
    for found in _scan_packed(text, context):
        inside = context.at(context.path, context.field)
        inside.prefix += found.prefix
        inside.strings += 1
        yield from unwrap(found.value, inside)


def _scan_packed(text: str, context: Context) -> Iterator[Found]:
    try:
        yield from scan(text)
    except InputError as error:
        raise InputError(f"{context.place}, in the JSON inside a string. {error}") from None


def _object(value: Record, context: Context) -> Iterable[Piece]:
    if server_log.MARK in value:
        return server_log.pieces_of(value, context)
    if mcp.is_frame(value):
        return [Piece(FRAME, context, Format.MCP, [], value)]
    if streamed_format := streams.format_of(value):
        return [Piece(EVENT, context, streamed_format, [], value)]
    if "choices" in value and (
        choices := [c for c in records(value["choices"]) if record(c.get("message"))]
    ):
        return _completion(value, choices, context)
    if piece := _message(value, context):
        return [piece]
    return _fields(value, context)


def _completion(value: Record, choices: list[Record], context: Context) -> Iterator[Piece]:
    yield from _fields({"messages": value.get("messages")}, context)
    for number, choice in enumerate(choices):
        reply = _message({"role": "assistant", "content": None} | choice["message"], context)
        yield Piece(
            REPLY,
            context,
            Format.CHAT,
            reply.messages if reply else [],
            reply_id=word(value.get("id")),
            alternative=number > 0,
        )


def _message(value: Record, context: Context) -> Piece | None:
    try:
        read = read_message(value)
    except ShapeFault as fault:
        raise InputError(f"{context.place}: {fault}.") from None
    if read is None:
        return None
    named, messages = read
    if "stop_reason" in value:
        return Piece(REPLY, context, named, messages, reply_id=word(value.get("id")))
    return Piece(MESSAGE, context, named, messages)


def _fields(wrapper: Record, context: Context) -> Iterator[Piece]:
    for name in _children(wrapper):
        value = wrapper[name]
        if name == "input" and isinstance(value, str) and "model" in wrapper:
            yield Piece(HISTORY, context, Format.RESPONSES, speech(USER, value))
        else:
            inside = context.at(f"{context.path[-80:]}.{word(name)[:40]}", name)
            for piece in unwrap(value, inside):
                if name == "output" and piece.part is REPLY and not piece.reply_id:
                    piece.reply_id = word(wrapper.get("id"))
                yield piece


def _list(items: list[Any], context: Context) -> list[Piece]:
    if len(items) == 2 and word(items[0]) in SPEAKERS and context.path.endswith("]"):
        return list(_object({"role": items[0], "content": items[1]}, context))  # ("user", "Hi")
    if items and all(map(_is_plain_message, items)):
        return [_plain_list(items, context)]
    if _is_bare_content(items):
        items = [{"role": "assistant", "content": items}]
    pieces: list[Piece] = []
    unread = None
    for number, item in enumerate(items):
        items[number] = None
        before = len(pieces)
        if isinstance(item, (dict, list)) or (isinstance(item, str) and "{" in item):
            pieces += unwrap(item, _at_item(context, number))
        limit_messages(len(pieces), context)
        if len(pieces) == before and unread is None and _meant_as_message(item):
            unread = context.at(f"{context.path}[{number}]", context.field)
    if unread and any(piece.part is MESSAGE for piece in pieces):
        raise InputError(f"{unread.place}: expected a message with a known `role` and `content`.")
    return _grouped(pieces, context)


def _plain_list(items: list[Any], context: Context) -> Piece:
    """The usual list is sure to be one conversation, so its messages need no piece each."""
    messages: list[Message] = []
    named = None
    for number, item in enumerate(items):
        items[number] = None
        try:
            item_format, read = read_message(item) or (None, [])
        except ShapeFault as fault:
            raise InputError(f"{_at_item(context, number).place}: {fault}.") from None
        limit_messages(number + 1, context)
        named = named or item_format
        messages += read
    return _whole(messages, named, context)


def _at_item(context: Context, number: int) -> Context:
    return context.at(f"{context.path[-80:]}[{number}]", context.field)


def _is_bare_content(items: list[Any]) -> bool:
    """Whether these are a response's `content`, saved without the message around it."""
    for item in items:
        if isinstance(item, dict) and ("role" in item or "type" not in item):
            return False
    return any(anthropic.block_type(block) == "tool_use" for block in records(items))


def _meant_as_message(item: Any) -> bool:
    if not isinstance(item, dict):
        return bool(item) and not isinstance(item, list)
    if "type" in item or (word(item.get("role")) in SPEAKERS and len(item) == 1):
        return False  # reasoning, a log's own record, or an empty turn saved without its nulls
    return bool(item.keys() & {*MESSAGE_FIELDS, "content"})


def _grouped(pieces: list[Piece], context: Context) -> list[Piece]:
    """A list of messages is one conversation, unless its items name several."""
    parts = {piece.part for piece in pieces}
    if FRAME in parts and mcp.is_whole_session(pieces):
        place = context.place
        for piece in pieces:
            piece.listed_at = piece.listed_at or place
    if MESSAGE not in parts or not parts <= {MESSAGE, REPLY}:
        return pieces
    if {piece.context.session for piece in pieces} != {context.session}:
        return pieces
    messages = [message for piece in pieces for message in piece.messages]
    named = next((piece.format for piece in pieces if piece.format), None)
    return [_whole(messages, named, context)]


def _whole(messages: list[Message], named: Format | None, context: Context) -> Piece:
    is_reply = _is_reply_field(context.field) and all(
        message.kind is not USER for message in messages
    )
    return Piece(REPLY if is_reply else HISTORY, context, named or context.likely_format, messages)
