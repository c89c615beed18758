"""May this answer be shown?"""

from core.grounding.checker import check_answer
from core.grounding.ties import tie_figures
from pages.lessons.grounding.bets import BETS
from pages.lessons.grounding.instrument import instrument
from pages.lessons.grounding.settings import GroundingSettings
from pages.lessons.grounding.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "A pass shows that the answer is short, that its citations and pages exist, and that each "
    "figure is in a cited source or the question. It does not show that the answer is true.",
    "A refusal does not show that the answer is false. Sums, rounding and other units are refused.",
    "The sources themselves may be wrong or out of date. These ones are invented, and are not law.",
)

with lesson("grounding", GroundingSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            instrument(link)
        bet_below(link, *BETS, keep=("explore", "tab", "challenge", "solution"))
        open_panel(link, PANELS, title="Look closer")

    fragment(link, body)
    closing(link, LIMITS, check_answer, tie_figures)
