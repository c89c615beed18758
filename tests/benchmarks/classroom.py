"""A full class over Streamlit's websocket: a room, then the lab, then what the baseline holds."""

import asyncio
import sys

from tests.tools.server import serve

from .baseline import move_slider, serve_baseline
from .crowd import change_the_lab, hold_a_vote, study
from .report import judge, p95
from .visitor import connected

CLASS = 300
STUDY_SECONDS = 60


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
        room, counted = asyncio.run(hold_a_vote(server, CLASS))
        lab = asyncio.run(study(server, "failure-lab", change_the_lab, CLASS, STUDY_SECONDS))
        met = [
            judge("room: join p95, seconds", p95(room.joins), "<", 1),
            judge("room: vote p95, seconds", p95(room.actions), "<", 1),
            judge("room: votes lost", CLASS - counted, "<=", 0),
            judge("lab: join p95, seconds", p95(lab.joins), "<", 1),
            judge("lab: change p95, seconds", p95(lab.actions), "<", 1, f"n={len(lab.actions)}"),
            judge("errors", len(room.errors + lab.errors), "<=", 0, (room.errors + lab.errors)[:1]),
            judge("memory, MB", server.megabytes(), "<", 300),
        ]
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
