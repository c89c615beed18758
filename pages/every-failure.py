"""Does the rule hold under every fault?"""

from core.agent.search.explore import every_run
from core.agent.search.properties import no_false_confirmation
from pages.lessons.every_failure.bets import bets_for
from pages.lessons.every_failure.instrument import instrument, slide
from pages.lessons.every_failure.settings import SearchSettings
from pages.lessons.every_failure.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import open_panel

LIMITS = (
    "The search covers the faults on this page, one to a request. A real network has more.",
    "It checks that nothing bad happens. A policy that always says UNKNOWN would pass too.",
    "It tests this application and this service. It says nothing about yours.",
)

finish_search = None
with lesson("every-failure", SearchSettings, bets_for) as link:
    if link.in_talk and link.view.tab in {"", "policies"}:
        finish_search = slide(link)
    else:
        if not link.tab_alone:
            finish_search = instrument(link)
        bet_below(link, *bets_for(link.settings))
        # No fragment: its reruns would wait until a live search had ended.
        open_panel(link, PANELS, title="Look closer")
        closing(link, LIMITS, every_run, no_false_confirmation)
# The page is complete and usable while a search runs again.
if finish_search:
    finish_search()
