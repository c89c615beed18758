import pytest

from core.transcripts.audit import audit
from tests.transcripts.builders import (
    NOTE,
    as_anthropic,
    as_responses,
    calls,
    lines,
    returns,
    summary,
    user,
)

PARTS = ['{"tit', 'le": "Pl', 'an"}']


def anthropic_events(parts):
    block = {"type": "tool_use", "id": "a", "name": "create_note", "input": {}}
    yield {"type": "message_start", "message": {"id": "m", "role": "assistant", "content": []}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    for part in parts:
        yield {"type": "content_block_delta", "index": 0, "delta": {"partial_json": part}}


def chunk(**call):
    return {"id": "c", "choices": [{"index": 0, "delta": {"tool_calls": [call]}}]}


def chat_events(parts):
    yield chunk(index=0, id="a", function={"name": "create_note", "arguments": ""})
    for part in parts:
        yield chunk(index=0, id=None, function={"name": None, "arguments": part})


def responses_events(parts):
    (item,) = as_responses([calls("a", arguments="")])
    yield {"type": "response.created", "response": {"id": "r", "output": []}}
    yield {"type": "response.output_item.added", "output_index": 0, "item": item}
    for part in parts:
        yield {"type": "response.function_call_arguments.delta", "output_index": 0, "delta": part}


STREAMS = pytest.mark.parametrize("events", [anthropic_events, chat_events, responses_events])


@STREAMS
def test_deltas_join_into_one_call_that_a_later_result_closes(events):
    log = lines([user()]) + lines(events(PARTS), "data: ") + lines([returns("a", "ok")])
    assert [(c.name, c.arguments, c.status) for c in audit(log).calls] == [
        ("create_note", NOTE, "answered")
    ]


@STREAMS
def test_a_stream_that_breaks_off_leaves_broken_arguments(events):
    assert summary(list(events(PARTS[:2]))) == (["unknown"], {"broken_arguments"})


def test_a_reply_logged_as_events_and_again_whole_counts_once():
    whole = as_anthropic([calls("a")])[0] | {"id": "m", "stop_reason": "tool_use"}
    assert summary(lines([*anthropic_events(PARTS), whole])) == (["unknown"], set())


def test_calls_that_share_an_index_are_told_apart_by_id():
    chunks = [chunk(index=0, id=n, function={"name": "get", "arguments": "{}"}) for n in "ab"]
    assert summary(chunks) == (["unknown", "unknown"], set())
