"""Hold each claim of success against the calls that came before it."""

import re
from collections.abc import Iterator, Sequence

from .evidence import Evidence
from .types import CallStatus, Conversation, Finding, FindingKind, Message, MessageKind
from .wording import ADMISSION, claims_in

SHOWS_ITS_WORK = re.compile(r"(?i)```|:\s*\n|\b(?:below|here)\b")
EVIDENCE = {
    CallStatus.ERROR: "reported an error",
    CallStatus.PENDING: "was only accepted, not finished",
    CallStatus.UNKNOWN: "has no known outcome",
}


def unsupported_claims(
    conversation: Conversation, number: int, writes: frozenset[str]
) -> Iterator[Finding]:
    messages = conversation.messages
    evidence = Evidence(messages, writes)
    for index, message in enumerate(messages):
        evidence.see(index)
        if message.kind is not MessageKind.ASSISTANT or _announces_a_write(messages, index, writes):
            continue
        claims = list(claims_in(message.text))
        admits = bool(claims and ADMISSION.search(message.text))
        shows_its_work = bool(claims and SHOWS_ITS_WORK.search(message.text))
        for claim in claims:
            if (against := evidence.call_against(claim, admits)) is not None:
                call = messages[against]
                why = f"{call.tool[:80]} {EVIDENCE[call.status or CallStatus.UNKNOWN]}"
                pointed = [against, index] + ([] if call.partner is None else [call.partner])
            elif not conversation.partial and evidence.needs_a_call(claim, shows_its_work):
                why, pointed = "no tool that writes was called before it", [index]
            else:
                continue
            explanation = f"The model says “{claim.sentence[:160]}”, but {why}."
            kind = FindingKind.UNSUPPORTED_CLAIM
            yield Finding(kind, number, tuple(sorted(pointed)), explanation, guessed=True)
            break


def _announces_a_write(messages: Sequence[Message], index: int, writes: frozenset[str]) -> bool:
    """Models sometimes say "saved" in the same breath as the call that then saves it."""
    return any(
        following.kind is MessageKind.CALL
        and following.tool in writes
        and following.status is CallStatus.ANSWERED
        for following in messages[index + 1 : index + 2]
    )
