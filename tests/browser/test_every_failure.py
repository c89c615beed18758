import pytest
from playwright.sync_api import expect

from tests.tools.chromium import PHONE

from .actions import expect_tiles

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


def test_a_long_search_shows_its_progress_beside_a_finished_grid(visit):
    page = visit("every-failure?policy=stop&waive=same_operation")
    page.get_by_role("combobox", name="Policy to search").select_option(
        label="Reconcile, then retry"
    )
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_test_id("fault-grid")).to_be_visible()
    expect(page.get_by_test_id("search-result")).to_contain_text("breaks 2", timeout=90_000)
    expect(page.get_by_role("progressbar")).to_have_count(0)
