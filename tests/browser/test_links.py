"""Every state is a link, and a reload returns to it."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages.widgets.course import COURSE
from tests.browser.actions import (
    choose,
    expect_instrument,
    expect_online,
    expect_step,
    expect_tiles,
    follow,
    open_from_menu,
    open_tab,
)
from tests.tools.chromium import new_visitor, settle
from tests.tools.server import serve


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_each_page_opens_as_the_first_request_to_a_fresh_server(visit, lesson):
    with serve() as fresh:
        page = visit(lesson.url, on=fresh)
        expect(page.get_by_role("heading", level=1)).to_have_text(lesson.question)
        expect(page.get_by_test_id("stHeader").get_by_text("Short course").first).to_be_visible()
        expect_instrument(page, lesson.url)
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        expect(page.get_by_test_id("notice").filter(visible=True)).to_have_count(0)
        page.goto("about:blank")


def test_a_reload_returns_to_the_same_step(visit):
    page = visit("tool-call")
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    expect_step(page, "3 / 5")
    page.reload()
    expect_step(page, "3 / 5")


def test_a_deep_link_then_a_control_then_a_reload_keeps_everything(visit):
    page = visit("failure-lab?scenario=train&step=4")
    visited = page.evaluate("history.length")
    page.keyboard.press("PageDown")
    choose(page, "policy", "Retry with the same id")
    page.keyboard.press("PageDown")
    assert page.url.endswith("/failure-lab?scenario=train&policy=retry_same_id&step=6")
    assert page.evaluate("history.length") == visited
    page.reload()
    expect_step(page, "6 / 17")


def test_a_change_of_theme_keeps_the_state(visit):
    page = visit("failure-lab?step=4")
    choose(page, "Task", "Book a train")
    page.emulate_media(color_scheme="dark")
    expect_step(settle(page), "4 / 14")
    assert page.url.endswith("/failure-lab?scenario=train&step=4")


def test_a_restart_of_the_server_keeps_the_state(browser):
    page = new_visitor(browser)
    with serve() as first:
        page.goto(f"{first.url}/failure-lab?step=4")
        choose(settle(page), "Task", "Book a train")
    expect_online(page, False)
    with serve(port=urlsplit(first.url).port):
        expect_online(page)
        expect_step(settle(page), "4 / 14")
        choose(page, "policy", "Retry with the same id")
        assert page.url.endswith("/failure-lab?scenario=train&policy=retry_same_id&step=4")
        page.context.close()


def test_a_link_within_a_page_needs_no_reload_and_moves_the_controls(visit):
    page = visit("failure-lab")
    page.evaluate("window.stillHere = true")
    follow(page, "Ask for the status")
    expect_tiles(page, "CONFIRMED", "CHANGED")
    choose(page, "policy", "Stop and report")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    assert page.url.endswith("/failure-lab")
    assert page.evaluate("window.stillHere")


def test_back_returns_to_the_state_that_was_left(visit):
    page = visit("failure-lab?scenario=train&step=3")
    follow(page, "Before:")
    page.go_back()
    settle(page)
    expect_step(page, "3 / 14")
    assert page.url.endswith("/failure-lab?scenario=train&step=3")


def test_the_menu_leaves_one_pages_settings_behind(visit):
    page = visit("failure-lab?scenario=train&step=3")
    open_from_menu(page, "Short course", "Tool call")
    expect_step(page, "1 / 5")
    assert settle(page).url.endswith("/tool-call")
    expect(page.get_by_test_id("notice")).to_have_count(0)


def test_a_tab_reaches_the_link_and_keeps_the_step(visit):
    page = visit("failure-lab?step=5")
    open_tab(page, "Twin worlds")
    expect(page.get_by_text("The application saw the same")).to_be_visible()
    assert page.url.endswith("/failure-lab?tab=twins&step=5")


def test_a_link_that_names_a_tab_scrolls_to_it(visit):
    page = visit("recap?answers=a,a,a,a,a&explained=1")
    follow(page, "See it happen")
    expect(page.get_by_text("The application saw the same")).to_be_in_viewport()


def test_a_bad_parameter_is_named_and_stays_text(visit):
    page = visit("failure-lab?scenario=train&fault=<img src=//example.org/x>&step=99")
    notices = page.get_by_test_id("notice")
    expect(notices).to_have_count(2)
    expect(notices.first).to_contain_text("fault=<img src=//example.org/x>")
    expect_tiles(page, "UNKNOWN", "CHANGED")


def test_share_gives_the_exact_state_and_its_qr_code(visit):
    page = visit("failure-lab?scenario=train&embed=true")
    page.keyboard.press("PageUp")
    page.get_by_role("button", name="Share").click()
    expect(page.locator(".qr svg")).to_be_visible()
    link = page.get_by_test_id("share-link").input_value()
    assert link.endswith("/failure-lab?scenario=train&step=13")
    page.get_by_role("button", name="Close").click()
    expect_step(page, "13 / 14")


def test_share_shows_its_qr_code_each_time(visit):
    page, codes = visit("tool-call"), []
    for key in ("Shift", "Shift", "PageDown"):
        page.keyboard.press(key)
        page.get_by_role("button", name="Share").click()
        expect(settle(page).locator(".qr svg")).to_be_visible()
        codes.append(page.locator(".qr").inner_html())
        page.get_by_role("button", name="Close").click()
    assert codes[0] == codes[1] != codes[2]
