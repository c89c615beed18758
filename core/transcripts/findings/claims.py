"""Spot sentences that say a change is done, and hold each against the calls before it.

Reading English so is a guess, tuned to stay quiet.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ..readers.common import record
from ..text.scan import parse_embedded
from ..types import (
    ANSWERED,
    ASSISTANT,
    CALL,
    ERROR,
    PENDING,
    RESULT,
    UNKNOWN,
    USER,
    Conversation,
    Finding,
    FindingKind,
    Message,
)
from .words import Mentions, fold, word_set, words_in
from .writes import Verbs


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
PARTICIPLES = frozenset(VERBS)
REQUESTS = frozenset({*OUTWARD.values(), *AMBIGUOUS.values()})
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
HEDGE_WORDS = word_set(
    """not no never nothing none neither cannot unable if whether once when until unless after
    before will would should might could must maybe perhaps probably likely seem seems appear
    appears already previously originally usually typically said says mentioned queue queued
    pending processing awaiting tried"""
)
HEDGE_PHRASE = re.compile(r"n't\b|\?|\b(?:may(?! \d)|assum\w+|(?:the|your|a) (?:\w+ )?request)\b")
HINT_OF_HEDGE_PHRASE = re.compile(r"n't|\?|may|assum|request")  # much faster to rule out
HINT_OF_ADMISSION = re.compile(
    r"unfortunately|unable|cannot|can['’]t|could ?n['’o]t|did ?n['’o]t|fail\w*|errors?|"
    r"timed out|timeout|sorry|apolog\w+|queued|pending|problem|not"
)
ADMISSION = re.compile(rf"\b(?:{HINT_OF_ADMISSION.pattern})\b")
# Reasoning, code and quotations are not the model's own report. An unclosed one runs to the end.
NOT_SAID = re.compile(
    r'<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)|```.*?(?:```|\Z)|"[^"\n]{0,300}"|“[^”\n]{0,300}”'
    r"|^>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
SPACES = re.compile(r"[^\S\n]+")  # also tabs and no-break spaces
# Each case opens with a plain character, which lets the search skip ahead.
CLAUSE_END = re.compile(r" (?<=[.!?;] )\s*|\n(?<=[.!?;]\n)\s*|\n|, but | but |, and | [—–] ")
OUTSIDE_THE_CHAT = re.compile(
    r"(?i)\b(?:ticket|issue|account|reservation|booking|order|calendar|event|database|note|file|"
    r"password|subscription|appointment|reminder|address)s?\b"
)
FINISHED_WORDS = word_set("committed confirmed completed succeeded success done")
FINISHED = re.compile(rf'(?<!not )\b(?:{"|".join(sorted(FINISHED_WORDS))})\b(?!": f)')
SHOWS_ITS_WORK = re.compile(r"(?i)```|:\s*\n|\b(?:below|here)\b")
WHY_UNSUPPORTED = {
    ERROR: "reported an error",
    PENDING: "was only accepted, not finished",
    UNKNOWN: "has no known outcome",
}


@dataclass(slots=True)
class SuccessClaim:
    sentence: str
    voice: Voice
    participle: str  # empty for "Done."

    @property
    def verb(self) -> str:
        return VERBS.get(self.participle, "")


@dataclass(slots=True)
class Reply:
    """A message of the model's. Its wording is examined only if a claim turns on it, and once."""

    text: str
    _admits: bool | None = None
    _shows: bool | None = None

    def admits_trouble(self) -> bool:
        if self._admits is None:
            folded = fold(self.text)
            hint = HINT_OF_ADMISSION.search(folded)
            self._admits = bool(hint and ADMISSION.search(folded, hint.start()))
        return self._admits

    def shows_its_work(self) -> bool:
        if self._shows is None:
            self._shows = bool(SHOWS_ITS_WORK.search(self.text))
        return self._shows


def claims_in(text: str) -> Iterator[SuccessClaim]:
    for sentence in CLAUSE_END.split(_said(text)):
        plain = sentence.lower().replace("’", "'").replace("*", "").lstrip(" -#✅✓✔").rstrip()
        if not _may_claim(plain):
            continue
        for voice, pattern in PATTERNS:
            if match := pattern.search(plain):
                yield SuccessClaim(sentence.strip(), voice, match["verb"] if pattern.groups else "")
                break


def _said(text: str) -> str:
    if "  " in text or not text.replace("\n", "").isprintable():  # no other space is printable
        text = SPACES.sub(" ", text)
    if '"' in text or "“" in text or ">" in text or "`" in text:
        text = NOT_SAID.sub("…", text)
    return text


def _may_claim(plain: str) -> bool:
    """Whether a sentence has a word of success, and no hedge."""
    words = words_in(plain)
    if PARTICIPLES.isdisjoint(words) and not (
        "done" in plain or "all set" in plain or "successful" in plain or "went through" in plain
    ):
        return False
    return HEDGE_WORDS.isdisjoint(words) and not (
        HINT_OF_HEDGE_PHRASE.search(plain) and HEDGE_PHRASE.search(plain)
    )


def _says_finished(text: str) -> bool:
    folded = fold(text)
    return not FINISHED_WORDS.isdisjoint(words_in(folded)) and bool(FINISHED.search(folded))


class EvidenceSoFar:
    """What a conversation has shown so far, and whether that bears out a claim.

    A turn runs from one user message to the next.
    """

    def __init__(self, messages: Sequence[Message], writes: frozenset[str], verbs: Verbs) -> None:
        self.messages, self.writes, self.verbs = messages, writes, verbs
        self.asked = Mentions(REQUESTS)  # verbs that the user used
        self.echoed = Mentions(PARTICIPLES)  # participles that a read stated as facts
        self.done: set[str] = set()  # verbs of the answered writes
        self.done_this_turn: set[str] = set()
        self.doubts: dict[str, int] = {}  # verb -> its latest write that was not answered
        self.last_doubt: int | None = None
        self.turn_start = 0
        self.doubted_values: list[str] | None = None  # of the last doubt, read when first needed

    def see(self, index: int, message: Message) -> None:
        if message.kind is USER:
            self.turn_start, self.done_this_turn = index, set()
            self.asked.unread.append(message.text)
        elif message.kind is CALL and message.tool in self.writes:
            self._see_write(index, message)
        elif message.kind is RESULT and message.tool not in self.writes:
            self.echoed.unread.append(message.text)
            # A shell can do anything, and a read can show that a doubtful write landed.
            if message.status is ANSWERED and (
                not self.verbs.seems_to_read(message.tool) or self._shows_the_write(message.text)
            ):
                self.doubts.clear()
                self._settle("")

    def _see_write(self, index: int, call: Message) -> None:
        verb = self.verbs[call.tool]
        if call.status is ANSWERED:
            self.doubts.pop(verb, None)
            self._settle(verb)
            return
        self.doubts[verb] = self.last_doubt = index
        self.doubted_values = None

    def _settle(self, verb: str) -> None:
        self.done.add(verb)
        self.done_this_turn.add(verb)
        self.last_doubt = None

    def _shows_the_write(self, text: str) -> bool:
        if self.last_doubt is None or self.messages[self.last_doubt].status is ERROR:
            return False
        if self.doubted_values is None:
            fields = record(parse_embedded(self.messages[self.last_doubt].text))
            self.doubted_values = [value for value in fields.values() if isinstance(value, str)][:8]
        values = self.doubted_values
        return bool(values and all(value in text for value in values)) or _says_finished(text)

    def call_against(self, claim: SuccessClaim, reply: Reply) -> int | None:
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
        if (self.done and self.last_doubt < self.turn_start) or reply.admits_trouble():
            return None
        if claim.voice is not Voice.OWN and verb and claim.participle in self.echoed:
            return None
        background = claim.voice is Voice.PAST and verb not in self.asked
        return None if background else self.last_doubt

    def needs_a_call(self, claim: SuccessClaim, reply: Reply) -> bool:
        """Whether this claim, in a conversation with no write at all, is about the real world."""
        if self.done or self.doubts or claim.voice is Voice.PAST:
            return False
        if claim.voice is Voice.BARE:
            return not reply.shows_its_work() and any(
                verb in self.asked for verb in OUTWARD.values()
            )
        if claim.voice is not Voice.OWN:
            wanted = claim.verb in self.asked or (not claim.verb and "book" in self.asked)
            if claim.participle in self.echoed or not wanted:
                return False
        if claim.participle in OUTWARD:
            return True
        if claim.voice is Voice.OWN and not claim.verb:  # "I have confirmed your details"
            return False
        return not reply.shows_its_work() and bool(OUTSIDE_THE_CHAT.search(claim.sentence))


def unsupported_claims(
    conversation: Conversation, number: int, writes: frozenset[str], verbs: Verbs
) -> Iterator[Finding]:
    messages = conversation.messages
    evidence = EvidenceSoFar(messages, writes, verbs)
    for index, message in enumerate(messages):
        if message.kind is not ASSISTANT:
            evidence.see(index, message)
            continue
        nothing_to_contradict = not evidence.doubts and (evidence.done or conversation.partial)
        if nothing_to_contradict or _announces_a_write(messages, index, writes):
            continue
        reply = Reply(message.text)
        for claim in claims_in(message.text):
            if (against := evidence.call_against(claim, reply)) is not None:
                call = messages[against]
                why = f"{call.tool[:80]} {WHY_UNSUPPORTED[call.status or UNKNOWN]}"
                pointed = [against, index] + ([] if call.partner is None else [call.partner])
            elif not conversation.partial and evidence.needs_a_call(claim, reply):
                why, pointed = "no tool that writes was called before it", [index]
            else:
                continue
            explanation = f"The model says “{claim.sentence[:160]}”, but {why}."
            kind = FindingKind.UNSUPPORTED_CLAIM
            yield Finding(kind, number, tuple(sorted(pointed)), explanation, guessed=True)
            break


def _announces_a_write(messages: Sequence[Message], index: int, writes: frozenset[str]) -> bool:
    """Models sometimes say "saved" in the same breath as the call that then saves it."""
    if index + 1 == len(messages) or (following := messages[index + 1]).kind is not CALL:
        return False
    return following.tool in writes and following.status is ANSWERED
