"""You are the application: what do you tell the user?"""

from core.agent.game.scoring import grade_report, is_risky
from pages.lessons.your_call.content import BETS, LIMITS
from pages.lessons.your_call.panels import PANELS
from pages.lessons.your_call.screens import screen
from pages.lessons.your_call.settings import GameSettings
from pages.widgets.bets import next_bet
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs
from pages.widgets.views import show

with lesson("your-call", GameSettings, BETS) as link:
    if not link.tab_alone:
        show(screen(link.settings), key="game")
    bet = next_bet(BETS)
    # An example settles the bet, so that the game keeps its place.
    bet_below(link, bet, state=link.settings.link(example=bet.id))
    panel_tabs(link, PANELS, title="The rules", closed=True)
    closing(link, LIMITS, grade_report, is_risky)
