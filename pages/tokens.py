"""What does the model receive?"""

from core.predict.demos.inside import look_up
from core.predict.network.tokenizer import Tokenizer
from pages.lessons.tokens.bets import BETS, HINDI
from pages.lessons.tokens.instrument import as_tokens, text_controls
from pages.lessons.tokens.settings import TokenSettings
from pages.lessons.tokens.tabs import panels_for
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import panel_tabs

LIMITS = (
    "This is one model’s vocabulary. Other models cut the same text differently, and many "
    "spend fewer tokens on Hindi.",
    "Near vectors show that tokens are used alike. Opposites can be near too.",
    "The map flattens hundreds of numbers into two, so distances on it can mislead.",
)

with lesson("tokens", TokenSettings, BETS) as link:
    text = text_controls(link)
    if not link.tab_alone:
        as_tokens(text)
    bet_below(link, HINDI)
    panel_tabs(link, panels_for(text), title="Look inside")
    closing(link, LIMITS, Tokenizer.encode, look_up)
