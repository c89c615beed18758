"""How soon a first visit shows the instrument.

On this computer, against an empty Streamlit app's first line. On a slow network, `serve.py` against
plain `streamlit run app.py`.
"""

import base64
import statistics
import sys
from typing import NamedTuple

from tests.tools.chromium import PHONE, chromium, new_visitor, settle
from tests.tools.server import WRAPPED, serve

from .baseline import serve_script
from .report import judge

VISITS, SLOW_VISITS = 9, 3
EMPTY_APP = 'import streamlit as st\n\nst.write("A line")\n'
INSTRUMENTS = {
    "start page": ("", ".asks q"),
    "failure lab": ("failure-lab", "[data-testid=outcome]"),
}
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# Under the loading mark, an instrument is not yet shown.
_SHOWN_AT = """(selector) => !document.getElementById("loading")
  && document.querySelector(selector)?.checkVisibility() && performance.now()"""
_MARK_PAINTED_AT = """() => performance.getEntriesByName("first-contentful-paint").length
  && document.querySelector("#loading .name")?.checkVisibility() && performance.now()"""


class Visit(NamedTuple):
    seconds: float
    megabytes: float
    mark_seconds: float


def milliseconds(browser, url, selector):
    """A new browser context has an empty cache."""
    page = new_visitor(browser)
    page.goto(url, wait_until="commit")
    shown = page.wait_for_function(_SHOWN_AT, arg=selector).json_value()
    page.context.close()
    return shown


def slow_visit(browser, url, selector, *, has_mark):
    """The bytes are all that arrive until the page has settled, the websocket's included."""
    page, sizes = new_visitor(browser, PHONE), []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(base64.b64decode(event["response"]["payloadData"]))),
    )
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    page.goto(url, wait_until="commit")
    mark = page.wait_for_function(_MARK_PAINTED_AT).json_value() if has_mark else 0
    shown = page.wait_for_function(_SHOWN_AT, arg=selector).json_value()
    settle(page).context.close()
    return Visit(shown / 1000, sum(sizes) / 1e6, mark / 1000)


def on_this_computer(browser, app):
    with serve_script(EMPTY_APP) as empty:
        pages = {"empty": (empty.url, "[data-testid=stMarkdown] p")}
        pages |= {name: (f"{app.url}/{link}", shown) for name, (link, shown) in INSTRUMENTS.items()}
        # The pages take turns, so that all meet the same noise. The first round warms the servers.
        rounds = [
            {name: milliseconds(browser, *page) for name, page in pages.items()}
            for _ in range(VISITS + 1)
        ][1:]
    times = {name: statistics.median(visit[name] for visit in rounds) for name in pages}
    line = times.pop("empty")
    for name, time in times.items():
        detail = f"{time:.0f}/{line:.0f} ms"
        yield judge(f"{name}, times an empty app", time / line, "<=", 1.5, detail)


def on_a_slow_network(browser, app, wrapper):
    for name, (link, selector) in INSTRUMENTS.items():
        milliseconds(browser, f"{wrapper.url}/{link}", selector)  # warms the server
        visits = {False: [], True: []}
        for has_mark, server in [(False, app), (True, wrapper)] * SLOW_VISITS:
            url = f"{server.url}/{link}"
            visits[has_mark].append(slow_visit(browser, url, selector, has_mark=has_mark))
        plain, ours = (
            Visit(*map(statistics.median, zip(*each, strict=True))) for each in visits.values()
        )
        for figure, part, whole, unit, target in (
            ("time, of plain", ours.seconds, plain.seconds, "s", 0.5),
            ("bytes, of plain", ours.megabytes, plain.megabytes, "MB", 0.5),
            ("mark, of its own time", ours.mark_seconds, ours.seconds, "s", 0.2),
            ("mark, of plain time", ours.mark_seconds, plain.seconds, "s", 0.1),
        ):
            detail = f"{part:.2f}/{whole:.2f} {unit}"
            yield judge(f"{name} at 1.6 Mbit/s: {figure}", part / whole, "<=", target, detail)


def main():
    with serve() as app, serve(WRAPPED) as wrapper, chromium() as browser:
        met = [*on_this_computer(browser, app), *on_a_slow_network(browser, app, wrapper)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
