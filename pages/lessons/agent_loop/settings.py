"""The agent-loop page's link, and the run that it names."""

from typing import Annotated, Literal

from pydantic import Field

from core.agent.names import Fault
from core.agent.run import Setup
from core.agent.scenarios.train import MAX_FARE, Train

from ...widgets.query import Many, Settings

Fare = Annotated[int, Field(ge=1, le=MAX_FARE)]


class LoopSettings(Settings):
    fares: Many[Fare] = Field(Train.fares, min_length=3, max_length=3)
    sold_out: Many[Literal["A", "B", "C"]] = Field((), max_length=3)
    approved: bool | None = None
    fault: Literal["none", "drop_response"] = "none"
    explore: bool = False

    @property
    def setup(self) -> Setup:
        world = Train(self.fares, frozenset(self.sold_out))
        return Setup(world, faults=(Fault(self.fault),), approved=self.approved)
