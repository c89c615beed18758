"""What makes it an agent?"""

from core.agent.application.loop import Application
from pages.lessons.agent_loop.content import BETS, LIMITS, PANELS, SOLD_OUT, loop_controls
from pages.lessons.agent_loop.rounds import rendered
from pages.lessons.agent_loop.settings import LoopSettings
from pages.widgets.shell import bet_below, closing, fragment, lesson, open_panel
from pages.widgets.stepper import stepper

with lesson("agent-loop", LoopSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            loop_controls(link)
            board, frames = rendered(link.settings)
            stepper(link, frames, backdrop=board, layout="split elastic")
        bet_below(link, SOLD_OUT)
        open_panel(link, PANELS, title="Look closer")

    fragment(link, body)
    closing(link, LIMITS, Application.converse)
