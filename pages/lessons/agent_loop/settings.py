"""The agent-loop page's link, and the run that it names."""

from typing import Annotated, Literal

from pydantic import Field

from core.agent.names import Fault
from core.agent.run import Setup
from core.agent.scenarios.train import MAX_FARE, Train

from ...shared.real.settings import Approving, WholeRun
from ...widgets.query import Many

Fare = Annotated[int, Field(ge=1, le=MAX_FARE)]


class LoopSettings(Approving):
    writer: WholeRun = "scripted"
    fares: Many[Fare] = Field(Train.fares, min_length=3, max_length=3)
    sold_out: Many[Literal["A", "B", "C"]] = Field((), max_length=3)
    fault: Literal["none", "drop_response"] = "none"
    explore: bool = False

    @property
    def world(self) -> Setup:
        task, faults = Train(self.fares, frozenset(self.sold_out)), (Fault(self.fault),)
        return Setup(task, faults=faults, approved=self.approved, later_approvals=self.then)
