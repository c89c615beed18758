"""The page's link, and the runs and lab links that it names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from core.agent.names import Fault, Policy
from core.agent.run import Setup
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.scenarios.base import Nouns
from core.agent.search.recorded import Survey, recorded, setup_of

from ...shared.lab import WritingTask
from ...widgets.query import Settings, href

MAX_LOSS = 50
Waive = Literal["none", "authenticated", "same_operation", "committed"]


@dataclass(frozen=True)
class Trial:
    """A task and a gate, to be tried under every policy and fault."""

    scenario: ScenarioName = ScenarioName.TRAIN
    waive: Waive = "none"

    @property
    def nouns(self) -> Nouns:
        return SCENARIOS[self.scenario].nouns

    @property
    def survey(self) -> Survey:
        return recorded(self.scenario)[self.waive]

    def setup(self, policy: Policy = Policy.STOP, faults: Sequence[Fault] = ()) -> Setup:
        return replace(setup_of(self.scenario, self.waive), policy=policy, faults=tuple(faults))

    def link_to_run(self, faults: Sequence[Fault], policy: Policy, step: int | None = None) -> str:
        return href(
            "failure-lab",
            scenario=self.scenario,
            fault=tuple(faults) or Fault.NONE,
            policy=policy,
            waive=None if self.waive == "none" else self.waive,
            step=step,
        )


class SearchSettings(Settings):
    scenario: WritingTask = Trial.scenario
    policy: Policy = Policy.RECONCILE
    waive: Waive = "none"
    loss: int = Field(10, ge=0, le=MAX_LOSS)  # per cent
    second: Fault = Fault.FORGET_IDS

    @property
    def trial(self) -> Trial:
        return Trial(self.scenario, self.waive)
