import json

import pytest

from core.transcripts.audit import audit
from tests.transcripts.builders import (
    FRAMES,
    lines,
    rpc,
    rpc_call,
    rpc_result,
    summary,
)

REFUSED = {"code": -1, "message": "Refused"}


def test_a_reply_after_a_cancel_still_answers():
    cancel = rpc(method="notifications/cancelled", params={"requestId": 7})
    assert summary([rpc_call(7), cancel, rpc_result(7)]) == (["answered"], set())
    retried = [rpc_call(7), cancel, rpc_call(8), rpc_result(7), rpc_result(8)]
    assert summary(retried) == (["answered", "answered"], {"possible_duplicate"})


@pytest.mark.parametrize(
    ("method", "reply"),
    [
        ("ping", {"result": {}}),
        ("sampling/createMessage", {"result": {"role": "assistant", "content": {"text": "Hi"}}}),
        ("elicitation/create", {"result": {"action": "accept", "content": {}}}),
    ],
)
def test_the_servers_own_request_may_share_an_id_with_a_call(method, reply):
    log = [rpc_call(1), rpc(1, method=method), rpc(1, **reply), rpc_result(1, isError=True)]
    assert summary(log) == (["error"], set())


@pytest.mark.parametrize(("sender", "status"), [("client", "unknown"), ("server", "error")])
def test_the_direction_says_whose_request_an_error_answers(sender, status):
    log = lines([rpc_call(1)], "Message from client: ")
    log += lines([rpc(1, method="roots/list")], "Message from server: ")
    log += lines([rpc(1, error=REFUSED)], f"Message from {sender}: ")
    assert summary(log) == ([status], set())


def test_each_server_in_a_hosts_log_has_its_own_ids():
    log = lines([rpc_call(1)], "[notes] [info] ") + lines([rpc_call(1)], "[mail] [info] ")
    log += lines([rpc(1, error=REFUSED)], "[mail] [error] ") + lines([rpc_result(1)], "[notes] ")
    assert summary(log) == (["answered", "error"], set())


def test_a_tag_that_differs_by_direction_splits_nothing():
    log = lines([rpc_call(1)], "[writer] ") + lines([rpc_result(1)], "[reader] ")
    assert summary(log) == (["answered"], set())


def test_a_new_handshake_starts_a_new_session():
    assert [call.conversation for call in audit(lines(FRAMES * 2)).calls] == [0, 0, 1, 1]


def test_sessions_without_a_handshake_are_told_apart_by_their_lists():
    session = [rpc_call(1), rpc_result(1)]
    for data in (lines([session] * 2), json.dumps({"monday": session, "friday": session})):
        assert [call.conversation for call in audit(data).calls] == [0, 1]


def test_a_batch_is_not_a_session():
    batches = [[rpc_call(1, n=1), rpc_call(2, n=2)], [rpc_result(2), rpc_result(1, isError=True)]]
    assert summary(lines(batches)) == (["error", "answered"], set())


def test_input_required_is_pending_and_its_repeat_is_no_duplicate():
    log = [rpc_call(1), rpc(1, result={"resultType": "input_required"}), rpc_call(2), rpc_result(2)]
    assert summary(log) == (["pending", "answered"], set())


def test_a_number_and_a_string_are_different_ids():
    assert summary([rpc_call(1), rpc_result("1")]) == (["unknown"], {"orphan_result"})


def test_a_tools_own_hint_informs_the_guess():
    listed = rpc(0, result={"tools": [{"name": "zap", "annotations": {"readOnlyHint": False}}]})
    assert audit(lines([listed, rpc_call(1, "zap")])).guessed_writes == {"zap"}
