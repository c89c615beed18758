"""What the lab offers under Explore."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from core.agent.application.gate import TRANSITIONS, Evidence, Gate
from core.agent.events import Checked, EventKind, Received
from core.agent.messages import Call, ReceiptState
from core.agent.names import Fault, Outcome
from core.agent.run import KEY, play, run
from core.agent.scenarios.assign import Assign, match_keyword, team_name
from core.agent.world.service import receipt_for
from core.agent.world.wire import FORGERS_KEY

from ...shared.lab import LabSettings, lab_link, transcript_text
from ...shared.labels import CHECKS, FAULTS, VENDORS, as_shown
from ...shared.narration import diagram_rows, steps_of
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import sequence
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import rendered
from .text import PLACES

NODES = {
    Outcome.UNKNOWN: (80, 160),
    Outcome.PENDING: (255, 34),
    Outcome.REJECTED: (255, 286),
    Outcome.CONFIRMED: (440, 160),
    Outcome.ANSWERED: (68, 286),
}
HALF_WIDTH, HALF_HEIGHT = 66, 20


@dataclass(frozen=True)
class Edge:
    start: tuple[float, float]
    end: tuple[float, float]
    label_at: tuple[float, float]
    label: str
    confirms: bool


def edges() -> list[Edge]:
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


MAX_FIELD = 30
SENT = Call(
    request_id="req-1", operation_id="op-1", tool=Assign.final_tool, arguments=Assign().asked_for
)
SIGNERS = {
    "kept": "Keep the signature it came with",
    "guess": "Sign it with a guessed key",
    "service": "The service really signed this",
}


def receipt_bench(link: Link[LabSettings]) -> None:
    st.markdown(
        "The application sent **op-1**, and holds a genuine receipt that says *accepted*. "
        "Edit the receipt. Can you make the gate say CONFIRMED without the service?"
    )
    with controls("bench"):
        menu("State", {state: state.value for state in ReceiptState}, {"key": "bench-state"})
        operation = st.text_input("Operation id", SENT.operation_id or "", max_chars=MAX_FIELD)
        arguments = {
            name: st.text_input(name.replace("_", " ").capitalize(), value, max_chars=MAX_FIELD)
            for name, value in SENT.arguments.items()
        }
        menu("Signature", SIGNERS, {"key": "bench-signer"})
    genuine = receipt_for(SENT, ReceiptState.ACCEPTED).signed(KEY)
    state = st.session_state["bench-state"]
    fields = {"state": state, "operation_id": operation, "arguments": arguments}
    receipt = genuine.model_copy(update=fields)
    if key := {"guess": FORGERS_KEY, "service": KEY}.get(st.session_state["bench-signer"]):
        receipt = receipt.signed(key)
    gate = Gate(KEY)
    gate.record(SENT)
    conditions = gate.judge_receipt(receipt)
    view = macro("lessons/failure_lab/tabs.html", "bench")
    show(view(as_shown(receipt), conditions, gate.outcome), key="bench")


_TEMPLATE = "lessons/failure_lab/tabs.html"


def real_model(link: Link[LabSettings]) -> None:
    # Imported here, so that the lab loads none of the model until this tab opens.
    from core.predict.demos.timeouts import PROMPTS, TEMPERATURE, replies_after_timeout

    task = "train" if link.settings.scenario == "train" else "assign"
    replies = replies_after_timeout(task)
    models = [(card, list(group)) for card, group in groupby(replies, lambda reply: reply.model)]
    outcome = run(task, faults=[Fault.DROP_RESPONSE]).outcome
    show(macro(_TEMPLATE, "real_model")(models, PROMPTS[task], TEMPERATURE, outcome), key="real")


def transcript_panel(link: Link[LabSettings]) -> None:
    settings = link.settings
    query = urlencode({"scenario": settings.scenario, **as_parameters(settings)}, safe=",")
    show(macro(_TEMPLATE, "transcript")(href("audit", lab=query)), key="transcript")
    with st.container(horizontal=True):
        for vendor, name in VENDORS.items():
            st.download_button(
                f"Download as {name}",
                transcript_text(settings, vendor),
                f"{settings.scenario}-{vendor}.json",
                "application/json",
                on_click="ignore",
            )


Here = Link[LabSettings]
_view = partial(macro, "lessons/failure_lab/tabs.html")
COMPLAINTS = (
    "Search times out",
    "The find box spins for ever",
    "I type a product name and no results load",
    "My payment worked, but now I cannot look anything up",
)


def invariant(link: Here) -> None:
    run = rendered(link.settings).run
    judged = [reply.conditions for reply in run.every(Received) if len(reply.conditions) > 1]
    show(_invariant(run.gate_outcome, tuple(judged[-1].items()) if judged else ()), key="invariant")


@lru_cache(maxsize=128)
def _invariant(outcome: Outcome, conditions: tuple[tuple[str, bool], ...]) -> Markup:
    size = (HALF_WIDTH, HALF_HEIGHT)
    return _view("invariant")(NODES, edges(), size, outcome, dict(conditions))


def stories(link: Here) -> None:
    show(_view("stories")(PLACES), key="stories")


def ladder(link: Here) -> None:
    settings = link.settings
    checked = rendered(settings).run.every(Checked)
    task = "assign" if settings.scenario == "weather" else settings.scenario
    breakers = ("unknown_tool", "broken_json", "wrong_type", "invents_target", "wrong_target")
    changes: list[dict[str, object]] = [{"model": behaviour} for behaviour in breakers]
    changes += [{"permitted": False}, {"scenario": "train", "approved": False}]
    clean = LabSettings(scenario=task, fault=(Fault.NONE,))
    rungs = zip(CHECKS.items(), (lab_link(clean, tab="checks", **c) for c in changes), strict=True)
    show(_view("ladder")(list(rungs), checked[-1] if checked else None), key="ladder")


def twins(link: Here) -> None:
    worlds = []
    for fault in (Fault.DROP_REQUEST, Fault.DROP_RESPONSE):
        settings = LabSettings(scenario=link.settings.scenario, fault=(fault,))
        run = rendered(settings).run
        events = [moment.event for moment in steps_of(run)]
        from_the_write = events[[event.kind for event in events].index(EventKind.REQUEST) :]
        picture = sequence(diagram_rows(from_the_write))
        worlds.append((FAULTS[fault], run, picture, lab_link(settings)))
    views = [run.application_view() for _, run, _, _ in worlds]
    show(_view("twins")(worlds, len(views[0]), views[0] == views[1]), key="twins")


def why_a_model(link: Here) -> None:
    own = st.text_input("Add a wording of your own", placeholder="Nothing comes up", max_chars=200)
    complaints = [(text, match_keyword(text)) for text in (*COMPLAINTS, own) if text.strip()]
    before = play(LabSettings(owner=link.settings.owner).setup).before
    directory = [(name, team_name(str(team))) for name, team in before.tables["directory"].rows]
    other = "atlas" if link.settings.owner == Assign().search_owner else "birch"
    moved = lab_link(LabSettings(owner=other, fault=(Fault.NONE,)), tab="why")
    show(_view("why_a_model")(complaints, directory, team_name(other), moved), key="why")


PANELS: dict[str, Panel[LabSettings]] = {
    "invariant": ("The invariant", invariant),
    "stories": ("Six places to fail", stories),
    "checks": ("Seven checks", ladder),
    "twins": ("Twin worlds", twins),
    "bench": ("Receipt bench", receipt_bench),
    "why": ("Why a model at all?", why_a_model),
    "real": ("A real model", real_model),
    "transcript": ("Transcript", transcript_panel),
}
