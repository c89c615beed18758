"""The live model's answers to the examples, read from disk. No network, tokenizer or weights."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

import numpy as np
from pydantic import TypeAdapter

from .decoding import OnToken, choose, write
from .demos.tree import Tree
from .models import SMALL, ModelCard, NotRecorded
from .prompts import Completion, Prompt, check_lengths, why_stopped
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
from .serving import archive
from .tokens import Token, Tokenized

Answer = TypeVar("Answer")
NOT_RECORDED = "This is not in the recordings. Only the live model can answer it."


class RecordedModel:
    def __init__(self, card: ModelCard = SMALL) -> None:
        self.card = card
        self.origin = f"Recorded from {card.label}"

    def has(self, method: str, *arguments: object) -> bool:
        return archive.request_key(*arguments) in archive.read(self.card, method)

    def tokenize(self, text: str) -> Tokenized:
        return self._answer(Tokenized, "tokenize", text)

    def size(self) -> Size:
        return self._answer(Size, "size")

    def embeddings(self, text: str) -> Embeddings:
        return self._answer(Embeddings, "embeddings", text)

    def word_order(self, first: str, second: str) -> WordOrder:
        return self._answer(WordOrder, "word_order", first, second)

    def passes(self, text: str) -> tuple[Pass, ...]:
        return self._answer(tuple[Pass, ...], "passes", text)

    def attention(self, text: str) -> AttentionMaps:
        return self._answer(AttentionMaps, "attention", text)

    def word_in_context(self, first: str, second: str) -> WordInContext:
        return self._answer(WordInContext, "word_in_context", first, second)

    def predict(self, prompt: Prompt, chosen: Sequence[int] = ()) -> Prediction:
        return self._answer(Prediction, "predict", prompt, chosen)

    def choices(self, prompt: Prompt, chosen: Sequence[int] = ()) -> frozenset[int]:
        """The candidates after which the recording reaches a stop."""
        written = self._tokens(prompt, chosen)
        return frozenset(
            token.id
            for token in self.predict(prompt, chosen).top
            if why_stopped(prompt, [*written, token])
            or self.has("predict", prompt, [*chosen, token.id])
        )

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
        """Greedy is exactly the live model's. Sampling draws among `choices` only."""

        def next_token(ids: Sequence[int]) -> Token:
            prediction, allowed = self.predict(prompt, ids), self.choices(prompt, ids)
            is_allowed = [token.id in allowed for token in prediction.top]
            logits = np.where(is_allowed, prediction.logits, -np.inf)
            token = prediction.top[choose(logits, temperature, seed, len(ids))]
            if on_token:
                on_token(token)
            return token

        return write(prompt, self._tokens(prompt, chosen), next_token, temperature, seed, steps)

    def samples(self, prompt: Prompt, temperature: float) -> tuple[Completion, ...]:
        """Every sample that was drawn, from the whole vocabulary."""
        return self._answer(tuple[Completion, ...], "samples", prompt, float(temperature))

    def tree(self, prompt: Prompt) -> Tree:
        return self._answer(Tree, "tree", prompt)

    def chances(self, prompt: Prompt, answers: Sequence[str]) -> Chances:
        return self._answer(Chances, "chances", prompt, answers)

    def _tokens(self, prompt: Prompt, chosen: Sequence[int]) -> list[Token]:
        check_lengths(prompt, chosen)
        tokens = []
        for position, token_id in enumerate(chosen):
            candidates = {token.id: token for token in self.predict(prompt, chosen[:position]).top}
            if token_id not in candidates:
                raise NotRecorded(NOT_RECORDED)
            tokens.append(candidates[token_id])
        return tokens

    def _answer(self, kind: type[Answer], method: str, *arguments: object) -> Answer:
        answer = archive.read(self.card, method).get(archive.request_key(*arguments))
        if answer is None:
            raise NotRecorded(NOT_RECORDED)
        parsed: Answer = _parsed(cast(Any, kind), answer)
        return parsed


_adapter = cache(TypeAdapter)


@lru_cache(maxsize=256)  # only recordings reach this, and their values are immutable
def _parsed(kind: Any, answer: str) -> Any:
    return _adapter(kind).validate_json(answer)


RECORDED = RecordedModel()
