"""A full class over Streamlit's websocket: a room, then the lab, then what the baseline holds."""

import asyncio
import json
import random
import re
import sys

from pages.lessons.start.bets import WHICH_WORLD
from tests.tools.server import serve

from .baseline import move_slider, serve_baseline
from .crowd import JOIN_SECONDS, Waits, change_the_lab, study, together
from .report import judge, p95
from .visitor import connected

CLASS = 300
VOTE_SECONDS = 5
STUDY_SECONDS = 60
SMALLEST_CLOUD_CORES = 0.078


async def hold_a_vote(server):
    """Returns the waits, the votes on the projector, and the server's CPU for each visitor."""
    waits, seated, asked = Waits(), asyncio.Semaphore(0), asyncio.Event()
    async with connected(server, "room") as lobby, connected(server, "") as projector:
        await lobby.act("entrance", "open")
        credentials = json.loads(lobby.views["header"])["speaker"]
        code, cpu = credentials.split(":")[0], server.cpu_seconds()

        async def phone(number):
            chance = random.Random(number)
            await asyncio.sleep(chance.uniform(0, JOIN_SECONDS))
            async with connected(server, f"room?code={code}") as visitor:
                seal = json.loads(visitor.views["ballot"])["seal"]
                sitting = await visitor.act("ballot", f"join seat{number} {seal}")
                waits.joins.append(visitor.joined_in + sitting)
                seated.release()
                await asked.wait()
                moment = asyncio.create_task(asyncio.sleep(chance.uniform(0, VOTE_SECONDS)))
                await visitor.run_finished()  # the bet arrives unasked
                await moment
                vote = f"vote {WHICH_WORLD.id} {chance.choice(WHICH_WORLD.options).id}"
                waits.actions.append(await visitor.act("ballot", vote))
                assert b"Your bet is in" in visitor.views["ballot"]

        crowd = asyncio.create_task(together(CLASS, phone, waits))
        async with asyncio.timeout(120):
            for _ in range(CLASS):
                await seated.acquire()
            await projector.act("header", f"claim:{credentials}")
            await projector.follow(WHICH_WORLD.ask_href)
            asked.set()
            while not crowd.done():
                await asyncio.sleep(1)
                await projector.rerun(fragment=projector.fragments["tally"])
        await projector.rerun()
        counted = int(re.search(rb"(\d+) of \d+ have voted", projector.views["tally"])[1])
    return waits, counted, (server.cpu_seconds() - cpu) / CLASS


def holds(server, link, change, count):
    """Whether this many students, arriving gently, get their changes within a second."""
    waits = asyncio.run(study(server, link, change, count, STUDY_SECONDS, join_seconds=20))
    slow = p95(waits.actions) if len(waits.actions) > 1 else float("inf")
    print(f"       {count:5} visitors: change p95 {slow:.2f} s, {len(waits.errors)} errors")
    return slow < 1 and not waits.errors


def baseline_capacity():
    """The largest crowd that holds, to the nearest ten."""
    low, high = 0, 160
    while high - low > 10:
        with serve_baseline() as server:
            asyncio.run(study(server, "", move_slider, 1, 0, join_seconds=0))
            middle = (low + high) // 2
            low, high = (middle, high) if holds(server, "", move_slider, middle) else (low, middle)
    return low


async def warm_up(server):
    """As the speaker would have, before the class came."""
    for link in ("", "room", "failure-lab"):
        async with connected(server, link):
            pass


def main():
    with serve(DID_IT_HAPPEN_LIVE_MODEL="off") as server:
        asyncio.run(warm_up(server))
        room, counted, phone_cpu = asyncio.run(hold_a_vote(server))
        before = server.cpu_seconds()
        lab = asyncio.run(study(server, "failure-lab", change_the_lab, CLASS, STUDY_SECONDS))
        run_cpu = (server.cpu_seconds() - before) / (len(lab.joins) + len(lab.actions))
        met = [
            judge("room: join p95, seconds", p95(room.joins), "<", 1),
            judge("room: vote p95, seconds", p95(room.actions), "<", 1),
            judge("room: votes lost", CLASS - counted, "<=", 0),
            judge("lab: join p95, seconds", p95(lab.joins), "<", 1),
            judge("lab: change p95, seconds", p95(lab.actions), "<", 1, f"n={len(lab.actions)}"),
            judge("errors", len(room.errors + lab.errors), "<=", 0, (room.errors + lab.errors)[:1]),
            judge("memory, MB", server.megabytes(), "<", 300),
        ]
    print(
        f"       CPU: {phone_cpu * 1000:.0f} ms to join and vote, {run_cpu * 1000:.0f} ms a lab run"
    )
    budget = SMALLEST_CLOUD_CORES
    print(
        f"       {budget} cores, fully used, would carry {budget * 15 / phone_cpu:.0f} phones "
        f"through those 15 seconds, or {budget * 20 / run_cpu:.0f} students on the lab (arithmetic)"
    )
    print("       The baseline:")
    needed = max(10 * baseline_capacity(), CLASS)
    print("       The lab, with ten times as many:")
    with serve(DID_IT_HAPPEN_LIVE_MODEL="off") as server:
        asyncio.run(warm_up(server))
        held = holds(server, "failure-lab", change_the_lab, needed)
    met.append(judge(f"the lab holds {needed} visitors", held, ">=", 1))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
