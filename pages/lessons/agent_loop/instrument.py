"""A booking as rounds of think, act and look, and the controls that change its world."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from core.agent import events as ev
from core.agent.conversation import Proposal, ToolResult
from core.agent.history import Run
from core.agent.model.scripted import Intent
from core.agent.model.vendors import Vendor, message
from core.agent.names import Check
from core.agent.run import Setup, play
from core.agent.scenarios.train import DEPARTURES, MAX_FARE

from ...shared.labels import call_label, clipped, result_label, tool_name
from ...shared.narration import one_of_several, out_of_rounds, stopped_by, unfinished_words
from ...shared.offers import approval, cut_the_reply, ending, harm_chips, onward_from, own_words
from ...shared.real.casting import Casting
from ...shared.stage.pieces import stage_of
from ...shared.stage.scenes import Phase, phases_of
from ...shared.verdicts import harm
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
    ev.RanOutOfRounds: "stop",
}


@dataclass(frozen=True)
class Cell:
    phase: str
    text: str
    tone: str
    caption: str
    exact: object = None
    lead: str = ""


@dataclass(frozen=True)
class DetailView(View):
    drawn_by = _TEMPLATE, "under_the_hood"
    cell: Cell
    event: ev.Event
    rows: ev.Snapshot
    run: Run


@dataclass(frozen=True)
class Rendered:
    run: Run
    stage: Markup
    board: Markup
    frames: tuple[Frame, ...]


@lru_cache(maxsize=64)
def rendered(settings: LoopSettings) -> Rendered:
    """For a run that any visitor can name by its link."""
    return render(settings, settings.setup)


def render(settings: LoopSettings, setup: Setup) -> Rendered:
    run, link = play(setup), Link(LESSONS["agent-loop"], settings, Viewing())
    phases, stage = phases_of(run, _BEGINS), stage_of(run)
    cells = list(_cells(run, phases))
    frames, round_number, rows = [], 0, run.before
    for step, (cell, phase) in enumerate(zip(cells, phases, strict=True), 1):
        name, events, scenes = phase
        round_number = events[0].round if isinstance(events[0], ev.Proposed) else round_number
        rows = next((event.rows for event in events if isinstance(event, ev.Committed)), rows)
        added = [macro(_TEMPLATE, "rounds")(round_number, name)]
        if isinstance(asked := events[0], ev.ApprovalAsked):
            added.append(approval(_question(asked, run), link, step + 1))
        reel = stage.reel(scenes, cut_the_reply(link, phase, step))
        below = own_words(run, events[0])
        if name == "stop" and run.report:
            below += ending(run.report, harm_chips(run), onward_from(link, run))
        frame = Frame(
            below,
            cell.caption,
            tuple(event.kind for event in events),
            tuple((*scene, *added) for scene in reel),
            stage.spoken(scenes[-1]),
            DetailView(cell, events[0], rows, run).html(),
        )
        frames.append(frame)
    return Rendered(run, stage.set(), macro(_TEMPLATE, "board")(cells), tuple(frames))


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
                tools = [tool.name for tool in prompt.tools]
                yield Cell(phase, prompt.request, "plain", caption, tools, "Goal:")
            case ev.Proposed() as proposed:
                text, caption = _thought(proposed, run, results)
                exact = message(Vendor.ANTHROPIC, Proposal((proposed.call,)))
                lead = f"Round {proposed.round}{', too' * (proposed.place > 1)}."
                yield Cell(phase, text, "model", caption, exact, lead)
            case ev.ApprovalAsked():
                caption = (
                    "This note spends money, so the application asks first. You are Asha: choose."
                )
                yield Cell(phase, "This spends money, so it waits for you.", "unsure", caption)
            case ev.Checked(call=call, inspection=inspection) if inspection.stopped_at:
                caption, why = stopped_by(inspection), "stopped"
                if inspection.stopped_at is Check.APPROVAL:
                    caption, why = (
                        "You declined, so the application does not run the tool.",
                        "declined",
                    )
                yield Cell(phase, f"✕ {call_label(call, run.scenario)} {why}", "bad", caption)
            case ev.Checked(call=call):
                yield Cell(phase, call_label(call, run.scenario), "app", _deed(events))
            case ev.Returned(result=result):
                results.append(result)
                caption = "The model is shown the result. Its next step depends on it."
                tone, exact = "bad" if result.is_error else "db", result.content
                yield Cell(phase, result_label(result, run.scenario), tone, caption, exact)
            case ev.Said(prose=prose):
                caption = "No more notes, so the loop stops. This loop is what we call an agent."
                if run.author:
                    caption = (
                        f"The loop stops. Whatever the model says, the outcome is {run.outcome}."
                    )
                caption = harm(run) or unfinished_words(prose) or caption
                lead = "No tool, so the loop stops."
                yield Cell(phase, clipped(prose.text, 200), "model", caption, lead=lead)
            case ev.RanOutOfRounds(rounds=rounds):
                caption = f"{out_of_rounds(rounds)} {harm(run)}".strip()
                yield Cell(phase, out_of_rounds(rounds), "bad", caption)


def _thought(proposed: ev.Proposed, run: Run, results: Sequence[ToolResult]) -> tuple[str, str]:
    """A cell's text and its caption. A real model is given no reasons that it did not write."""
    if run.author:
        asks = f"asks for {tool_name(proposed.call)}."
        said = clipped(proposed.turn.text, 100) if proposed.place == 1 else ""
        caption = one_of_several(proposed) or f"The model picks the next step: it {asks}"
        return f"“{said}”" if said else f"It {asks}", caption
    intent = run.scenario.plan(results, misread=False)
    reason = intent.reason if isinstance(intent, Intent) else ""
    return reason, f"The model picks the next step: “{reason}”"


def _deed(events: Sequence[ev.Event]) -> str:
    kinds = {type(event) for event in events}
    if ev.Sent not in kinds:
        return "The application checks the note, and asks the railway. This books nothing."
    if ev.Committed not in kinds:
        return (
            f"The railway refuses the booking{', and that reply is lost' * (ev.TimedOut in kinds)}."
        )
    if ev.TimedOut in kinds:
        return "The ticket is booked, and the reply is lost on the way back."
    if any(isinstance(event, ev.Sent) and event.number > 1 for event in events):
        return "A new note is a new booking. The railway saves it, and its receipt comes back."
    return "The railway saves the booking, and its receipt comes back."


def loop_controls(cast: Casting[LoopSettings]) -> None:
    # An approval is for exact arguments, so a change to the world withdraws it.
    def sell_out(trains: list[str]) -> dict[str, object]:
        return {"sold_out": sorted(trains), "approved": None}

    link, settings = cast.link, cast.link.settings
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
        *cast.menus(offered=settings.explore),
        drop_switch(link),
        switch("Explore", link.bind("explore")),
    )
