"""What the lab offers under Explore."""

from functools import lru_cache, partial

import streamlit as st
from markupsafe import Markup

from core.agent.events import Checked, EventKind, Received
from core.agent.names import Fault, Outcome
from core.agent.run import play
from core.agent.scenarios.assign import Assign, match_keyword, team_name

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.sequence import sequence
from ...widgets.shell import Panel
from ...widgets.views import show
from ..runs.labels import CHECKS, FAULTS
from ..runs.story import diagram_rows, steps_of
from . import invariant as diagram
from .bench import receipt_bench
from .frames import lab_link, rendered
from .joins import real_model, transcript_panel
from .settings import LabSettings
from .stories import PLACES

Here = Link[LabSettings]
_view = partial(macro, "lessons/failure_lab/panels.html")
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
    size = (diagram.HALF_WIDTH, diagram.HALF_HEIGHT)
    return _view("invariant")(diagram.NODES, diagram.edges(), size, outcome, dict(conditions))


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
