"""The loop: read, choose one token, add it to the text, read again."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from ..errors import InputError
from .network.tokenizer import Tokenizer
from .network.transformer import Cache, Weights, forward
from .prompts import Completion, Prompt, check_lengths, why_stopped
from .results import Prediction, summarise
from .sampling import draw, greedy
from .softmax import Floats, softmax
from .tokens import Token

OnToken = Callable[[Token], None]
Forward = Callable[[Weights, Sequence[int], Cache], Floats]


def choose(logits: Floats, temperature: float | None, seed: int, position: int) -> int:
    """Each position has a dart of its own, so stepping and running on draw the same tokens."""
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"The seed must be a whole number, 0 or more, not {seed!r:.40}.")
    if temperature is None:
        return greedy(logits)
    return int(draw(softmax(logits, temperature), position + 1, seed)[position])


def write(
    prompt: Prompt,
    start: Sequence[Token],
    next_token: Callable[[Sequence[int]], Token],
    temperature: float | None,
    seed: int,
    steps: int | None,
) -> Completion:
    written = list(start)
    for _ in range(prompt.limit if steps is None else steps):
        if why_stopped(prompt, written):
            break
        written.append(next_token([token.id for token in written]))
    stop = why_stopped(prompt, written)
    return Completion(
        prompt=prompt, temperature=temperature, seed=seed, tokens=tuple(written), stop=stop
    )


class Decoder:
    """The model at work on one prompt. Its cache ends with it, so no visitor's text is kept."""

    def __init__(
        self, weights: Weights, tokenizer: Tokenizer, prompt: Prompt, forward: Forward = forward
    ) -> None:
        self.weights, self.tokenizer, self.prompt = weights, tokenizer, prompt
        self._forward = forward
        self._prompt_ids = tokenizer.encode_prompt(prompt)
        self._cache = Cache()
        self._cached_ids: list[int] = []

    def logits(self, chosen: Sequence[int] = ()) -> Floats:
        """Scores after the prompt and `chosen`. Only what differs from last time is read."""
        check_lengths(self.prompt, chosen)
        ids = self._prompt_ids + [token.id for token in self.tokenizer.tokens(chosen)]
        pairs = zip(ids[:-1], self._cached_ids, strict=False)
        self._cache.length = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        logits = self._forward(self.weights, ids[self._cache.length :], self._cache)
        self._cached_ids = ids
        return logits

    def predict(self, chosen: Sequence[int] = ()) -> Prediction:
        return summarise(self.logits(chosen), self.tokenizer)

    def generate(
        self,
        chosen: Sequence[int] = (),
        temperature: float | None = None,
        seed: int = 0,
        steps: int | None = None,
        on_token: OnToken | None = None,
    ) -> Completion:
        def next_token(ids: Sequence[int]) -> Token:
            token = self.tokenizer.token(choose(self.logits(ids), temperature, seed, len(ids)))
            if on_token:
                on_token(token)
            return token

        check_lengths(self.prompt, chosen)
        start = self.tokenizer.tokens(chosen)
        return write(self.prompt, start, next_token, temperature, seed, steps)

    def chance_of(self, answer: str) -> float:
        """The probability that the text goes on with exactly the tokens of `answer`."""
        ids = self.tokenizer.encode(answer)
        check_lengths(self.prompt, ids)
        chance = 1.0
        for position, token_id in enumerate(ids):
            chance *= float(softmax(self.logits(ids[:position]))[token_id])
        return chance
