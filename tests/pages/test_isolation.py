"""What a fresh web app loads, starts and connects to. Other tests have imported it all already."""

import json
import subprocess
import sys

from pages.widgets.course import LESSONS
from tests.tools.server import ROOT

WITH_A_MODEL = {"tokens", "attention", "generate"}
LIBRARIES = {"tokenizers", "safetensors", "huggingface_hub", "pandas", "pydantic_monty"}
PLAIN_MATHS = {"core.predict.softmax", "core.predict.sampling"}
VISIT = """
import gc, json, sys
gc.disable()  # this process is short, and mostly imports

import pages.lessons.mcp.bets, pages.lessons.mcp.settings
from tests.pages.conftest import Opened

for link in sys.argv[1:]:
    assert Opened(link).views
seen = {"imported": list(sys.modules)}
"""
THEN_MCP = """
WATCHED = ("subprocess.Popen", "os.exec", "os.fork", "os.posix_spawn", "os.system",
           "socket.connect", "socket.bind", "socket.getaddrinfo")
reached = seen["reached"] = []
sys.addaudithook(lambda event, details: event in WATCHED and reached.append(f"{event} {details}"))
assert Opened("mcp").views
seen["outcomes"] = [Opened(f"mcp?fault=drop_response&step=last&tab={tab}").shown("outcome")
                    for tab in ("call", "promises", "client")]
seen["sdk"], seen["with_mcp"] = sys.modules["mcp"].__file__, list(sys.modules)
"""


def visit(links, then=""):
    command = [sys.executable, "-c", f"{VISIT}{then}print(json.dumps(seen))", *links]
    return json.loads(subprocess.check_output(command, cwd=ROOT, timeout=600).splitlines()[-1])


def test_other_pages_load_no_model_or_sandbox_and_only_mcp_loads_its_sdk_which_reaches_nothing():
    others = LESSONS.keys() - WITH_A_MODEL - {"mcp", "write-it"}
    seen = visit(others, THEN_MCP)
    assert not {"mcp", "openai"} & set(seen["imported"])
    assert "site-packages" in seen["sdk"]
    assert seen["outcomes"] == [["UNKNOWN"]] * 3
    assert seen["reached"] == []
    assert {name for name in seen["with_mcp"] if name.startswith("core.predict.")} == PLAIN_MATHS
    assert not LIBRARIES & set(seen["with_mcp"])


def test_the_models_pages_open_without_its_libraries():
    imported = set(visit(WITH_A_MODEL)["imported"])
    assert "core.predict.recorded" in imported
    assert not imported & {*LIBRARIES, "mcp"}
