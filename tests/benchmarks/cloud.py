"""Classes take the short course and vote in a room, on Community Cloud's smallest share."""

import asyncio
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from urllib.parse import urlsplit

import httpx2

from pages.widgets.course import SHORT_COURSE
from tests.tools.chromium import chromium, new_visitor, settle
from tests.tools.server import serve

from .crowd import THINKING_SECONDS, Waits, hold_a_vote, together
from .host import SMALLEST_CLOUD_CORES, exact_cpu_seconds, held_to
from .report import judge, p95
from .students import choose
from .visitor import PATIENCE_SECONDS, connected

SIZES, GOAL, GOAL_SECONDS = (10, 20, 30, 45), 30, 2
ARRIVAL_SECONDS = 60
STOPS = [stop.href for stop in SHORT_COURSE]


def files_of_a_first_visit():
    with serve() as server, chromium() as browser:
        page, paths = new_visitor(browser), []
        page.on("request", lambda request: paths.append(request.url))
        page.goto(server.url)
        settle(page)
    return [urlsplit(url).path for url in paths if url.startswith("http")]


async def fetch(server, files):
    """As a browser with an empty cache does, six at a time."""
    started, limits = time.perf_counter(), httpx2.Limits(max_connections=6)
    options = {"limits": limits, "timeout": PATIENCE_SECONDS, "trust_env": False}
    async with httpx2.AsyncClient(base_url=server.url, **options) as client:
        for reply in await asyncio.gather(*map(client.get, files)):
            reply.raise_for_status()
    return time.perf_counter() - started


async def rehearse(server):
    """The speaker opens each page once, before the class comes."""
    started = time.perf_counter()
    async with connected(server, "") as speaker:
        for link in (*STOPS, "room?"):
            await speaker.follow(link)
    return time.perf_counter() - started


async def take_the_course(server, size, files):
    """At each stop a student arrives, and then makes one change."""
    waits, loads = Waits(), []

    async def student(number):
        chance = random.Random(number)
        await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        loading = await fetch(server, files)
        async with connected(server, "") as visitor:
            loads.append(loading + visitor.joined_in)
            for stop in STOPS:
                await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
                waits.actions.append(await visitor.follow(stop))
                await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
                waits.actions.append(await choose(visitor, chance))

    await together(size, student, waits)
    return waits, loads


def one_class(files, size):
    with serve(DID_IT_HAPPEN_LIVE_MODEL="off") as server:
        time.sleep(3)  # starting is not part of a class
        with held_to(SMALLEST_CLOUD_CORES, server.process):
            started, used = time.perf_counter(), exact_cpu_seconds(server.process)
            rehearsal = asyncio.run(rehearse(server))
            share = (exact_cpu_seconds(server.process) - used) / (time.perf_counter() - started)
            course, loads = asyncio.run(take_the_course(server, size, files))
            room, counted = asyncio.run(hold_a_vote(server, size))
    failures = len(course.errors + room.errors) + size - counted
    waits = loads, course.actions, room.joins, room.actions
    return [p95(each) for each in waits], failures, rehearsal, share


def class_sizes():
    """The classes run side by side, each on a server of its own: together they use little CPU."""
    files = files_of_a_first_visit()
    with ProcessPoolExecutor(len(SIZES), get_context("spawn")) as rooms:
        results = dict(zip(SIZES, rooms.map(partial(one_class, files), SIZES), strict=True))
    print(f"\nOn {SMALLEST_CLOUD_CORES} cores, p95. A first visit fetches {len(files)} files.\n")
    print("| Class | First visit | Page or change | Joining a room | Vote | Errors |")
    print("|---|---|---|---|---|---|")
    for size, (waits, failures, _, _) in results.items():
        print(f"| {size} | {' | '.join(f'{wait:.1f} s' for wait in waits)} | {failures} |")
    _, failures, rehearsal, share = results[GOAL]
    print(f"\nThe speaker's first round of the pages took {rehearsal:.0f} s.")
    held = [size for size, each in results.items() if max(each[0]) < GOAL_SECONDS and not each[1]]
    print(f"Classes with every p95 under {GOAL_SECONDS} s: {held}. The goal is {GOAL}.")
    return all(
        [
            judge("cores used, times the limit", share / SMALLEST_CLOUD_CORES, "<=", 1.02),
            judge(f"errors and lost votes in a class of {GOAL}", failures, "<=", 0),
        ]
    )
