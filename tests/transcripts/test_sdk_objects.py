"""The vendors' own types print and dump the input here, so it is what people really have."""

import json

import pytest
from anthropic.types import Message
from mcp.types import JSONRPCRequest, JSONRPCResponse
from openai.types.chat import ChatCompletion
from openai.types.responses import ResponseFunctionToolCall

from tests.transcripts.builders import (
    as_anthropic,
    as_responses,
    calls,
    returns,
    rpc_call,
    rpc_result,
    says,
    summary,
    user,
)


def anthropic_reply(*blocks):
    usage = {"input_tokens": 1, "output_tokens": 1}
    fields = {"id": "m", "type": "message", "model": "claude", "usage": usage}
    return Message.model_validate(says(list(blocks)) | fields)


def completion(message):
    choice = {"index": 0, "finish_reason": "tool_calls", "message": message}
    fields = {"id": "c", "object": "chat.completion", "created": 1, "model": "m"}
    return ChatCompletion.model_validate(fields | {"choices": [choice]})


USE = {"type": "tool_use", "id": "a", "name": "create_note", "input": {"title": "Plan"}}
FAILED = [returns("a", "Error: full"), says("I have saved it.")]
OBJECTS = {
    "anthropic": (anthropic_reply(USE), as_anthropic(FAILED)),
    "completion": (completion(calls("a")), FAILED),
    "chat message": (completion(calls("a")).choices[0].message, FAILED),
    "responses": (ResponseFunctionToolCall(**as_responses([calls("a")])[0]), as_responses(FAILED)),
}


@pytest.mark.parametrize(("reply", "rest"), OBJECTS.values(), ids=OBJECTS)
def test_an_sdk_object_reads_the_same_printed_or_dumped(reply, rest):
    for history in ([user(), reply, *rest], [user(), reply.model_dump(), *rest]):
        assert summary(repr(history)) == (["error"], {"unsupported_claim"})
    assert summary(str(reply)) == summary(reply.model_dump_json()) == (["unknown"], set())


def test_printed_mcp_frames_are_read():
    frames = [JSONRPCRequest(**rpc_call(1)), JSONRPCResponse(**rpc_result(1, isError=True))]
    assert summary(repr(frames)) == summary("\n".join(map(str, frames))) == (["error"], set())


def test_a_server_side_tool_fails_by_the_type_of_its_result():
    use = USE | {"type": "server_tool_use", "name": "web_search"}
    error = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
    outcome = {"type": "web_search_tool_result", "tool_use_id": "a", "content": error}
    assert summary(repr(anthropic_reply(use, outcome))) == (["error"], set())


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"output": "ok"}, "answered"),
        ({"error": "Down"}, "error"),
        ({"status": "calling"}, "unknown"),
    ],
)
def test_a_hosted_call_carries_its_own_result(fields, status):
    item = {"type": "mcp_call", "id": "m", "name": "ask", "arguments": "{}"} | fields
    assert summary({"output": [item]}) == ([status], set())


def test_a_custom_tool_takes_free_text():
    item = {"type": "custom_tool_call", "call_id": "a", "name": "sql", "input": "SELECT 1"}
    assert summary([item]) == (["unknown"], set())


def test_legacy_function_calls_pair_by_name():
    asked = [says(None) | {"function_call": {"name": n, "arguments": "{}"}} for n in ("f", "g")]
    answer = {"role": "function", "name": "g", "content": "ok"}
    assert summary([*asked, answer]) == (["unknown", "answered"], set())


LANGCHAIN = [
    ("Human", {"content": "Save it."}),
    ("AI", {"content": [USE], "tool_calls": [{"name": "create_note", "args": {}, "id": "a"}]}),
    ("Tool", {"content": "No space", "tool_call_id": "a", "status": "error"}),
    ("AI", {"content": "I have saved it."}),
]


@pytest.mark.parametrize(
    "save",
    [
        lambda name, fields: json.dumps({"type": name.lower()} | fields),
        lambda name, fields: json.dumps({"type": name.lower(), "data": fields}),
        lambda name, fields: json.dumps({"lc": 1, "id": ["x", f"{name}Message"], "kwargs": fields}),
        lambda name, fields: f"{name}Message({', '.join(f'{k}={v!r}' for k, v in fields.items())})",
    ],
)
def test_langchain_messages_are_read(save):
    text = f"{{'messages': [{', '.join(save(*message) for message in LANGCHAIN)}]}}"
    assert summary(text) == (["error"], {"unsupported_claim"})
