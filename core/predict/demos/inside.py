"""Look inside the model as it reads a short text: its vectors, its attention and its stages."""

from collections.abc import Sequence

import numpy as np

from ...errors import InputError
from ..models import MAX_INSPECTED_TOKENS
from ..network.linear import Bits, linear, widen
from ..network.tokenizer import Tokenizer
from ..network.transformer import (
    HEAD_WIDTH,
    Cache,
    Trace,
    Weights,
    angles_at,
    attend,
    forward,
    normalise,
)
from ..network.weights import checksum, tensors_of
from ..prompts import Prompt
from ..results import (
    AttentionMaps,
    Embedded,
    Embeddings,
    Neighbour,
    Pass,
    Size,
    Stage,
    WordInContext,
    WordOrder,
)
from ..sampling import greedy
from ..softmax import Floats, softmax

NEIGHBOURS = 5
LOOPS = 3
SHOWN = 5  # coordinates of a vector, or candidates, that a stage keeps


def short_ids(tokenizer: Tokenizer, text: str) -> list[int]:
    return tokenizer.encode_prompt(Prompt(text), MAX_INSPECTED_TOKENS)


def traced(weights: Weights, ids: Sequence[int]) -> tuple[Floats, Trace]:
    trace = Trace()
    return forward(weights, ids, Cache(), trace), trace


def size(weights: Weights) -> Size:
    def count(*parts: str) -> int:
        return sum(layer[f"{part}_proj"].size for layer in weights.layers for part in parts)

    vocabulary, width = weights.embedding.shape
    return Size(
        layers=len(weights.layers),
        heads=width // HEAD_WIDTH,
        width=width,
        vocabulary=vocabulary,
        parameters=sum(tensor.size for tensor in tensors_of(weights)),
        in_attention=count("q", "k", "v", "o"),
        in_feed_forward=count("gate", "up", "down"),
    )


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


def lengths_of(table: Bits) -> Floats:
    blocks = np.array_split(table, 128)  # the whole table in 32 bits would take 113 MB
    return np.concatenate([np.linalg.norm(widen(block), axis=1) for block in blocks])


def _highest(scores: Floats) -> list[int]:
    best = np.flatnonzero(scores >= np.partition(scores, -NEIGHBOURS)[-NEIGHBOURS])
    return sorted(best.tolist(), key=lambda each: -scores[each])[:NEIGHBOURS]


def look_up(table: Bits, lengths: Floats, tokenizer: Tokenizer, ids: Sequence[int]) -> Embeddings:
    distinct = list(dict.fromkeys(ids))
    vectors = widen(table[distinct])  # [tokens] -> [tokens, width]
    cosines = linear(vectors / lengths[distinct, None], table)  # [tokens, vocabulary]
    cosines /= lengths
    cosines[range(len(distinct)), distinct] = -np.inf  # a token is not its own neighbour
    nearest = [_highest(row) for row in cosines]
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


def attention_maps(weights: Weights, tokenizer: Tokenizer, text: str) -> AttentionMaps:
    ids = short_ids(tokenizer, text)
    maps = np.stack(traced(weights, ids)[1].attention)
    return AttentionMaps(tokens=tokenizer.tokens(ids), weights=maps, checksum=checksum(weights))


def word_in_context(
    weights: Weights, tokenizer: Tokenizer, first: str, second: str
) -> WordInContext:
    """Follow the last token that both texts hold, punctuation aside, through the layers."""
    texts = short_ids(tokenizer, first), short_ids(tokenizer, second)
    shared = tokenizer.tokens(each for each in texts[0] if each in texts[1])
    words = [token for token in shared if token.text.strip().isalnum()]
    if not words:
        raise InputError("The texts share no word. Capitals and a space in front both count.")
    up_to_word = (ids[: len(ids) - ids[::-1].index(words[-1].id)] for ids in texts)
    a, b = (traced(weights, ids)[1].vectors for ids in up_to_word)
    cosines = (cosine(x[-1], y[-1]) for x, y in zip(a, b, strict=True))
    return WordInContext(token=words[-1], cosines=tuple(cosines))


def word_order(weights: Weights, tokenizer: Tokenizer, first: str, second: str) -> WordOrder:
    a, b = short_ids(tokenizer, first), short_ids(tokenizer, second)
    layer = weights.layers[0]

    def last_output(ids: list[int], with_positions: bool) -> Floats:
        x = normalise(widen(weights.embedding[ids]), layer["input_layernorm"])
        angles = angles_at(range(len(ids)) if with_positions else [0] * len(ids))
        return attend(x, layer, angles, Cache(), 0).output[..., -1, :]

    def gap(with_positions: bool) -> float:
        x, y = last_output(a, with_positions), last_output(b, with_positions)
        return round(float(np.linalg.norm(x - y) / np.linalg.norm(x)), 4)

    return WordOrder(
        first=tokenizer.tokens(a),
        second=tokenizer.tokens(b),
        gap_without_positions=gap(with_positions=False),
        gap_with_positions=gap(with_positions=True),
    )


def passes(weights: Weights, tokenizer: Tokenizer, text: str) -> tuple[Pass, ...]:
    """The six stages from text to the next token, three times round."""
    ids, done = short_ids(tokenizer, text), list[Pass]()
    for _ in range(LOOPS):
        done.append(_one_pass(weights, tokenizer, ids + [each.chosen.id for each in done]))
    return tuple(done)


def _one_pass(weights: Weights, tokenizer: Tokenizer, ids: list[int]) -> Pass:
    def stage(name: str, shape: tuple[int, ...], of: list[int], values: Floats) -> Stage:
        rows = zip(tokenizer.tokens(of), values[:, :SHOWN].tolist(), strict=True)
        return Stage(name=name, shape=shape, rows=tuple(rows))

    logits, trace = traced(weights, ids)
    shares, top = softmax(logits), np.argsort(-logits)[:SHOWN].tolist()
    chosen = greedy(shares)
    stages = (
        stage("tokenize", (len(ids),), ids, np.empty((len(ids), 0))),
        stage("embed", trace.vectors[0].shape, ids, trace.vectors[0]),
        stage("layers", trace.vectors[-1].shape, ids, trace.vectors[-1]),
        stage("logits", logits.shape, top, logits[top, None]),
        stage("softmax", shares.shape, top, shares[top, None]),
        stage("choose", (1,), [chosen], shares[[chosen], None]),
    )
    return Pass(tokens=tokenizer.tokens(ids), stages=stages, chosen=tokenizer.token(chosen))
