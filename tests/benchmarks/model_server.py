"""The real server with the live model at its limits: its peak memory, and other visitors' waits."""

import asyncio
import resource
import statistics
import sys
from contextlib import AsyncExitStack

from core.predict.live import LIVE
from core.predict.models import (
    MAX_CHARACTERS,
    MAX_INSPECTED_TOKENS,
    MAX_NEW_TOKENS,
    MAX_PROMPT_TOKENS,
)
from pages.widgets.course import COURSE
from tests.tools.server import serve

from .interaction import drop, release
from .model_worker import peak_megabytes
from .report import judge, p95
from .students import expect
from .visitor import connected

PEAK_MB, SLOWDOWN = 690, 3
ROUNDS, IDLE_CHANGES, MAX_CHANGES = 3, 20, 200
LONGEST_PROMPT = " very" * MAX_PROMPT_TOKENS
OTHERS = {"softmax": release, "tool-call": drop}


def longest_inspected_text():
    """Every token differs, since that makes the most neighbours to find."""
    tokens = LIVE.load()[1].tokens(range(5000, 6000))
    words = [token.text for token in tokens if token.text[0] == " " and token.text[1:].isalpha()]
    return "".join(words[:MAX_INSPECTED_TOKENS])


async def fill_memory(server, visitors):
    """Every page, and then each live request at its limit. Every visitor stays connected."""
    for lesson in COURSE:
        await visitors.enter_async_context(connected(server, lesson.url))
    text = longest_inspected_text()
    requests = [
        ("tokens", ("main", "own-example"), "🙏" * MAX_CHARACTERS, "tokens"),
        ("tokens?tab=vectors", ("main", "own-example"), text, "vectors"),
        ("tokens?tab=map", ("main", "own-example"), text, "map-text"),
        ("tokens?tab=stages", ("main", "own-example"), text, "stepper"),
        ("attention?tab=heads", ("heads", "own-sentence"), text, "heads"),
        ("attention?tab=bank", ("bank", "first"), text.rsplit(" ", 1)[0] + " bank", "bank"),
        ("generate?tab=owner", ("owner", "own-owner"), LONGEST_PROMPT, "owner"),
    ]

    async def ask(link, box, typed, view):
        visitor = await visitors.enter_async_context(connected(server, link))
        await visitor.edit(*box, typed)
        expect(visitor, view, LIVE.origin)

    for first in range(0, len(requests), 3):
        await asyncio.gather(*(ask(*request) for request in requests[first : first + 3]))


async def waits(others, count, stop=lambda: False):
    found = {link: [] for link in others}
    for number in range(count):
        for link, visitor in others.items():
            seconds = await OTHERS[link](visitor, number % 20)
            if stop():
                return found
            found[link].append(seconds)
            await asyncio.sleep(0.05)
    return found


async def measure(server):
    """Idle and busy rounds alternate, so that a change in the machine's load hits both."""
    idle, busy = ({link: [] for link in OTHERS} for _ in range(2))
    async with AsyncExitStack() as visitors:
        await fill_memory(server, visitors)
        others = {
            link: await visitors.enter_async_context(connected(server, link)) for link in OTHERS
        }
        for _ in range(ROUNDS):
            link = f"generate?explore=1&limit={MAX_NEW_TOKENS}"
            writer = await visitors.enter_async_context(connected(server, link))
            await writer.edit("explore", "own-prompt", LONGEST_PROMPT)
            before = await waits(others, IDLE_CHANGES)
            writing = asyncio.create_task(writer.act("written", "finish"))
            during = await waits(others, MAX_CHANGES, writing.done)
            await writing
            expect(writer, "written", f"Stopped after {MAX_NEW_TOKENS} tokens")
            for link in OTHERS:
                idle[link] += before[link]
                busy[link] += during[link]
    return idle, busy


def main():
    LIVE.load()  # so that no figure includes the download
    with serve() as server:
        idle, busy = asyncio.run(measure(server))
    peak = peak_megabytes(resource.RUSAGE_CHILDREN)
    met = [judge("peak MB, every page and the live model", peak, "<", PEAK_MB)]
    for link in OTHERS:
        calm, loaded = statistics.median(idle[link]), statistics.median(busy[link])
        detail = f"{loaded * 1000:.0f}/{calm * 1000:.0f} ms, p95 {p95(busy[link]) * 1000:.0f} ms"
        name = f"/{link} during generation, times slower"
        met.append(judge(name, loaded / calm, "<=", SLOWDOWN, detail))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
