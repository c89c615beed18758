"""May this answer be shown?"""

from core.grounding.checker import check_answer
from core.grounding.ties import tie_figures
from pages.lessons.grounding.bench import instrument
from pages.lessons.grounding.content import BETS, LIMITS
from pages.lessons.grounding.panels import PANELS
from pages.lessons.grounding.settings import GroundingSettings
from pages.widgets.bets import next_bet
from pages.widgets.shell import bet_below, closing, fragment, lesson, open_panel

with lesson("grounding", GroundingSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            instrument(link)
        bet_below(link, next_bet(BETS))
        open_panel(link, PANELS, title="Look closer")

    fragment(link, body)
    closing(link, LIMITS, check_answer, tie_figures)
