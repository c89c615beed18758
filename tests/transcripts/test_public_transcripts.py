"""Real transcripts from public projects, read in place: they are not part of this repository."""

import json
import os
from pathlib import Path
from pprint import pformat

import pytest

from core.transcripts.audit import audit
from tests.transcripts.builders import (
    lines,
)

VARIABLE = "DID_IT_HAPPEN_TRANSCRIPTS"
FOLDER = Path(os.environ.get(VARIABLE, ""))
COUNTS = (
    json.loads((FOLDER / "counts.json").read_text())["files"] if os.environ.get(VARIABLE) else {}
)
NOT_RUN = pytest.mark.skip(reason=f"REAL TRANSCRIPTS NOT CHECKED: set {VARIABLE} to their folder")
NAMES = list(COUNTS) or [pytest.param("", marks=NOT_RUN)]


@pytest.mark.parametrize("name", NAMES)
def test_each_file_gives_its_known_counts(name):
    result = audit((FOLDER / name).read_bytes())
    results = [m for c in result.conversations for m in c.messages if m.kind == "result"]
    kinds = [finding.kind for finding in result.findings]
    found = {
        "format": result.format,
        "tool_calls": len(result.calls),
        "results": len(results),
        "errors": sum(message.status == "error" for message in results),
        "error_tools": [message.tool or None for message in results if message.status == "error"],
        "unanswered_calls": sum(call.result is None for call in result.calls),
        "orphan_results": kinds.count("orphan_result"),
        "reused_ids": kinds.count("reused_id"),
    }
    assert found == {key: COUNTS[name][key] for key in found}


@pytest.mark.parametrize("name", NAMES)
def test_no_guess_raises_a_false_alarm(name):
    """Model-labelled: none of these holds an unsupported claim or a blind retry."""
    assert [f for f in audit((FOLDER / name).read_bytes()).findings if f.guessed] == []


@pytest.mark.parametrize("name", NAMES)
def test_each_file_saved_another_way_gives_the_same_calls_and_findings(name):
    text = (FOLDER / name).read_text(encoding="utf-8")
    ways = [text.replace("\n", "\r\n").encode("utf-16"), f"My log:\n```\n{text}\n```"]
    if name.endswith(".json"):
        value = json.loads(text)
        ways += [repr(value), pformat(value), lines([{"run": value}], "12:00:01 [INFO] ")]
    original = audit(text)
    for way in ways:
        assert (audit(way).calls, audit(way).findings) == (original.calls, original.findings)
