"""Decide, by content alone, which reader a message belongs to."""

import re
from typing import Any

from ..text.literals import CLASS
from ..types import ASSISTANT, USER, Format, Message
from . import anthropic, chat, langchain, responses
from .common import SPEAKERS, Record, ShapeFault, records, word

PRINTED_ROLES = {"UserMessage": "user", "AssistantMessage": "assistant"}
ROLES = {*SPEAKERS, *chat.RESULT_ROLES}
BODY_FIELDS = {"content", "tool_calls", "function_call", "tool_call_id"}
FOREIGN_FIELDS = ("toolCalls", "toolInvocations", "toolCallId")
FOREIGN_TOOL_PART = re.compile(
    r"(?i)(?:tool|function)[-_]?(?:call|use|result|response|return)|^tool-"
)


def read_message(value: Record) -> tuple[Format | None, list[Message]] | None:
    """Return None if this is no message. Plain prose fits every format, so it names none."""
    role = value.get("role")
    if not isinstance(role, str) or role not in ROLES:
        role = word(role).strip().lower() or PRINTED_ROLES.get(word(value.get(CLASS)), "")
    if not role:
        return _read_without_role(value)
    content = value.get("content")
    if "parts" in value and not content:
        raise ShapeFault("messages made of `parts` (Gemini, Vercel AI) are not a supported format")
    if BODY_FIELDS.isdisjoint(value):
        return None
    if role not in ROLES:
        raise ShapeFault(f"the role {role[:40]!r} is not one of system, user, assistant and tool")
    for name in FOREIGN_FIELDS:
        if value.get(name):
            raise _foreign(name)
    blocks = []
    if content and not isinstance(content, str):
        blocks = records(content)
        if "tool_call_id" not in value and role != "function":
            _refuse_foreign_parts(content, blocks)
    speaker, calls = SPEAKERS.get(role, USER), value.get("tool_calls")
    if not calls and ("stop_reason" in value or (blocks and anthropic.recognises(blocks))):
        return Format.ANTHROPIC, anthropic.read(speaker, content)
    if role in chat.RESULT_ROLES:
        return Format.CHAT, [chat.read_result(value)]
    if calls or value.get("function_call"):
        return Format.CHAT, chat.read(speaker, value)
    prose = anthropic.read(speaker, content or value.get("refusal"))
    return Format.RESPONSES if blocks and responses.recognises(blocks) else None, prose


def _read_without_role(value: Record) -> tuple[Format, list[Message]] | None:
    if (items := responses.read_item(value)) is not None:
        return Format.RESPONSES, items
    if anthropic.is_tool_block(value) and value.keys() & {"input", "tool_use_id"}:
        return Format.ANTHROPIC, anthropic.read(ASSISTANT, [value])
    if (messages := langchain.read(value)) is not None:
        return Format.LANGCHAIN, messages
    return None


def _refuse_foreign_parts(content: Any, blocks: list[Record]) -> None:
    for part in [content] if isinstance(content, dict) else blocks:
        if part.get("type") == "text" or (blocks and anthropic.is_tool_block(part)):
            continue
        for name in [word(part["type"])] if "type" in part else part:
            if FOREIGN_TOOL_PART.search(name) or name == "toolInvocations":
                raise _foreign(name)


def _foreign(name: str) -> ShapeFault:
    """Reading the prose and missing the calls would make every honest claim look unsupported."""
    return ShapeFault(f"tool traffic written as {name[:40]!r} is not a supported format")
