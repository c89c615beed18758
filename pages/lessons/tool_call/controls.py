"""The visitor's choices: the task, the gatekeeper's rule, and who writes the request."""

from dataclasses import replace

import streamlit as st

from core.agent.run import Setup
from core.agent.scenarios.calculator import MAX_LENGTH

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ..runs.controls import drop_toggle
from .settings import MAX_CITY_LENGTH, ToolSettings

TASKS = {"weather": "Get the weather", "calculator": "Work out a sum", "email": "Send an email"}
RULES = {
    "on": "Allow the tool",
    "blocked": "Block the tool",
    "approval": "Ask me first",
    "off": "Switch tools off",
}
WRITERS = {"scripted": "The scripted model", "real": "A real model"}


def tool_controls(link: Link[ToolSettings]) -> tuple[Setup, str]:
    """The run to play, and where its request came from if a real model wrote it."""
    if link.settings.tools == "approval" and link.settings.scenario != "email":
        link.settings = link.settings.model_copy(update={"tools": "on"})
    settings = link.settings
    rules = {k: v for k, v in RULES.items() if k != "approval" or settings.scenario == "email"}
    with controls():
        menu("Task", TASKS, link.bind("scenario", approved=None))
        menu("You are the gatekeeper", rules, link.bind("tools", approved=None))
        drop_toggle(link)
        st.toggle("Explore", disabled=settings.scenario == "email", **link.bind("explore"))
    if settings.explore and settings.scenario == "weather":
        with controls("explore"):
            st.text_input(
                "City: try Pune or Veloria", max_chars=MAX_CITY_LENGTH, **link.bind("city")
            )
            menu("Who writes the request", WRITERS, link.bind("writer"))
    if settings.explore and settings.scenario == "calculator":
        with controls("explore"):
            label = f"Your own sum, up to {MAX_LENGTH} characters"
            st.text_input(label, max_chars=MAX_LENGTH, **link.bind("expression"))
    if (settings.writer, settings.scenario) == ("real", "weather") and settings.tools != "off":
        # Imported here, so that the page loads none of the model until it is asked for.
        from .real import written_call

        if written := written_call(settings.city):
            return replace(settings.setup, opening_call=written[0]), written[1]
    return settings.setup, ""


def choose_in_frame(link: Link[ToolSettings], action: str) -> None:
    link.change(format=action)
