"""softmax(QKᵀ/√d + M)V. The worked example and the real model both run `mix`."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .softmax import Floats, as_floats, shares_of


class Attention(NamedTuple):
    scores: Floats  # QKᵀ
    logits: Floats  # QKᵀ/√d + M
    weights: Floats  # each row adds up to 1
    output: Floats  # the values, mixed by those weights


def attention(
    queries: ArrayLike,
    keys: ArrayLike,
    values: ArrayLike,
    *,
    scaled: bool = True,
    causal: bool = True,
) -> Attention:
    """`mix`, for numbers that a person gave."""
    return mix(*_checked(queries, keys, values), scaled=scaled, causal=causal)


def mix(q: Floats, k: Floats, v: Floats, *, scaled: bool = True, causal: bool = True) -> Attention:
    """Attention: each token mixes in the values of the tokens whose keys fit its query."""
    scores = q @ k.mT  # [..., tokens, d] -> [..., queries, keys]
    logits = scores / math.sqrt(q.shape[-1]) if scaled else scores
    if causal:
        logits = logits + causal_mask(q.shape[-2], k.shape[-2])
    weights = shares_of(logits)  # softmax
    return Attention(scores, logits, weights, weights @ v)  # output: [..., queries, d]


def causal_mask(queries: int, keys: int) -> Floats:
    """0 where a token may look and -inf at later tokens. The queries are the newest tokens."""
    allowed = np.tri(queries, keys, keys - queries, dtype=bool)
    return np.where(allowed, np.float32(0), np.float32(-np.inf))


def _checked(
    queries: ArrayLike, keys: ArrayLike, values: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    q, k, v = _table(queries, "Queries"), _table(keys, "Keys"), _table(values, "Values")
    if q.shape[-1] != k.shape[-1]:
        raise InputError("Queries and keys must have the same number of columns.")
    if k.shape[-2] != v.shape[-2]:
        raise InputError("Keys and values must have the same number of rows.")
    if q.shape[-2] > k.shape[-2]:
        raise InputError("There must be at least as many keys as queries.")
    return q, k, v


def _table(numbers: ArrayLike, what: str) -> Floats:
    table = as_floats(numbers, what)
    if table.ndim < 2:
        raise InputError(f"{what} must be a table with one row for each token.")
    if np.abs(table).max() > 1e6:  # far below the size at which a product overflows
        raise InputError(f"{what} must be between -1,000,000 and 1,000,000.")
    return table
