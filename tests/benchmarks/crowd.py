"""Many visitors at once, each arriving and acting at seeded random times."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from pages.lessons.failure_lab.instrument import FIRST_FAULTS, FIRST_POLICIES
from pages.shared.labels import TASKS

from .visitor import connected

JOIN_SECONDS = 10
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
