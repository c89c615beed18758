"""Anthropic Messages: calls and results are blocks inside a message's content."""

from typing import Any

from ..text.literals import CLASS
from ..types import Message, MessageKind
from .common import Record, call, error_if, record, records, result, speech, word

# The Agent SDK prints its blocks without a `type`.
PRINTED_BLOCKS = {"ToolUseBlock": "tool_use", "ToolResultBlock": "tool_result"}


def block_type(block: Record) -> str:
    return word(block.get("type")) or PRINTED_BLOCKS.get(word(block.get(CLASS)), "")


def is_tool_block(block: Record) -> bool:
    """By suffix, so that server-side and MCP blocks count too, including future ones."""
    return block_type(block).endswith(("tool_use", "tool_result"))


def recognises(message: Record) -> bool:
    return "stop_reason" in message or any(
        is_tool_block(block) or block_type(block) == "thinking"
        for block in records(message.get("content"))
    )


def read(speaker: MessageKind, content: Any) -> list[Message]:
    if not isinstance(content, list):
        return speech(speaker, content)
    messages: list[Message] = []
    prose: list[Any] = []  # citations cut one sentence into several text blocks
    for block in content:
        if is_tool_block(record(block)):
            messages += [*_prose(speaker, prose), _tool_message(block)]
            prose = []
        else:
            prose.append(block)
    return messages + _prose(speaker, prose)


def _prose(speaker: MessageKind, blocks: list[Any]) -> list[Message]:
    parts = [message.text for block in blocks for message in speech(speaker, [block])]
    cited = any(record(block).get("citations") for block in blocks)
    return speech(speaker, ("" if cited else "\n").join(parts))


def _tool_message(block: Record) -> Message:
    if block_type(block).endswith("tool_use"):
        arguments = block.get("input")
        # `input` must be an object, so applications wrap text that did not parse in this field.
        if record(arguments).keys() == {"INVALID_JSON"}:
            arguments = record(arguments)["INVALID_JSON"]
        return call(block.get("name"), block.get("id"), arguments)
    content = block.get("content")
    # A server-side tool reports failure by its content's type, not by the flag.
    failed = block.get("is_error") or block_type(record(content)).endswith("_error")
    return result(block.get("tool_use_id"), content, error_if(failed))
