"""What a fresh web app loads, starts and connects to."""

import json
import subprocess
import sys

import pytest

from tests.tools.server import ROOT

VISIT = """
import gc, json, sys
gc.disable()  # this process is short, and mostly imports

WATCHED = ("subprocess.Popen", "os.exec", "os.fork", "os.posix_spawn", "os.system",
           "socket.connect", "socket.bind", "socket.getaddrinfo")

import pages.lessons.mcp.bets, pages.lessons.mcp.settings
from pages.widgets.course import COURSE
from tests.pages.conftest import Opened

for lesson in COURSE:
    if lesson.url != "mcp":
        Opened(lesson.url)
before, reached = "mcp" in sys.modules, []
sys.addaudithook(lambda event, details: event in WATCHED and reached.append(f"{event} {details}"))
outcomes = [Opened(f"mcp?fault=drop_response&step=last&tab={tab}").shown("outcome")
            for tab in ("call", "promises", "client")]
after = sys.modules["mcp"].__file__
print(json.dumps({"before": before, "after": after, "reached": reached, "outcomes": outcomes}))
"""


@pytest.fixture(scope="module")
def visit():
    command = [sys.executable, "-c", VISIT]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_the_sdk_loads_on_this_page_and_on_no_other(visit):
    assert visit["before"] is False
    assert "site-packages" in visit["after"]


def test_the_page_starts_no_process_and_connects_nowhere(visit):
    assert visit["outcomes"] == [["UNKNOWN"]] * 3
    assert visit["reached"] == []
