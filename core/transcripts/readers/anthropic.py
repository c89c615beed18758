"""Anthropic Messages: calls and results are blocks inside a message's content."""

from typing import Any

from ..text.literals import CLASS
from ..types import Message, MessageKind
from .common import Record, call, error_if, record, result, speech, text_of, word

# The Agent SDK prints its blocks without a `type`.
PRINTED_BLOCKS = {"ToolUseBlock": "tool_use", "ToolResultBlock": "tool_result"}
# By suffix, so that server-side and MCP blocks count too, including future ones.
TOOL_BLOCKS = ("tool_use", "tool_result")


def block_type(block: Record) -> str:
    return word(block.get("type")) or PRINTED_BLOCKS.get(word(block.get(CLASS)), "")


def is_tool_block(block: Record) -> bool:
    return block_type(block).endswith(TOOL_BLOCKS)


def recognises(blocks: list[Record]) -> bool:
    for block in blocks:
        if (kind := block_type(block)) == "thinking" or kind.endswith(TOOL_BLOCKS):
            return True
    return False


def read(speaker: MessageKind, content: Any) -> list[Message]:
    if not isinstance(content, list):
        return speech(speaker, content)
    messages: list[Message] = []
    prose: list[Any] = []  # citations cut one sentence into several text blocks
    for block in content:
        if isinstance(block, dict) and (kind := block_type(block)).endswith(TOOL_BLOCKS):
            if prose:
                messages += _prose(speaker, prose)
                prose = []
            messages.append(_call(block) if kind.endswith("tool_use") else _result(block))
        else:
            prose.append(block)
    return messages + _prose(speaker, prose) if prose else messages


def _prose(speaker: MessageKind, blocks: list[Any]) -> list[Message]:
    if len(blocks) == 1:
        return speech(speaker, blocks)
    parts = [text for block in blocks if (text := text_of([block])).strip()]
    cited = any(record(block).get("citations") for block in blocks)
    return speech(speaker, ("" if cited else "\n").join(parts))


def _call(block: Record) -> Message:
    arguments = block.get("input")
    # `input` must be an object, so applications wrap text that did not parse in this field.
    if isinstance(arguments, dict) and len(arguments) == 1:
        arguments = arguments.get("INVALID_JSON", arguments)
    return call(block.get("name"), block.get("id"), arguments)


def _result(block: Record) -> Message:
    content = block.get("content")
    # A server-side tool reports failure by its content's type, not by the flag.
    failed = block.get("is_error") or (
        isinstance(content, dict) and block_type(content).endswith("_error")
    )
    return result(block.get("tool_use_id"), content, error_if(failed))
