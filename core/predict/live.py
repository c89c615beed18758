"""The model at work on a visitor's own text. `recorded.RecordedModel` has the same methods."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .decoding import Decoder, OnToken
from .demos import inside
from .demos.tree import Tree, grow
from .models import SAMPLE_SEEDS, SMALL, ModelCard, ModelUnavailable
from .network.linear import use_one_core
from .network.tokenizer import Tokenizer
from .network.transformer import Weights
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
from .serving.download import LoadOnce
from .serving.queue import Queue
from .tokens import Tokenized

SWITCH, FOLDER = "DID_IT_HAPPEN_LIVE_MODEL", "DID_IT_HAPPEN_MODEL_FOLDER"


class LiveModel:
    def __init__(
        self,
        card: ModelCard = SMALL,
        fetch: download.Fetch = download.from_hub,
        enabled: bool = True,
    ) -> None:
        self.card, self.enabled, self.turns = card, enabled, Queue()
        self.origin = f"Computed here by {card.label}"
        self._tokenizer = LoadOnce(card, download.TOKENIZER, fetch, Tokenizer)
        self._weights = LoadOnce(card, download.WEIGHTS, fetch, read_weights)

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
        with self._turn() as (weights, tokenizer):
            return inside.look_up(weights.embedding, tokenizer, inside.short_ids(tokenizer, text))

    def word_order(self, first: str, second: str) -> WordOrder:
        with self._turn() as model:
            return inside.word_order(*model, first, second)

    def passes(self, text: str) -> tuple[Pass, ...]:
        with self._turn() as model:
            return inside.passes(*model, text)

    def attention(self, text: str) -> AttentionMaps:
        with self._turn() as model:
            return inside.attention_maps(*model, text)

    def word_in_context(self, first: str, second: str) -> WordInContext:
        with self._turn() as model:
            return inside.word_in_context(*model, first, second)

    def predict(self, prompt: Prompt, chosen: Sequence[int] = ()) -> Prediction:
        with self._turn() as model:
            return Decoder(*model, prompt).predict(chosen)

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
        with self._turn() as model:
            return Decoder(*model, prompt).generate(chosen, temperature, seed, steps, on_token)

    def samples(self, prompt: Prompt, temperature: float) -> tuple[Completion, ...]:
        decoder, drawn = Decoder(*self.load(), prompt), []
        for seed in SAMPLE_SEEDS:
            with self._turn():  # a turn for each, so that other visitors get in between
                drawn.append(decoder.generate((), temperature, seed))
        return tuple(drawn)

    def tree(self, prompt: Prompt) -> Tree:
        with self._turn() as model:
            return grow(Decoder(*model, prompt))

    def chances(self, prompt: Prompt, answers: Sequence[str]) -> Chances:
        with self._turn() as (weights, tokenizer):
            decoder = Decoder(weights, tokenizer, prompt)
            return Chances(
                prediction=decoder.predict(),
                answers={answer: decoder.chance_of(answer) for answer in answers},
                checksum=checksum(weights),
            )

    def _load_tokenizer(self) -> Tokenizer:
        if not self.enabled:
            raise ModelUnavailable("The live model is off here. The recorded examples still work.")
        return self._tokenizer.get()

    @contextmanager
    def _turn(self) -> Iterator[tuple[Weights, Tokenizer]]:
        model = self.load()
        with self.turns.take():
            yield model


def as_configured(settings: Mapping[str, str]) -> LiveModel:
    folder = settings.get(FOLDER)
    return LiveModel(
        fetch=download.from_folder(Path(folder).expanduser()) if folder else download.from_hub,
        enabled=settings.get(SWITCH, "").strip().lower() not in {"0", "off", "false", "no"},
    )


LIVE = as_configured(os.environ)  # shared by all visitors; it loads nothing until it is asked
