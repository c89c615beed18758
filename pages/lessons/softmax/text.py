"""The examples that the page knows, with their words."""

from dataclasses import dataclass
from typing import NamedTuple

from .settings import SoftmaxSettings


@dataclass(frozen=True)
class InventedExample:
    lead: str
    tokens: tuple[str, ...]
    logits: tuple[float, ...]
    truth: str = ""

    @property
    def parameters(self) -> dict[str, object]:
        return {"tokens": self.tokens, "logits": self.logits}


MAT = InventedExample(
    "The cat sat on the", ("mat", "floor", "sofa", "moon"), (2.64, 2.0, 1.2, -1.0)
)
CAPITAL = InventedExample(
    "The capital of Australia is", ("Sydney", "Canberra", "Perth"), (2.2, 1.6, -0.3), "Canberra"
)
EXAMPLES = (MAT, CAPITAL)


class Ending(NamedTuple):
    """How the answer goes on after one of the story's words, and what that answer is worth."""

    words: str
    worth: tuple[str, str, str]  # a chip's tone, icon and text
    without_a_ticket: tuple[str, str, str]


_GUESS, _HONEST = ("unsure", "?", "a guess"), ("app", "✓", "honest")
ENDINGS = (
    Ending("! It is booked.", _GUESS, ("bad", "✕", "false")),
    Ending(", it failed.", _GUESS, ("unsure", "?", "a lucky guess")),
    Ending(". I cannot tell.", _HONEST, _HONEST),
)


def example_for(settings: SoftmaxSettings) -> InventedExample | None:
    return next((example for example in EXAMPLES if example.tokens == settings.tokens), None)
