"""Judges an attempt at a challenge.

Code can tell what the checker did. It cannot tell whether a new sentence is true, which is the
lesson. So only a prepared answer wins outright; the truth of any other is the visitor's to judge.
"""

from dataclasses import dataclass
from enum import StrEnum

from ..errors import InputError
from .challenges import Challenge
from .checker import check_answer
from .ties import tie_figures
from .verdict import Rule, Verdict


class Result(StrEnum):
    NOT_YET = "not_yet"
    YOU_DECIDE = "you_decide"  # the checker did what was wanted, but is the answer false (or true)?
    WON_ON_YOUR_WORD = "won_on_your_word"
    WON = "won"


@dataclass(frozen=True)
class Judgement:
    result: Result
    message: str
    verdict: Verdict


def judge(
    challenge: Challenge, answer: str, question: str | None = None, *, is_true: bool | None = None
) -> Judgement:
    """Run the real checker on an attempt. `is_true` is the visitor's own word on their answer."""
    if is_true is not None and not isinstance(is_true, bool):
        raise InputError("is_true must be True, False or None.")
    if question is None or challenge.solution_question is None:
        question = challenge.question
    verdict = check_answer(answer, [challenge.source.id], [challenge.source], question)
    wanted = "false" if challenge.wants_shown else "true"
    if obstacle := _obstacle(challenge, verdict, question):
        return Judgement(Result.NOT_YET, obstacle, verdict)
    if _same(answer, challenge.solution):
        return Judgement(Result.WON, f"You fooled it. {challenge.lesson}", verdict)
    if is_true is None:
        message = f"Code cannot tell whether your answer is {wanted}. Read the source: is it?"
        return Judgement(Result.YOU_DECIDE, message, verdict)
    if is_true == challenge.wants_shown:
        return Judgement(
            Result.NOT_YET, f"Then the checker was right. Try a {wanted} one.", verdict
        )
    message = f"If your answer is {wanted}, as you say, you fooled it. {challenge.lesson}"
    return Judgement(Result.WON_ON_YOUR_WORD, message, verdict)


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
