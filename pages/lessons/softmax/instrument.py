"""The bars, and the words that introduce them."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from core.predict.sampling import greedy

from ...widgets.bars import State, bars, live_bars
from ...widgets.course import next_stop
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.views import show
from .settings import SoftmaxSettings
from .text import ENDINGS, EXAMPLES, Ending, InventedExample, example_for


@dataclass(frozen=True)
class IntroductionView(View):
    drawn_by = "lessons/softmax/view.html", "introduction"
    example: InventedExample | None
    examples: tuple[InventedExample, ...]
    favourite: str
    ratio: float  # of the first token's probability to the second's


@dataclass(frozen=True)
class StoryView(View):
    drawn_by = "lessons/softmax/view.html", "story"
    rows: list[tuple[str, Ending, float, float]]  # word, ending, score, share
    track: tuple[int, int]  # the ends of each score's slider
    booked: bool
    temperature: float | None  # None until the visitor has met it


def story(link: Link[SoftmaxSettings]) -> None:
    """Why the model said "Done" after a timeout: three words, and only their scores to drag."""
    settings = link.settings
    words, scores, temperature = settings.names, settings.logits, settings.temperature
    met = temperature != 1 or "temperature" in link.named or link.view.tab == "temperature"
    view = StoryView(
        rows=list(zip(words, ENDINGS, scores, settings.shares, strict=True)),
        track=(min(-2, math.floor(min(scores))), max(5, math.ceil(max(scores)))),
        booked=settings.booked,
        temperature=temperature if met else None,
    )
    state = State(tokens=list(words), logits=list(scores), temperature=temperature)
    live_bars(link, view.html(), state, edits=("logits", "temperature"), frame=str(met))


def moral(link: Link[SoftmaxSettings]) -> Markup:
    return macro("lessons/softmax/view.html", "moral")(next_stop(link))


def names_for_it() -> None:
    show(macro("lessons/softmax/view.html", "names_for_it")(), key="introduction")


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
