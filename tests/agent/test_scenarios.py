import pytest

from core import run
from core.agent.conversation import ToolCall
from core.agent.events import Checked, Proposed, Received, Reported, Returned
from core.agent.messages import Call
from core.agent.names import MAX_ROUNDS, Check, CheckStatus, Fault, Policy
from core.agent.run import Setup, play
from core.agent.scenarios.assign import Assign
from core.agent.scenarios.calculator import Calculator
from core.agent.scenarios.email import Email
from core.agent.scenarios.refund import Refund
from core.agent.scenarios.train import Train
from core.agent.scenarios.weather import Weather
from core.agent.world.service import open_service


def tools_used(result):
    return [event.call.tool for event in result.every(Proposed)]


@pytest.mark.parametrize("scenario", ["assign", "train", "refund"])
@pytest.mark.parametrize(
    ("settings", "check"),
    [
        ({"model": "unknown_tool"}, "scope"),
        ({"model": "broken_json"}, "syntax"),
        ({"model": "wrong_type"}, "schema"),
        ({"model": "invents_target"}, "exists"),
        ({"model": "wrong_target"}, "relationship"),
        ({"model": "stale_context"}, "relationship"),
        ({"permitted": False}, "permission"),
    ],
)
def test_the_first_failing_check_stops_the_call(scenario, settings, check):
    statuses = list(run(scenario, **settings).every(Checked)[-1].inspection.statuses.values())
    before = list(Check).index(check)
    after = len(Check) - before - 1
    assert statuses == ["passed"] * before + ["failed"] + [CheckStatus.NOT_REACHED] * after


def test_train_b_is_booked_in_round_three():
    result = run("train")
    assert tools_used(result) == ["search_trains", "check_seats", "book_ticket"]
    assert result.after.watched.rows == ((1, "B", "₹300"),)


def test_a_second_ticket_costs_money_and_the_report_warns():
    result = run("train", faults=["drop_response"], policy="retry_new_id")
    assert result.after.watched.rows == ((2, "B, B", "₹600"),)
    assert "Possible duplicate: op-1" in result.report.text


def test_a_late_receipt_turns_a_possible_duplicate_into_a_certain_one():
    first, second = run("train", faults=["delay_response"], policy="retry_new_id").every(Reported)
    assert "Possible duplicate" in first.text
    assert "Duplicate: op-1" in second.text


@pytest.mark.parametrize(
    ("world", "rounds", "row"),
    [
        (Train(fares=(100, 300, 520)), 3, (1, "A", "₹100")),
        (Train(sold_out=frozenset("B")), 4, (1, "A", "₹450")),
        (Train(sold_out=frozenset("AB")), 5, (1, "C", "₹520")),
        (Train(sold_out=frozenset("ABC")), 4, (0, None, "₹0")),
    ],
)
def test_the_agent_follows_an_edited_timetable(world, rounds, row):
    result = play(Setup(world))
    assert (len(tools_used(result)), result.after.watched.rows) == (rounds, (row,))
    assert result.task_done == bool(row[0])


def test_nothing_is_sent_while_approval_is_awaited():
    result = play(Setup(Train(), approved=None))
    assert (result.events[-1].kind, result.database) == ("approval", "UNCHANGED")


def test_the_proposal_follows_the_directory():
    assert play(Setup(Assign("atlas"))).after.watched.rows == (("I-104", "atlas", 1),)


def test_the_round_limit_stops_a_model_that_never_does():
    assert len(tools_used(run("assign", model="never_stops"))) == MAX_ROUNDS


@pytest.mark.parametrize("scenario", ["assign", "train", "refund"])
def test_twin_worlds_look_the_same_to_the_application(scenario):
    never_arrived = run(scenario, faults=["drop_request"])
    never_answered = run(scenario, faults=["drop_response"])
    assert never_arrived.application_view() == never_answered.application_view()
    assert never_arrived.after.tables != never_answered.after.tables


def test_a_known_id_with_other_arguments_is_refused():
    result = play(Setup(Assign(), id_already_used=True))
    assert (result.outcome, result.effects) == ("REJECTED", 0)
    assert "other arguments" in result.every(Received)[0].reply.reason


def test_a_receipt_for_our_id_with_other_arguments_confirms_nothing():
    setup = Setup(
        Assign(), faults=(Fault.DROP_REQUEST,), policy=Policy.RECONCILE, id_already_used=True
    )
    assert play(setup).outcome == "UNKNOWN"


def test_delhi_is_31_and_hazy_and_an_unknown_city_is_a_tool_error():
    assert run("weather").prose.text == "It is 31°C in Delhi, with haze."
    assert play(Setup(Weather("x' OR '1'='1"))).every(Returned)[0].result.is_error


def test_a_call_written_by_another_model_meets_the_same_executor():
    call = ToolCall("call_1", "get_weather", '{"city": "Delhi"}')
    result = play(Setup(Weather(), opening_call=call))
    assert result.every(Checked)[0].inspection.stopped_at == "schema"


def test_without_tools_the_model_guesses_and_nothing_changes():
    assert play(Setup(Calculator(), tools_offered=False)).prose.text == "The answer is 7.34."
    assert play(Setup(Email(), tools_offered=False)).database == "UNCHANGED"
    assert run("email").task_done


def test_a_refund_is_looked_up_first_and_a_blind_retry_pays_it_out_twice():
    result = run("refund", faults=["drop_response"], policy="retry_new_id")
    assert tools_used(result) == ["lookup_order", "issue_refund"]
    assert result.after.watched.rows == ((2, 7731, "₹900"),)


def test_the_shop_pays_back_no_more_than_the_order_cost():
    def refund(number):
        mixer = {"order_id": 7731, "amount": 2400}
        return Call(
            request_id="r", operation_id=f"op-{number}", tool="issue_refund", arguments=mixer
        )

    with open_service(Refund(), b"key", lambda _event: None) as shop:
        assert shop.handle(refund(1)).state == "committed"
        assert "more than is left" in shop.handle(refund(2)).reason
