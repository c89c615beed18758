"""The bars, and the words that introduce them."""

from functools import partial

import numpy as np

from core.predict.sampling import greedy
from core.predict.softmax import softmax

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import SoftmaxSettings
from .text import EXAMPLES, Example

Here = Link[SoftmaxSettings]
view = partial(macro, "lessons/softmax/tabs.html")


def introduction(link: Here, example: Example | None) -> None:
    settings = link.settings
    shares = softmax(settings.logits, settings.temperature)
    favourite = settings.names[greedy(shares)]
    with np.errstate(all="ignore"):
        ratio = shares[0] / shares[1]
    show(view("introduction")(example, EXAMPLES, favourite, ratio), key="introduction")
