"""Softmax as a student does it on paper: each column follows from the digits shown before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.predict.softmax import softmax

DECIMALS = range(3, 13)
# Outside these powers of e, the largest weight is nearly all zeros or too long to copy.
READABLE_POWERS = (-2, 7)


@dataclass(frozen=True)
class Line:
    logit: Decimal
    lowered: Decimal  # minus the largest logit, if that is needed
    power: Decimal
    weight: Decimal
    percent: Decimal


@dataclass(frozen=True)
class Working:
    lines: list[Line]
    total: Decimal
    subtracted: Decimal
    decimals: int


def worked_out(logits: Sequence[float], temperature: float) -> Working:
    """With the fewest decimals that still lead to the percentages on the bars."""
    on_the_bars = [f"{100 * share:.2f}" for share in softmax(logits, temperature)]
    exact, divisor = [Decimal(repr(logit)) for logit in logits], Decimal(repr(temperature))
    lowest, highest = READABLE_POWERS
    subtracted = Decimal(0) if lowest <= max(exact) / divisor <= highest else max(exact)
    for decimals in DECIMALS:
        powers = [round((logit - subtracted) / divisor, decimals) for logit in exact]
        weights = [round(power.exp(), decimals) for power in powers]
        total = sum(weights, Decimal(0))
        lines = [
            Line(logit, logit - subtracted, power, weight, round(100 * weight / total, 2))
            for logit, power, weight in zip(exact, powers, weights, strict=True)
        ]
        if [str(line.percent) for line in lines] == on_the_bars:
            break
    return Working(lines, total, subtracted, decimals)
