"""The agent-loop page's controls, comparison, bet and limits."""

from functools import lru_cache

import streamlit as st

from core.agent.events import Proposed
from core.agent.names import MAX_ROUNDS
from core.agent.run import Setup, play
from core.agent.scenarios.train import DEPARTURES, MAX_FARE, FixedWorkflow, SingleTool, Train

from ...widgets.bets import Bet, Option
from ...widgets.controls import controls
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.shell import Panel
from ...widgets.views import show
from ..runs.controls import drop_toggle
from ..runs.messages import call_label
from .settings import LoopSettings

Here = Link[LoopSettings]
_TEMPLATE = "lessons/agent_loop/loop.html"
_KINDS = (
    ("A tool", "One function. It decides nothing.", "you", "plain", SingleTool),
    ("A fixed workflow", "The same steps every time.", "the programmer", "app", FixedWorkflow),
    ("An agent", "A model picks each step from the last result.", "the model", "model", Train),
)


def loop_controls(link: Here) -> None:
    # An approval is for exact arguments, so a change to the world withdraws it.
    def sell_out(trains: list[str]) -> dict[str, object]:
        return {"sold_out": sorted(trains), "approved": None}

    settings = link.settings
    fares = dict(zip(DEPARTURES, settings.fares, strict=True))
    with controls():
        st.pills(
            "Sell out a train",
            list(fares),
            selection_mode="multi",
            format_func="Train {}".format,
            **link.bind_value("sold_out", sorted(set(settings.sold_out)), sell_out),
        )
        if settings.explore:
            for index, name in enumerate(fares):
                bound = link.bind_item("fares", index, approved=None)
                st.number_input(f"Fare of Train {name}, in ₹", 1, MAX_FARE, step=50, **bound)
        drop_toggle(link)
        st.toggle("Edit the fares", **link.bind("explore"))


@lru_cache(maxsize=128)
def _compared(ranks: tuple[int, ...], sold_out: frozenset[str]) -> list[tuple[object, ...]]:
    columns: list[tuple[object, ...]] = []
    for title, summary, chooser, tone, kind in _KINDS:
        run = play(Setup(kind(ranks, sold_out)))
        calls = [call_label(event.call) for event in run.every(Proposed)]
        columns.append((title, summary, chooser, tone, calls, run))
    return columns


def who_chooses(link: Here) -> None:
    fares = link.settings.fares
    # Only the order of the fares decides a path, so few runs serve every timetable.
    ranks = tuple(sorted(fares).index(fare) + 1 for fare in fares)
    columns = _compared(ranks, frozenset(link.settings.sold_out))
    first_choice = Train(fares).asked_for["train"]
    sell_out = "" if link.settings.sold_out else link.to(sold_out=first_choice, approved=None)
    show(macro(_TEMPLATE, "who_chooses")(columns, sell_out), key="who-chooses")


def why_it_stops(link: Here) -> None:
    show(macro(_TEMPLATE, "why_it_stops")(MAX_ROUNDS), key="why-it-stops")


PANELS: dict[str, Panel[LoopSettings]] = {
    "kinds": ("Tool, workflow or agent?", who_chooses),
    "stops": ("Why it goes on, and why it stops", why_it_stops),
}

SOLD_OUT = Bet(
    "sold_out",
    "Train B is the cheapest, and it sells out. What does the agent do?",
    (
        Option("b", "It tries to book Train B anyway", "It read “0 seats free”, and moved on."),
        Option("stop", "It gives up", "A fixed workflow would. The agent picks a new next step."),
        Option("a", "It checks the next cheapest", "The result changed its plan: one more round."),
    ),
    "a",
    href("agent-loop", sold_out="B", step="last"),
)
BETS = (SOLD_OUT,)

LIMITS = (
    "The model is scripted. It really reads each result, but a real one can misread or wander.",
    "The “think” lines are the script’s reasons. A real model’s may not be its true ones.",
    "The loop stopping does not prove that the task is done. The timetable is invented.",
)
