"""What the lab offers under Explore."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from core.agent.application.gate import TRANSITIONS, Evidence, Gate
from core.agent.events import Checked, Received
from core.agent.messages import ReceiptState
from core.agent.model.scripted import behaviours_of
from core.agent.names import Behaviour, Check, Condition, Fault, Outcome
from core.agent.run import KEY, play
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.scenarios.assign import Assign, match_keyword, team_name
from core.agent.world.service import receipt_for
from core.agent.world.wire import FORGERS_KEY

from ...shared.lab import LabSettings, lab_link, transcript_of
from ...shared.labels import CHECKS, FAULTS, VENDORS, as_shown
from ...shared.real.casting import Casting
from ...shared.stage.pieces import stage_of
from ...shared.stage.scenes import reels_of
from ...widgets.controls import controls, menu, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import own_text
from ...widgets.query import as_parameters, href
from ...widgets.tabs import Fold, Panels
from ...widgets.views import show
from .instrument import rendered, run_on_show
from .settings import SENT, LabPageSettings
from .text import PLACES

_view = partial(macro, "lessons/failure_lab/tabs.html")
COMPLAINTS = (
    "Search times out",
    "The find box spins for ever",
    "I type a product name and no results load",
    "My payment worked, but now I cannot look anything up",
)

NODES = {
    Outcome.UNKNOWN: (80, 160),
    Outcome.PENDING: (255, 34),
    Outcome.REJECTED: (255, 286),
    Outcome.CONFIRMED: (440, 160),
    Outcome.ANSWERED: (68, 286),
}
HALF_WIDTH, HALF_HEIGHT = 66, 20
MAX_WORDING = 200
SIGNERS = {
    "kept": "Keep the signature it came with",
    "guess": "Sign it with a guessed key",
    "service": "The service really signed this",
}


@dataclass(frozen=True)
class Edge:
    start: tuple[float, float]
    end: tuple[float, float]
    label_at: tuple[float, float]
    label: str
    confirms: bool


@dataclass(frozen=True)
class InvariantView(View):
    drawn_by = "lessons/failure_lab/tabs.html", "invariant"
    nodes: Mapping[Outcome, tuple[int, int]]
    edges: Sequence[Edge]
    size: tuple[int, int]  # half a node's
    outcome: Outcome
    conditions: Mapping[Condition, bool]


def _edges() -> list[Edge]:
    """The gate's transition table, laid out."""
    evidence: dict[tuple[Outcome, Outcome], list[Evidence]] = {}
    for (state, seen), result in TRANSITIONS.items():
        evidence.setdefault((state, result), []).append(seen)
    drawn = []
    for (state, result), causes in evidence.items():
        start, end = _rim(NODES[state], NODES[result]), _rim(NODES[result], NODES[state])
        # Two edges cross in the middle, so their labels sit off-centre.
        along = 0.22 if NODES[state][0] == NODES[result][0] else 0.5
        along = 0.76 if NODES[state][1] == NODES[result][1] else along
        label_at = (start[0] + along * (end[0] - start[0]), start[1] + along * (end[1] - start[1]))
        drawn.append(Edge(start, end, label_at, ", ".join(causes), result is Outcome.CONFIRMED))
    return drawn


def _rim(centre: tuple[int, int], towards: tuple[int, int]) -> tuple[float, float]:
    """Where the line between two nodes leaves the first one's box."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    across = (HALF_WIDTH + 3) / abs(dx) if dx else math.inf
    down = (HALF_HEIGHT + 3) / abs(dy) if dy else math.inf
    scale = min(across, down)
    return centre[0] + dx * scale, centre[1] + dy * scale


def invariant(link: Link[LabPageSettings]) -> None:
    run = run_on_show(link)
    judged = [reply.conditions for reply in run.every(Received) if len(reply.conditions) > 1]
    show(_invariant(run.gate_outcome, tuple(judged[-1].items()) if judged else ()), key="invariant")


@lru_cache(maxsize=128)
def _invariant(outcome: Outcome, conditions: tuple[tuple[Condition, bool], ...]) -> Markup:
    size = (HALF_WIDTH, HALF_HEIGHT)
    return InvariantView(NODES, _edges(), size, outcome, dict(conditions)).html()


def stories(link: Link[LabPageSettings]) -> None:
    show(_view("stories")(PLACES), key="stories")


def ladder(link: Link[LabPageSettings]) -> None:
    """Each check links to a run that fails it: on the chosen task, or the first that can."""
    names = (link.settings.scenario, *ScenarioName)
    fallible = next(n for n in names if Behaviour.WRONG_TARGET in behaviours_of(SCENARIOS[n]))
    approvable = next(n for n in names if SCENARIOS[n].final.needs_approval)
    breakers: dict[Check, dict[str, object]] = {
        Check.SCOPE: {"model": Behaviour.UNKNOWN_TOOL},
        Check.SYNTAX: {"model": Behaviour.BROKEN_JSON},
        Check.SCHEMA: {"model": Behaviour.WRONG_TYPE},
        Check.EXISTS: {"model": Behaviour.INVENTS_TARGET},
        Check.RELATIONSHIP: {"model": Behaviour.WRONG_TARGET},
        Check.PERMISSION: {"permitted": False},
        Check.APPROVAL: {"scenario": approvable, "approved": False},
    }
    clean, task = LabSettings(scenario=fallible, fault=(Fault.NONE,)), SCENARIOS[fallible]
    rungs = [
        (check, task.nouns.fill(proves), leaves, lab_link(clean, tab="checks", **breakers[check]))
        for check, (proves, leaves) in CHECKS.items()
    ]
    wrong = task.subject(task.asked_for | task.mistakes.wrong_arguments[Behaviour.WRONG_TARGET])
    checked = run_on_show(link).every(Checked)
    view = _view("ladder")(rungs, checked[-1] if checked else None, (wrong, task.nouns.target))
    show(view, key="ladder")


def twins(link: Link[LabPageSettings]) -> None:
    worlds = []
    for fault in (Fault.DROP_REQUEST, Fault.DROP_RESPONSE):
        settings = LabSettings(scenario=link.settings.scenario, fault=(fault,))
        run = rendered(settings).run
        picture = stage_of(run).still(reels_of(run)[-1][-1])
        worlds.append((FAULTS[fault], run, picture, lab_link(settings)))
    views = [run.application_view() for _, run, _, _ in worlds]
    show(_view("twins")(worlds, len(views[0]), views[0] == views[1]), key="twins")


def receipt_bench(link: Link[LabPageSettings]) -> None:
    """Edit a receipt, and try to get it through the real gate."""
    show(_view("bench_task")(SENT.operation_id), key="bench-task")
    controls(
        link,
        menu("State", {state: state.value for state in ReceiptState}, link.bind("receipt_state")),
        text_box("Operation id", link.bind("receipt_id")),
        text_box("Issue id", link.bind("receipt_issue")),
        text_box("Team id", link.bind("receipt_team")),
        menu("Signature", SIGNERS, link.bind("signer")),
        key="bench",
    )
    settings = link.settings
    edits = {
        "state": settings.receipt_state,
        "operation_id": settings.receipt_id,
        "arguments": {"issue_id": settings.receipt_issue, "team_id": settings.receipt_team},
    }
    receipt = receipt_for(SENT, ReceiptState.ACCEPTED).signed(KEY).model_copy(update=edits)
    if key := {"guess": FORGERS_KEY, "service": KEY}.get(settings.signer):
        receipt = receipt.signed(key)
    gate = Gate(KEY)
    gate.record(SENT)
    conditions = gate.judge_receipt(receipt)
    show(_view("bench")(as_shown(receipt), conditions, gate.outcome), key="bench")


def why_a_model(link: Link[LabPageSettings]) -> None:
    wording, label = own_text("wording", ""), "Add a wording of your own"
    box = text_box(label, wording, placeholder="Nothing comes up", most=MAX_WORDING)
    controls(link, box, key="why")
    own = str(wording.value)
    complaints = [(text, match_keyword(text)) for text in (*COMPLAINTS, own) if text.strip()]
    before = play(LabSettings(owner=link.settings.owner).setup).before
    directory = [(name, team_name(str(team))) for name, team in before.tables["directory"].rows]
    other = "atlas" if link.settings.owner == Assign.owner else "birch"
    moved = lab_link(LabSettings(owner=other, fault=(Fault.NONE,)), tab="why")
    show(_view("why_a_model")(complaints, directory, (team_name(other), moved)), key="why")


def real_model(link: Link[LabPageSettings]) -> None:
    Casting(link).tally_alone()


def transcript_panel(link: Link[LabPageSettings]) -> None:
    settings, run = link.settings.lab, run_on_show(link)
    query = urlencode({"scenario": settings.scenario, **as_parameters(settings)}, safe=",")
    show(
        _view("transcript")(href("audit", lab=query) if settings.is_public else ""),
        key="transcript",
    )
    with st.container(horizontal=True):
        for vendor, name in VENDORS.items():
            st.download_button(
                f"Download as {name}",
                transcript_of(run, vendor),
                f"{settings.scenario}-{vendor}.json",
                "application/json",
                on_click="ignore",
            )


PANELS: Panels[LabPageSettings] = {
    "invariant": ("The gate", invariant),
    "bench": Fold("Can you forge a receipt?", receipt_bench, under="invariant"),
    "twins": ("Twin worlds", twins),
    "real": Fold("What does a real model do after a timeout?", real_model, under="twins"),
    "checks": ("Checking the model", ladder),
    "why": Fold("Why use a model at all?", why_a_model, under="checks"),
    "transcript": Fold("What did the model see in this run?", transcript_panel, under="checks"),
    "stories": ("More ways to fail", stories),
}
