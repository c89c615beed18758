"""Who runs the tool?"""

from core.agent.application.loop import Application
from core.agent.run import play
from pages.lessons.tool_call.bets import BETS, WHO_RUNS
from pages.lessons.tool_call.instrument import (
    choose_in_frame,
    frames_of,
    introduction,
    tool_controls,
)
from pages.lessons.tool_call.settings import ToolSettings
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import stepper
from pages.widgets.tabs import fragment

LIMITS = (
    "A well-formed request does not show that the tool ran, and a fluent answer does not either.",
    "The model is scripted, unless you pick the real one under Explore. Its guesses are invented.",
    "Real APIs wrap these messages in more fields, such as ids and token counts.",
)

with lesson("tool-call", ToolSettings, BETS) as link:

    def body() -> None:
        setup, author = tool_controls(link)
        frames = frames_of(play(setup), link, author)
        stepper(
            link,
            frames,
            layout="exchange elastic",
            on_action=lambda action: choose_in_frame(link, action),
            replay="" if link.settings.approved is None else link.to(approved=None),
        )
        introduction(link)
        bet_below(link, WHO_RUNS, keep=("city", "expression", "explore"))

    fragment(link, body)
    closing(link, LIMITS, Application.execute)
