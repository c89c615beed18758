"""How do scores become a choice?"""

from core.predict.sampling import keep
from core.predict.softmax import softmax
from pages.lessons.softmax.bets import ADD_FIVE, BETS, with_five_added
from pages.lessons.softmax.instrument import instrument
from pages.lessons.softmax.settings import SoftmaxSettings
from pages.lessons.softmax.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "A high probability does not make a token true. It says what tends to come next in text.",
    "These logits are invented for teaching. A real model scores every token that it knows.",
    "The probabilities are computed here, and they are only as good as the logits.",
)

with lesson("softmax", SoftmaxSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            instrument(link)
        bet_below(link, ADD_FIVE, state=lambda _bet: with_five_added(link))
        open_panel(link, PANELS, title="Look inside")

    fragment(link, body)
    closing(link, LIMITS, softmax, keep)
