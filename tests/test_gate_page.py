"""docs/gate.md runs as it is printed, and its gate keeps the promises that it makes."""

import re
import subprocess
import sys
from threading import Event

import pytest

from tests.tools.server import ROOT

PAGE = (ROOT / "docs" / "gate.md").read_text(encoding="utf-8")
GATE, SERVICE, DEMO = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_it_prints_what_the_page_says(tmp_path):
    command = [sys.executable, "-I", "-c", GATE + SERVICE + DEMO]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert printed.stdout == re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def page(tmp_path):
    exec(GATE + SERVICE, names := {})
    railway, gates = names["railway"], []

    def start():
        gates.append(names["Gate"](f"http://127.0.0.1:{railway.server_port}", tmp_path / "journal"))
        return gates[-1]

    yield names | {"start": start}
    railway.shutdown()
    railway.server_close()
    for gate in gates:
        gate.db.close()


def test_a_timeout_is_unknown_and_a_restart_settles_it(page):
    serve, gave_up = page["Railway"].do_PUT, Event()
    page["Railway"].do_PUT = lambda request: gave_up.wait(30) and serve(request)
    page["faults"].append("drop_response")
    id, outcome = page["start"]().write({"train": "B"})
    assert (outcome, page["tickets"]) == ("UNKNOWN", [])
    gave_up.set()
    restarted = page["start"]()
    assert restarted.unsettled() == [id]
    assert (restarted.reconcile(id), restarted.unsettled()) == ("CONFIRMED", [])
    assert page["tickets"] == [{"train": "B"}]


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({"id": "another"}, "UNKNOWN"),
        ({"arguments": {"train": "C"}}, "UNKNOWN"),
        ({"state": "accepted"}, "UNKNOWN"),
        ({"state": "failed"}, "REJECTED"),
    ],
)
def test_only_our_own_committed_receipt_confirms(page, change, outcome):
    gate = page["start"]()
    page["faults"].append("drop_response")
    id, _ = gate.write({"train": "B"})
    page["receipts"][id] |= change
    assert gate.reconcile(id) == outcome
