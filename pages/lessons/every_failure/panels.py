"""What the page offers under the grid."""

import streamlit as st

from core.agent.names import MAX_REQUESTS, Fault, Policy

from ...widgets.shell import Panel
from ...widgets.views import show
from ..runs.labels import POLICIES
from .charts import cost, second_fault
from .instrument import Here, promise_rows, view, waited_for
from .settings import SearchSettings
from .words import GATES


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
