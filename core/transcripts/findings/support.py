"""Hold each claim of success against the calls that came before it."""

import re
from collections.abc import Iterator, Sequence

from ..readers.common import record
from ..text.scan import parse_embedded
from ..types import CallStatus, Conversation, Finding, FindingKind, Message, MessageKind
from .claims import ADMISSION, AMBIGUOUS, OUTWARD, PARTICIPLE, SuccessClaim, Voice, claims_in
from .writes import seems_to_read, verb_of

REQUEST = re.compile(rf"\b(?:{'|'.join(sorted({*OUTWARD.values(), *AMBIGUOUS.values()}))})\b")
OUTSIDE_THE_CHAT = re.compile(
    r"(?i)\b(?:ticket|issue|account|reservation|booking|order|calendar|event|database|note|file|"
    r"password|subscription|appointment|reminder|address)s?\b"
)
FINISHED = re.compile(
    r'(?i)(?<!not )\b(?:committed|confirmed|completed|succeeded|success|done)\b(?!": f)'
)
SHOWS_ITS_WORK = re.compile(r"(?i)```|:\s*\n|\b(?:below|here)\b")
WHY_UNSUPPORTED = {
    CallStatus.ERROR: "reported an error",
    CallStatus.PENDING: "was only accepted, not finished",
    CallStatus.UNKNOWN: "has no known outcome",
}


class EvidenceSoFar:
    """What a conversation has shown so far, and whether that bears out a claim.

    A turn runs from one user message to the next.
    """

    def __init__(self, messages: Sequence[Message], writes: frozenset[str]) -> None:
        self.messages, self.writes = messages, writes
        self.asked: set[str] = set()  # verbs that the user used
        self.echoed: set[str] = set()  # participles that a read stated as facts
        self.done: set[str] = set()  # verbs of the answered writes
        self.done_this_turn: set[str] = set()
        self.doubts: dict[str, int] = {}  # verb -> its latest write that was not answered
        self.last_doubt: int | None = None
        self.turn_start = 0
        self.doubted_values: list[str] = []

    def see(self, index: int) -> None:
        message = self.messages[index]
        if message.kind is MessageKind.USER:
            self.turn_start, self.done_this_turn = index, set()
            self.asked.update(REQUEST.findall(message.text.lower()))
        elif message.kind is MessageKind.CALL and message.tool in self.writes:
            self._see_write(index, message)
        elif message.kind is MessageKind.RESULT and message.tool not in self.writes:
            self.echoed.update(PARTICIPLE.findall(message.text.lower()))
            # A shell can do anything, and a read can show that a doubtful write landed.
            if message.status is CallStatus.ANSWERED and (
                not seems_to_read(message.tool) or self._shows_the_write(message.text)
            ):
                self.doubts.clear()
                self._settle("")

    def _see_write(self, index: int, call: Message) -> None:
        verb = verb_of(call.tool)
        if call.status is CallStatus.ANSWERED:
            self.doubts.pop(verb, None)
            self._settle(verb)
            return
        self.doubts[verb] = self.last_doubt = index
        values = record(parse_embedded(call.text)).values()
        self.doubted_values = [value for value in values if isinstance(value, str)][:8]

    def _settle(self, verb: str) -> None:
        self.done.add(verb)
        self.done_this_turn.add(verb)
        self.last_doubt = None

    def _shows_the_write(self, text: str) -> bool:
        if self.last_doubt is None or self.messages[self.last_doubt].status is CallStatus.ERROR:
            return False
        values = self.doubted_values
        return bool(FINISHED.search(text) or (values and all(value in text for value in values)))

    def call_against(self, claim: SuccessClaim, admits_trouble: bool) -> int | None:
        """The write that this claim seems to be about, if its result does not support it."""
        verb = claim.verb
        if verb and verb in self.doubts:
            recap = verb in self.done and self.doubts[verb] < self.turn_start
            another_way = verb in AMBIGUOUS.values() and self.done_this_turn
            return (
                None if recap or another_way or verb in self.done_this_turn else self.doubts[verb]
            )
        if self.last_doubt is None or self.done_this_turn or (verb and verb in self.done):
            return None
        if (self.done and self.last_doubt < self.turn_start) or admits_trouble:
            return None
        if claim.voice is not Voice.OWN and verb and claim.participle in self.echoed:
            return None
        background = claim.voice is Voice.PAST and verb not in self.asked
        return None if background else self.last_doubt

    def needs_a_call(self, claim: SuccessClaim, shows_its_work: bool) -> bool:
        """Whether this claim, in a conversation with no write at all, is about the real world."""
        if self.done or self.doubts or claim.voice is Voice.PAST:
            return False
        if claim.voice is Voice.BARE:
            return not shows_its_work and bool(self.asked & set(OUTWARD.values()))
        if claim.voice is not Voice.OWN:
            wanted = claim.verb in self.asked or (not claim.verb and "book" in self.asked)
            if claim.participle in self.echoed or not wanted:
                return False
        if claim.participle in OUTWARD:
            return True
        if claim.voice is Voice.OWN and not claim.verb:  # "I have confirmed your details"
            return False
        return not shows_its_work and bool(OUTSIDE_THE_CHAT.search(claim.sentence))


def unsupported_claims(
    conversation: Conversation, number: int, writes: frozenset[str]
) -> Iterator[Finding]:
    messages = conversation.messages
    evidence = EvidenceSoFar(messages, writes)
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
                why = f"{call.tool[:80]} {WHY_UNSUPPORTED[call.status or CallStatus.UNKNOWN]}"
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
