"""The attention page's link. A visitor's own sentences are never in it."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, field_validator

from core.predict.examples import TOY_KEYS, TOY_QUERIES, TOY_VALUES
from core.predict.recorded import RECORDED
from core.predict.softmax import Floats

from ...widgets.query import Many, Settings

MAX_NUMBER = 9
SHAPE, CELLS = (3, 2), 6
SIZE = RECORDED.size()

Numbers = Many[Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]]


class AttentionSettings(Settings):
    context: Literal["river", "money"] = "river"
    scaled: bool = True
    causal: bool = True
    q: Numbers = ()  # row by row; none means the example's own
    k: Numbers = ()
    v: Numbers = ()
    sentence: Literal["river", "money", "pronoun", "owner"] = "river"
    # The head in which "bank" looks most at "river".
    layer: int = Field(28, ge=1, le=SIZE.layers)
    head: int = Field(9, ge=1, le=SIZE.heads)

    @field_validator("q", "k", "v")
    @classmethod
    def _a_whole_table(cls, numbers: tuple[float, ...]) -> tuple[float, ...]:
        if len(numbers) not in {0, CELLS}:
            raise ValueError(f"it should have {CELLS} numbers, two for each word")
        return numbers

    @property
    def chosen_head(self) -> tuple[int, int]:
        """The layer and the head, from 0."""
        return self.layer - 1, self.head - 1

    @property
    def words(self) -> tuple[str, ...]:
        return "the", self.context, "bank"

    @property
    def tables(self) -> dict[str, Floats]:
        given = {
            "queries": self.q or TOY_QUERIES,
            "keys": self.k or TOY_KEYS,
            "values": self.v or TOY_VALUES[self.context],
        }
        return {name: np.array(numbers).reshape(SHAPE) for name, numbers in given.items()}
