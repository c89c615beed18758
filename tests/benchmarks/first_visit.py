"""How soon a first visit shows the instrument, against an empty Streamlit app's first line."""

import statistics
import sys

from tests.tools.chromium import chromium, new_visitor
from tests.tools.server import serve

from .baseline import serve_script
from .report import judge

VISITS = 9
EMPTY_APP = 'import streamlit as st\n\nst.write("A line")\n'
_SHOWN_AT = "(selector) => document.querySelector(selector)?.checkVisibility() && performance.now()"


def milliseconds(browser, url, selector):
    """A new browser context has an empty cache."""
    page = new_visitor(browser)
    page.goto(url, wait_until="commit")
    shown = page.wait_for_function(_SHOWN_AT, arg=selector).json_value()
    page.context.close()
    return shown


def main():
    with serve_script(EMPTY_APP) as empty, serve() as app, chromium() as browser:
        pages = {
            "empty": (empty.url, "[data-testid=stMarkdown] p"),
            "start page": (app.url, ".asks q"),
            "failure lab": (f"{app.url}/failure-lab", "[data-testid=outcome]"),
        }
        # The pages take turns, so that all meet the same noise. The first round warms the servers.
        rounds = [
            {name: milliseconds(browser, *page) for name, page in pages.items()}
            for _ in range(VISITS + 1)
        ][1:]
    times = {name: statistics.median(visit[name] for visit in rounds) for name in pages}
    line = times.pop("empty")
    met = [
        judge(f"{name}, times an empty app", time / line, "<=", 1.5, f"{time:.0f}/{line:.0f} ms")
        for name, time in times.items()
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
