"""The next token's scores in a small form: the top ones exactly, and a histogram of the rest."""

import numpy as np

from .models import Value
from .softmax import Floats, softmax
from .tokenizer import Tokenizer
from .tokens import Token

TOP = 10
TEMPERATURES = (0.1, 5.0)
ERROR_BOUND = 0.002  # on any bar's probability, at any temperature in that range


class Prediction(Value):
    top: tuple[Token, ...]  # likeliest first
    logits: tuple[float, ...]  # one for each of `top`
    rest: tuple[tuple[float, int], ...]  # (mean logit, count) bins of every other token

    @property
    def rest_count(self) -> int:
        return sum(count for _, count in self.rest)

    def probabilities(self, temperature: float = 1.0) -> Floats:
        """Shares of the whole vocabulary: one for each of `top`, then one for all the rest."""
        means, counts = zip(*self.rest, strict=True)
        shares = softmax([*self.logits, *means], temperature)
        bars = np.append(shares[: len(self.top)], shares[len(self.top) :] @ counts)
        return np.asarray(bars / bars.sum())


def summarise(logits: Floats, tokenizer: Tokenizer) -> Prediction:
    order = np.argsort(-logits, kind="stable")
    top, others = order[:TOP], logits[order[TOP:]].astype(np.float64)
    # Bins widen with the distance from the best logit: far tokens count only at high
    # temperatures, where a wide bin does no harm.
    bins = (np.log1p((logits.max() - others) / 0.5) / 0.03).astype(int)
    counts, sums = np.bincount(bins), np.bincount(bins, others)
    return Prediction(
        top=tokenizer.tokens(top.tolist()),
        logits=tuple(round(logit, 4) for logit in logits[top].tolist()),
        rest=tuple(
            (round(total / count, 3), count)
            for total, count in zip(sums.tolist(), counts.tolist(), strict=True)
            if count
        ),
    )
