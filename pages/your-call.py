"""You are the application: what do you tell the user?"""

from core.agent.game.scoring import grade_report, is_risky
from pages.lessons.your_call.bets import BETS
from pages.lessons.your_call.instrument import screen
from pages.lessons.your_call.settings import GameSettings
from pages.lessons.your_call.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.bets import next_bet
from pages.widgets.tabs import panel_tabs
from pages.widgets.views import show

LIMITS = (
    "The rounds are chosen to be hard. They do not show how often real requests fail.",
    "The same id is safe only if the service stores ids. This one does; many do not.",
    "The passenger, the fare and the model’s words are invented. The database really runs.",
)

with lesson("your-call", GameSettings, BETS) as link:
    if not link.tab_alone:
        show(screen(link.settings), key="game")
    bet = next_bet(BETS)
    # An example settles the bet, so that the game keeps its place.
    bet_below(link, bet, state=link.settings.link(example=bet.id))
    panel_tabs(link, PANELS, title="The rules", closed=True)
    closing(link, LIMITS, grade_report, is_risky)
