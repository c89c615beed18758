"""How do scores become a choice?"""

from functools import partial

from core.predict.sampling import keep
from core.predict.softmax import shares_of, softmax
from pages.lessons.softmax.bets import (
    ADD_FIVE,
    BETS,
    COOLER_DONE,
    NO_TICKET,
    on_own_scores,
    with_five_added,
)
from pages.lessons.softmax.instrument import instrument, moral, names_for_it, story
from pages.lessons.softmax.settings import SoftmaxSettings
from pages.lessons.softmax.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "A high probability does not make a token true. It says what tends to come next in text.",
    "These scores are invented for teaching. A real model scores every token that it knows.",
    "The probabilities are computed here, and they are only as good as the scores.",
)

with lesson("softmax", SoftmaxSettings, BETS) as link:

    def body() -> None:
        in_story = bool(link.settings.story)
        if not link.tab_alone:
            (story if in_story else instrument)(link)
        if in_story:
            bet_below(
                link, NO_TICKET, COOLER_DONE, state=partial(on_own_scores, link), then=moral(link)
            )
            names_for_it()
        else:
            bet_below(link, ADD_FIVE, state=lambda _bet: with_five_added(link))
        open_panel(link, PANELS, title="Look inside", closed=in_story)

    fragment(link, body)
    closing(link, LIMITS, softmax, shares_of, keep)
