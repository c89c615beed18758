"""A booking as rounds of think, act and look, and the controls that change its world."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import ToolResult
from core.agent.history import Moment, Run
from core.agent.model.scripted import Intent
from core.agent.model.vendors import Vendor, message
from core.agent.run import play
from core.agent.scenarios.train import DEPARTURES, MAX_FARE

from ...shared.labels import call_label, result_label
from ...shared.narration import phases_of
from ...shared.verdicts import Chip, prose_chips
from ...widgets.controls import controls, drop_switch, number_box, switch, ticks
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.query import as_parameters, href
from ...widgets.stepper import Frame
from .settings import LoopSettings

_TEMPLATE = "lessons/agent_loop/view.html"
_BEGINS = {
    ev.Prompted: "goal",
    ev.Proposed: "think",
    ev.ApprovalAsked: "ask",
    ev.Checked: "act",
    ev.Returned: "look",
    ev.Said: "stop",
}


@dataclass(frozen=True)
class Cell:
    phase: str
    text: str
    tone: str
    caption: str
    exact: object = None


@dataclass(frozen=True)
class CellView(View):
    drawn_by = _TEMPLATE, "frame"
    cell: Cell
    moments: Sequence[Moment]
    run: Run
    chips: Sequence[Chip]
    answers: Sequence[str]  # the links that approve and decline, while the run waits


@lru_cache(maxsize=64)
def rendered(settings: LoopSettings) -> tuple[Markup, tuple[Frame, ...]]:
    run = play(settings.setup)
    phases = phases_of(run, _BEGINS)
    cells = list(_cells(run, phases))
    chips = prose_chips(run)
    frames = []
    for step, (cell, (_, moments)) in enumerate(zip(cells, phases, strict=True), 1):
        answers = _answers(settings, step + 1) if cell.phase == "ask" else []
        html = CellView(cell, moments, run, chips, answers).html()
        frames.append(Frame(html, cell.caption, tuple(moment.event.kind for moment in moments)))
    return macro(_TEMPLATE, "board")(cells), tuple(frames)


def _answers(settings: LoopSettings, step: int) -> list[str]:
    """Links that approve and decline."""
    here = {**as_parameters(settings), "step": step}
    return [href("agent-loop", **{**here, "approved": answer}) for answer in (True, False)]


def _cells(run: Run, phases: list[tuple[str, list[Moment]]]) -> Iterator[Cell]:
    results: list[ToolResult] = []
    for phase, moments in phases:
        match moments[0].event:
            case ev.Prompted(prompt=prompt):
                caption = "The user gives a goal, not a list of steps. The model gets three tools."
                yield Cell(phase, prompt.request, "plain", caption, [t.name for t in prompt.tools])
            case ev.Proposed(call=call, round=number):
                intent = run.scenario.plan(results, misread=False)
                reason = intent.reason if isinstance(intent, Intent) else ""
                caption = f"Round {number}. The model asks for a tool, so the loop goes on."
                yield Cell(phase, reason, "model", caption, message(Vendor.ANTHROPIC, call))
            case ev.ApprovalAsked():
                caption = "Code has checked that this train was in the search. Now you decide."
                yield Cell(phase, "This spends money, so it waits for you.", "unsure", caption)
            case ev.Checked(call=call, inspection=inspection) if inspection.stopped_at:
                caption = "You declined, so the application does not run the tool."
                yield Cell(phase, f"✕ {call_label(call, run.scenario)} declined", "bad", caption)
            case ev.Checked(call=call):
                lost = any(isinstance(moment.event, ev.TimedOut) for moment in moments)
                caption = f"The application checks the request, and runs {call.tool}."
                if lost:
                    caption = "The ticket is booked, and the reply is lost on the way back."
                yield Cell(phase, call_label(call, run.scenario), "app", caption)
            case ev.Returned(result=result):
                results.append(result)
                caption = "The result joins the prompt. The model’s next choice depends on it."
                tone, exact = "bad" if result.is_error else "db", result.content
                yield Cell(phase, result_label(result, run.scenario), tone, caption, exact)
            case ev.Said(prose=prose):
                caption = "The model asks for no tool, so the loop stops. The application reports."
                yield Cell(phase, prose.text, "model", caption)


def loop_controls(link: Link[LoopSettings]) -> None:
    # An approval is for exact arguments, so a change to the world withdraws it.
    def sell_out(trains: list[str]) -> dict[str, object]:
        return {"sold_out": sorted(trains), "approved": None}

    settings = link.settings
    trains = {name: f"Train {name}" for name in DEPARTURES}
    sold_out = link.bind_value("sold_out", sorted(set(settings.sold_out)), sell_out)
    fares = [
        number_box(
            f"Fare of {train}, in ₹", link.bind_item("fares", index, approved=None), 1, MAX_FARE
        )
        for index, train in enumerate(trains.values())
    ]
    controls(
        link,
        ticks("Sell out a train", trains, sold_out),
        *(fares if settings.explore else ()),
        drop_switch(link),
        switch("Edit the fares", link.bind("explore")),
    )
