"""Spot English sentences that say a change is done. This is a guess, tuned to stay quiet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto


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
