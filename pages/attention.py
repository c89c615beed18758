"""How does context change a word?"""

from core.predict.attention import mix
from core.predict.network.transformer import forward
from pages.lessons.attention.bets import BETS, NO_MASK, unaffected
from pages.lessons.attention.instrument import worked_example
from pages.lessons.attention.settings import AttentionSettings
from pages.lessons.attention.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import panel_tabs

LIMITS = (
    "The small example’s numbers are invented. In a real model, no coordinate is labelled "
    "“water” or “money”.",
    "A bright cell does not show that the model read a fact correctly, or why it answered.",
    "One head is a small part of the model. The heads shown first were picked because they are "
    "easy to read, and most are not.",
)

with lesson("attention", AttentionSettings, BETS) as link:
    if not link.tab_alone:
        worked_example(link)
    bet_below(link, NO_MASK, keep=unaffected(link.settings))
    panel_tabs(link, PANELS, title="Inside the real model")
    closing(link, LIMITS, mix, forward)
