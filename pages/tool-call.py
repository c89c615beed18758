"""Who runs the tool?"""

from functools import partial

import streamlit as st

from core.agent.application.loop import Application
from core.agent.run import play
from pages.lessons.tool_call.bets import BETS, WHO_RUNS
from pages.lessons.tool_call.instrument import (
    choose_in_frame,
    staged,
    tool_controls,
    with_small_writer,
)
from pages.lessons.tool_call.settings import ToolSettings
from pages.shared.real.casting import Casting, about_real_models
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import hood
from pages.widgets.tabs import fragment

LIMITS = (
    "A well-formed note does not show that the tool ran, and a fluent answer does not either.",
    "The model is scripted and its guesses are invented, unless you pick a real one under Explore.",
    "The weather is invented, and no email leaves this page.",
    "Real APIs wrap these messages in more fields, such as ids and token counts.",
)

with lesson("tool-call", ToolSettings, BETS) as link:

    def body() -> None:
        stage_box = st.container()  # the stage leads, and the controls below it choose its run
        tool_controls(cast := Casting(link))
        setup, author = with_small_writer(link.settings, cast.setup)
        stage, frames = staged(run := play(setup), link, author)
        replay = "" if link.settings.approved is None else link.to(approved=None)
        with stage_box:
            cast.stepper(run, frames, stage, replay=replay)
        hood(
            link,
            frames,
            layout="exchange elastic",
            on_action=partial(choose_in_frame, link),
            asked_for="format" in link.named,
        )
        cast.panel()
        bet_below(link, WHO_RUNS, keep=("city", "expression", "explore"))

    fragment(link, body)
    closing(link, (*LIMITS, *about_real_models()), Application.execute)
