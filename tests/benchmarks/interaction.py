"""Input to paint in a browser, and the server's CPU for each control, against the baseline."""

import asyncio
import json
import random
import statistics
import sys

from core import Fault, Policy
from core.protocol.tasks import TASKS
from pages.lessons.failure_lab.instrument import FIRST_POLICIES
from pages.lessons.generate.text import PROMPT_NAMES
from pages.lessons.mcp.instrument import FAULTS, POLICIES, VERSIONS
from tests.browser.actions import messages_sent
from tests.tools.chromium import chromium, new_visitor, settle
from tests.tools.server import serve

from .baseline import CHANGES, cost_of, move_slider, serve_baseline
from .report import judge

# From the input's own timestamp until the frame that holds the change has been painted.
_ARM = """([event, selector, property]) => {
  const read = () => document.querySelector(selector)?.[property];
  const before = read();
  window.painted = new Promise((done) => addEventListener(event, ({timeStamp}) => {
    const check = () => {
      if ([before, undefined].includes(read())) return requestAnimationFrame(check);
      setTimeout(() => done(performance.now() - timeStamp));
    };
    requestAnimationFrame(check);
  }, {once: true, capture: true}));
}"""


def paint_times(page, watch, act):
    times = []
    for number in range(CHANGES):
        page.evaluate(_ARM, watch)
        act(number)
        times.append(page.evaluate("window.painted"))
        page.wait_for_timeout(300)
    return statistics.median(times)


def point(box, number):
    return box["x"] + box["width"] * (0.6 if number % 2 else 0.85), box["y"] + box["height"] / 2


def baseline_paint(browser, server):
    """Its slider reports on release, so the clock starts there: the drag itself is not counted."""
    page = new_visitor(browser)
    page.goto(server.url)
    page.locator(".barlayer .point").first.wait_for()
    track = page.get_by_test_id("stSlider").bounding_box()
    track["y"] += 10
    watch = ["pointerup", ".barlayer", "innerHTML"]
    median = paint_times(page, watch, lambda number: page.mouse.click(*point(track, number)))
    page.context.close()
    return median


def app_paints(browser, server):
    page = new_visitor(browser)
    sent = messages_sent(page)
    page.goto(f"{server.url}/softmax")
    track = settle(page).get_by_role("slider", name="Temperature").bounding_box()
    page.mouse.move(*point(track, 1))
    page.mouse.down()
    quiet = len(sent)
    watch = ["pointermove", "[data-testid=probability]", "textContent"]
    drag = paint_times(page, watch, lambda number: page.mouse.move(*point(track, number)))
    asked = len(sent) - quiet
    page.mouse.up()
    page.goto(f"{server.url}/failure-lab")
    quiet = len(settle(page) and sent)
    watch = ["keydown", "[data-testid=step]", "textContent"]
    key = paint_times(page, watch, lambda n: page.keyboard.press(("PageUp", "PageDown")[n % 2]))
    asked += len(sent) - quiet
    page.context.close()
    return drag, key, asked


def lab_menu(visitor, n):
    return visitor.edit("lab", "policy", FIRST_POLICIES[n % 4])


def unseen_runs():
    """Each change asks for a run that is in no cache."""
    edits = []
    for row, fault in enumerate(Fault):
        policies = list(Policy)[:: -1 if row % 2 else 1]
        edits += [("fault1", fault), *(("policy", policy) for policy in policies[1:])]
    return lambda visitor, n: visitor.edit("lab", *edits[n])


MCP_MENUS = {"handshake": VERSIONS, "policy": POLICIES, "scenario": TASKS, "fault": FAULTS}


async def change_mcp(visitor, number):
    """Give one of the four menus another value. `number` seeds the choice."""
    chance, shown = random.Random(number), json.loads(visitor.views["controls-main"])["fields"]
    name = chance.choice(list(MCP_MENUS))
    others = [value for value in MCP_MENUS[name] if value != shown[name]["value"]]
    return await visitor.edit("main", name, chance.choice(others))


def unseen_sessions():
    """A walk from /mcp's first state through all 29 others that its menus reach."""
    policies, versions, edits = list(POLICIES), list(VERSIONS), [("policy", "stop")]
    tasks = [("scenario", task) for task in list(TASKS)[1:]]
    for onward in [None, *tasks, *(("fault", fault) for fault in list(FAULTS)[1:])]:
        there = [("policy", policy) for policy in policies[1:]]
        back = [("policy", policy) for policy in policies[-2::-1]]
        versions.reverse()
        edits += [*([onward] if onward else []), *there, ("handshake", versions[0]), *back]
    return lambda visitor, n: visitor.edit("main", *edits[n])


def another_prompt(visitor, n):
    return visitor.edit("main", "prompt", list(PROMPT_NAMES)[n % len(PROMPT_NAMES)])


def next_token(visitor, n):
    return visitor.act("written", "next" if (n + 1) % 16 else "restart")


def drop(visitor, n):
    return visitor.edit("main", "fault", n % 2 == 0)


def number(row, name):
    return lambda visitor, n: visitor.edit(row, name, str(100 + n))


def release(visitor, n):
    return visitor.act("bars", {"temperature": 1 + n / 10})


SEEN, UNSEEN = "lab, a menu", "lab, a run in no cache"
CONTROLS = {
    SEEN: ("failure-lab", lab_menu),
    UNSEEN: ("failure-lab?explore=1&scenario=train", unseen_runs()),
    "tool call, drop the reply": ("tool-call", drop),
    "agent loop, a fare": ("agent-loop?explore=1", number("main", "fares-0")),
    "softmax, release a slider": ("softmax", release),
    "softmax, the same under a chart": ("softmax?tab=temperature", release),
    "softmax, a chart's seed": ("softmax?tab=draws", number("draws", "seed")),
}
# The lab's like change, a link and a change. The false hint keeps that row's sessions apart.
AGAINST_THE_LAB = {
    "/mcp, a state already seen": (SEEN, "mcp", change_mcp),
    "/mcp, a state in no cache": (UNSEEN, "mcp?false_hint=1", unseen_sessions()),
    "/generate, another prompt": (SEEN, "generate", another_prompt),
    "/generate, the next token": (SEEN, "generate?prompt=story", next_token),
}


def against_the_lab(app, costs):
    for name, (like, link, change) in AGAINST_THE_LAB.items():
        if like == SEEN:
            asyncio.run(cost_of(app, link, change))  # an earlier visitor makes the same changes
        cpu, _ = asyncio.run(cost_of(app, link, change))
        detail = f"{cpu * 1000:.0f}/{costs[like] * 1000:.0f} ms"
        yield judge(f"CPU, times the lab's: {name}", cpu / costs[like], "<=", 2, detail)


def main():
    with serve_baseline() as baseline, serve() as app:
        with chromium() as browser:
            slow = baseline_paint(browser, baseline)
            drag, key, asked = app_paints(browser, app)
        met = [
            judge(
                "drag to paint, times faster", slow / drag, ">=", 10, f"{drag:.0f}/{slow:.0f} ms"
            ),
            judge("key to paint, times faster", slow / key, ">=", 5, f"{key:.0f}/{slow:.0f} ms"),
            judge("messages sent while dragging and stepping", asked, "<=", 0),
        ]
        full, _ = asyncio.run(cost_of(baseline, "", move_slider))
        costs = {name: asyncio.run(cost_of(app, *row))[0] for name, row in CONTROLS.items()}
        for name, cpu in costs.items():
            detail = f"{cpu * 1000:.0f}/{full * 1000:.0f} ms"
            met.append(judge(f"CPU share: {name}", cpu / full, "<=", 0.2, detail))
        met += against_the_lab(app, costs)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
