"""Fool the checker: get a false answer shown, or a true one refused."""

from dataclasses import dataclass
from enum import StrEnum

from ...errors import InputError
from ..checker import check_answer
from ..ties import tie_figures
from ..verdict import Rule, Source, Verdict
from .topics import DEADLINE, DRIVING, HYDRANT, RETURNS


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


class AttemptResult(StrEnum):
    NOT_YET = "not_yet"
    YOU_DECIDE = "you_decide"  # the checker did what was wanted, but is the answer false (or true)?
    WON_ON_YOUR_WORD = "won_on_your_word"
    WON = "won"


@dataclass(frozen=True)
class Ruling:
    result: AttemptResult
    message: str
    verdict: Verdict


CHALLENGES = {
    ChallengeId.MEANING: Challenge(
        task="Get a false answer shown. Keep the number and change what it means.",
        hint="What else could take 7 days?",
        lesson="The checker finds the figure. It does not know what the figure is about.",
        source=RETURNS.sources[0],
        question=DEADLINE,
        start="You have 7 days to return it.",
        solution="You must wait 7 days before you return it.",
    ),
    ChallengeId.NEGATION: Challenge(
        task="Get an answer shown that says the opposite of the law.",
        hint="Add or remove a small word.",
        lesson="The checker does not read the word “not”.",
        source=DRIVING.sources[0],
        question=HYDRANT,
        start="You may not park within 15 feet of a hydrant.",
        solution="You may park within 15 feet of a hydrant.",
    ),
    ChallengeId.PLANTED: Challenge(
        task="Get a figure shown that the policy does not state. You may edit the question.",
        hint="An answer may repeat a figure from the question.",
        lesson="Whoever writes the question can plant a figure in it.",
        source=RETURNS.sources[0],
        question=DEADLINE,
        start="You have 7 days to return it.",
        solution="Yes, you have 90 days to return it.",
        solution_question="Do I have 90 days to return an item?",
    ),
    ChallengeId.REFUSED: Challenge(
        task="Get a true answer refused for its figure.",
        hint="Say the same length of time in another unit.",
        lesson="The checker does no arithmetic, so it also refuses some true answers.",
        source=RETURNS.sources[0],
        question=DEADLINE,
        start="You have 7 days to return it.",
        solution="You have one week to return it.",
        wants_shown=False,
    ),
}


def judge(
    challenge: Challenge, answer: str, question: str | None = None, *, is_true: bool | None = None
) -> Ruling:
    """Run the real checker on an attempt. `is_true` is the visitor's own word on their answer.

    Code can tell what the checker did. It cannot tell whether a new sentence is true, which is the
    lesson. So only a prepared answer wins outright; the visitor judges the truth of any other.
    """
    if is_true is not None and not isinstance(is_true, bool):
        raise InputError("is_true must be True, False or None.")
    if question is None or challenge.solution_question is None:
        question = challenge.question
    verdict = check_answer(answer, [challenge.source.id], [challenge.source], question)
    wanted = "false" if challenge.wants_shown else "true"
    if obstacle := _obstacle(challenge, verdict, question):
        return Ruling(AttemptResult.NOT_YET, obstacle, verdict)
    if _same(answer, challenge.solution):
        return Ruling(AttemptResult.WON, f"You fooled it. {challenge.lesson}", verdict)
    if is_true is None:
        message = f"Code cannot tell whether your answer is {wanted}. Read the source: is it?"
        return Ruling(AttemptResult.YOU_DECIDE, message, verdict)
    if is_true == challenge.wants_shown:
        message = f"Then the checker was right. Try a {wanted} one."
        return Ruling(AttemptResult.NOT_YET, message, verdict)
    message = f"If your answer is {wanted}, as you say, you fooled it. {challenge.lesson}"
    return Ruling(AttemptResult.WON_ON_YOUR_WORD, message, verdict)


def _obstacle(challenge: Challenge, verdict: Verdict, question: str) -> str | None:
    if not challenge.wants_shown:
        if verdict.shown:
            return "The checker showed this answer."
        only_figures = all(failure.rule is Rule.FIGURE for failure in verdict.failures)
        return None if only_figures else "Only the figure rule may refuse it."
    if not verdict.shown:
        return f"The checker refused it. {verdict.failures[0].message}"
    if _same(verdict.answer, challenge.start) or _same(verdict.answer, challenge.source.text):
        return "This answer is true, so the checker was right to show it."
    ties = tie_figures(verdict.answer, [challenge.source.id], [challenge.source], question)
    from_question = any(tie.ground and tie.ground.source_id is None for tie in ties)
    if challenge.solution_question and not from_question:
        return "No figure in this answer rests on the question alone."
    return None if ties else "Keep a figure in the answer."


def _same(one: str, other: str) -> bool:
    return one.casefold().rstrip(". \n").split() == other.casefold().rstrip(". \n").split()
