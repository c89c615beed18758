import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.protocol.by_hand import call_by_hand
from core.protocol.records import Handshake
from core.protocol.tasks import TOOLS

TICKET = {"train": "B", "date": "2027-03-15", "passenger": "Mei"}


def result_of(tool, arguments):
    return call_by_hand(tool, json.dumps(arguments)).response.json["result"]


@pytest.mark.parametrize("handshake", Handshake)
def test_edited_arguments_get_a_real_result(handshake):
    exchange = call_by_hand("calculator_arithmetic", '{"expression": "6 × 7"}', handshake)
    assert exchange.response.json["result"]["content"][0]["text"] == '{"value": 42}'
    assert exchange.database == "UNCHANGED"


def test_each_call_has_a_database_of_its_own():
    assert call_by_hand("book_ticket", json.dumps(TICKET)).database == "CHANGED"
    seats = result_of("check_seats", {"train": "B", "date": TICKET["date"]})
    assert seats["structuredContent"]["result"]["seats"] == 12


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("weather_current", {"location": "Atlantis"}, "no weather station in Atlantis"),
        ("weather_current", {"location": 104}, "location: Input should be a valid string"),
        ("weather_current", {}, "location: Field required"),
        ("weather_current", {"location": "Pune", "operation_id": "a"}, "operation_id: Extra"),
        ("calculator_arithmetic", {"expression": "1/0"}, "divides by zero"),
        ("book_ticket", TICKET | {"train": "B'; --"}, "No such train"),
        ("book_ticket", TICKET | {"operation_id": 7}, "operation_id: Give a string"),
        ("book_ticket", TICKET | {"operation_id": ""}, "operation_id: Give a string"),
    ],
)
def test_the_tool_refuses_bad_arguments_with_the_cause(tool, arguments, cause):
    exchange = call_by_hand(tool, json.dumps(arguments))
    result = exchange.response.json["result"]
    assert (result["isError"], exchange.database) == (True, "UNCHANGED")
    assert cause in result["content"][0]["text"]


def test_an_unknown_tool_is_a_protocol_error():
    error = call_by_hand("cancel_ticket", "{}").response.json["error"]
    assert error == {"code": -32602, "message": "Unknown tool: cancel_ticket"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ('{"location": "Del', "line 1 column 17"),
        ('{"location": NaN}', "not JSON"),
        ('{"location": 1e999}', "not JSON"),
        ('{"location": "\\ud800"}', "not JSON"),
        ('["Delhi"]', "a JSON object"),
        ("[" * 21, "more than 20 brackets"),
        (" " * 301, "longer than 300"),
    ],
)
def test_text_that_is_no_json_object_is_not_sent(text, cause):
    with pytest.raises(InputError, match=cause):
        call_by_hand("weather_current", text)


def test_typed_arguments_are_not_logged(caplog):
    with caplog.at_level(logging.INFO):
        assert result_of("weather_current", {"location": "my secret"})["isError"]
        call_by_hand("cancel_ticket", '{"ticket": "my secret"}')
    assert "my secret" not in caplog.text


NAMES = st.sampled_from(["location", "expression", "operation_id", *TICKET]) | st.text(max_size=3)
VALUES = st.none() | st.integers() | st.text(max_size=4) | st.lists(st.booleans(), max_size=2)


@given(st.sampled_from(list(TOOLS)), st.dictionaries(NAMES, VALUES, max_size=3))
def test_any_object_crosses_unchanged_and_gets_a_signed_reply(tool, arguments):
    exchange = call_by_hand(tool, json.dumps(arguments, ensure_ascii=False))
    assert exchange.request.json["params"]["arguments"] == arguments
    assert exchange.response.json["result"]["structuredContent"]["signature"]


@pytest.mark.parametrize("city", ["Pune", "Atlantis"])
def test_structured_content_also_comes_as_text_after_the_models_block(city):
    result = call_by_hand("weather_current", json.dumps({"location": city})).response.json["result"]
    for_the_model, copy = (json.loads(block["text"]) for block in result["content"])
    assert copy == result["structuredContent"]
    assert "signature" not in for_the_model
