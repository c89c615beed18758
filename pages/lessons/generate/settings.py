"""The generate page's link. A visitor's own prompt, and what follows it, are never in it."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from core.predict.examples import PROMPTS
from core.predict.models import MAX_NEW_TOKENS
from core.predict.recorded import RECORDED
from core.predict.results import TEMPERATURES

from ...widgets.query import Many, Settings

MAX_SEED = 999_999
TokenId = Annotated[int, Field(ge=0, lt=RECORDED.size().vocabulary)]


class GenerateSettings(Settings):
    prompt: Literal["france", "booking", "story", "weather", "owner", "birthday", "trains"] = (
        "france"
    )
    chosen: Many[TokenId] = ()
    temperature: float = Field(1.0, ge=TEMPERATURES[0], le=TEMPERATURES[1])
    choice: Literal["greedy", "sample"] = "greedy"
    seed: int = Field(0, ge=0, le=MAX_SEED)
    live: bool = False
    limit: int = Field(24, ge=1, le=MAX_NEW_TOKENS)  # for the visitor's own prompt
    explore: bool = False
    question: Literal["fact", "birthday", "trains", "arithmetic", "method"] = "birthday"
    heat: Literal["cold", "warm", "hot"] = "warm"
    owner: Literal["birch", "atlas", "reordered", "reworded", "removed", "tool_result"] = "birch"

    @field_validator("chosen")
    @classmethod
    def _within_the_limit(cls, chosen: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        limit = PROMPTS[info.data.get("prompt", "france")].limit
        if len(chosen) > limit:
            raise ValueError(f"this prompt is followed by {limit} tokens at most")
        return chosen
