"""Scores in, probabilities out."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError

Floats = NDArray[np.floating]


def softmax(logits: ArrayLike, temperature: float = 1.0) -> Floats:
    """Turn each row of scores into probabilities. A score of -inf gets probability 0."""
    scores = _checked_logits(logits)  # [..., tokens]
    if not 0 < as_number(temperature, "Temperature") < math.inf:
        raise InputError(f"Temperature must be a finite number above 0, not {temperature}.")
    with np.errstate(over="ignore", under="ignore"):
        return shares_of(scores, temperature)


def shares_of(scores: Floats, temperature: float = 1.0) -> Floats:
    """The softmax itself."""
    # The largest score becomes 0, so exp() cannot overflow. The ratios do not change.
    shifted = scores - scores.max(axis=-1, keepdims=True)
    weights = np.exp(shifted / np.float64(temperature))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), dtype=scores.dtype)


def as_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{what} must be a number, not {value!r:.40}.")
    try:
        return float(value)
    except OverflowError:
        raise InputError(f"{what} is too large.") from None


def as_floats(values: ArrayLike, what: str) -> Floats:
    """A non-empty array of real numbers. float32 stays float32, which the model relies on."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cSUMm":
            raise TypeError
        floats = array if array.dtype == np.float32 else array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{what} must be real numbers, in rows of equal length.") from None
    if floats.ndim == 0 or floats.size == 0:
        raise InputError(f"{what} must be a list of at least one number.")
    if np.isnan(floats).any():
        raise InputError(f"{what} must not contain NaN (not a number).")
    return floats


def _checked_logits(logits: ArrayLike) -> Floats:
    scores = as_floats(logits, "Logits")
    largest = scores.max(axis=-1)
    if np.isposinf(largest).any():
        raise InputError("Logits must not contain +infinity.")
    if np.isneginf(largest).any():
        raise InputError("Every logit in a row is -infinity, so no token is left to choose.")
    return scores
