"""The softmax page's link."""

from string import ascii_uppercase
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from core.predict.sampling import keep
from core.predict.softmax import Floats, softmax

from ...widgets.bars import MAX_TOKEN_LENGTH, MAX_TOKENS, MIN_TOKENS, Logit, Temperature
from ...widgets.query import Many, Settings

DRAWS = (1, 100, 10_000)
MAX_SEED = 999_999
MAX_COORDINATE = 99.0
STORY_WORDS = ("Done", "Sorry", "Maybe")

Name = Annotated[str, Field(min_length=1, max_length=MAX_TOKEN_LENGTH)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


class SoftmaxSettings(Settings):
    logits: Many[Logit] = Field((2.0, 1.0, 0.0), min_length=MIN_TOKENS, max_length=MAX_TOKENS)
    tokens: Many[Name] = ()
    story: Literal["", "done"] = ""
    booked: bool = True  # in the story: whether the request reached the railway
    temperature: Temperature = 1.0
    hidden: Many[Coordinate] = Field((1.0, 2.0), min_length=2, max_length=2)
    rows: Many[Coordinate] = Field((0.0, 1.0, 1.0, 0.0, 2.0, -1.0), min_length=6, max_length=6)
    top_k: int = Field(MAX_TOKENS, ge=1, le=MAX_TOKENS)
    top_p: float = Field(1.0, ge=0.01, le=1)
    min_p: float = Field(0.0, ge=0, le=1)
    draws: int = 100
    seed: int = Field(0, ge=0, le=MAX_SEED)

    @field_validator("tokens")
    @classmethod
    def _one_per_logit(cls, tokens: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        count = len(info.data.get("logits", tokens))
        if tokens and len(tokens) != count:
            raise ValueError(f"it should name {count} tokens, one for each logit")
        return () if tokens == letters(count) else tokens

    @field_validator("story")
    @classmethod
    def _with_its_own_words(cls, story: str, info: ValidationInfo) -> str:
        count = len(STORY_WORDS)
        if story and (
            info.data.get("tokens") or len(info.data.get("logits", STORY_WORDS)) != count
        ):
            raise ValueError(f"it has its own tokens, and needs {count} logits")
        return story

    @field_validator("draws")
    @classmethod
    def _offered(cls, draws: int) -> int:
        if draws not in DRAWS:
            raise ValueError(f"it should be one of {', '.join(map(str, DRAWS))}")
        return draws

    @property
    def names(self) -> tuple[str, ...]:
        return STORY_WORDS if self.story else self.tokens or letters(len(self.logits))

    @property
    def shares(self) -> Floats:
        return softmax(self.logits, self.temperature)

    @property
    def trimmed(self) -> Floats:
        return keep(self.shares, top_k=self.top_k, top_p=self.top_p, min_p=self.min_p)
