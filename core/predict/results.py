"""What the model's methods return. Live and recorded answers share these types."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from .models import Value
from .network.tokenizer import Tokenizer
from .softmax import Floats, softmax
from .tokens import Token

TOP = 10  # the candidates that a prediction keeps exactly
TEMPERATURES = (0.1, 5.0)
ERROR_BOUND = 0.002  # on any bar's probability, at any temperature in that range


def _packed(array: Floats) -> dict[str, Any]:
    return {"shape": array.shape, "float16": array.astype("<f2").tobytes().hex()}


def _unpacked(value: Floats | dict[str, Any]) -> Floats:
    if isinstance(value, np.ndarray):
        return value
    halves = np.frombuffer(bytes.fromhex(value["float16"]), "<f2")
    return halves.reshape(value["shape"]).astype(np.float32)


Array = Annotated[Floats, PlainValidator(_unpacked), PlainSerializer(_packed)]


class Prediction(Value):
    """The next token's scores in a small form: the top ones exactly, the rest as a histogram."""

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


class Neighbour(NamedTuple):
    token: Token
    cosine: float
    point: tuple[float, float]


class Embedded(Value):
    token: Token
    vector: Array  # [width]
    point: tuple[float, float]  # on the map
    neighbours: tuple[Neighbour, ...]  # nearest first, from the whole vocabulary
    next_id: Token  # the token whose id is 1 higher
    next_id_cosine: float


class Embeddings(Value):
    entries: tuple[Embedded, ...]  # each distinct token once
    variance_on_map: float  # the share of the spread that two dimensions can show


class WordOrder(Value):
    """How far apart two texts leave the last token, after the first layer's attention."""

    first: tuple[Token, ...]
    second: tuple[Token, ...]
    gap_without_positions: float  # relative distance: 0 means that the texts look the same
    gap_with_positions: float

    @property
    def only_order_differs(self) -> bool:
        """True for the same tokens with the same one last. Only then is the first gap 0."""
        a, b = ([token.id for token in text] for text in (self.first, self.second))
        return sorted(a) == sorted(b) and a[-1] == b[-1]


class Stage(Value):
    name: str
    shape: tuple[int, ...]  # of what this stage puts out
    rows: tuple[tuple[Token, tuple[float, ...]], ...]  # a few of its values, beside their tokens


class Pass(Value):
    tokens: tuple[Token, ...]
    stages: tuple[Stage, ...]
    chosen: Token  # the next pass reads `tokens` and this


class AttentionMaps(Value):
    tokens: tuple[Token, ...]
    weights: Array  # [layers, heads, queries, keys]
    checksum: str  # of the learned weights, taken after the run

    @property
    def first_token_share(self) -> Floats:
        """[layers, heads]: the mean attention that the later tokens give to the first."""
        later = self.weights[:, :, 1:, 0] if len(self.tokens) > 1 else self.weights[..., 0]
        return np.asarray(later.mean(axis=-1))

    def brightest_head(self, key: int) -> tuple[int, int]:
        """The layer and head, from 0, in which the last token looks most at token `key`."""
        return divmod(int(self.weights[:, :, -1, key].argmax()), len(self.weights[0]))


class WordInContext(Value):
    token: Token
    cosines: tuple[float, ...]  # between the two texts: at the embedding, then after each layer


class Chances(Value):
    prediction: Prediction
    answers: dict[str, float]  # the probability of each whole answer, at temperature 1
    checksum: str  # of the learned weights, taken after the run


class Size(Value):
    layers: int
    heads: int
    width: int
    vocabulary: int
    parameters: int
    in_attention: int  # of those parameters
    in_feed_forward: int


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
