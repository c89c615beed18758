"""What the model is given, and what it wrote."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from ..errors import InputError
from .models import MAX_NEW_TOKENS, Value
from .tokens import Token, text_of

START_OF_TURN, END_OF_TURN = 1, 2
END_IDS = (0, END_OF_TURN)


class Prompt(NamedTuple):
    text: str = ""  # the text to continue; after `turns`, the start of the assistant's reply
    turns: tuple[tuple[Literal["system", "user", "assistant", "tool"], str], ...] = ()
    limit: int = 24  # new tokens at most
    stop_at: str = ""  # the application stops the model once it has written this

    @property
    def shown(self) -> str:
        """The prompt as the model's chat template lays it out."""
        turns = "".join(f"<|im_start|>{role}\n{words}<|im_end|>\n" for role, words in self.turns)
        return f"{turns}<|im_start|>assistant\n{self.text}" if turns else self.text


class StopReason(StrEnum):
    END_TOKEN = "end_token"
    STOP_TEXT = "stop_text"
    LIMIT = "limit"

    @property
    def explanation(self) -> str:
        return {
            StopReason.END_TOKEN: "The model chose its end token.",
            StopReason.STOP_TEXT: "The application stopped the model at an agreed piece of text.",
            StopReason.LIMIT: "The application stopped the model at the length limit.",
        }[self]


class Completion(Value):
    prompt: Prompt
    temperature: float | None  # None is greedy
    seed: int
    tokens: tuple[Token, ...]  # everything after the prompt, with the end token if there is one
    stop: StopReason | None  # None while there is more to write

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(token.id for token in self.tokens)

    @property
    def text(self) -> str:
        return text_of(token for token in self.tokens if token.id not in END_IDS)


def why_stopped(prompt: Prompt, written: Sequence[Token]) -> StopReason | None:
    if written and written[-1].id in END_IDS:
        return StopReason.END_TOKEN
    if prompt.stop_at and prompt.stop_at in text_of(written):
        return StopReason.STOP_TEXT
    return StopReason.LIMIT if len(written) >= prompt.limit else None


def check_lengths(prompt: Prompt, chosen: Sequence[int]) -> None:
    if not 1 <= prompt.limit <= MAX_NEW_TOKENS:
        raise InputError(f"The model writes 1 to {MAX_NEW_TOKENS} tokens, not {prompt.limit}.")
    if len(chosen) > prompt.limit:
        raise InputError(f"{len(chosen)} tokens were chosen, and the limit is {prompt.limit}.")
