import json

import pytest

from core.transcripts.audit import audit
from tests.transcripts.builders import (
    STORY,
    STORY_SUMMARY,
    as_anthropic,
    as_responses,
    calls,
    lines,
    returns,
    says,
    summary,
    user,
)


def owners(data):
    result = audit(data if isinstance(data, str) else json.dumps(data))
    return [(call.conversation, call.status) for call in result.calls]


def completion(message, name="r"):
    return {"id": name, "choices": [{"index": 0, "message": message}]}


def exchanges(story):
    return [
        {"response": completion(message), "request": {"model": "m", "messages": story[:index]}}
        for index, message in enumerate(story)
        if message["role"] == "assistant"
    ]


ASKED, ANSWERED = [user(), calls("a")], [user("Other"), returns("a", "ok")]
MANY = {
    "lists": [ASKED, ANSWERED],
    "records": [{"messages": ASKED}, {"messages": ANSWERED}],
    "lines": lines([{"messages": ASKED}, {"messages": ANSWERED}]),
    "named": {"first": ASKED, "second": ANSWERED},
    "sessions": lines(
        {"sessionId": name, "message": part[turn]}
        for turn in (0, 1)
        for name, part in (("x", ASKED), ("y", ANSWERED))
    ),
    "system prompts": lines(
        m for part in (ASKED, ANSWERED) for m in [{"role": "system", "content": "Help."}, *part]
    ),
}


@pytest.mark.parametrize("data", MANY.values(), ids=MANY)
def test_a_result_never_closes_a_call_of_another_conversation(data):
    assert summary(data) == (["unknown"], {"orphan_result"})


def test_two_equal_conversations_are_still_two():
    assert [number for number, _ in owners([STORY[:5], STORY[:5]])] == [0, 0, 1, 1]


def test_requests_that_repeat_the_history_are_counted_once():
    result = audit(lines(exchanges(STORY)))
    assert result.conversations == audit(json.dumps(STORY)).conversations
    assert "counted once: 2" in result.notes[0]


def test_a_request_sent_again_after_a_rate_limit_is_counted_once():
    first, second, third = exchanges(STORY)
    refused = second | {"response": {"error": {"message": "Slow down"}}}
    assert summary(lines([first, refused, second, third])) == STORY_SUMMARY


def test_interleaved_logs_come_apart():
    other = [user("Weather?"), calls("a", "get_weather"), returns("a", "Sun"), says("Sunny.")]
    ours, theirs = exchanges(STORY), exchanges(other)
    log = [ours[0], theirs[0], ours[1], theirs[1], ours[2]]
    assert owners(log) == [(0, "unknown"), (0, "pending"), (1, "answered")]


def test_a_trimmed_history_is_joined_by_its_call():
    call = calls("call_8fj3k2l1m0n9")
    trimmed = {"messages": [call, returns("call_8fj3k2l1m0n9", "ok")]}
    assert owners(lines([{"messages": [user()]}, completion(call), trimmed])) == [(0, "answered")]


def test_previous_response_id_joins_a_chain():
    _, call, output = as_responses([user(), calls("a"), returns("a", "ok")])
    log = [
        {"model": "m", "input": "Save it."},
        {"id": "r1", "object": "response", "output": [call]},
        {"model": "m", "previous_response_id": "r1", "input": [output]},
    ]
    assert summary(lines(log)) == (["answered"], set())


def test_a_batch_joins_results_to_requests_by_custom_id():
    asked = [{"custom_id": name, "body": {"messages": [user()]}} for name in "xy"]
    replies = [{"custom_id": name, "response": {"body": completion(calls("a"))}} for name in "yx"]
    assert owners(lines(asked + replies)) == [(0, "unknown"), (1, "unknown")]


def test_alternative_choices_are_not_a_retry():
    assert summary({"choices": [{"message": calls("a")}, {"message": calls("b")}]})[1] == set()


def test_a_bare_response_cannot_show_that_no_call_was_made():
    assert summary(completion(says("I have saved your note."))) == ([], set())


def test_a_claude_code_session_keeps_its_subagent_apart_and_drops_copied_lines():
    log = [
        {"sessionId": "s", "uuid": str(n), "type": m["role"], "message": m}
        for n, m in enumerate(as_anthropic(STORY))
    ]
    side = {"sessionId": "s", "isSidechain": True, "message": as_anthropic([calls("a")])[0]}
    text = lines([{"type": "summary", "summary": "Notes"}, *log[:2], side, *log])
    assert owners(text) == [(0, "unknown"), (0, "pending"), (1, "unknown")]
