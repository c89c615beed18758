"""You are the application: what do you tell the user?"""

from core.agent.game.scoring import grade_report, is_risky
from pages.lessons.your_call.bets import bets_for
from pages.lessons.your_call.instrument import other_tasks, screen
from pages.lessons.your_call.tabs import PANELS
from pages.shared.game import GameSettings
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.tabs import panel_tabs
from pages.widgets.views import show

LIMITS = (
    "The rounds are chosen to be hard. They do not show how often real requests fail.",
    "The same id is safe only if the service stores ids. This one does; many do not.",
    "The people, the prices and the model’s words are invented. The database really runs.",
)

with lesson("your-call", GameSettings, bets_for) as link:
    if not link.tab_alone:
        screen(link)
    if not link.view.present:
        show(other_tasks(link.settings), key="tasks")
    # An example settles the bet, so that the game keeps its place.
    bet_below(link, *bets_for(link.settings), state=lambda bet: link.settings.link(example=bet.id))
    panel_tabs(link, PANELS, title="The rules", closed=True)
    closing(link, LIMITS, grade_report, is_risky)
