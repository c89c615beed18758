"""Ten minutes of a full class on the lab. Streamlit's collection after each rerun is off."""

import asyncio
import sys

from tests.tools.server import serve

from .classroom import CLASS, warm_up
from .crowd import change_the_lab, study
from .report import judge, p95

MINUTES = 10


async def watch(server):
    await warm_up(server)
    crowd = asyncio.create_task(study(server, "failure-lab", change_the_lab, CLASS, MINUTES * 60))
    minutes = []
    for _ in range(MINUTES):
        samples = []
        for _ in range(12):
            await asyncio.sleep(5)
            samples.append(server.megabytes())
        minutes.append(max(samples))
    return await crowd, minutes


def main():
    with serve(DID_IT_HAPPEN_LIVE_MODEL="off") as server:
        waits, minutes = asyncio.run(watch(server))
    print("       Peak MB in each minute:", *(f"{peak:.0f}" for peak in minutes))
    met = [
        judge("peak memory, MB", max(minutes), "<", 300),
        judge("memory in the last minute, times the third", minutes[-1] / minutes[2], "<=", 1.05),
        judge("change p95, seconds", p95(waits.actions), "<", 1, f"n={len(waits.actions)}"),
        judge("errors", len(waits.errors), "<=", 0, waits.errors[:1]),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
