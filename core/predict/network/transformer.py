"""The whole model: token ids in, a score for every possible next token out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..attention import Attention, mix
from ..softmax import Floats
from .linear import Bits, linear, widen

HEAD_WIDTH = 64
TURN_RATES = 100_000.0 ** -(np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)  # radians per position

Layer = Mapping[str, Bits]


class Weights(NamedTuple):
    embedding: Bits  # [vocabulary, width]
    layers: tuple[Layer, ...]
    final_norm: Bits  # [width]


@dataclass
class Cache:
    """The keys and values of the tokens already read, so that no token is read twice."""

    length: int = 0
    layers: dict[int, Floats] = field(default_factory=dict)  # [2, groups, 1, tokens, head width]

    def extend(self, layer: int, keys: Floats, values: Floats) -> tuple[Floats, Floats]:
        known = np.array([keys, values])
        if self.length:
            known = np.concatenate([self.layers[layer][..., : self.length, :], known], axis=-2)
        self.layers[layer] = known
        return known[0], known[1]


@dataclass
class Trace:
    """What happened inside, for the pages that show it."""

    vectors: list[Floats] = field(default_factory=list)  # the embedding, then after each layer
    attention: list[Floats] = field(default_factory=list)  # per layer: [heads, queries, keys]


def normalise(x: Floats, gain: Bits) -> Floats:
    return np.asarray(x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + 1e-5) * widen(gain))


def rotate(x: Floats, angles: Floats) -> Floats:
    """Turn pairs of coordinates by an angle that grows with the token's position (RoPE)."""
    a, b = x[..., : HEAD_WIDTH // 2], x[..., HEAD_WIDTH // 2 :]
    cos, sin = np.cos(angles), np.sin(angles)
    return np.concatenate([a * cos - b * sin, b * cos + a * sin], axis=-1)


def angles_at(positions: Sequence[int]) -> Floats:
    return np.outer(positions, TURN_RATES).astype(np.float32)  # [tokens, head width / 2]


def heads_of(x: Floats, layer: Layer, angles: Floats) -> tuple[Floats, Floats, Floats]:
    """Queries, keys and values. The heads of one group share their keys and values."""
    shape = (*x.shape[:-1], len(layer["k_proj"]) // HEAD_WIDTH, -1, HEAD_WIDTH)
    q, k, v = (  # [..., tokens, width] -> [..., groups, heads in a group, tokens, head width]
        linear(x, layer[name]).reshape(shape).swapaxes(-4, -3).swapaxes(-3, -2)
        for name in ("q_proj", "k_proj", "v_proj")
    )
    return rotate(q, angles), rotate(k, angles), v


def attend(x: Floats, layer: Layer, angles: Floats, cache: Cache, index: int) -> Attention:
    """Move information between tokens."""
    q, k, v = heads_of(x, layer, angles)
    return mix(q, *cache.extend(index, k, v))


def feed_forward(x: Floats, layer: Layer) -> Floats:
    """Work on each token alone."""
    gate = linear(x, layer["gate_proj"])  # [tokens, width] -> [tokens, inner width]
    gate = gate * (1 + np.tanh(gate / 2)) / 2  # SiLU, in a form that cannot overflow
    return linear(gate * linear(x, layer["up_proj"]), layer["down_proj"])  # -> [tokens, width]


def forward(
    weights: Weights, ids: Sequence[int], cache: Cache, trace: Trace | None = None
) -> Floats:
    """Read `ids` after whatever the cache holds, and return the logits of the next token."""
    x = widen(weights.embedding[list(ids)])  # [tokens] -> [tokens, width]
    angles = angles_at(range(cache.length, cache.length + len(ids)))
    if trace:
        trace.vectors.append(x)
    for index, layer in enumerate(weights.layers):
        heads = attend(normalise(x, layer["input_layernorm"]), layer, angles, cache, index)
        x = x + linear(heads.output.transpose(2, 0, 1, 3).reshape(x.shape), layer["o_proj"])
        x = x + feed_forward(normalise(x, layer["post_attention_layernorm"]), layer)
        if trace:
            trace.vectors.append(x)
            trace.attention.append(np.concatenate(heads.weights))
    cache.length += len(ids)
    last = normalise(x[-1:], weights.final_norm)
    return np.asarray(linear(last, weights.embedding)[0])  # [1, width] -> [vocabulary]
