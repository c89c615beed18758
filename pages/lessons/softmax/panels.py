"""The arithmetic behind the bars, one tab at a time."""

from functools import partial

import numpy as np
import streamlit as st

from core.predict.sampling import greedy, keep
from core.predict.softmax import softmax

from ...widgets.bars import MAX_TOKENS
from ...widgets.controls import controls
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.shell import Panel
from ...widgets.views import show
from . import charts
from .content import EXAMPLES, Example
from .settings import MAX_COORDINATE, SoftmaxSettings, letters
from .working import worked_out

Here = Link[SoftmaxSettings]
_view = partial(macro, "lessons/softmax/panels.html")
OVERFLOWING = 1000


def introduction(link: Here, example: Example | None) -> None:
    settings = link.settings
    shares = softmax(settings.logits, settings.temperature)
    favourite = settings.names[greedy(shares)]
    with np.errstate(all="ignore"):
        ratio = shares[0] / shares[1]
    show(_view("introduction")(example, EXAMPLES, favourite, ratio), key="introduction")


def working(link: Here) -> None:
    settings = link.settings
    done = worked_out(settings.logits, settings.temperature)
    show(_view("working")(settings.names, done, settings.temperature), key="working")


def source_of_logits(link: Here) -> None:
    st.markdown(
        "A model ends each step with a **hidden vector**: a list of numbers that sums up the text "
        "so far. Each token has a learned **row** of the same length. Multiply them pair by pair "
        "and add: that is the token’s logit."
    )
    groups = [("Hidden", "hidden", 0), *((f"Row {n}", "rows", 2 * i) for i, n in enumerate("ABC"))]
    with controls("vectors"):
        for title, name, first in groups:
            _coordinate(link, f"{title}, first", name, first)
            _coordinate(link, f"{title}, second", name, first + 1)
    hidden, rows = np.array(link.settings.hidden), np.reshape(link.settings.rows, (3, 2))
    logits = (rows @ hidden).round(10)
    use = link.to(logits=logits.tolist(), tokens=None)
    products = list(zip(letters(3), rows, logits, strict=True))
    show(_view("products")(hidden, products, use), key="products")


def _coordinate(link: Here, label: str, name: str, index: int) -> None:
    bound = link.bind_item(name, index)
    st.number_input(label, -MAX_COORDINATE, MAX_COORDINATE, step=1.0, format="%g", **bound)


def overflow(link: Here) -> None:
    settings = link.settings
    logits = np.array(settings.logits)
    raised = logits - logits.min() + OVERFLOWING
    with np.errstate(all="ignore"):
        plain = np.exp(raised) / np.exp(raised).sum()
        columns = (raised, np.exp(raised), plain, raised - raised.max(), softmax(raised))
    show(_view("overflow")(list(zip(settings.names, *columns, strict=True))), key="overflow")


def trimming(link: Here) -> None:
    top_k, top_p, min_p = st.columns(3)
    top_k.slider("Top-k: keep the k likeliest", 1, MAX_TOKENS, **link.bind("top_k"))
    top_p.slider("Top-p: keep the fewest that add up to p", 0.01, 1.0, **link.bind("top_p"))
    min_p.slider("Min-p: keep those with p × the best share", 0.0, 1.0, **link.bind("min_p"))
    settings = link.settings
    before = softmax(settings.logits, settings.temperature)
    after = keep(before, top_k=settings.top_k, top_p=settings.top_p, min_p=settings.min_p)
    rows = list(zip(settings.names, before, after, strict=True))
    show(_view("trimming")(rows, settings.names[greedy(before)]), key="trimming")


PANELS: dict[str, Panel[SoftmaxSettings]] = {
    "working": ("The working", working),
    "logits": ("Where logits come from", source_of_logits),
    "overflow": ("Why subtract the maximum", overflow),
    "temperature": ("Every temperature", charts.against_temperature),
    "trim": ("Greedy, top-k, top-p, min-p", trimming),
    "draws": ("Draw tokens", charts.draws),
}
