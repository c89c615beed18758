import re
import shutil
import sys
import tomllib

import anyio
import pytest
from mcp import Client, StdioServerParameters

from core.protocol.tasks import TOOLS
from pages.lessons.mcp.tabs import COMMAND
from tests.tools.server import ROOT

TRIP = {"train": "B", "date": "2027-03-15"}
MANUAL = (ROOT / "docs" / "mcp.md").read_text(encoding="utf-8")


async def seats_after_each_booking(command, mode):
    async with Client(command, mode=mode, read_timeout_seconds=120) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == list(TOOLS)
        seats = []
        for extra in ({}, {}, {"operation_id": "mine"}, {"operation_id": "mine"}):
            await client.call_tool("book_ticket", {**TRIP, "passenger": "Mei", **extra})
            counted = await client.call_tool("check_seats", TRIP)
            seats.append(counted.structured_content["result"]["seats"])
        reused = {**TRIP, "passenger": "Ravi", "operation_id": "mine"}
        assert (await client.call_tool("book_ticket", reused)).is_error
        return seats


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_from_a_checkout_only_an_operation_id_stops_a_repeat(mode):
    arguments = ["-m", "core.protocol.stdio"]
    command = StdioServerParameters(command=sys.executable, args=arguments, cwd=ROOT)
    assert anyio.run(seats_after_each_booking, command, mode) == [11, 10, 9, 9]


def test_the_console_script_works_with_core_laid_out_as_in_the_wheel(tmp_path):
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    module, function = scripts[COMMAND].split(":")
    shutil.copytree(ROOT / "core", tmp_path / "did_it_happen" / "core")
    arguments = ["-c", f"from {module} import {function}; {function}()"]
    command = StdioServerParameters(command=sys.executable, args=arguments, cwd=tmp_path)
    assert anyio.run(seats_after_each_booking, command, "auto") == [11, 10, 9, 9]


def test_the_manuals_client_prints_what_the_manual_says(capfd, monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(example, {})
    assert f"# {capfd.readouterr().out.strip()}\n" in example
    assert COMMAND in MANUAL
