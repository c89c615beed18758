"""What a wrapper object says about the messages inside it: whose they are, and in what order."""

import re
from dataclasses import replace
from typing import Any

from .pieces import Context
from .readers.common import Record, record, word
from .types import Format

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


def enter(wrapper: Record, context: Context) -> Context:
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


def children(wrapper: Record) -> list[tuple[str, Any]]:
    """The fields worth opening. Replies come last, even if the keys were saved sorted."""
    fields = [
        (name, value)
        for name, value in wrapper.items()
        if value and isinstance(value, dict | list | str) and name not in IGNORED_FIELDS
    ]
    return sorted(fields, key=lambda field: is_reply_field(field[0]))


def is_reply_field(name: str) -> bool:
    return name in REPLY_FIELDS or name.startswith("response_") or name.endswith("_response")


def packs_json(text: str, context: Context) -> bool:
    """Prose may quote a transcript, so only fields that usually carry a body are unpacked."""
    if context.field not in PACKING_FIELDS or context.strings >= MAX_PACKING:
        return False
    is_log_line = context.field in ("log", "line", "msg") or '"jsonrpc"' in text
    return is_log_line or bool(PACKED_START.match(text))
