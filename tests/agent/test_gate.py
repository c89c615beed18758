import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.application.gate import TRANSITIONS, Evidence, Gate
from core.agent.messages import Answer, Call, NotFound, Receipt, ReceiptState, Refusal, ServerError
from core.agent.names import Condition, Outcome

KEY = b"key"
ARGUMENTS = {"issue_id": "I-104", "team_id": "birch"}


def call(number=1):
    return Call(request_id=f"req-{number}", operation_id="op-1", tool="assign", arguments=ARGUMENTS)


def receipt(key=KEY, **changes):
    fields = {
        "state": "committed",
        "operation_id": "op-1",
        "tool": "assign",
        "arguments": ARGUMENTS,
    }
    return Receipt(**fields | changes).signed(key)


def refusal(number=1, key=KEY):
    return Refusal(request_id=f"req-{number}", reason="no").signed(key)


def outcome_after(*messages, waived=()):
    gate = Gate(KEY, frozenset(waived))
    for message in messages:
        gate.record(message) if isinstance(message, Call) else gate.receive(message)
    return gate.outcome


keys = st.sampled_from([KEY, b"forged"])
replies = st.one_of(
    st.builds(
        receipt,
        key=keys,
        state=st.sampled_from(ReceiptState),
        operation_id=st.sampled_from(["op-1", "op-2"]),
        arguments=st.sampled_from([ARGUMENTS, ARGUMENTS | {"team_id": "cedar"}, {}]),
    ),
    st.builds(refusal, st.integers(1, 3), keys),
    st.just(NotFound(operation_id="op-1")),
    st.just(ServerError()),
    st.just(Answer(request_id="req-1", result={}).signed(KEY)),
)


@given(st.lists(replies | st.builds(call, st.integers(2, 3)) | st.just(receipt()), max_size=6))
def test_confirmed_means_exactly_that_the_matching_receipt_arrived(messages):
    assert (outcome_after(call(), *messages) is Outcome.CONFIRMED) == (receipt() in messages)


@given(st.lists(replies, max_size=6))
def test_without_a_recorded_call_no_reply_means_anything(messages):
    assert outcome_after(*messages) is Outcome.NOT_ATTEMPTED


@given(st.text(max_size=40))
def test_no_other_signature_passes(signature):
    tampered = receipt().model_copy(update={"signature": signature})
    assert outcome_after(call(), tampered) is Outcome.UNKNOWN


@pytest.mark.parametrize(
    ("condition", "impostor"),
    [
        (Condition.AUTHENTICATED, receipt(key=b"forged")),
        (Condition.SAME_OPERATION, receipt(operation_id="op-2")),
        (Condition.SAME_ARGUMENTS, receipt(arguments=ARGUMENTS | {"team_id": "cedar"})),
        (Condition.SAME_ARGUMENTS, receipt(tool="unassign")),
        (Condition.COMMITTED, receipt(state="accepted")),
    ],
)
def test_each_condition_alone_stops_an_impostor(condition, impostor):
    assert outcome_after(call(), impostor) is not Outcome.CONFIRMED
    assert outcome_after(call(), impostor, waived=[condition]) is Outcome.CONFIRMED


def test_a_rejected_retry_leaves_the_outcome_unknown():
    assert outcome_after(call(1), call(2), refusal(2)) is Outcome.UNKNOWN


def test_a_failed_receipt_speaks_for_every_attempt():
    assert outcome_after(call(1), call(2), receipt(state="failed")) is Outcome.REJECTED


def test_a_forged_refusal_proves_nothing():
    assert outcome_after(call(), refusal(key=b"forged")) is Outcome.UNKNOWN


def test_only_a_committed_receipt_leads_to_confirmed_and_nothing_leads_out():
    ways_in = {evidence for (_, evidence), to in TRANSITIONS.items() if to is Outcome.CONFIRMED}
    assert ways_in == {Evidence.COMMITTED}
    assert Outcome.CONFIRMED not in {state for state, _ in TRANSITIONS}
