"""From probabilities to a choice: trim the unlikely tokens, then draw."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from .softmax import Floats, as_floats, as_number

# 0.6 + 0.3 is a hair under 0.9 in floating point, and must still count as 0.9.
TOLERANCE = 1e-9


def keep(
    probabilities: ArrayLike,
    *,
    top_k: int | None = None,
    top_p: float | None = None,
    min_p: float | None = None,
) -> Floats:
    """Apply top-k, top-p, then min-p. Dropped tokens get 0 and the rest add up to 1."""
    shares = _checked_shares(probabilities)  # [..., tokens]
    _check_limits(top_k, top_p, min_p)
    order = np.argsort(-shares, axis=-1, kind="stable")  # stable: a tie goes to the lower index
    ranked = _renormalised(np.take_along_axis(shares, order, axis=-1))
    if top_k is not None:
        ranked[..., top_k:] = 0
        ranked = _renormalised(ranked)
    if top_p is not None and top_p < 1:
        already_enough = np.cumsum(ranked, axis=-1)[..., :-1] >= top_p - TOLERANCE
        ranked[..., 1:][already_enough] = 0
        ranked = _renormalised(ranked)
    if min_p is not None:
        ranked[ranked < min_p * ranked[..., :1] - TOLERANCE] = 0
        ranked = _renormalised(ranked)
    return np.take_along_axis(ranked, np.argsort(order, axis=-1), axis=-1)


def greedy(probabilities: Floats) -> int:
    """The index of the likeliest token."""
    return int(np.argmax(probabilities))


def draw(probabilities: Floats, count: int, seed: int) -> NDArray[np.intp]:
    """Lay the shares end to end, throw `count` seeded darts, and return the tokens hit."""
    edges = np.cumsum(probabilities, dtype=np.float64)
    darts = np.random.default_rng(seed).random(count) * edges[-1]
    return np.asarray(np.searchsorted(edges, darts, side="right"))


def _renormalised(shares: Floats) -> Floats:
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))


def _checked_shares(probabilities: ArrayLike) -> Floats:
    shares = as_floats(probabilities, "Probabilities").astype(np.float64)
    if (shares < 0).any() or (shares > 1 + TOLERANCE).any():
        raise InputError("Each probability must be between 0 and 1.")
    if (shares.sum(axis=-1) == 0).any():
        raise InputError("At least one probability must be above 0.")
    return shares


def _check_limits(top_k: int | None, top_p: float | None, min_p: float | None) -> None:
    whole = isinstance(top_k, Integral) and not isinstance(top_k, bool)
    if top_k is not None and (not whole or top_k < 1):
        raise InputError(f"top_k must be a whole number, 1 or more, not {top_k!r:.40}.")
    if top_p is not None and not 0 < as_number(top_p, "top_p") <= 1:
        raise InputError(f"top_p must be above 0 and at most 1, not {top_p}.")
    if min_p is not None and not 0 <= as_number(min_p, "min_p") <= 1:
        raise InputError(f"min_p must be between 0 and 1, not {min_p}.")
