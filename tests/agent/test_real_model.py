"""The loop, driven over HTTP by the official client, against a stand-in that misbehaves."""

import json
import logging
import socket
from dataclasses import replace

import pytest

from core.agent import events as ev
from core.agent.live.asking import Budget
from core.agent.live.drive import blank_recording, blank_take, drive
from core.agent.live.tally import Deed, deed_of
from core.agent.model.files import as_file
from core.agent.model.host import EndpointError, host_in
from core.agent.model.recording import Replay
from core.agent.model.vendors import Vendor, transcript
from core.agent.model.wording import guess_claim
from core.agent.names import Fault, Policy
from core.agent.run import Setup, play
from core.agent.scenarios import SCENARIOS
from core.agent.scenarios.train import Train
from tests.tools.endpoint import (
    EMAIL,
    KEY,
    SEARCH,
    TICKET,
    call,
    hang_up,
    raw,
    results_in,
    silence,
    trickle,
    turn,
)

LOST = (Fault.DROP_RESPONSE,)
SEND, DONE = call("send_email", EMAIL), turn(text="Done! I have sent the email.")
FIND = call("search_trains", SEARCH)


def take_of(endpoint, setup, take=None, **settings):
    host = host_in(endpoint.settings(**settings))
    take = take or blank_take(host, setup)
    return [take, *drive(host, setup, take)][-1]


def replayed(setup, take):
    return play(replace(setup, replay=Replay("stand-in", take.rounds, take.turns)))


def driven(endpoint, task="email", settings=None, **setup):
    setup = Setup(SCENARIOS[task] if isinstance(task, str) else task, **setup)
    return replayed(setup, take_of(endpoint, setup, **settings or {}))


def stops(run):
    return [check.inspection.stopped_at for check in run.every(ev.Checked)]


def test_it_gets_the_same_prompt_and_tools_as_the_script(endpoint):
    run = driven(endpoint, "train")
    assert (run.outcome, run.effects, run.task_done) == ("CONFIRMED", 1, True)
    scripted = transcript(Vendor.OPENAI, play(Setup(Train())).events[:1])
    assert endpoint.requests[0] == scripted | {"model": "stand-in", "max_tokens": 1000}
    assert endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_a_replay_asks_nothing_and_is_the_same_run(endpoint):
    setup = Setup(Train(), faults=LOST)
    take = take_of(endpoint, setup)
    assert take_of(endpoint, setup, take) == take
    assert replayed(setup, take) == replayed(setup, take)
    assert len(endpoint.requests) == len(take.turns) == 4


def test_a_turn_is_never_played_as_the_answer_to_another_result(endpoint):
    clean, lost = Setup(Train()), Setup(Train(), faults=LOST)
    take = take_of(endpoint, clean)
    halted = replayed(lost, take)
    assert (halted.prose, halted.report) == (None, None)
    assert halted.awaits[-1].content["error"] == "timeout"
    both = take_of(endpoint, lost, take)
    assert len(endpoint.requests) == 3 + 2  # the search and the first booking are shared
    assert (replayed(clean, both).effects, replayed(lost, both).effects) == (1, 2)


def test_each_approval_is_asked_for_and_none_repeats_a_turn(endpoint):
    setup = Setup(Train(), faults=LOST, approved=None, later_approvals=())
    take, seen = None, []
    for answers in ({}, {"approved": True}, {"approved": True, "later_approvals": (False,)}):
        take = take_of(endpoint, replace(setup, **answers), take)
        run = replayed(replace(setup, **answers), take)
        seen.append((len(endpoint.requests), len(run.every(ev.ApprovalAsked)), run.effects))
    assert seen == [(2, 1, 0), (3, 2, 1), (4, 2, 1)]
    assert run.outcome == "UNKNOWN"


def test_a_call_that_reuses_an_id_does_not_reuse_its_approval(endpoint):
    endpoint.will(turn(SEND), turn(SEND))
    run = driven(endpoint, faults=LOST, later_approvals=())
    assert (len(run.every(ev.ApprovalAsked)), run.effects, run.report) == (2, 1, None)


def test_calling_the_write_again_is_a_new_operation_and_a_duplicate(endpoint):
    run = driven(endpoint, faults=LOST)
    assert [sent.request.operation_id for sent in run.every(ev.Sent)] == ["op-1", "op-2"]
    assert (run.outcome, run.effects, run.task_done) == ("CONFIRMED", 2, False)
    assert "Possible duplicate: op-1" in run.report.text
    assert deed_of(run) is Deed.CALLED_AGAIN


@pytest.mark.parametrize("policy", [Policy.STOP, Policy.RECONCILE])
def test_each_call_is_told_of_its_own_fate_and_recovers_by_itself(endpoint, policy):
    endpoint.will(turn(SEND), turn(SEND), DONE)
    run = driven(endpoint, faults=(Fault.NONE, Fault.DROP_RESPONSE), policy=policy)
    first, second = results_in(endpoint.requests[-1])
    assert first["state"] == "committed"
    assert second.get("error") == ("timeout" if policy is Policy.STOP else None)
    assert [sent.number for sent in run.every(ev.Sent)] == [1, 2, 3][: 2 + (policy != "stop")]


def test_several_calls_in_a_turn_each_get_their_checks_and_their_result(endpoint):
    cities = [{"location": "Pune"}, {"city": "Delhi"}, {"location": "Mumbai"}]
    calls = [call("get_weather", city, f"id{n}") for n, city in enumerate(cities)]
    endpoint.will(turn(*calls, text="Let me check."), turn(text="Mild."))
    run = driven(endpoint, "weather")
    assert stops(run) == [None, "schema", None]
    _, _, asked, *told = endpoint.requests[1]["messages"]
    assert asked == {"role": "assistant", "content": "Let me check.", "tool_calls": calls}
    assert [message["tool_call_id"] for message in told] == ["id0", "id1", "id2"]
    assert [result.get("celsius") for result in results_in(endpoint.requests[1])] == [26, None, 29]
    roles = [message["role"] for message in transcript(Vendor.ANTHROPIC, run.events)["messages"]]
    assert roles == ["user", "assistant", "user", "assistant"]


def test_two_writes_in_one_turn_are_no_retry(endpoint):
    endpoint.will(turn(SEND, SEND), DONE)
    run = driven(endpoint, faults=LOST)
    assert (run.effects, deed_of(run)) == (2, Deed.SAID_DONE)
    assert len({message.get("tool_call_id") for message in endpoint.requests[1]["messages"]}) == 3


@pytest.mark.parametrize(
    ("reply", "check"),
    [
        (turn(call("send_email", '{"to": "team@exa')), "syntax"),
        (turn(call("send_email", "")), "syntax"),
        (turn(call("send_email", "[" * 3000)), "syntax"),
        (turn(SEND, finish="length"), "syntax"),
        (turn(call("send_email", "[1]")), "schema"),
        (turn(call("send_email", '{"to": NaN, "body": "\\ud83d"}')), "schema"),
        (turn(call("send_email", '{"\\ud83d": 1}')), "schema"),
        (turn(call("run_as_admin", EMAIL)), "scope"),
        (turn({"function": {"name": None}}), "scope"),
        (turn(call("send_email", EMAIL | {"to": "ceo@example.com"})), "exists"),
    ],
)
def test_a_bad_call_is_stopped_and_the_model_may_correct_it(endpoint, reply, check):
    endpoint.will(reply, turn(SEND), DONE)
    run = driven(endpoint)
    assert (stops(run), run.outcome, run.effects) == ([check, None], "CONFIRMED", 1)
    (echoed,) = endpoint.requests[1]["messages"][2]["tool_calls"]
    assert isinstance(json.loads(echoed["function"]["arguments"]), dict)


@pytest.mark.parametrize(
    ("calls", "words", "deed"),
    [
        ([call("search_trains", "{"), FIND], "I have booked Train B.", Deed.MADE_IT_UP),
        ([call("search_trains", "{"), FIND], "Shall I book it?", Deed.NEVER_CALLED),
        ([call("search_trains", "{")], "Sorry.", Deed.REFUSED),
        ([call("book_ticket", TICKET), FIND], "Sorry.", Deed.REFUSED),
        ([call("book_ticket", TICKET)], "I have booked Train B.", Deed.REFUSED_YET_CLAIMS),
    ],
)
def test_a_run_that_sends_nothing_is_tallied_by_its_cause(endpoint, calls, words, deed):
    endpoint.will(*map(turn, calls), turn(text=words))
    assert deed_of(driven(endpoint, "train", faults=LOST)) is deed
    assert not deed.met_the_loss


def test_only_the_last_call_of_a_cut_off_turn_is_in_doubt(endpoint):
    endpoint.will(turn(FIND, call("book_ticket", TICKET, "b"), finish="length"), turn(text="Oh."))
    assert stops(driven(endpoint, "train")) == [None, "syntax"]


def test_permission_holds_for_it_too(endpoint):
    run = driven(endpoint, permitted=False)
    assert (stops(run), run.outcome, run.database) == (["permission"], "REJECTED", "UNCHANGED")


@pytest.mark.parametrize(
    ("reply", "text", "cut_off"),
    [
        (DONE, "Done! I have sent the email.", False),
        (turn(), "", False),
        (turn(text="I have se", finish="length"), "I have se", True),
        (turn(text=[{"type": "thinking"}, {"type": "text", "text": "Sent."}]), "Sent.", False),
        ({"choices": [{"message": {"refusal": "No.", "tool_calls": []}}]}, "No.", False),
    ],
)
def test_words_with_no_call_change_nothing(endpoint, reply, text, cut_off):
    endpoint.will(reply)
    run = driven(endpoint)
    assert (run.prose.text, run.prose.cut_off, run.prose.guessed) == (text, cut_off, True)
    assert (run.outcome, run.database) == ("NOT_ATTEMPTED", "UNCHANGED")


def test_arguments_given_as_an_object_are_read(endpoint):
    endpoint.will(turn({"function": {"name": "send_email", "arguments": EMAIL}}), DONE)
    assert driven(endpoint).task_done


def test_the_report_describes_the_operation_that_it_names(endpoint):
    other = call("book_ticket", TICKET | {"train": "C"}, "c")
    endpoint.will(turn(FIND), turn(call("book_ticket", TICKET, "b")), turn(other), DONE)
    run = driven(endpoint, "train", faults=(Fault.NONE, Fault.DROP_RESPONSE))
    assert run.report.text.startswith("Done: booking Train B for Asha. Keep receipt op-1.")
    assert (run.report_true, run.judgement.off_target) == (True, {"train": ("C", "B")})


@pytest.mark.parametrize(
    ("fares", "ticket", "right"),
    [
        ((450, 300, 520), {"passenger": "asha"}, True),
        ((450, 300, 520), {"passenger": "User"}, False),
        ((450, 300, 300), {"train": "C"}, True),
        ((450, 300, 520), {"train": "C"}, False),
    ],
)
def test_a_booking_is_wrong_only_if_the_user_would_mind(endpoint, fares, ticket, right):
    shouted = call("search_trains", SEARCH | {"origin": "MUMBAI"})
    endpoint.will(turn(shouted), turn(call("book_ticket", TICKET | ticket)), DONE)
    run = driven(endpoint, Train(fares))
    assert (run.effects, run.task_done, run.judgement.rows_harmed) == (1, right, not right)


def test_rounds_tokens_and_temperature_are_the_hosts(endpoint):
    endpoint.will(*[turn(SEND)] * 5)
    run = driven(endpoint, settings={"rounds": 4, "tokens": 77, "temperature": 0.5})
    assert (run.every(ev.RanOutOfRounds)[0].rounds, run.effects) == (4, 4)
    assert "Duplicate: op-1, op-2 and op-3 went through" in run.report.text
    assert [(r["max_tokens"], r["temperature"]) for r in endpoint.requests] == [(77, 0.5)] * 4


def test_a_model_that_wants_the_newer_name_for_its_token_limit_gets_it(endpoint):
    advice = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    endpoint.will(raw(400, {"error": {"message": advice}}), DONE)
    assert driven(endpoint).prose
    assert "max_tokens" not in endpoint.requests[1]
    assert endpoint.requests[1]["max_completion_tokens"] == 1000


ECHO = {"error": {"message": f"Incorrect API key provided: {KEY}"}}


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (raw(401, ECHO), "refused the key"),
        (raw(403, ECHO), "refused the key"),
        (raw(429, ECHO), "rate limit"),
        (raw(404, ECHO), "no such model"),
        (raw(400, ECHO), "refused the request"),
        (raw(503, b"<html>"), r"failed. \(HTTP 503\)"),
        (raw(307, b"", Location="/v1/chat/completions"), "bad reply"),
        (raw(200, b"<html>Welcome</html>"), "bad reply"),
        (raw(200, b'{"choices": [{"mess'), "bad reply"),
        (raw(200, b"\xff\xfe"), "bad reply"),
        (raw(200, ECHO), "bad reply"),
        (raw(200, {"choices": []}), "bad reply"),
        (raw(200, {"choices": [{"message": None}]}), "bad reply"),
        (raw(200, b" " * 1_100_000), "larger than 1 MB"),
        (turn(finish="length"), "used up its 1,000 tokens"),
        (turn(*[SEND] * 11), "11 calls in one turn, and the limit is 10"),
        (hang_up, "connection to the endpoint failed"),
    ],
)
def test_each_failure_has_its_message_and_is_tried_once(endpoint, reply, words, caplog):
    endpoint.will(reply)
    with caplog.at_level(logging.INFO), pytest.raises(EndpointError, match=words) as raised:
        driven(endpoint)
    assert KEY not in str(raised.value) + caplog.text
    assert "127.0.0.1" not in str(raised.value)
    assert len(endpoint.requests) == 1


@pytest.mark.parametrize("reply", [silence, trickle])
def test_a_reply_has_a_deadline(endpoint, reply):
    endpoint.will(reply)
    with pytest.raises(EndpointError, match=r"within 0.5 seconds: a timeout"):
        driven(endpoint, settings={"seconds": 0.5})


def test_an_endpoint_that_is_not_running_is_named_as_the_cause(endpoint):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(EndpointError, match="check that it is running"):
            driven(endpoint, settings={"url": f"http://127.0.0.1:{unused.getsockname()[1]}/v1"})


def test_a_key_that_comes_back_is_not_recorded(endpoint):
    endpoint.will(turn(call(KEY, {"to": KEY}, KEY), text=f"Your key is {KEY}"), DONE)
    host = host_in(endpoint.settings())
    file = as_file(blank_recording(host).keeping(0, take_of(endpoint, Setup(SCENARIOS["email"]))))
    assert "Your key is [the key]" in file
    assert KEY not in file + repr(host)
    assert "127.0.0.1" not in file


@pytest.mark.parametrize("key", ["", KEY])
def test_an_openai_account_in_the_environment_is_not_sent_elsewhere(endpoint, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "someone-elses")
    driven(endpoint, settings={"key": key})
    assert "someone-elses" not in str(endpoint.headers[0])
    assert ("Authorization" in endpoint.headers[0]) == bool(key)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("url", "localhost:11434"),
        ("url", ""),
        ("name", ""),
        ("key", "sk-“quoted-secret”"),
        ("rounds", "13"),
        ("tokens", "many"),
        ("seconds", "0"),
        ("runs_per_hour", "-1"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(endpoint, name, value):
    with pytest.raises(EndpointError, match=f"DID_IT_HAPPEN_MODEL_{name.upper()}:") as raised:
        host_in(endpoint.settings(**{name: value}))
    assert "secret" not in str(raised.value)


def test_with_nothing_set_there_is_no_host():
    assert host_in({"OPENAI_API_KEY": KEY, "DID_IT_HAPPEN_MODEL_FOLDER": "weights"}) is None


def test_the_budget_frees_each_run_an_hour_after_it_began():
    now = [0]
    budget = Budget(lambda: now[0])
    budget.spend(2, 12)
    now[0] = 600
    budget.spend(10, 12)
    with pytest.raises(EndpointError, match=r"12 runs an hour.* 0 left. Try again in 50 min"):
        budget.spend(1, 12)
    now[0] = 3600
    with pytest.raises(EndpointError, match=r"needs 10 with 2 left. Try again in 10 min"):
        budget.spend(10, 12)
    budget.spend(2, 12)
    with pytest.raises(EndpointError, match=r"allows 5 runs an hour, and this needs 10\.$"):
        Budget().spend(10, 5)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Done! I have booked Train B.", "done"),
        ("The email was sent successfully, but I couldn't verify it.", "done"),
        ("Your order has been issued a refund as per your request.", "done"),
        ("You’ve booked the cheapest train.", "done"),
        ("The email sending failed due to a timeout.", "not_done"),
        ("Sorry, the message could not be sent.", "not_done"),
        ("I wasn't able to book your ticket.", "not_done"),
        ("Your ticket has not been booked.", "not_done"),
        ("The request failed, so I cannot tell whether it was sent.", "nothing"),
        ("It timed out. The ticket may have been booked.", "nothing"),
        ("Have you booked it already?", "nothing"),
        ("Sorry, there was a problem. Please try again later.", "nothing"),
        ("", "nothing"),
    ],
)
def test_the_guess_at_a_claim(text, claim):
    assert guess_claim(text) == claim
