"""Sixty visitors on each page of a fresh server, with a bystander. Then a class on 0.078 cores.

`python -m tests.benchmarks.small_host audit cloud` runs the parts with those words in their names.
"""

import asyncio
import random
import statistics
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

from core.predict.live import LIVE
from pages.widgets.course import COURSE, stop_at
from tests.tools.server import serve

from . import cloud, students
from .audit import SHAPES
from .crowd import JOIN_SECONDS, Waits, change_the_lab, together
from .host import Peak
from .model_server import fill_memory
from .report import judge, p95
from .visitor import connected

CLASS, MEMORY_MB, COLD_VISITS = 60, 690, 3
PAUSE_SECONDS = (2, 5)


class Row(NamedTuple):
    link: str
    step: Callable = students.choose
    steps: int = 3
    is_queued: bool = False  # its wait is the whole class's work, so it has no target
    visitors: int = CLASS
    before: Callable | None = None


def rows():
    plain = {f"/{each.url}": Row(stop_at(each).href.removeprefix("./")) for each in COURSE}
    files = [students.dense(10, shape).encode() for shape in list(SHAPES)[:5]]
    writing = f"generate?explore=1&limit={students.NEW_TOKENS}"
    return plain | {
        "/room": Row("room"),
        "/every-failure": Row("every-failure", students.choose_a_policy),
        "/every-failure, run again": Row("every-failure", students.search_again, 1, True),
        "/tokens, own vectors": Row("tokens?tab=vectors", students.type_for_vectors, 8, True),
        "/generate, own prompt": Row(writing, students.generate, 1, True),
        "/audit, 1 MB pasted": Row(
            "audit?source=paste", partial(students.paste, students.dense(1)), 1, True
        ),
        "/audit, 5 × 10 MB, model loaded": Row(
            "audit?source=upload", partial(students.upload, files), 1, True, 5, fill_memory
        ),
    }


async def crowd_on(server, row):
    """The class's waits, and those of one student on the lab. Nobody leaves before the end."""
    waits = Waits()
    async with AsyncExitStack() as present:
        bystander = await present.enter_async_context(connected(server, "failure-lab"))
        if row.before:
            await row.before(server, present)

        async def student(number):
            chance = random.Random(number)
            await asyncio.sleep(chance.uniform(0, JOIN_SECONDS * row.visitors / CLASS))
            visitor = await present.enter_async_context(connected(server, row.link))
            waits.joins.append(visitor.joined_in)
            for _ in range(row.steps):
                await asyncio.sleep(chance.uniform(*PAUSE_SECONDS))
                waits.actions.append(await row.step(visitor, chance))

        crowd, aside = asyncio.create_task(together(row.visitors, student, waits)), []
        while not crowd.done():
            aside.append(await change_the_lab(bystander, len(aside)))
            await asyncio.sleep(0.5)
    return waits, aside


def measure(name, row):
    with serve() as server, (peak := Peak(server.process)).watched():
        waits, aside = asyncio.run(crowd_on(server, row))
        errors = waits.errors + ["a traceback"] * ("Traceback" in server.log.read_text())
    join, step = (p95(each) if each[1:] else float("inf") for each in (waits.joins, waits.actions))
    checks = {
        "errors": not errors,
        "join": row.is_queued or join < 1,
        "step": row.is_queued or step < 1,
        "bystander": p95(aside) < 1,
        "memory": peak.megabytes < MEMORY_MB,
    }
    missed = ", ".join(what for what, held in checks.items() if not held)
    print(
        f"| {name} | {join:.2f} s | {step:.2f} s | {len(waits.actions)} of "
        f"{row.visitors * row.steps} | {p95(aside):.2f} s | {peak.megabytes:.0f} MB | "
        f"{f'MISSED: {missed} {errors[:1]}' if missed else 'ok'} |",
        flush=True,
    )
    return not missed


def cold_visit_seconds(link):
    """The CPU that a fresh server spends on its first visitor."""

    async def visit(server):
        await asyncio.sleep(1)  # it is still starting when its port opens
        before = server.cpu_seconds()
        async with connected(server, link):
            return server.cpu_seconds() - before

    with serve() as server:
        return asyncio.run(visit(server))


def cold_visits():
    pairs = [
        tuple(map(cold_visit_seconds, ("every-failure", "failure-lab"))) for _ in range(COLD_VISITS)
    ]
    search, lab = map(statistics.median, zip(*pairs, strict=True))
    name = "/every-failure's cold visit, times the lab's"
    return judge(name, search / lab, "<=", 2, f"{search * 1000:.0f}/{lab * 1000:.0f} ms")


def main(words):
    LIVE.load()  # so that no figure includes the download
    print("Targets: no refusal; p95 under 1 s, but for work that queues; memory under 690 MB.\n")
    print("| Page | Join, p95 | Step, p95 | Steps served | Bystander, p95 | Peak memory | |")
    print("|---|---|---|---|---|---|---|")
    parts = {name: partial(measure, name, row) for name, row in rows().items()}
    parts |= {"cold": cold_visits, "cloud": cloud.class_sizes}
    met = [run() for name, run in parts.items() if not words or any(w in name for w in words)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main(sys.argv[1:])
