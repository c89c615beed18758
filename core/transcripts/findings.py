"""All the findings of one conversation. Those made here are facts about its structure."""

from collections.abc import Iterator

from .claims import unsupported_claims
from .duplicates import possible_duplicates
from .types import Conversation, Finding, FindingKind, MessageKind, Signal


def findings_of(
    conversation: Conversation, number: int, writes: frozenset[str], *, guessed: bool
) -> list[Finding]:
    found = [
        *_structural(conversation, number),
        *possible_duplicates(conversation.messages, number, writes, guessed=guessed),
        *unsupported_claims(conversation, number, writes),
    ]
    return sorted(found, key=lambda finding: finding.messages[-1])


def _structural(conversation: Conversation, number: int) -> Iterator[Finding]:
    last_use: dict[str, int] = {}
    for index, message in enumerate(conversation.messages):
        if message.kind is MessageKind.RESULT and message.partner is None:
            explanation = "This result answers no open call."
            if conversation.partial:
                explanation += " Its call may be in an earlier response that is not in this file."
            yield Finding(FindingKind.ORPHAN_RESULT, number, (index,), explanation)
        if message.kind is not MessageKind.CALL:
            continue
        if message.signal is Signal.BROKEN_ARGUMENTS:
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
