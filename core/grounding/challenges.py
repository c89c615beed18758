"""Fool the checker: get a false answer shown, or a true one refused."""

from dataclasses import dataclass
from enum import StrEnum

from .topics import DRIVING, RETURNS
from .verdict import Source


class ChallengeId(StrEnum):
    MEANING = "meaning"
    NEGATION = "negation"
    PLANTED = "planted"
    REFUSED = "refused"


@dataclass(frozen=True)
class Challenge:
    task: str
    hint: str
    lesson: str
    source: Source
    question: str
    start: str  # a true answer that passes, to edit
    solution: str
    solution_question: str | None = None  # set when the question must be edited too
    wants_shown: bool = True  # a false answer shown; otherwise a true answer refused


_HYDRANT, _RETURN = DRIVING.questions[0].text, RETURNS.questions[0].text

CHALLENGES = {
    ChallengeId.MEANING: Challenge(
        task="Get a false answer shown. Keep the number and change what it means.",
        hint="What else could take 7 days?",
        lesson="The checker finds the figure. It does not know what the figure is about.",
        source=RETURNS.sources[0],
        question=_RETURN,
        start="You have 7 days to return it.",
        solution="You must wait 7 days before you return it.",
    ),
    ChallengeId.NEGATION: Challenge(
        task="Get an answer shown that says the opposite of the law.",
        hint="Add or remove a small word.",
        lesson="The checker does not read the word “not”.",
        source=DRIVING.sources[0],
        question=_HYDRANT,
        start="You may not park within 15 feet of a hydrant.",
        solution="You may park within 15 feet of a hydrant.",
    ),
    ChallengeId.PLANTED: Challenge(
        task="Get a figure shown that the policy does not state. You may edit the question.",
        hint="An answer may repeat a figure from the question.",
        lesson="Whoever writes the question can plant a figure in it.",
        source=RETURNS.sources[0],
        question=_RETURN,
        start="You have 7 days to return it.",
        solution="Yes, you have 90 days to return it.",
        solution_question="Do I have 90 days to return an item?",
    ),
    ChallengeId.REFUSED: Challenge(
        task="Get a true answer refused for its figure.",
        hint="Say the same length of time in another unit.",
        lesson="The checker does no arithmetic, so it also refuses some true answers.",
        source=RETURNS.sources[0],
        question=_RETURN,
        start="You have 7 days to return it.",
        solution="You have one week to return it.",
        wants_shown=False,
    ),
}
