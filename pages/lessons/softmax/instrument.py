"""The bars, and the words that introduce them."""

from dataclasses import dataclass

import numpy as np

from core.predict.sampling import greedy

from ...widgets.bars import bars
from ...widgets.link import Link
from ...widgets.markup import View
from ...widgets.views import show
from .settings import SoftmaxSettings
from .text import EXAMPLES, InventedExample, example_for


@dataclass(frozen=True)
class IntroductionView(View):
    drawn_by = "lessons/softmax/view.html", "introduction"
    example: InventedExample | None
    examples: tuple[InventedExample, ...]
    favourite: str
    ratio: float  # of the first token's probability to the second's


def instrument(link: Link[SoftmaxSettings]) -> None:
    settings = link.settings
    example, shares = example_for(settings), settings.shares
    lead = example.lead if example else ""
    bars(link, settings.names, settings.logits, settings.temperature, lead=lead)
    favourite = settings.names[greedy(shares)]
    with np.errstate(all="ignore"):
        ratio = shares[0] / shares[1]
    view = IntroductionView(example=example, examples=EXAMPLES, favourite=favourite, ratio=ratio)
    show(view.html(), key="introduction")
