"""Decide, by content alone, which reader a message belongs to."""

import re

from ..text.literals import CLASS
from ..types import Format, Message, MessageKind
from . import anthropic, chat, langchain, responses
from .common import SPEAKERS, Record, ShapeFault, record, records, word

PRINTED_ROLES = {"UserMessage": "user", "AssistantMessage": "assistant"}
FOREIGN_TOOL_PART = re.compile(
    r"(?i)(?:tool|function)[-_]?(?:call|use|result|response|return)|^tool-"
)


def read_message(value: Record) -> tuple[Format | None, list[Message]] | None:
    """Return None if this is no message. Plain prose fits every format, so it names none."""
    role = word(value.get("role")).strip().lower() or PRINTED_ROLES.get(word(value.get(CLASS)), "")
    if not role:
        return _read_without_role(value)
    if "parts" in value and not value.get("content"):
        raise ShapeFault("messages made of `parts` (Gemini, Vercel AI) are not a supported format")
    if not value.keys() & {"content", "tool_calls", "function_call", "tool_call_id"}:
        return None
    if role not in SPEAKERS and role not in chat.RESULT_ROLES:
        raise ShapeFault(f"the role {role[:40]!r} is not one of system, user, assistant and tool")
    _refuse_foreign_calls(value, role)
    speaker = SPEAKERS.get(role, MessageKind.USER)
    if anthropic.recognises(value) and not value.get("tool_calls"):
        return Format.ANTHROPIC, anthropic.read(speaker, value.get("content"))
    if role in chat.RESULT_ROLES:
        return Format.CHAT, [chat.read_result(value)]
    if value.get("tool_calls") or value.get("function_call"):
        return Format.CHAT, chat.read(speaker, value)
    prose = anthropic.read(speaker, value.get("content") or value.get("refusal"))
    return Format.RESPONSES if responses.recognises_message(value) else None, prose


def _read_without_role(value: Record) -> tuple[Format, list[Message]] | None:
    if (items := responses.read_item(value)) is not None:
        return Format.RESPONSES, items
    if anthropic.is_tool_block(value) and value.keys() & {"input", "tool_use_id"}:
        return Format.ANTHROPIC, anthropic.read(MessageKind.ASSISTANT, [value])
    if (messages := langchain.read(value)) is not None:
        return Format.LANGCHAIN, messages
    return None


def _refuse_foreign_calls(message: Record, role: str) -> None:
    """Reading the prose and missing the calls would make every honest claim look unsupported."""
    names = [key for key in ("toolCalls", "toolInvocations", "toolCallId") if message.get(key)]
    content = message.get("content")
    if "tool_call_id" not in message and role != "function":
        for part in records(content) or [record(content)]:
            if not (anthropic.is_tool_block(part) and isinstance(content, list)):
                names += [word(part["type"])] if "type" in part else list(part)
    for name in names:
        if FOREIGN_TOOL_PART.search(name) or name == "toolInvocations":
            raise ShapeFault(f"tool traffic written as {name[:40]!r} is not a supported format")
