"""A booking as rounds of think, act and look, and the controls that change its world."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import ToolResult
from core.agent.history import Run
from core.agent.model.scripted import Intent
from core.agent.model.vendors import Vendor, message
from core.agent.run import play
from core.agent.scenarios.train import DEPARTURES, MAX_FARE

from ...shared.labels import call_label, result_label
from ...shared.offers import approval, cut_the_reply, ending, onward_from
from ...shared.stage.pieces import stage_of
from ...shared.stage.scenes import Phase, phases_of
from ...widgets.controls import controls, drop_switch, number_box, switch, ticks
from ...widgets.course import LESSONS
from ...widgets.link import Link, Viewing
from ...widgets.markup import View, macro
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
class DetailView(View):
    drawn_by = _TEMPLATE, "under_the_hood"
    cell: Cell
    event: ev.Event
    rows: ev.Snapshot
    run: Run


@dataclass(frozen=True)
class Rendered:
    stage: Markup
    board: Markup
    frames: tuple[Frame, ...]


@lru_cache(maxsize=64)
def rendered(settings: LoopSettings) -> Rendered:
    run, link = play(settings.setup), Link(LESSONS["agent-loop"], settings, Viewing())
    phases, stage = phases_of(run, _BEGINS), stage_of(run)
    cells = list(_cells(run, phases))
    frames, round_number, rows = [], 0, run.before
    for step, (cell, (phase, events, scenes)) in enumerate(zip(cells, phases, strict=True), 1):
        round_number += phase == "think"
        rows = next((event.rows for event in events if isinstance(event, ev.Committed)), rows)
        added = [macro(_TEMPLATE, "rounds")(round_number, phase)]
        if isinstance(asked := events[0], ev.ApprovalAsked):
            added.append(approval(_question(asked, run), link, step + 1))
        books = any(isinstance(event, ev.Sent) for event in events)
        reel = stage.reel(scenes, cut_the_reply(link, scenes[-1], step) if books else None)
        report = run.report if phase == "stop" else None
        frame = Frame(
            ending(report, (), onward_from(link, run)) if report else Markup(),
            cell.caption,
            tuple(event.kind for event in events),
            tuple((*scene, *added) for scene in reel),
            stage.spoken(scenes[-1]),
            DetailView(cell, events[0], rows, run).html(),
        )
        frames.append(frame)
    return Rendered(stage.set(), macro(_TEMPLATE, "board")(cells), tuple(frames))


def _question(asked: ev.ApprovalAsked, run: Run) -> str:
    trip = asked.inspection.arguments
    fare = run.scenario.price_of(trip)
    return f"Book Train {trip['train']} for {trip['passenger']} on {trip['date']}, for ₹{fare}?"


def _cells(run: Run, phases: Sequence[Phase]) -> Iterator[Cell]:
    results: list[ToolResult] = []
    for phase, events, _ in phases:
        match events[0]:
            case ev.Prompted(prompt=prompt):
                caption = "Asha gives a goal, not a list of steps. The model gets three tools."
                yield Cell(phase, prompt.request, "plain", caption, [t.name for t in prompt.tools])
            case ev.Proposed(call=call):
                intent = run.scenario.plan(results, misread=False)
                reason = intent.reason if isinstance(intent, Intent) else ""
                caption = f"The model picks the next step: “{reason}”"
                yield Cell(phase, reason, "model", caption, message(Vendor.ANTHROPIC, call))
            case ev.ApprovalAsked():
                caption = (
                    "This note spends money, so the application asks first. You are Asha: choose."
                )
                yield Cell(phase, "This spends money, so it waits for you.", "unsure", caption)
            case ev.Checked(call=call, inspection=inspection) if inspection.stopped_at:
                caption = "You declined, so the application does not run the tool."
                yield Cell(phase, f"✕ {call_label(call, run.scenario)} declined", "bad", caption)
            case ev.Checked(call=call):
                caption = "The application checks the note, and asks the railway. No booking yet."
                if any(isinstance(event, ev.TimedOut) for event in events):
                    caption = "The ticket is booked, and the reply is lost on the way back."
                elif any(isinstance(event, ev.Committed) for event in events):
                    caption = "The railway saves the booking, and its receipt comes back."
                yield Cell(phase, call_label(call, run.scenario), "app", caption)
            case ev.Returned(result=result):
                results.append(result)
                caption = "The model is shown the result. Its next step depends on it."
                tone, exact = "bad" if result.is_error else "db", result.content
                yield Cell(phase, result_label(result, run.scenario), tone, caption, exact)
            case ev.Said(prose=prose):
                caption = "No more notes, so the loop stops. This loop is what we call an agent."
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
