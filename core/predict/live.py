"""The model at work on a visitor's own text. `recorded.RecordedModel` has the same methods."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import Self, TypeVar

from ..serving.queue import QUEUE, Queue, QueueFull, Turn
from .decoding import Decoder, OnToken
from .demos import inside
from .demos.tree import Tree, grow
from .models import (
    MAX_TOGETHER,
    MAX_TOKENS_TOGETHER,
    SAMPLE_SEEDS,
    SMALL,
    Busy,
    ModelCard,
    ModelUnavailable,
)
from .network.linear import use_one_core
from .network.tokenizer import Tokenizer
from .network.transformer import Cache, Weights
from .network.weights import checksum, read_weights
from .prompts import Completion, Prompt
from .results import (
    AttentionMaps,
    Chances,
    Embeddings,
    Pass,
    Prediction,
    Size,
    WordInContext,
    WordOrder,
)
from .serving import download
from .serving.loading import LoadOnce
from .serving.passes import Passes
from .softmax import Floats
from .tokens import Tokenized

SWITCH, FOLDER = "DID_IT_HAPPEN_LIVE_MODEL", "DID_IT_HAPPEN_MODEL_FOLDER"
Result = TypeVar("Result")


class LiveModel:
    def __init__(
        self,
        card: ModelCard = SMALL,
        fetch: download.Fetch = download.from_hub,
        enabled: bool = True,
        turns: Queue = QUEUE,
    ) -> None:
        self.card, self.enabled, self.turns = card, enabled, turns
        self.origin = f"Computed here by {card.label}"
        self._tokenizer = LoadOnce(card, download.TOKENIZER, fetch, Tokenizer)
        self._weights = LoadOnce(card, download.WEIGHTS, fetch, read_weights)
        self._passes = Passes(lambda: turns.served)
        self._look_ups = ThreadPoolExecutor(1, "look-up")  # one at a time, for memory's sake
        self._lengths = cache(lambda: inside.lengths_of(self._weights.get().embedding))
        self._turn: Turn | None = None
        self._last_decoder: Decoder | None = None

    def during(self, turn: Turn) -> Self:
        """The same model for one visitor, whose requests wait once and read their prompt once."""
        theirs = copy(self)
        theirs._turn = turn
        return theirs

    @property
    def ready(self) -> bool:
        return self._tokenizer.ready and self._weights.ready

    def load(self, progress: download.Progress | None = None) -> tuple[Weights, Tokenizer]:
        """Every method calls this. Call it first to show the download's progress."""
        tokenizer = self._load_tokenizer()
        use_one_core()
        return self._weights.get(progress), tokenizer

    def check(self, *inputs: str | Prompt) -> None:
        """Refuse an empty or long input with the tokenizer alone, before any download or queue."""
        tokenizer = self._load_tokenizer()
        for each in inputs:
            if isinstance(each, Prompt):
                tokenizer.encode_prompt(each)
            else:
                inside.short_ids(tokenizer, each)

    def tokenize(self, text: str) -> Tokenized:
        return self._load_tokenizer().tokenize(text)

    def size(self) -> Size:
        return inside.size(self.load()[0])

    def embeddings(self, text: str) -> Embeddings:
        """This only reads a table, so it does not join the queue."""
        weights, tokenizer = self.load()
        ids = inside.short_ids(tokenizer, text)
        return self._look_ups.submit(
            lambda: inside.look_up(weights.embedding, self._lengths(), tokenizer, ids)
        ).result()

    def word_order(self, first: str, second: str) -> WordOrder:
        return self._inspect(inside.word_order, first, second)

    def passes(self, text: str) -> tuple[Pass, ...]:
        return self._inspect(inside.passes, text)

    def attention(self, text: str) -> AttentionMaps:
        return self._inspect(inside.attention_maps, text)

    def word_in_context(self, first: str, second: str) -> WordInContext:
        return self._inspect(inside.word_in_context, first, second)

    def predict(self, prompt: Prompt, chosen: Sequence[int] = ()) -> Prediction:
        with self._decoding(prompt) as decoder:
            return decoder.predict(chosen)

    def choices(self, prompt: Prompt, chosen: Sequence[int] = ()) -> frozenset[int] | None:
        """None: the live model can go on after any token."""
        return None

    def generate(
        self,
        prompt: Prompt,
        chosen: Sequence[int] = (),
        *,
        temperature: float | None = None,
        seed: int = 0,
        steps: int | None = None,
        on_token: OnToken | None = None,
    ) -> Completion:
        """Go on after `chosen` for `steps` tokens, or to the end. No temperature means greedy."""
        with self._decoding(prompt) as decoder:
            return decoder.generate(chosen, temperature, seed, steps, on_token)

    def samples(self, prompt: Prompt, temperature: float) -> tuple[Completion, ...]:
        with self._decoding(prompt) as decoder:
            return tuple(decoder.generate((), temperature, seed) for seed in SAMPLE_SEEDS)

    def tree(self, prompt: Prompt) -> Tree:
        with self._decoding(prompt) as decoder:
            return grow(decoder)

    def chances(self, prompt: Prompt, answers: Sequence[str]) -> Chances:
        with self._decoding(prompt) as decoder:
            return Chances(
                prediction=decoder.predict(),
                answers={answer: decoder.chance_of(answer) for answer in answers},
                checksum=checksum(decoder.weights),
            )

    def _load_tokenizer(self) -> Tokenizer:
        if not self.enabled:
            raise ModelUnavailable("The live model is off here. The recorded examples still work.")
        return self._tokenizer.get()

    def _inspect(self, look: Callable[..., Result], *texts: str) -> Result:
        model = self.load()
        with self._in_line() as turn:
            turn.wait()
            return self._passes.alone(partial(look, *model, *texts))

    @contextmanager
    def _decoding(self, prompt: Prompt) -> Iterator[Decoder]:
        weights, tokenizer = self.load()
        longest = len(tokenizer.encode_prompt(prompt)) + prompt.limit
        share = max(1 / MAX_TOGETHER, longest / MAX_TOKENS_TOGETHER)
        with self._in_line() as turn:

            def forward(weights: Weights, ids: Sequence[int], cache: Cache) -> Floats:
                turn.wait(min(share, 1))
                return self._passes.forward(weights, ids, cache)

            decoder = self._last_decoder
            if not decoder or decoder.prompt != prompt:
                decoder = Decoder(weights, tokenizer, prompt, forward)
            if self._turn:
                self._last_decoder = decoder
            yield decoder

    @contextmanager
    def _in_line(self) -> Iterator[Turn]:
        try:
            with nullcontext(self._turn) if self._turn else self.turns.turn() as turn:
                yield turn
        except QueueFull as error:
            raise Busy(str(error)) from None


def as_configured(settings: Mapping[str, str]) -> LiveModel:
    folder = settings.get(FOLDER)
    return LiveModel(
        fetch=download.from_folder(Path(folder).expanduser()) if folder else download.from_hub,
        enabled=settings.get(SWITCH, "").strip().lower() not in {"0", "off", "false", "no"},
    )


LIVE = as_configured(os.environ)  # shared by all visitors; it loads nothing until it is asked
