"""The baseline that every speed figure is a ratio to, on Streamlit's default settings."""

import asyncio
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.tools.server import STREAMLIT, serve

from .visitor import connected

CHANGES = 30


@contextmanager
def serve_script(source):
    """Serve a script from a folder of its own, where the app's config cannot reach it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(source)
        with serve((*STREAMLIT, "app.py", "--browser.gatherUsageStats=false"), folder=folder) as up:
            yield up


def serve_baseline():
    return serve_script(Path(__file__).with_name("baseline_app.py").read_text())


async def move_slider(visitor, number):
    return await visitor.change(
        "temperature", double_array_value={"data": [0.5 + number % 20 / 10]}
    )


async def cost_of(server, link, change):
    """Server CPU and median wall seconds for one change, after a few to warm up."""
    async with connected(server, link) as visitor:
        for number in range(4):
            await change(visitor, number)
        before, waits = server.cpu_seconds(), []
        for number in range(CHANGES):
            waits.append(await change(visitor, number))
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.5)  # the collection after a rerun counts too
        return (server.cpu_seconds() - before) / CHANGES, statistics.median(waits)


def rerun_seconds():
    """The server CPU that one baseline rerun takes."""
    with serve_baseline() as server:
        return asyncio.run(cost_of(server, "", move_slider))[0]
