"""From an id to a vector, and what lies near it."""

from collections.abc import Sequence

import numpy as np

from .linear import Bits, linear, widen
from .softmax import Floats
from .tokenizer import Tokenizer
from .views import Embedded, Embeddings, Neighbour

NEIGHBOURS = 5


def cosine(a: Floats, b: Floats) -> float:
    return float(np.clip(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)), -1, 1))


def flatten(vectors: Floats) -> tuple[Floats, float]:
    """Project on the two directions of greatest spread (PCA), and say how much they keep."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    left, spread, _ = np.linalg.svd(unit - unit.mean(axis=0), full_matrices=False)
    points = left[:, :2] * spread[:2]  # [tokens, width] -> [tokens, 2]
    # An axis may come out flipped on another processor, so its farthest point is made positive.
    points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    return points, float((spread[:2] ** 2).sum() / (spread**2).sum())


def look_up(table: Bits, tokenizer: Tokenizer, ids: Sequence[int]) -> Embeddings:
    distinct = list(dict.fromkeys(ids))
    vectors = widen(table[distinct])  # [tokens] -> [tokens, width]
    blocks = np.array_split(table, 128)  # the whole table in 32 bits would take 113 MB
    lengths = np.concatenate([np.linalg.norm(widen(block), axis=1) for block in blocks])
    cosines = linear(vectors / lengths[distinct, None], table)  # [tokens, vocabulary]
    cosines /= lengths
    cosines[range(len(distinct)), distinct] = -np.inf  # a token is not its own neighbour
    nearest = [np.argsort(-row, kind="stable")[:NEIGHBOURS].tolist() for row in cosines]
    mapped = sorted({*distinct, *(near for row in nearest for near in row)})
    points, kept = flatten(widen(table[mapped]))
    point_of = {each: (x, y) for each, (x, y) in zip(mapped, points.tolist(), strict=True)}
    entries = (
        Embedded(
            token=tokenizer.token(token_id),
            vector=vector,
            point=point_of[token_id],
            neighbours=tuple(
                Neighbour(tokenizer.token(near), float(row[near]), point_of[near]) for near in best
            ),
            next_id=tokenizer.token((token_id + 1) % len(table)),
            next_id_cosine=float(row[(token_id + 1) % len(table)]),
        )
        for token_id, vector, row, best in zip(distinct, vectors, cosines, nearest, strict=True)
    )
    return Embeddings(entries=tuple(entries), variance_on_map=kept)
