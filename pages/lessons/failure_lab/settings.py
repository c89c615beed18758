"""The lab page's link: a run, and the receipt on its bench."""

from typing import Literal

from pydantic import Field

from core.agent.messages import Call, ReceiptState
from core.agent.scenarios.assign import Assign

from ...shared.lab import LabSettings

MAX_FIELD = 30
OPERATION = "op-1"
SENT = Call(
    request_id="req-1", operation_id=OPERATION, tool=Assign.final_tool, arguments=Assign().asked_for
)


class LabPageSettings(LabSettings):
    receipt_state: ReceiptState = ReceiptState.ACCEPTED
    receipt_id: str = Field(OPERATION, max_length=MAX_FIELD)
    receipt_issue: str = Field(str(SENT.arguments["issue_id"]), max_length=MAX_FIELD)
    receipt_team: str = Field(str(SENT.arguments["team_id"]), max_length=MAX_FIELD)
    signer: Literal["kept", "guess", "service"] = "kept"

    @property
    def lab(self) -> LabSettings:
        """Without the bench, so that one cached run serves every visitor."""
        return LabSettings.model_construct(None, **{n: getattr(self, n) for n in _OF_A_RUN})


_OF_A_RUN = tuple(LabSettings.model_fields)
BENCH = tuple(name for name in LabPageSettings.model_fields if name not in _OF_A_RUN)
