"""A speaker with only a clicker."""

import pytest
from playwright.sync_api import expect

from pages.lessons.talks import ROUTES
from pages.widgets.routes import Place
from tests.browser.actions import expect_tiles
from tests.tools.chromium import LAPTOP, PROJECTOR, settle
from tests.tools.server import serve

MOST_PRESSES = 200
# The page's own overflow, and that of any box but the diagrams, which scroll to their newest line.
OVERFLOWS = """() => [...document.querySelectorAll('[data-testid="stMain"], .view :not(.scroller)')]
  .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowY))
  .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
  .map((box) => box.className)"""


@pytest.fixture(scope="module")
def offline_server():
    with serve(DID_IT_HAPPEN_LIVE_MODEL="off", HF_HUB_OFFLINE="1") as server:
        yield server


def walk(page, key):
    """Press until nothing changes, and yield the cue's number at each stop."""
    for _ in range(MOST_PRESSES):
        yield int(settle(page).get_by_test_id("cue").inner_text().split("/")[0])
        before = page.url
        page.keyboard.press(key)
        if settle(page).url == before:
            return


@pytest.mark.parametrize("size", [LAPTOP, PROJECTOR], ids=["720", "1080"])
@pytest.mark.parametrize("route", ROUTES)
def test_page_down_walks_a_whole_route_and_every_step_fits(visit, offline_server, route, size):
    cues = ROUTES[route]
    page = visit(Place(route, cues, 1).href(), size, on=offline_server)
    visited, misfits = [], {}
    for number in walk(page, "PageDown"):
        visited.append(number)
        expect(page.get_by_test_id("notice")).to_have_count(0)
        if boxes := page.evaluate(OVERFLOWS):
            misfits[page.url] = boxes
    assert list(dict.fromkeys(visited)) == list(range(1, len(cues) + 1))
    assert misfits == {}


def test_page_up_walks_back_to_the_start(visit, offline_server):
    cues = ROUTES["10"]
    page = visit(Place("10", cues, len(cues)).href(), on=offline_server)
    assert list(dict.fromkeys(walk(page, "PageUp"))) == list(range(len(cues), 0, -1))


def test_a_reload_keeps_the_place_in_a_talk(visit):
    cues = ROUTES["10"]
    number = [cue.title for cue in cues].index("The reply is lost") + 1
    page = visit(Place("10", cues, number).href())
    page.keyboard.press("PageDown")
    page.reload()
    expect_tiles(settle(page), "UNKNOWN", "CHANGED")
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(page.get_by_test_id("cue")).to_have_text(f"{number + 1} / {len(cues)}")


def test_a_clicker_writes_and_rewinds_tokens(visit):
    page = visit("generate?present=1")
    page.keyboard.press("PageDown")
    page.wait_for_url("**chosen=*")
    settle(page).keyboard.press("PageUp")
    page.wait_for_url("**/generate?present=1")
