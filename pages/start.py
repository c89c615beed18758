"""The agent says it is done. Is it?"""

from pages.lessons.start.bets import WHICH_WORLD
from pages.lessons.start.instrument import tell
from pages.shared.shell import lesson
from pages.widgets.query import Settings

with lesson("", Settings, [WHICH_WORLD]) as link:
    tell(link)
