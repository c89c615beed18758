"""One more token for each of several texts, in one pass over the weights.

The texts lie along a first axis, so each one meets the very sums that it would meet alone, in the
same order. One matrix product for them all would be quicker, but it rounds differently, and then a
visitor's draw would depend on who else was there.
"""

from collections.abc import Sequence

import numpy as np

from ..attention import mix
from ..softmax import Floats
from .linear import linear, widen
from .transformer import Cache, Weights, angles_at, feed_forward, heads_of, normalise


def forward_together(weights: Weights, ids: Sequence[int], caches: Sequence[Cache]) -> Floats:
    """For each text, what `forward` returns for its one new token, to the last bit."""
    x = widen(weights.embedding[list(ids)])[:, None]  # [texts] -> [texts, 1, width]
    angles = angles_at([cache.length for cache in caches])[:, None, None, None]
    for index, layer in enumerate(weights.layers):
        q, k, v = heads_of(normalise(x, layer["input_layernorm"]), layer, angles)
        heads = [
            mix(q[text], *cache.extend(index, k[text], v[text]), causal=False).output
            for text, cache in enumerate(caches)  # the newest token may look at every other
        ]
        x = x + linear(np.reshape(heads, x.shape), layer["o_proj"])
        x = x + feed_forward(normalise(x, layer["post_attention_layernorm"]), layer)
    for cache in caches:
        cache.length += 1
    return linear(normalise(x, weights.final_norm), weights.embedding)[:, 0]  # [texts, vocabulary]
