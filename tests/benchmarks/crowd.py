"""Many visitors at once, each arriving and acting at seeded random times."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field

from pages.lessons.failure_lab.instrument import FIRST_FAULTS, FIRST_POLICIES
from pages.lessons.start.bets import WHICH_WORLD
from pages.shared.labels import TASKS

from .visitor import connected

JOIN_SECONDS, VOTE_SECONDS = 10, 5
THINKING_SECONDS = (15, 25)
_LAB_MENUS = {"scenario": list(TASKS), "fault1": FIRST_FAULTS, "policy": FIRST_POLICIES}


@dataclass
class Waits:
    joins: list = field(default_factory=list)
    actions: list = field(default_factory=list)
    errors: list = field(default_factory=list)


async def together(count, person, waits):
    results = await asyncio.gather(*map(person, range(count)), return_exceptions=True)
    waits.errors += [result for result in results if isinstance(result, BaseException)]
    return waits


async def study(server, link, change, count, seconds, join_seconds=JOIN_SECONDS):
    """Everyone arrives, and then changes a control every 15 to 25 seconds."""
    waits, end = Waits(), time.monotonic() + join_seconds + seconds

    async def student(number):
        chance = random.Random(number)
        await asyncio.sleep(chance.uniform(0, join_seconds))
        async with connected(server, link) as visitor:
            waits.joins.append(visitor.joined_in)
            while time.monotonic() + (pause := chance.uniform(*THINKING_SECONDS)) < end:
                await asyncio.sleep(pause)
                waits.actions.append(await change(visitor, chance.randrange(1000)))
            await asyncio.sleep(end - time.monotonic())

    return await together(count, student, waits)


async def change_the_lab(visitor, number):
    chance = random.Random(number)
    key = chance.choice(list(_LAB_MENUS))
    return await visitor.edit("lab", key, chance.choice(_LAB_MENUS[key]))


async def hold_a_vote(server, count):
    """Returns the waits, and the votes on the projector."""
    waits, seated, asked = Waits(), asyncio.Semaphore(0), asyncio.Event()
    async with connected(server, "room") as lobby, connected(server, "") as projector:
        await lobby.act("entrance", "open")
        credentials = json.loads(lobby.views["header"])["speaker"]
        code = credentials.split(":")[0]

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

        crowd = asyncio.create_task(together(count, phone, waits))
        async with asyncio.timeout(120):
            for _ in range(count):
                await seated.acquire()
            await projector.act("header", f"claim:{credentials}")
            await projector.follow(WHICH_WORLD.ask_href)
            asked.set()
            while not crowd.done():
                await asyncio.sleep(1)
                await projector.rerun(fragment=projector.fragments["tally"])
        await projector.rerun()
        counted = int(re.search(rb"(\d+) of \d+ have voted", projector.views["tally"])[1])
    return waits, counted
