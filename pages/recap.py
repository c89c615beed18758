"""Can I tell these apart now?"""

from pages.lessons.recap.instrument import quiz
from pages.lessons.recap.settings import RecapSettings
from pages.lessons.recap.tabs import PANELS
from pages.shared.shell import lesson
from pages.widgets.tabs import open_panel

with lesson("recap", RecapSettings) as link:
    if not link.tab_alone:
        quiz(link.settings)
    open_panel(link, PANELS, title="Look back")
