"""What each policy costs, every search at once, a second fault, and the search's limits."""

from functools import cache, partial

import plotly.graph_objects as go
import streamlit as st

from core.agent.history import Run
from core.agent.names import MAX_REQUESTS, Fault, Policy
from core.agent.search.explore import Rates, Schedule, expected_rates, loss_runs
from core.agent.search.grid import Ending

from ...shared.labels import FAULTS, POLICIES
from ...widgets.charts import BAD, UNSURE, chart, figure, labelled_axis
from ...widgets.controls import controls, menu, slider
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import fault_grid, promise_rows
from .settings import MAX_LOSS, SearchSettings, Trial
from .text import COLUMNS, GATES

_view = partial(macro, "lessons/every_failure/tabs.html")
PER = 1000  # tasks
MEASURES = {
    "duplicates": ("Extra {effects}", BAD, "/"),
    "false_reports": ("False reports", BAD, ""),
    "unknowns": ("Unknown", UNSURE, ""),
}


@cache
def _loss_runs(policy: Policy, trial: Trial) -> tuple[tuple[Schedule, Run], ...]:
    return loss_runs(trial.setup(policy))


def per_thousand(policy: Policy, trial: Trial, loss: int) -> Rates:
    shares = expected_rates(_loss_runs(policy, trial), loss / 100)
    return Rates(*(PER * getattr(shares, name) for name in MEASURES))


def cost(link: Link[SearchSettings]) -> None:
    lost = slider("Share of messages lost", link.bind("loss"), 0, MAX_LOSS, unit="%")
    controls(link, lost, key="loss")
    loss, trial = link.settings.loss, Trial(link.settings.scenario)  # a loss tests no condition
    nouns = trial.nouns
    rates = {policy: per_thousand(policy, trial, loss) for policy in Policy}
    bars = [
        go.Bar(
            x=[getattr(rate, name) for rate in rates.values()],
            orientation="h",
            name=nouns.fill(label),
            marker={"color": colour, "pattern": {"shape": pattern}},
            hoverinfo="skip",
        )
        for name, (label, colour, pattern) in MEASURES.items()
    ]
    show(_view("cost_sentence")(loss, rates, nouns), key="cost-sentence")
    with st.container(key="every-cost"):
        left, right = st.columns(2)
    with left:
        chart(
            figure(
                bars,
                height=400 if link.view.present else 300,
                barmode="stack",
                xaxis={"title": f"Per {PER:,} {nouns.action[1]}", "rangemode": "nonnegative"},
                yaxis=labelled_axis(list(COLUMNS.values()), autorange="reversed"),
            ),
            key="cost-chart",
            says="Exact averages, computed here. Each message is lost independently, at your rate.",
        )
    with right:
        labels = {name: nouns.fill(label) for name, (label, _, _) in MEASURES.items()}
        rows = {COLUMNS[policy]: rate for policy, rate in rates.items()}
        show(_view("cost_table")(rows, labels, nouns), key="cost-table")


def second_fault(link: Link[SearchSettings]) -> None:
    label = "What goes wrong on the second request"
    controls(link, menu(label, FAULTS, link.bind("second")), key="second")
    second, trial = link.settings.second, link.settings.trial
    found, single = trial.survey.grids[second], trial.survey.grids[Fault.NONE]
    cells = [(fault, policy, found[fault][policy]) for fault in Fault for policy in Policy]
    changed = sum(ending is not single[fault][policy] for fault, policy, ending in cells)
    false = sum(ending is Ending.FALSE and policy.gated for _, policy, ending in cells)
    show(_view("second_sentence")(changed, len(cells), false), key="second-sentence")
    fault_grid(trial, second, key="second-grid")


def all_policies(link: Link[SearchSettings]) -> None:
    trial = link.settings.trial
    rows = [
        (POLICIES[policy], found.runs, promise_rows(found, policy, trial))
        for policy, found in trial.survey.searches.items()
    ]
    removed = trial.waive != "none" and GATES[trial.waive]
    show(_view("all_policies")(rows, removed), key="all-policies")


def scope(link: Link[SearchSettings]) -> None:
    show(_view("scope")(len(Fault), MAX_REQUESTS, link.settings.trial.nouns), key="scope")


PANELS: dict[str, Panel[SearchSettings]] = {
    "cost": ("What safety costs", cost),
    "policies": ("Search all eight policies", all_policies),
    "second": ("Add a second fault", second_fault),
    "scope": ("What was explored", scope),
}
