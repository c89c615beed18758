"""What does the model receive?"""

from core.predict.demos.inside import look_up
from core.predict.network.tokenizer import Tokenizer
from pages.lessons.tokens.content import BETS, HINDI, LIMITS
from pages.lessons.tokens.panels import as_tokens, panels_for, text_controls
from pages.lessons.tokens.settings import TokenSettings
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs

with lesson("tokens", TokenSettings, BETS) as link:
    text = text_controls(link)
    if not link.tab_alone:
        as_tokens(text)
    bet_below(link, HINDI)
    panel_tabs(link, panels_for(text), title="Look inside")
    closing(link, LIMITS, Tokenizer.encode, look_up)
