"""Why is likely not the same as true?"""

from core.predict.decoding import choose, write
from pages.lessons.generate.bets import BETS, BIRTHDAY
from pages.lessons.generate.instrument import instrument
from pages.lessons.generate.settings import GenerateSettings
from pages.lessons.generate.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import fragment, panel_tabs

LIMITS = (
    "A probability says what tends to come next in text. It is not the chance of being true.",
    "This model is very small. Larger ones are right far more often, but they write in the same "
    "way, and they also make things up.",
    "Ten samples of one prompt are an illustration, not a benchmark. Another wording gives other "
    "numbers.",
)

with lesson("generate", GenerateSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            instrument(link)
        bet_below(link, BIRTHDAY, keep=("explore", "limit", "seed"))

    fragment(link, body)
    panel_tabs(link, PANELS, title="Look closer")
    closing(link, LIMITS, write, choose)
