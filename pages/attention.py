"""How does context change a word?"""

from core.predict.attention import attention
from core.predict.network.transformer import forward
from pages.lessons.attention.content import BETS, LIMITS, NO_MASK
from pages.lessons.attention.panels import PANELS
from pages.lessons.attention.settings import AttentionSettings
from pages.lessons.attention.worked import worked_example
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs

with lesson("attention", AttentionSettings, BETS) as link:
    if not link.tab_alone:
        worked_example(link)
    bet_below(link, NO_MASK)
    panel_tabs(link, PANELS, title="Inside the real model")
    closing(link, LIMITS, attention, forward)
