import re

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import PHONE, PROJECTOR

from .actions import choose, expect_seen, expect_tiles

GRIDS = {"": '[data-testid="fault-grid"] a', "second": '[data-testid="second-grid"] a'}


@pytest.mark.parametrize("tab", GRIDS)
def test_arrow_keys_reach_a_cell_and_enter_opens_its_run(visit, tab):
    page = visit(f"every-failure?policy=stop&second=none&tab={tab}")
    page.locator(GRIDS[tab]).first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect_tiles(page, "UNKNOWN", "CHANGED")


@pytest.mark.parametrize("tab", GRIDS)
def test_a_tap_on_a_cell_opens_its_run(visit, tab):
    page = visit(f"every-failure?policy=stop&tab={tab}", PHONE, has_touch=True)
    lost_request_and_trusting = page.locator(GRIDS[tab]).nth(8 + 5)
    lost_request_and_trusting.scroll_into_view_if_needed()
    box = lost_request_and_trusting.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect_tiles(page, "CONFIRMED", "UNCHANGED")


def run_it_again(page):
    expect_seen(page, '[data-testid="search-origin"]', "Recorded from the real engine")
    page.get_by_role("button", name="Run it again now").click()
    return page.get_by_test_id("search-origin")


def test_a_search_runs_again_dot_by_dot_and_agrees_with_its_recording(visit):
    page = visit("every-failure?waive=same_operation")
    choose(page, "Policy to search", "Reconcile, then retry")
    result = page.get_by_test_id("search-result")
    expect(result).to_contain_text("breaks 2")
    origin = run_it_again(page)
    expect(result).to_contain_text(re.compile(r"Searching: [1-9][\d,]* runs so far"))
    expect(page.get_by_role("img", name="One dot for each run")).to_be_visible()
    expect(origin).to_contain_text("the same as the recording", timeout=90_000)
    expect(result).to_contain_text("breaks 2")


def test_a_speaker_can_run_the_slides_search_again(visit):
    page = visit(
        "every-failure?policy=retry_same_id&tab=policies&present=1&route=10&cue=search", PROJECTOR
    )
    origin = run_it_again(page)
    expect(page.get_by_test_id("search-result").first).to_have_text("Searching…")
    expect(origin).to_contain_text("the same as the recording", timeout=90_000)
    expect(page.get_by_test_id("runs").first).to_have_text("1,502")
