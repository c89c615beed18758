"""The arithmetic behind the bars, one tab at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import numpy as np

from core.predict.sampling import greedy
from core.predict.softmax import softmax

from ...widgets.bars import MAX_TOKENS
from ...widgets.controls import controls, number_box, slider, ticks
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Fold, Panels
from ...widgets.views import show
from .settings import DRAWS, MAX_COORDINATE, MAX_SEED, SoftmaxSettings, letters

DECIMALS = range(3, 13)
# Outside these powers of e, the largest weight is nearly all zeros or too long to copy.
READABLE_POWERS = (-2, 7)
OVERFLOWING = 1000
_view = partial(macro, "lessons/softmax/tabs.html")


@dataclass(frozen=True)
class WorkedLine:
    logit: Decimal
    lowered: Decimal  # minus the largest logit, if that is needed
    power: Decimal
    weight: Decimal
    percent: Decimal


@dataclass(frozen=True)
class Working:
    """Softmax as a student does it on paper: each column follows from the digits before it."""

    lines: list[WorkedLine]
    total: Decimal
    subtracted: Decimal
    decimals: int


def worked_out(logits: Sequence[float], temperature: float) -> Working:
    """With the fewest decimals that still lead to the percentages on the bars."""
    on_the_bars = [f"{100 * share:.2f}" for share in softmax(logits, temperature)]
    exact, divisor = [Decimal(repr(logit)) for logit in logits], Decimal(repr(temperature))
    lowest, highest = READABLE_POWERS
    subtracted = Decimal(0) if lowest <= max(exact) / divisor <= highest else max(exact)
    for decimals in DECIMALS:
        powers = [round((logit - subtracted) / divisor, decimals) for logit in exact]
        weights = [round(power.exp(), decimals) for power in powers]
        total = sum(weights, Decimal(0))
        lines = [
            WorkedLine(logit, logit - subtracted, power, weight, round(100 * weight / total, 2))
            for logit, power, weight in zip(exact, powers, weights, strict=True)
        ]
        if [str(line.percent) for line in lines] == on_the_bars:
            break
    return Working(lines, total, subtracted, decimals)


def working(link: Link[SoftmaxSettings]) -> None:
    settings = link.settings
    done = worked_out(settings.logits, settings.temperature)
    show(_view("working")(settings.names, done, settings.temperature), key="working")


def source_of_logits(link: Link[SoftmaxSettings]) -> None:
    show(_view("hidden_vector")(), key="hidden-vector")
    groups = [("Hidden", "hidden", 0), *((f"Row {n}", "rows", 2 * i) for i, n in enumerate("ABC"))]
    bounds = -MAX_COORDINATE, MAX_COORDINATE
    boxes = [
        number_box(f"{title}, {place}", link.bind_item(name, index), *bounds)
        for title, name, first in groups
        for index, place in enumerate(("first", "second"), first)
    ]
    controls(link, *boxes, key="vectors")
    hidden, rows = np.array(link.settings.hidden), np.reshape(link.settings.rows, (3, 2))
    logits = (rows @ hidden).round(10)
    use = link.to(logits=logits.tolist(), tokens=None)
    names = link.settings.names if link.settings.story else letters(3)
    products = list(zip(names, rows, logits, strict=True))
    show(_view("products")(hidden, products, use), key="products")


def overflow(link: Link[SoftmaxSettings]) -> None:
    settings = link.settings
    logits = np.array(settings.logits)
    raised = logits - logits.min() + OVERFLOWING
    with np.errstate(all="ignore"):
        plain = np.exp(raised) / np.exp(raised).sum()
        columns = (raised, np.exp(raised), plain, raised - raised.max(), softmax(raised))
    show(_view("overflow")(list(zip(settings.names, *columns, strict=True))), key="overflow")


def every_temperature(link: Link[SoftmaxSettings]) -> None:
    from .charts import against_temperature  # Plotly loads only for the parts that draw with it

    against_temperature(link.settings)


def trimming(link: Link[SoftmaxSettings]) -> None:
    controls(
        link,
        slider("Top-k: keep the k likeliest", link.bind("top_k"), 1, MAX_TOKENS),
        slider("Top-p: keep the fewest that add up to p", link.bind("top_p"), 0.01, 1, step=0.01),
        slider("Min-p: keep those with p × the best share", link.bind("min_p"), 0, 1, step=0.01),
        key="trim",
    )
    settings = link.settings
    rows = list(zip(settings.names, settings.shares, settings.trimmed, strict=True))
    show(_view("trimming")(rows, settings.names[greedy(settings.shares)]), key="trimming")


def draws(link: Link[SoftmaxSettings]) -> None:
    from .charts import against_expected

    controls(
        link,
        ticks("Draws", {count: f"{count:,}" for count in DRAWS}, link.bind("draws")),
        number_box("Seed: it fixes the random numbers", link.bind("seed"), 0, MAX_SEED),
        key="draws",
    )
    against_expected(link.settings)


PANELS: Panels[SoftmaxSettings] = {
    "working": ("The working", working),
    "overflow": Fold("Why does real code subtract the largest score?", overflow, under="working"),
    "logits": ("Where scores come from", source_of_logits),
    "temperature": ("Temperature", every_temperature),
    "trim": ("Picking a token", trimming),
    "draws": Fold("What happens over many draws?", draws, under="trim"),
}
