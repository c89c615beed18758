"""docs/faults.md says what the engine does."""

import re
from pathlib import Path

import pytest

from core import Behaviour, Fault, Policy, Property, run
from core.agent.events import Checked
from core.agent.search.properties import broken_by

MANUAL = (Path(__file__).parents[2] / "docs" / "faults.md").read_text(encoding="utf-8")
ROWS = {
    cells[0]: cells[1:]
    for line in MANUAL.splitlines()
    if line.startswith("| `") and (cells := [c.strip(" `") for c in line.split("|")[1:-1]])
}


def test_the_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(example, names := {})
    assert names["found"].runs > 1000


def test_every_name_has_a_row():
    assert {*Fault, *Policy, *Property, *Behaviour} <= set(ROWS)


@pytest.mark.parametrize("fault", Fault)
def test_the_table_says_whether_the_write_commits(fault):
    assert ROWS[fault][-1].startswith("Yes") == bool(run("train", faults=[fault]).effects)


@pytest.mark.parametrize("policy", Policy)
def test_each_counterexample_breaks_its_property(policy):
    _, broken, faults = ROWS[policy]
    result = run("train", policy=policy, faults=(faults or "drop_response").split(","))
    assert (broken_by(result) or ["nothing"]) == [broken]


@pytest.mark.parametrize("task", ["assign", "train", "refund"])
@pytest.mark.parametrize("model", Behaviour)
def test_each_model_ends_as_the_table_says(task, model):
    result = run(task, model=model)
    stops = [event.inspection.stopped_at or "" for event in result.every(Checked)]
    assert [max(stops, default=""), result.outcome] == ROWS[model][-2:]
