"""Edit a receipt, and try to get it through the real gate."""

import streamlit as st

from core.agent.application.gate import Gate
from core.agent.messages import Call, ReceiptState
from core.agent.run import KEY
from core.agent.scenarios.assign import Assign
from core.agent.world.service import receipt_for
from core.agent.world.wire import FORGERS_KEY

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from ..runs.messages import as_shown
from .settings import LabSettings

MAX_FIELD = 30
SENT = Call(
    request_id="req-1", operation_id="op-1", tool=Assign.final_tool, arguments=Assign().asked_for
)
SIGNERS = {
    "kept": "Keep the signature it came with",
    "guess": "Sign it with a guessed key",
    "service": "The service really signed this",
}


def receipt_bench(link: Link[LabSettings]) -> None:
    st.markdown(
        "The application sent **op-1**, and holds a genuine receipt that says *accepted*. "
        "Edit the receipt. Can you make the gate say CONFIRMED without the service?"
    )
    with controls("bench"):
        menu("State", {state: state.value for state in ReceiptState}, {"key": "bench-state"})
        operation = st.text_input("Operation id", SENT.operation_id or "", max_chars=MAX_FIELD)
        arguments = {
            name: st.text_input(name.replace("_", " ").capitalize(), value, max_chars=MAX_FIELD)
            for name, value in SENT.arguments.items()
        }
        menu("Signature", SIGNERS, {"key": "bench-signer"})
    genuine = receipt_for(SENT, ReceiptState.ACCEPTED).signed(KEY)
    state = st.session_state["bench-state"]
    fields = {"state": state, "operation_id": operation, "arguments": arguments}
    receipt = genuine.model_copy(update=fields)
    if key := {"guess": FORGERS_KEY, "service": KEY}.get(st.session_state["bench-signer"]):
        receipt = receipt.signed(key)
    gate = Gate(KEY)
    gate.record(SENT)
    conditions = gate.judge_receipt(receipt)
    view = macro("lessons/failure_lab/panels.html", "bench")
    show(view(as_shown(receipt), conditions, gate.outcome), key="bench")
