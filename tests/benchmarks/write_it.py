"""Sixty students press Run within ten seconds on a fresh server, while one loops without end."""

import asyncio
import json
import random
import sys
import time
from contextlib import AsyncExitStack

from pages.lessons.write_it.text import BRIEFS
from tests.tools.server import serve

from .crowd import JOIN_SECONDS, Waits, together
from .host import Peak
from .report import judge, p95
from .students import expect
from .visitor import connected

CLASS = 60
ENDLESS = "def may_report_confirmed(expected, receipt):\n    while True: pass"


async def press_run(visitor, exercise, source, verdict):
    key = f"desk-{exercise}"
    before = json.loads(visitor.views[key])["attempt"]["id"]
    wait = await visitor.act(key, {"source": source})
    assert json.loads(visitor.views[key])["attempt"]["id"] != before
    expect(visitor, key, verdict)
    return wait


async def a_class(server, loopers):
    """The waits of the class, and of each endless loop. Its author runs it again at once."""
    waits, loops, exercises = Waits(), [], list(BRIEFS) * (CLASS // len(BRIEFS))
    async with AsyncExitStack() as present:
        links = [f"write-it?exercise={name}" for name in exercises + ["gate"] * loopers]
        visitors = [await present.enter_async_context(connected(server, link)) for link in links]
        end = time.monotonic() + JOIN_SECONDS

        async def student(number):
            if number >= CLASS:
                while time.monotonic() < end:
                    loops.append(await press_run(visitors[number], "gate", ENDLESS, "never ends"))
                return
            await asyncio.sleep(random.Random(number).uniform(0, JOIN_SECONDS))
            brief, is_right = BRIEFS[exercises[number]], number % 2
            source = f"{brief.solution if is_right else brief.starter}# {number}"
            verdict = "Passed" if is_right else "Not yet"
            waits.actions.append(
                await press_run(visitors[number], exercises[number], source, verdict)
            )

        await together(len(visitors), student, waits)
    return waits, loops


def measure(loopers):
    with serve() as server, (peak := Peak(server.process)).watched():
        waits, loops = asyncio.run(a_class(server, loopers))
    if waits.errors:
        sys.exit(f"A student failed: {waits.errors[0]!r}")
    detail = f"{len(waits.actions)} runs, {len(loops)} loops stopped, {peak.megabytes:.0f} MB"
    return p95(waits.actions), detail


def main():
    baseline, detail = measure(0)
    print(f"Baseline, with no endless loop: p95 {baseline:.2f} s. {detail}")
    seconds, detail = measure(1)
    detail = f"{seconds / baseline:.1f} times the baseline. {detail}"
    met = judge("Run beside one endless loop, p95 in seconds", seconds, "<", 2, detail)
    seconds, detail = measure(5)
    print(
        f"Beside five: p95 {seconds:.2f} s, {seconds / baseline:.1f} times the baseline. {detail}"
    )
    sys.exit(not met)


if __name__ == "__main__":
    main()
