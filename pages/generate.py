"""Why is likely not the same as true?"""

from core.predict.decoding import choose, write
from pages.lessons.generate.content import BETS, BIRTHDAY, LIMITS
from pages.lessons.generate.instrument import instrument
from pages.lessons.generate.panels import PANELS
from pages.lessons.generate.settings import GenerateSettings
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs

with lesson("generate", GenerateSettings, BETS) as link:
    if not link.tab_alone:
        instrument(link)
    bet_below(link, BIRTHDAY)
    panel_tabs(link, PANELS, title="Look closer")
    closing(link, LIMITS, write, choose)
