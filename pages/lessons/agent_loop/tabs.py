"""A tool, a workflow and an agent side by side, and what ends the loop."""

from functools import lru_cache

from core.agent.events import Proposed
from core.agent.names import MAX_ROUNDS
from core.agent.run import Setup, play
from core.agent.scenarios.train import FixedWorkflow, SingleTool, Train

from ...shared.labels import call_label
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import LoopSettings

_TEMPLATE = "lessons/agent_loop/tabs.html"
_KINDS = (
    ("A tool", "One function. It decides nothing.", "you", "plain", SingleTool),
    ("A fixed workflow", "The same steps every time.", "the programmer", "app", FixedWorkflow),
    ("An agent", "A model picks each step from the last result.", "the model", "model", Train),
)


@lru_cache(maxsize=128)
def _compared(ranks: tuple[int, ...], sold_out: frozenset[str]) -> list[tuple[object, ...]]:
    columns: list[tuple[object, ...]] = []
    for title, summary, chooser, tone, kind in _KINDS:
        run = play(Setup(kind(ranks, sold_out)))
        calls = [call_label(event.call, run.scenario) for event in run.every(Proposed)]
        columns.append((title, summary, chooser, tone, calls, run))
    return columns


def who_chooses(link: Link[LoopSettings]) -> None:
    fares = link.settings.fares
    # Only the order of the fares decides a path, so few runs serve every timetable.
    ranks = tuple(sorted(fares).index(fare) + 1 for fare in fares)
    columns = _compared(ranks, frozenset(link.settings.sold_out))
    first_choice = Train(fares).asked_for["train"]
    sell_out = "" if link.settings.sold_out else link.to(sold_out=first_choice, approved=None)
    show(macro(_TEMPLATE, "who_chooses")(columns, sell_out), key="who-chooses")


def why_it_stops(link: Link[LoopSettings]) -> None:
    show(macro(_TEMPLATE, "why_it_stops")(MAX_ROUNDS), key="why-it-stops")


PANELS: dict[str, Panel[LoopSettings]] = {
    "kinds": ("Tool, workflow or agent?", who_chooses),
    "stops": ("Why it goes on, and why it stops", why_it_stops),
}
