"""The agent says it is done. Is it?"""

from pages.lessons.start.bets import BETS
from pages.lessons.start.instrument import tell
from pages.shared.shell import lesson
from pages.widgets.query import Settings

with lesson("", Settings, BETS) as link:
    tell(link)
