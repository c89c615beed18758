"""Who runs the tool?"""

from core.agent.application.loop import Application
from core.agent.run import play
from pages.lessons.tool_call.content import BETS, LIMITS, WHO_RUNS, introduction
from pages.lessons.tool_call.controls import choose_in_frame, tool_controls
from pages.lessons.tool_call.frames import frames_of
from pages.lessons.tool_call.settings import ToolSettings
from pages.widgets.shell import bet_below, closing, fragment, lesson
from pages.widgets.stepper import stepper

with lesson("tool-call", ToolSettings, BETS) as link:

    def body() -> None:
        setup, author = tool_controls(link)
        frames = frames_of(play(setup), link, author)
        stepper(
            link,
            frames,
            layout="exchange elastic",
            on_action=lambda action: choose_in_frame(link, action),
        )
        introduction(link)
        bet_below(link, WHO_RUNS)

    fragment(link, body)
    closing(link, LIMITS, Application.execute)
