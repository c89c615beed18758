"""Ten runs side by side: what the model did after the lost reply, and what the gate reported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from core.agent.live.tally import Counted, Deed, tally
from core.agent.model.recording import Recording
from core.agent.names import Fault, Outcome
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.base import Scenario

from ...widgets.link import Link
from ...widgets.markup import View
from ...widgets.query import href
from ..verdicts import effects
from .settings import shipped_recording

# What a page may have set, and a tallied run has not.
_AS_TALLIED = dict.fromkeys(
    ("approved", "then", "policy", "permitted", "reused_id", "waive", "tab")
)


class Tile(NamedTuple):
    number: int
    outcome: Outcome
    saved: str
    harmed: bool
    href: str


@dataclass(frozen=True)
class TallyView(View):
    drawn_by = "shared/real/real.html", "tally"
    recording: Recording
    task: Scenario
    groups: Sequence[tuple[Deed, Sequence[Tile]]]
    seeds: Sequence[int]
    from_a_file: bool
    others: Sequence[tuple[str, str]]  # tasks whose runs do meet the loss, if none of these do


@lru_cache(maxsize=32)
def _shipped(task: Scenario) -> list[Counted]:
    return tally(shipped_recording(), task)


def tally_of(link: Link[Any], recording: Recording) -> Markup:
    """Empty if no batch of this task has a finished run."""
    task, is_shipped = link.settings.world.scenario, recording is shipped_recording()
    counted = _shipped(task) if is_shipped else tally(recording, task)
    if not counted:
        return Markup()
    writer = "recorded" if is_shipped else link.settings.writer
    tools = "approval" if getattr(link.settings, "tools", "") == "approval" else None
    changes = {**_AS_TALLIED, "writer": writer, "fault": Fault.DROP_RESPONSE, "tools": tools}

    def tile(each: Counted) -> Tile:
        run, place = each.run, link.to(**changes, take=each.number)
        saved = effects(task, run.effects) if task.final.writes else ""
        return Tile(each.number, run.gate_outcome, saved, run.judgement.rows_harmed, place)

    groups = [(deed, [tile(each) for each in counted if each.deed is deed]) for deed in Deed]
    seeds = [each.seed for each in counted if each.seed is not None]
    none_met_it = is_shipped and not any(each.deed.met_the_loss for each in counted)
    others = list(_tasks_that_meet_the_loss()) if none_met_it else []
    return TallyView(
        recording, task, [g for g in groups if g[1]], seeds, writer == "file", others
    ).html()


def _tasks_that_meet_the_loss() -> Iterator[tuple[str, str]]:
    for name, task in SCENARIOS.items():
        if any(each.deed.met_the_loss for each in _shipped(task)):
            yield task.title, href("failure-lab", scenario=name, tab="real")
