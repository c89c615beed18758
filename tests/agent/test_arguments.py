"""A tool's arguments may be any JSON scalar, and reach the database as what they are."""

from dataclasses import dataclass

import pytest

from core.agent.application.gate import Gate
from core.agent.conversation import Tool, ToolArguments, ToolCall
from core.agent.events import Checked, Committed
from core.agent.messages import Call, ReceiptState, Scalar
from core.agent.names import Fault, Policy
from core.agent.run import KEY, Setup, play
from core.agent.scenarios.base import Scenario
from core.agent.world.service import receipt_for


class Store(ToolArguments):
    value: Scalar


@dataclass(frozen=True)
class Keep(Scenario):
    value: Scalar = None

    final_tool, request, watch = "store", "Keep this.", "SELECT * FROM kept"
    tools = (Tool("store", "Keep a value.", Store, writes=True),)
    asked_for = property(lambda self: {"value": self.value})

    def describe(self, arguments):
        return "keeping it"

    def announce(self, arguments, answer):
        return "Done!"

    def create(self, db):
        db.execute("CREATE TABLE kept (value)")

    def read(self, db, tool, arguments):
        return {}

    def write(self, db, arguments):
        db.execute("INSERT INTO kept VALUES (:value)", arguments)


@pytest.mark.parametrize("value", ["7", 7, 0, -(2**62), 7.0, 0.1, 1e300, True, False, None])
def test_a_scalar_survives_the_wire_a_lost_reply_and_a_resend(value):
    result = play(Setup(Keep(value), faults=(Fault.DROP_RESPONSE,), policy=Policy.RETRY_SAME_ID))
    (commit,) = result.every(Committed)
    assert (result.outcome, result.after.watched.rows) == ("CONFIRMED", ((value,),))
    assert repr(commit.receipt.arguments["value"]) == repr(value)


@pytest.mark.parametrize("text", ["NaN", "1e999", "[1]", "{}"])
def test_what_is_no_json_scalar_stops_at_the_schema(text):
    result = play(Setup(Keep(), opening_call=ToolCall("call_1", "store", f'{{"value": {text}}}')))
    assert result.every(Checked)[0].inspection.stopped_at == "schema"


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [(Fault.NONE, "REJECTED"), (Fault.QUEUE, "REJECTED"), (Fault.OTHER_WRITER, "UNKNOWN")],
)
def test_a_number_that_the_database_cannot_hold_changes_nothing(fault, outcome):
    result = play(Setup(Keep(10**30), faults=(fault,), policy=Policy.RECONCILE))
    assert (result.outcome, result.database) == (outcome, "UNCHANGED")


@pytest.mark.parametrize(("sent", "receipted"), [(1, True), (False, 0), (7, "7"), (None, "")])
def test_a_receipt_for_a_value_of_another_type_confirms_nothing(sent, receipted):
    call = Call(request_id="req-1", operation_id="op-1", tool="store", arguments={"value": sent})
    other = call.model_copy(update={"arguments": {"value": receipted}})
    gate = Gate(KEY)
    gate.record(call)
    gate.receive(receipt_for(other, ReceiptState.COMMITTED).signed(KEY))
    assert gate.outcome == "UNKNOWN"


def test_the_schema_names_each_type_that_an_argument_may_have():
    allowed = Keep.tools[0].schema()["properties"]["value"]["anyOf"]
    assert {each["type"] for each in allowed} == {"string", "integer", "number", "boolean", "null"}
