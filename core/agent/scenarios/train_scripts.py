"""The same booking with less freedom, to set beside the agent. No model chooses a step here."""

from collections.abc import Sequence

from ..conversation import Prose, ToolResult
from ..model import Intent
from .train import PASSENGER, TOMORROW, Train


class SingleTool(Train):
    """A person presses Search, and does the rest alone."""

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose:
        if results:
            return Prose("Here are the trains. The rest is up to you.")
        return super().plan(results, misread=misread)


class FixedWorkflow(Train):
    """A programmer fixed three steps: search, check the cheapest, book it."""

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose:
        if len(results) < 2:
            return super().plan(results, misread=misread)
        cheapest = results[1].content
        if not cheapest["seats"]:
            return Prose(f"Train {cheapest['train']} is sold out. There is no step for that.")
        trip = {"train": cheapest["train"], "date": TOMORROW, "passenger": PASSENGER}
        return Intent(self.final_tool, trip)
