import json
from pprint import pformat

import pytest

from core.transcripts.audit import audit
from tests.transcripts.builders import (
    FRAMES,
    STORY,
    STORY_SUMMARY,
    as_anthropic,
    as_responses,
    lines,
    summary,
)


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False)


WAYS = {
    "request": lambda m: pretty({"model": "m", "tools": [{"name": "x"}], "messages": m}),
    "wrapper": lambda m: pretty({"who": {"role": "admin"}, "run": {"steps": m}}),
    "wrapped lines": lambda m: lines({"time": 1, "payload": x} for x in m),
    "wrapped items": lambda m: pretty([{"time": 1, "message": x} for x in m]),
    "json lines": lines,
    "one after another": lambda m: "".join(map(pretty, m)),
    "event stream": lambda m: lines(m, ": ping\n\nevent: message\ndata: ") + "data: [DONE]",
    "event over many lines": lambda m: "\n\n".join(
        "data: " + pretty(x).replace("\n", "\ndata: ") for x in m
    ),
    "code fence": lambda m: f"Here's my {{agent}} log (see [1]):\n```json\n{pretty(m)}\n```\nOk?",
    "log prefix": lambda m: lines(m, "up {type: x\n\x1b[32m2027-01-01 [INFO]\x1b[0m [app] got: "),
    "docker log": lambda m: lines({"log": f"INFO {json.dumps(x)}\n"} for x in m),
    "python": repr,
    "pprint": lambda m: pformat(m, width=30),
    "python lines": lambda m: "\n".join(f"DEBUG:root:{x}" for x in m),
    "assignment": lambda m: f"messages = [  # it's mine\n{repr(m)[1:-1]},\n]",
    "comments": lambda m: f"// it's mine\n[ // first\n{pretty(m)[1:-1]},\n]",
    "string": lambda m: json.dumps(json.dumps(m)),
    "pretty string": lambda m: json.dumps(pretty(m)),
    "body string": lambda m: pretty({"request": {"body": json.dumps({"messages": m})}}),
    "crlf": lambda m: pretty(m).replace("\n", "\r\n"),
    "bom in text": lambda m: "\ufeff" + pretty(m),
} | {
    encoding: lambda m, encoding=encoding: pretty(m).encode(encoding)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
}
FORMATS = {
    "chat": STORY,
    "anthropic": as_anthropic(STORY),
    "responses": as_responses(STORY),
    "mcp": FRAMES,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", FORMATS)
def test_the_same_transcript_gives_the_same_audit(name, way):
    expected, result = audit(json.dumps(FORMATS[name])), audit(WAYS[way](FORMATS[name]))
    assert result.format == name
    assert result.conversations == expected.conversations
    assert (result.calls, result.findings) == (expected.calls, expected.findings)


@pytest.mark.parametrize("name", ["chat", "anthropic", "responses"])
def test_the_same_story_gives_the_same_timeline_in_every_format(name):
    assert summary(FORMATS[name]) == STORY_SUMMARY
    timeline = audit(json.dumps(FORMATS[name])).conversations[0].messages
    assert timeline == audit(json.dumps(STORY)).conversations[0].messages
