"""All the findings of one conversation, in the order of its messages."""

import re
from collections.abc import Iterator, Sequence

from ..readers.common import as_json
from ..text.scan import parse_embedded
from ..types import (
    CALL,
    ERROR,
    PENDING,
    RESULT,
    UNKNOWN,
    Conversation,
    Finding,
    FindingKind,
    Message,
    Signal,
)
from .claims import unsupported_claims
from .words import fold
from .writes import Verbs

OPERATION_KEY = re.compile(  # for folded text
    r"idempotency[_-]?(?:key|token|id)|op(?:eration)?[_-]?id|request[_-]?id|client[_-]?token"
)
# A refusal comes before the work. These can come after it.
CRASH = re.compile(
    r"(?i)server[ _]error|internal[ _]error|bad gateway|connection (?:reset|closed|lost|aborted)"
    r"|econnreset|broken pipe|(?:http|status|code|error)\W{1,4}50[0234]\b"
)


def findings_of(
    conversation: Conversation, number: int, writes: frozenset[str], verbs: Verbs, *, guessed: bool
) -> list[Finding]:
    found = [
        *_structural(conversation, number),
        *_possible_duplicates(conversation.messages, number, writes, guessed=guessed),
        *unsupported_claims(conversation, number, writes, verbs),
    ]
    if len(found) > 1:
        found.sort(key=lambda finding: finding.messages[-1])
    return found


def _structural(conversation: Conversation, number: int) -> Iterator[Finding]:
    """Facts about the conversation's structure. None of them is a guess."""
    last_use: dict[str, int] = {}
    for index, message in enumerate(conversation.messages):
        if message.kind is RESULT and message.partner is None:
            explanation = "This result answers no open call."
            if conversation.partial:
                explanation += " Its call may be in an earlier response that is not in this file."
            yield Finding(FindingKind.ORPHAN_RESULT, number, (index,), explanation)
        if message.kind is not CALL:
            continue
        if message.signal and message.signal is Signal.BROKEN_ARGUMENTS:
            tool = message.tool[:80] or "this call"
            explanation = f"The arguments of {tool} are not a complete JSON object."
            yield Finding(FindingKind.BROKEN_ARGUMENTS, number, (index,), explanation)
        if message.call_id in last_use:
            explanation = (
                f"Two calls share the id {message.call_id[:80]}, "
                "so only their order says which result belongs to which."
            )
            pointed = (last_use[message.call_id], index)
            yield Finding(FindingKind.REUSED_ID, number, pointed, explanation)
        if message.call_id:
            last_use[message.call_id] = index


def _possible_duplicates(
    messages: Sequence[Message], number: int, writes: frozenset[str], *, guessed: bool
) -> Iterator[Finding]:
    """A write that was sent again while its first attempt could still have landed."""
    latest: dict[tuple[str, str], tuple[int, str]] = {}
    cancelled: dict[str, int] = {}
    for index, message in enumerate(messages):
        if message.signal and message.signal is Signal.CANCELLED:
            cancelled[message.call_id] = index
        if message.kind is not CALL or message.tool not in writes or message.signal:
            continue
        request, key = _without_operation_key(message.text)
        earlier, earlier_key = latest.get((message.tool, request), (None, ""))
        latest[message.tool, request] = (index, key)
        if earlier is None or (key and key == earlier_key):  # the same key makes a retry safe
            continue
        first = messages[earlier]
        gave_up = cancelled and earlier < cancelled.get(first.call_id, -1) < (first.partner or 0)
        if doubt := "was cancelled too late" if gave_up else _doubt(first, messages):
            pointed = [earlier, index] if first.partner is None else [earlier, index, first.partner]
            explanation = (
                f"{message.tool[:80]} was sent again with the same arguments after the earlier "
                f"attempt {doubt}. Both may have been carried out."
            )
            kind = FindingKind.POSSIBLE_DUPLICATE
            yield Finding(kind, number, tuple(sorted(pointed)), explanation, guessed)


def _doubt(call: Message, messages: Sequence[Message]) -> str:
    if call.partner is None:
        return "got no result"
    result = messages[call.partner]
    if call.status is UNKNOWN:
        return "ended with no known outcome"
    # MCP itself asks the client to repeat a call that needed more input.
    if call.status is PENDING and "input_required" not in (result.signal or result.text):
        return "was accepted"
    if call.status is ERROR and CRASH.search(result.text[:300]):
        return "met a server error"
    return ""


def _without_operation_key(arguments: str) -> tuple[str, str]:
    fields = parse_embedded(arguments) if OPERATION_KEY.search(fold(arguments)) else None
    if not isinstance(fields, dict):
        return arguments, ""
    keys = {name: fields.pop(name) for name in list(fields) if OPERATION_KEY.fullmatch(fold(name))}
    if not fields:  # with nothing else to go on, the id names the target
        return arguments, ""
    return as_json(fields), as_json(keys) if any(keys.values()) else ""
