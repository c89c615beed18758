"""The MCP page's link, and the session that it names."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from core.agent.model.vendors import Vendor
from core.agent.names import Fault, Policy
from core.protocol.records import Handshake, Plan

from ...widgets.query import Settings
from .examples import Example

MAX_PLUGS = 8


class McpSettings(Settings):
    scenario: Literal["weather", "calculator", "train"] | None = None
    fault: Literal["none", "drop_response", "crash_after_commit"] = "none"
    policy: Literal["stop", "retry_new_id", "retry_same_id"] = "stop"
    handshake: Handshake = Handshake.MODERN
    false_hint: bool = False
    apps: int = Field(4, ge=1, le=MAX_PLUGS)
    tools: int = Field(3, ge=1, le=MAX_PLUGS)
    call: Example = Example.WEATHER
    format: Vendor = Vendor.ANTHROPIC

    @field_validator("fault")
    @classmethod
    def _hits_the_booking(cls, fault: str, info: ValidationInfo) -> str:
        if fault != "none" and info.data.get("scenario") not in {None, "train"}:
            raise ValueError("on this page a fault hits only the train booking")
        return fault

    @property
    def task(self) -> str:
        """A link that names a fault and no task means the booking."""
        return self.scenario or ("weather" if self.fault == "none" else "train")

    @property
    def plan(self) -> Plan:
        fault, policy = Fault(self.fault), Policy(self.policy)
        return Plan(self.task, fault, policy, self.handshake, self.false_hint)
