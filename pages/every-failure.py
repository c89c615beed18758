"""Does the rule hold under every fault?"""

from core.agent.search.explore import every_run
from core.agent.search.properties import no_false_confirmation
from pages.lessons.every_failure.content import BETS, LIMITS
from pages.lessons.every_failure.instrument import instrument
from pages.lessons.every_failure.panels import PANELS
from pages.lessons.every_failure.settings import SearchSettings
from pages.widgets.bets import next_bet
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs

finish_search = None
with lesson("every-failure", SearchSettings, BETS) as link:
    if not link.tab_alone:
        finish_search = instrument(link)
    bet_below(link, next_bet(BETS))
    panel_tabs(link, PANELS, title="Look closer")
    closing(link, LIMITS, every_run, no_false_confirmation)
# The page is complete and usable while the search runs.
if finish_search:
    finish_search()
