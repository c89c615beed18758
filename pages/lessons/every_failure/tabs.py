"""What each policy costs, every search at once, a second fault, and the search's limits."""

from functools import cache

import plotly.graph_objects as go
import streamlit as st

from core.agent.history import Run
from core.agent.names import MAX_REQUESTS, Fault, Policy
from core.agent.search.explore import Rates, Schedule, expected_rates, loss_runs
from core.agent.search.grid import Ending

from ...shared.labels import FAULTS, POLICIES
from ...widgets.charts import BAD, UNSURE, chart, figure, labelled_axis
from ...widgets.controls import controls, menu
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import Here, endings, promise_rows, view, waited_for
from .settings import MAX_LOSS, SearchSettings, link_to_run, setup_of
from .text import COLUMNS, ENDINGS, GATES

BOOKINGS = 1000
MEASURES = {
    "duplicates": ("Extra tickets", BAD, "/"),
    "false_reports": ("False reports", BAD, ""),
    "unknowns": ("Unknown", UNSURE, ""),
}
# Pale fills, so that black marks can be read on them in either theme.
_FILLS = {
    "app": "#a9e0d8",
    "plain": "#d5d3da",
    "unsure": "#fbd994",
    "bad": "#f2655f",
    "bad hollow": "#fbd0cd",
}


@cache
def _loss_runs(policy: Policy) -> tuple[tuple[Schedule, Run], ...]:
    return loss_runs(setup_of(policy))


def per_thousand(policy: Policy, loss: int) -> Rates:
    shares = expected_rates(_loss_runs(policy), loss / 100)
    return Rates(*(BOOKINGS * getattr(shares, name) for name in MEASURES))


def cost(link: Here) -> None:
    with controls("loss"):
        st.slider("Share of messages lost", 0, MAX_LOSS, format="%d%%", **link.bind("loss"))
    loss = link.settings.loss
    rates = {policy: per_thousand(policy, loss) for policy in Policy}
    bars = [
        go.Bar(
            x=[getattr(rate, name) for rate in rates.values()],
            orientation="h",
            name=label,
            marker={"color": colour, "pattern": {"shape": pattern}},
            hoverinfo="skip",
        )
        for name, (label, colour, pattern) in MEASURES.items()
    ]
    show(view("cost_sentence")(loss, rates), key="cost-sentence")
    with st.container(key="every-cost"):
        left, right = st.columns(2)
    with left:
        chart(
            figure(
                bars,
                height=400 if link.view.present else 300,
                barmode="stack",
                xaxis={"title": f"Per {BOOKINGS:,} bookings", "rangemode": "nonnegative"},
                yaxis=labelled_axis(list(COLUMNS.values()), autorange="reversed"),
            ),
            key="cost-chart",
            says="Exact averages, computed here. Each message is lost independently, at your rate.",
        )
    with right:
        show(view("cost_table")(rates, COLUMNS, MEASURES), key="cost-table")


def second_fault(link: Here) -> None:
    with controls("second"):
        menu("What goes wrong on the second request", FAULTS, link.bind("second"))
    second, waive = link.settings.second, link.settings.waive
    found, single = endings(waive, second), endings(waive, Fault.NONE)
    kinds = list(Ending)
    # Flat steps, so that each ending keeps one colour.
    scale = [
        [(number + end) / len(kinds), _FILLS[ENDINGS[kind][0]]]
        for number, kind in enumerate(kinds)
        for end in (0, 1)
    ]
    cells = go.Heatmap(
        z=[[kinds.index(found[fault, policy]) for policy in Policy] for fault in Fault],
        colorscale=scale,
        zmin=-0.5,
        zmax=len(kinds) - 0.5,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    # Real links in the chart's text, so that a keyboard reaches them.
    links = go.Scatter(
        x=[list(Policy).index(policy) for _, policy in found],
        y=[list(Fault).index(fault) for fault, _ in found],
        text=[
            f'<a href="{link_to_run((fault, second), policy, waive)}" target="_self">'
            f"{ENDINGS[ending][1]}</a>"
            for (fault, policy), ending in found.items()
        ],
        mode="text",
        hoverinfo="skip",
    )
    changed = sum(found[cell] is not single[cell] for cell in found)
    false = sum(found[cell] is Ending.FALSE for cell in found if cell[1].gated)
    height, type_size = (440, 15) if link.view.present else (560, 12)
    bare = {"showgrid": False, "zeroline": False, "tickfont": {"size": type_size}}
    columns = labelled_axis(list(COLUMNS.values()), side="top", range=[-0.5, len(Policy) - 0.5])
    rows = labelled_axis([FAULTS[fault] for fault in Fault], range=[len(Fault) - 0.5, -0.5])
    chart(
        figure([cells, links], height=height, xaxis=columns | bare, yaxis=rows | bare),
        key="second-chart",
        says=f"Rows are the first fault. The second changes {changed} of {len(found)} runs. "
        f"False reports through the gate: {false}. Each cell opens its run. Computed here.",
    )
    names = [f"{FAULTS[f]}; {COLUMNS[p]}: {ending}" for (f, p), ending in found.items()]
    show(
        view("legend")(ENDINGS),
        key="second-legend",
        kind="chartCells",
        names=names,
        columns=len(Policy),
    )


def all_policies(link: Here) -> None:
    waive, slot, rows = link.settings.waive, st.empty(), []
    for policy in Policy:
        found = waited_for(policy, waive, slot)
        rows.append((POLICIES[policy], found.runs, promise_rows(found, policy, waive)))
    with slot:
        show(view("all_policies")(rows, waive != "none" and GATES[waive]), key="all-policies")


def scope(link: Here) -> None:
    show(view("scope")(len(Fault), MAX_REQUESTS), key="scope")


PANELS: dict[str, Panel[SearchSettings]] = {
    "cost": ("What safety costs", cost),
    "policies": ("Search all eight policies", all_policies),
    "second": ("Add a second fault", second_fault),
    "scope": ("What was explored", scope),
}
