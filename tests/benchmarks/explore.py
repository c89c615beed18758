"""What the fault grid and the full search cost, in baseline reruns, and what a crowd adds.

Run with `python -m tests.benchmarks.explore`. Times are processor time.
"""

import asyncio
import statistics
import sys
import time
from contextlib import suppress
from functools import partial

from core.agent.names import Policy
from core.agent.search.explore import explore
from pages.lessons.every_failure.instrument import endings, grid_html
from pages.lessons.every_failure.settings import Trial
from tests.tools.server import serve

from .baseline import rerun_seconds
from .visitor import connected

GRID_RERUNS, SEARCH_RERUNS = 10, 25
CROWD, CROWD_SEARCHES = 10, 2


def seconds(work):
    """The median of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def draw_the_grid():
    endings.cache_clear()
    grid_html.cache_clear()
    grid_html(Policy.STOP, Trial())


async def server_seconds(server, policy, visitors):
    """The first visitor leaves part-way. Then the others all ask at once."""

    async def visit():
        async with connected(server, f"every-failure?policy={policy}") as visitor:
            assert b"search-result" in visitor.views["promises"]

    before = server.cpu_seconds()
    with suppress(TimeoutError):
        await asyncio.wait_for(visit(), 0.7)
    await asyncio.gather(*(visit() for _ in range(visitors)))
    return server.cpu_seconds() - before


def crowd_seconds(policy):
    """What the search adds to a crowd's visits: their cost before it is known, less that after."""
    with serve() as server:
        asyncio.run(server_seconds(server, Policy.STOP, 1))
        cold, warm = (asyncio.run(server_seconds(server, policy, CROWD)) for _ in range(2))
    return cold - warm


def main():
    rerun = rerun_seconds()
    searches = {policy: seconds(partial(explore, "train", policy)) for policy in Policy}
    slowest = max(searches, key=searches.get)
    rows = [
        ("the grid", seconds(draw_the_grid), rerun, "reruns", GRID_RERUNS),
        (f"search: {slowest}", searches[slowest], rerun, "reruns", SEARCH_RERUNS),
        (
            f"{CROWD} visitors",
            crowd_seconds(slowest),
            searches[slowest],
            "searches",
            CROWD_SEARCHES,
        ),
    ]
    print(f"One baseline rerun: {rerun:.3f} s\n{'':30}{'seconds':>8}{'ratio':>7}  target")
    for name, taken, unit, units, target in rows:
        print(f"{name:30}{taken:8.2f}{taken / unit:7.1f}  under {target} {units}")
    return int(any(taken / unit >= target for _, taken, unit, _, target in rows))


if __name__ == "__main__":
    sys.exit(main())
