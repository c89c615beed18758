"""What makes it an agent?"""

from core.agent.application.loop import Application
from pages.lessons.agent_loop.bets import BETS, SOLD_OUT, unaffected
from pages.lessons.agent_loop.instrument import loop_controls, render, rendered
from pages.lessons.agent_loop.settings import LoopSettings
from pages.lessons.agent_loop.tabs import PANELS
from pages.shared.real.casting import Casting, about_real_models
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import hood
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "The model is scripted, unless you pick a real one under Explore. That can misread or wander.",
    "The “think” lines are the script’s reasons. A real model’s may not be its true ones.",
    "The loop stopping does not prove that the task is done. The timetable is invented.",
)

with lesson("agent-loop", LoopSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            cast = Casting(link)
            shown = rendered(link.settings) if cast.is_public else render(link.settings, cast.setup)
            replay = "" if link.settings.approved is None else link.to(approved=None, tab=None)
            cast.stepper(shown.run, shown.frames, shown.stage, replay=replay)
            loop_controls(cast)
            hood(link, shown.frames, backdrop=shown.board)
            cast.panel()
        bet_below(link, SOLD_OUT, keep=unaffected(link.settings))
        open_panel(link, PANELS, title="Look closer")

    fragment(link, body)
    closing(link, (*LIMITS, *about_real_models()), Application.converse)
