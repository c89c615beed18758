"""Find a browser, and know when a page of the app has finished drawing."""

import shutil
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = ["--disable-background-networking", "--disable-component-update"]
LAPTOP, PHONE, PROJECTOR, OLD_PROJECTOR = (1280, 720), (390, 844), (1920, 1080), (1024, 768)
MOST_PRESSES = 200
_SETTLED = """() => {
  const idle = document.querySelector('[data-test-script-state="notRunning"]');
  const drawn = document.querySelector('body:has(.view h1) .st-key-onward .view');
  const waiting = document.querySelector('[data-busy], [data-testid="stSkeleton"]');
  return Boolean(idle && drawn && !waiting);
}"""


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """An installed Chromium or Chrome, else Playwright's own."""
    installed = [{"executable_path": path} for name in NAMES if (path := shutil.which(name))]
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
    return context.new_page()


def settle(page):
    """Wait until no rerun or navigation is under way. The pause lets one begin."""
    page.wait_for_timeout(250)
    page.wait_for_function(_SETTLED)
    return page


def walk(page, key):
    """Press a key through a talk until nothing changes, and yield the cue's number at each stop."""
    settle(page)
    for _ in range(MOST_PRESSES):
        yield int(page.get_by_test_id("cue").inner_text().split("/")[0])
        before = page.url
        page.keyboard.press(key)
        if settle(page).url == before:
            return
