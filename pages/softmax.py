"""How do scores become a choice?"""

from core.predict.sampling import keep
from core.predict.softmax import softmax
from pages.lessons.softmax.bets import ADD_FIVE, BETS
from pages.lessons.softmax.instrument import introduction
from pages.lessons.softmax.settings import SoftmaxSettings
from pages.lessons.softmax.tabs import PANELS
from pages.lessons.softmax.text import example_for
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.bars import MAX_LOGIT, bars
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "A high probability does not make a token true. It says what tends to come next in text.",
    "These logits are invented for teaching. A real model scores every token that it knows.",
    "The probabilities are computed here, and they are only as good as the logits.",
)

with lesson("softmax", SoftmaxSettings, BETS) as link:

    def body() -> None:
        settings = link.settings
        example = example_for(settings)
        if not link.tab_alone:
            lead = example.lead if example else ""
            bars(link, settings.names, settings.logits, settings.temperature, lead=lead)
            introduction(link, example)
        raised = [round(logit + 5, 10) for logit in settings.logits]
        bet_below(link, ADD_FIVE, state=link.to(logits=raised) if max(raised) <= MAX_LOGIT else "")
        open_panel(link, PANELS, title="Look inside")

    fragment(link, body)
    closing(link, LIMITS, softmax, keep)
