"""Each line of outcomes.txt is a run and its right result. A dash is a default, or not checked."""

from pathlib import Path

import pytest

from core import InputError, run
from core.agent.names import Fault, Policy

HEADER, *LINES = (
    line.split() for line in Path(__file__).with_name("outcomes.txt").read_text().splitlines()
)
CASES = [
    pytest.param(
        scenario,
        {name: cell for name, cell in zip(HEADER[1:], cells, strict=True) if cell != "-"},
        id="/".join([scenario, *cells[:4]]),
    )
    for scenarios, *cells in LINES
    for scenario in scenarios.split(",")
]


@pytest.mark.parametrize(("scenario", "case"), CASES)
def test_a_run_gives_its_known_result(scenario, case):
    settings = {name: case[name] for name in ("model", "policy") if name in case}
    if "faults" in case:
        settings["faults"] = case["faults"].split(",")
    if "without" in case:
        settings[case["without"]] = False
    result = run(scenario, **settings)
    expected = {name: case[name] for name in HEADER[5:] if name in case}
    assert {name: str(getattr(result, name)) for name in expected} == expected


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({"scenario": "no_such_task"}, "assign, train, weather"),
        ({"model": "liar"}, "honest, claims_done"),
        ({"scenario": "weather", "model": "misreads"}, "honest, claims_done"),
        ({"policy": None}, "stop, reconcile"),
        ({"faults": ["gremlins"]}, "none, drop_request"),
        ({"faults": "drop_request"}, "list of at most 3"),
        ({"faults": ["none"] * 4}, "at most 3, from: none, drop_request"),
        ({"permitted": "no"}, "True or False"),
    ],
)
def test_a_bad_setting_lists_what_is_allowed(settings, allowed):
    with pytest.raises(InputError, match=allowed):
        run(**{"scenario": "assign"} | settings)


@pytest.mark.parametrize("scenario", ["weather", "calculator"])
@pytest.mark.parametrize("policy", Policy)
def test_a_read_never_writes(scenario, policy):
    assert {run(scenario, faults=[fault], policy=policy).database for fault in Fault} == {
        "UNCHANGED"
    }


def test_a_run_is_a_pure_function():
    settings = {"faults": ["delay_request", "queue"], "policy": "retry_new_id"}
    assert run("train", **settings) == run("train", **settings)
