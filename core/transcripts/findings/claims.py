"""Spot sentences that say a change is done, and hold each against the calls before it.

Reading English so is a guess, tuned to stay quiet.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ..readers.common import record
from ..text.scan import parse_embedded
from ..types import CallStatus, Conversation, Finding, FindingKind, Message, MessageKind
from .writes import seems_to_read, verb_of


def _verbs(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


# Only a tool can do these.
OUTWARD = _verbs(
    """booked:book rebooked:book reserved:reserve saved:save sent:send emailed:email paid:pay
    cancelled:cancel canceled:cancel assigned:assign reassigned:assign deleted:delete
    scheduled:schedule rescheduled:reschedule refunded:refund charged:charge submitted:submit
    transferred:transfer purchased:purchase bought:buy deployed:deploy published:publish
    uploaded:upload pushed:push posted:post"""
)
# A model can also do these to a text in the chat, with no tool at all.
AMBIGUOUS = _verbs(
    """created:create updated:update added:add removed:remove changed:change modified:modify
    written:write wrote:write edited:edit moved:move renamed:rename closed:close merged:merge
    placed:place stored:store upgraded:upgrade issued:issue committed:commit"""
)
VERBS = OUTWARD | AMBIGUOUS | {"confirmed": "", "completed": "", "processed": ""}
PARTICIPLE = re.compile(rf"\b(?:{'|'.join(VERBS)})\b")
_DONE = rf"(?P<verb>{'|'.join(VERBS)})\b"
_ADVERBS = r"(?:(?:now|just|also|all|successfully|gone ahead and|went ahead and) ){0,3}"


class Voice(Enum):
    OWN = auto()  # "I have booked it"
    PASSIVE = auto()  # "it has been booked", perhaps by someone else
    STATE = auto()  # "it is booked", perhaps since long ago
    PAST = auto()  # "it was booked"
    BARE = auto()  # "Done."


PATTERNS = [
    (voice, re.compile(pattern))
    for voice, pattern in (
        (Voice.OWN, rf"\b(?:i|we)(?:'ve| have)? {_ADVERBS}{_DONE}"),
        (Voice.OWN, rf"^(?:done\W+)?(?:successfully )?{_DONE}(?:[.!]|$| (?:your|the|it|you)\b)"),
        (Voice.PASSIVE, rf"(?:\bhas|\bhave|'s|'ve) {_ADVERBS}been {_ADVERBS}{_DONE}"),
        (Voice.PASSIVE, rf"\bsuccessfully {_DONE}"),
        (Voice.PASSIVE, rf"\b{_DONE} successfully"),
        (
            Voice.STATE,
            rf"(?:\bis|\bare|'re|\bit's) {_ADVERBS}{_DONE}(?! (?:in|as|by|under|only)\b)",
        ),
        (Voice.PAST, rf"\b(?:was|were) {_DONE}(?! (?:in|as|by|under|on|more|over)\b)"),
        (Voice.BARE, r"^(?:all |it is |it's |that's )?done(?:[.!,:]|$)|^(?:you're )?all set\b"),
        (Voice.BARE, r"\b(?:was|is) successful\b|\bwent through\b|^booking confirmed\b"),
    )
]
HEDGE = re.compile(
    r"n't\b|\?|\b(?:not|no|never|nothing|none|neither|cannot|unable|if|whether|once|when|until|"
    r"unless|after|before|will|would|should|may(?! \d)|might|could|must|maybe|perhaps|probably|"
    r"likely|seems?|appears?|assum\w+|already|previously|originally|usually|typically|said|says|"
    r"mentioned|queued?|pending|processing|awaiting|tried|(?:the|your|a) (?:\w+ )?request)\b"
)
ADMISSION = re.compile(
    r"(?i)\b(?:unfortunately|unable|cannot|can['’]t|could ?n['’o]t|did ?n['’o]t|fail\w*|errors?|"
    r"timed out|timeout|sorry|apolog\w+|queued|pending|problem|not)\b"
)
# Reasoning, code and quotations are not the model's own report. An unclosed one runs to the end.
NOT_SAID = re.compile(
    r'<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)|```.*?(?:```|\Z)|"[^"\n]{0,300}"|“[^”\n]{0,300}”'
    r"|^>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
SPACES = re.compile(r"[^\S\n]+")  # also tabs and no-break spaces
CLAUSE_END = re.compile(r"(?<=[.!?;])\s+|\n|,? but |, and | [—–] ")
CUE = re.compile(rf"{PARTICIPLE.pattern}|done|all set|successful|went through")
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


@dataclass(frozen=True, slots=True)
class SuccessClaim:
    sentence: str
    voice: Voice
    participle: str  # empty for "Done."

    @property
    def verb(self) -> str:
        return VERBS.get(self.participle, "")


def claims_in(text: str) -> Iterator[SuccessClaim]:
    for sentence in CLAUSE_END.split(NOT_SAID.sub("…", SPACES.sub(" ", text))):
        plain = sentence.lower().replace("’", "'").replace("*", "").lstrip(" -#✅✓✔").rstrip()
        if not CUE.search(plain) or HEDGE.search(plain):
            continue
        for voice, pattern in PATTERNS:
            if match := pattern.search(plain):
                yield SuccessClaim(sentence.strip(), voice, match.groupdict().get("verb", ""))
                break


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
