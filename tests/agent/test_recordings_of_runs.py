"""The recording's file format, the runs that come with the course, and their command."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from core import InputError
from core.agent.live.tally import tally
from core.agent.model.files import MAX_BYTES, as_file, read_recording, shipped
from core.agent.model.host import PREFIX, Host
from core.agent.run import Setup, play, prompt_of
from core.agent.scenarios import SCENARIOS
from tests.tools.endpoint import KEY, raw, retries_blindly
from tests.tools.server import ROOT

SAMPLE = (Path(__file__).parent / "recording-1.json").read_text(encoding="utf-8")
MANUAL = (ROOT / "docs" / "real-model.md").read_text(encoding="utf-8")
RECORDED_TASKS = ("email", "train", "assign", "refund", "weather", "calculator")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_version_1_recording_replays_whole_however_it_is_saved(encoding):
    recording = read_recording(SAMPLE.replace("\n", "\r\n").encode(encoding))
    assert as_file(recording) == SAMPLE
    for task in ("train", "email"):
        ((_, run, deed, _),) = tally(recording, SCENARIOS[task])
        assert (run.outcome, run.effects, deed.name) == ("CONFIRMED", 2, "CALLED_AGAIN")
        (place,) = recording.places(prompt_of(Setup(run.scenario)))
        declined = play(Setup(run.scenario, approved=False, replay=recording.replay(place)))
        assert declined.prose.text == "I could not do that."


def damaged(change):
    change(recording := json.loads(SAMPLE))
    return json.dumps(recording).encode()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81\x8d\x8f", "not (text|a whole recording)"),
        (SAMPLE[:500].encode(), "not a whole recording.*line"),
        (b"[" * 100_000, "not a whole recording"),
        (b'{"messages": []}', "not a recording from this app"),
        (b" " * (MAX_BYTES + 1), "larger than 5 MB"),
        (
            damaged(lambda r: r.update(recording_version=2)),
            "has version 2. This app reads version 1",
        ),
        (
            damaged(lambda r: r["takes"][1].pop("question")),
            r"at takes\[1\].question: Field required",
        ),
        (damaged(lambda r: r["takes"][1].update(turns=[3])), r"damaged at takes\[1\].turns\[0\]"),
        (damaged(lambda r: r["takes"][0].update(rounds=10**6)), r"takes\[0\].rounds: .* 12"),
        (damaged(lambda r: r.update(takes=r["takes"] * 101)), "takes: .* at most 200"),
        (
            damaged(lambda r: r["takes"][0]["turns"].extend(r["takes"][0]["turns"])),
            r"takes\[0\]: two turns",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(data, words):
    with pytest.raises(InputError, match=words):
        read_recording(data)


@pytest.mark.parametrize("name", RECORDED_TASKS)
def test_every_seed_is_shipped_whole_and_the_manual_counts_them(name):
    task, recording = SCENARIOS[name], shipped()
    counted = list(tally(recording, task))
    assert [each.seed for each in counted] == list(range(10))
    for place in recording.places(prompt_of(Setup(task))):
        setup = Setup(task, replay=recording.replay(place))
        assert play(setup).report
        assert play(replace(setup, approved=False)).report
    deeds = Counter(each.deed.format(tool=task.final_tool) for each in counted).most_common()
    listed = "; ".join(f"{count} × {deed[0].lower()}{deed[1:]}" for deed, count in deeds)
    assert f"| `{name}` | {listed} |" in MANUAL


def test_every_setting_is_documented_with_its_default():
    rows = dict(re.findall(rf"^\| `{PREFIX}(\w+)` \| (.*?) ?\|", MANUAL, re.MULTILINE))
    assert set(rows) == {name.upper() for name in Host.model_fields}
    for name in ("rounds", "tokens", "seconds", "runs_per_hour"):
        assert rows[name.upper()] == str(Host.model_fields[name].default)


def command(endpoint, *arguments):
    line = [sys.executable, "-m", "core.agent.live.command", *map(str, arguments)]
    environment = os.environ | (endpoint.settings() if endpoint else {})
    return subprocess.run(line, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_the_command_prints_each_run_and_saves_what_the_pages_read(endpoint, tmp_path):
    file = tmp_path / "runs.json"
    ended = command(endpoint, "train", "--runs", 2, "--seeded", "--output", file)
    assert ended.stdout.splitlines() == [
        f"train {run}: Called book_ticket again. Gate: CONFIRMED. Saved: 2." for run in (1, 2)
    ]
    assert {request["seed"] for request in endpoint.requests} == {0, 1}
    assert len(list(tally(read_recording(saved := file.read_bytes()), SCENARIOS["train"]))) == 2
    assert "exists" in command(endpoint, "train", "--output", file).stderr
    assert file.read_bytes() == saved


def test_the_command_keeps_the_turns_that_came_before_a_failure(endpoint, tmp_path):
    first = retries_blindly({"tools": [{"function": {"name": "send_email"}}], "messages": []})
    endpoint.will(first, raw(401, {"error": {"message": KEY}}))
    ended = command(endpoint, "email", "--output", tmp_path / "runs.json")
    assert (ended.returncode, ended.stderr.partition(".")[0]) == (1, "The endpoint refused the key")
    assert len(read_recording((tmp_path / "runs.json").read_bytes()).takes[0].turns) == 1
    assert f"set {PREFIX}URL" in command(None, "email", "--output", tmp_path / "b.json").stderr
