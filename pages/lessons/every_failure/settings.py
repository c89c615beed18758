"""The page's link, and the runs and lab links that it names."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from core.agent.names import Condition, Fault, Policy
from core.agent.run import Setup
from core.agent.scenarios.train import Train

from ...widgets.query import Settings, href

MAX_LOSS = 50
# No fault yields a receipt with other arguments, so a search could not miss that condition.
Waive = Literal["none", "authenticated", "same_operation", "committed"]


class SearchSettings(Settings):
    policy: Policy = Policy.RECONCILE
    waive: Waive = "none"
    loss: int = Field(10, ge=0, le=MAX_LOSS)  # per cent
    second: Fault = Fault.FORGET_IDS


def setup_of(policy: Policy = Policy.STOP, waive: Waive = "none") -> Setup:
    waived = frozenset(() if waive == "none" else (Condition(waive),))
    return Setup(Train(), policy=policy, waived=waived)


def link_to_run(
    faults: Sequence[Fault], policy: Policy, waive: Waive, step: int | None = None
) -> str:
    return href(
        "failure-lab",
        scenario="train",
        fault=tuple(faults) or Fault.NONE,
        policy=policy,
        waive=None if waive == "none" else waive,
        step=step,
    )
