"""Find a browser, and know when a page of the app has finished drawing."""

import json
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine without the browser's own windows, which cost more to open than a page does.
HEADLESS_SHELL = "chromium-headless-shell"
FLAGS = ["--disable-background-networking", "--disable-component-update"]
LAPTOP, PHONE, PROJECTOR, OLD_PROJECTOR = (1280, 720), (390, 844), (1920, 1080), (1024, 768)
SMALL_PHONE = (390, 664)  # what is left beside a phone browser’s own bars
MOST_PRESSES = 200
_FIELDS = {
    "rerun_script": BackMsg.RERUN_SCRIPT_FIELD_NUMBER,
    "is_auto_rerun": ClientState.IS_AUTO_RERUN_FIELD_NUMBER,
    "new_session": ForwardMsg.NEW_SESSION_FIELD_NUMBER,
    "script_finished": ForwardMsg.SCRIPT_FINISHED_FIELD_NUMBER,
    "early_for_rerun": ForwardMsg.FINISHED_EARLY_FOR_RERUN,
}
_WATCH = Path(__file__).with_name("settled.js").read_text(encoding="utf-8")


class NoBrowser(Exception):
    pass


@contextmanager
def chromium(*, prefer_shell=False):
    """An installed Chromium or Chrome, else Playwright's own."""
    names = (HEADLESS_SHELL, *NAMES) if prefer_shell else (*NAMES, HEADLESS_SHELL)
    installed = [{"executable_path": path} for name in names if (path := shutil.which(name))]
    with sync_playwright() as playwright:
        for where in [*installed, {"channel": "chrome"}, {}]:
            browser = None
            with suppress(Error):
                browser = playwright.chromium.launch(args=FLAGS, **where)
            if browser:
                with browser:
                    yield browser
                return
    raise NoBrowser("Install Chrome or Chromium, or run `.venv/bin/playwright install chromium`.")


def new_visitor(browser, size=LAPTOP, theme="light", **options):
    """A tab that shares nothing with any other."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    context = browser.new_context(viewport=viewport, color_scheme=theme, **options)
    context.set_default_timeout(40_000)
    context.add_init_script(f"{_WATCH}watchForSettling({json.dumps(_FIELDS)})")
    return context.new_page()


def settle(page):
    """Wait until no debounce, rerun, navigation or drawing is under way."""
    page.wait_for_function("settled()")
    return page


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.wait_for_function(
        "([w, h]) => innerWidth === w && innerHeight === h && settled()", arg=size
    )


def walk(page, key):
    """Press a key through a talk until nothing changes, and yield the cue's number at each stop."""
    settle(page)
    for _ in range(MOST_PRESSES):
        yield int(page.get_by_test_id("cue").inner_text().split("/")[0])
        before = page.url
        page.keyboard.press(key)
        if settle(page).url == before:
            return
