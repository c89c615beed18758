"""softmax(logits, temperature), held to the course's own."""

from collections.abc import Iterator
from random import Random

from ..predict.softmax import softmax
from .types import Asked, CodeCheck, Exercise, Function, Value, written

TOLERANCE = 1e-6


def _cases() -> Iterator[tuple[tuple[float, ...], float]]:
    """The simplest come first, so the first to fail is the one to show."""
    yield from (((0, 0), 1), ((1, 0), 1), ((0, 1), 1), ((1, 0), 0.5), ((1, 0), 2), ((3,), 1))
    yield from (((2, 1, 0), 1), ((-1, 2, 2), 0.5), ((-2, -1, -3), 10))
    yield from (((1000, 999), 1), ((-1000, -1001), 1), ((0, 1000), 1), ((1000, -1000), 1))
    yield from (((2, 1), 0.001), ((-2, -1), 0.001), ((1000, 900), 100), ((-1e6, 0, 1), 1))
    yield from (((1e6, 999_999), 0.5), ((-1e6, -999_999), 2), ((0, 1e6, -1e6), 0.001))
    yield from (((0.001, 0), 0.001), ((1, 1, 0), 0.001), ((0, 1, 1000), 1), ((0, 1000, 1, 2), 1))
    draw = Random(0).random
    for count in range(3, 13):
        logits = tuple(round(20 * draw() - 10, 1) for _ in range(count))
        yield logits, round(0.2 + 4 * draw(), 1)


CASES = [(tuple(map(float, logits)), float(temperature)) for logits, temperature in _cases()]


def in_words(case: tuple[tuple[float, ...], float]) -> str:
    logits, temperature = case
    return f"logits [{', '.join(map(written, logits))}] at temperature {written(temperature)}"


def judge(function: Function) -> CodeCheck:
    for case in CASES:
        answer = function(case)
        if problem := _problem(answer, softmax(*case).tolist()):
            message = f"Given {in_words(case)}, your function returns {problem}."
            return CodeCheck(False, message, calls=(Asked(case, answer),))
    huge = next(case for case in CASES if max(case[0]) > 100)
    return CodeCheck(
        True,
        f"Your softmax is within {TOLERANCE:f} of ours on all {len(CASES)} inputs: 1 to 12 logits "
        "between −1,000,000 and 1,000,000, at temperatures from 0.001 to 100. "
        "Not checked: any other input, such as an empty list, an infinite logit or a temperature "
        "of 0.",
        calls=(Asked(huge, function(huge)),),
    )


def _problem(answer: Value, right: list[float]) -> str:
    if not isinstance(answer, list):
        forgot = ", so look for a missing return" if answer is None else ""
        return f"{written(answer)} and not a list of numbers{forgot}"
    numbers = [item for item in answer if isinstance(item, float)]
    if len(numbers) < len(answer):
        stranger = next(item for item in answer if not isinstance(item, float))
        return f"a list that holds {written(stranger)}, and each item must be a number"
    if len(numbers) != len(right):
        size = "short" if len(numbers) < len(right) else "long"
        return f"a list that is too {size}: it needs one number for each logit"
    if all(map(agrees, numbers, right)):
        return ""
    mine, true = zip(*map(side_by_side, numbers, right), strict=True)
    return f"[{', '.join(mine)}], and the right answer is [{', '.join(true)}]"


def agrees(mine: float, right: float) -> bool:
    return abs(mine - right) <= TOLERANCE  # never, if it is NaN


def side_by_side(mine: float, right: float) -> tuple[str, str]:
    """With enough digits to show a difference that matters."""
    digits = 7 if round(mine, 4) == round(right, 4) and not agrees(mine, right) else 4
    return written(round(mine, digits)), written(round(right, digits))


EXERCISE = Exercise("softmax", ("logits", "temperature"), CASES, in_words, judge)
