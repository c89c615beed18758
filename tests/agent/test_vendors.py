"""The JSON on the tool-call page is held to the vendors' own types."""

from collections.abc import Iterator

import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter, ValidationError

from core import run
from core.agent.model.vendors import Vendor, transcript

REQUEST_TYPES = {
    Vendor.ANTHROPIC: TypeAdapter(MessageCreateParamsNonStreaming),
    Vendor.OPENAI: TypeAdapter(CompletionCreateParamsNonStreaming),
}


def forced(value):
    """The SDKs type their lists as iterables, which Pydantic checks only as they are read."""
    if isinstance(value, dict):
        return {name: forced(item) for name, item in value.items()}
    return [forced(item) for item in value] if isinstance(value, list | Iterator) else value


@pytest.mark.parametrize("vendor", Vendor)
@pytest.mark.parametrize("scenario", ["weather", "calculator", "email", "assign", "train"])
@pytest.mark.parametrize(
    "settings", [{}, {"faults": ["drop_response"]}, {"permitted": False}, {"model": "broken_json"}]
)
def test_a_transcript_is_a_valid_request_with_no_unknown_field(vendor, scenario, settings):
    body = transcript(vendor, run(scenario, **settings).events)
    assert forced(REQUEST_TYPES[vendor].validate_python(body)) == body


@pytest.mark.parametrize(("vendor", "other"), [tuple(Vendor), tuple(Vendor)[::-1]])
def test_the_types_would_notice_the_wrong_format(vendor, other):
    body = transcript(other, run("weather").events) | {"max_tokens": 1}
    with pytest.raises(ValidationError):
        forced(REQUEST_TYPES[vendor].validate_python(body))
