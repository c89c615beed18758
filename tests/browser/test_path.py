"""The way through the short course, and the frame that every page has."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from pages.lessons.recap.bets import QUIZ
from pages.widgets.course import COURSE, SHORT_COURSE
from tests.tools.chromium import LAPTOP, SMALL_PHONE, resize, settle

from .actions import expect_seen, follow, open_from_menu

TABLET = (768, 1024)


def expect_title(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def foot_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize(
    ("size", "most", "link"),
    [(LAPTOP, 100, "Next:"), (TABLET, 140, "Next:"), (SMALL_PHONE, 115, "Next lesson")],
)
def test_next_walks_the_short_course_under_a_thin_strip(visit, size, most, link):
    page = visit(SHORT_COURSE[0].href, size)
    for number, stop in enumerate(SHORT_COURSE, 1):
        expect_title(page, stop.question)
        expect_seen(page, '[data-testid="progress"]', f"{number} of 6")
        assert foot_of(page, ".masthead") <= most
        expect(page.get_by_test_id("notice")).to_have_count(0)
        if stop != SHORT_COURSE[-1]:
            follow(page, link)
    expect(page.get_by_text("The short course ends here.")).to_be_visible()


def test_before_retraces_the_pages_in_the_states_that_were_left(visit):
    page = visit("failure-lab?scenario=refund&step=3")
    page.keyboard.press("PageDown")
    open_from_menu(page, "Go deeper", "Tokens")
    open_from_menu(page, "Short course", "Recap")
    page.reload()
    follow(settle(page), "Before: Tokens")
    follow(page, "Before: Failure lab")
    assert page.url.endswith("/failure-lab?scenario=refund&step=4")


def test_from_a_deep_link_before_keeps_going_back(visit):
    page = visit("failure-lab")
    for stop in reversed(SHORT_COURSE[:3]):
        follow(page, "Before:")
        expect_title(page, stop.question)
    follow(page, "Before:")
    expect_title(page, COURSE[0].question)


def test_the_browsers_back_button_does_not_turn_before_round(visit):
    page = visit("agent-loop")
    follow(page, "Next:")
    page.go_back()
    expect_title(settle(page), "What makes it an agent?")
    expect(page.get_by_role("link", name="Before: Tool call")).to_be_visible()


def test_a_side_trip_returns_to_where_the_course_was_left(visit):
    page = visit("tool-call")
    open_from_menu(page, "Go deeper", "Tokens")
    follow(page, "(Attention)")
    follow(page, "Next:")
    expect_title(page, "What makes it an agent?")


def test_the_menu_opens_a_stop_as_the_short_course_does_and_closes(visit):
    page = visit("recap")
    open_from_menu(page, "Short course", "Failure lab")
    assert page.url.endswith("/failure-lab?scenario=train&step=1")
    expect(page.get_by_role("link", name="1 · Tool call")).to_be_hidden()
    resize(page, SMALL_PHONE)
    page.get_by_role("button", name="Expand sidebar").click()
    page.get_by_role("link", name="3 · Softmax").click()
    expect_title(settle(page), "Why did it say “Done”?")
    expect(page.get_by_role("link", name="1 · Tool call")).not_to_be_in_viewport()
    expect_seen(page, "h1")


@pytest.mark.parametrize("size", [LAPTOP, TABLET, SMALL_PHONE])
def test_the_name_is_in_the_top_bar_and_leads_to_the_start(visit, size):
    page = visit("tokens", size)
    page.get_by_test_id("saved-work").scroll_into_view_if_needed()
    expect_seen(page, ".brand", "Did It Happen?")
    expect_seen(page, "header :is(a, button)")
    follow(page, "Did It Happen?")
    expect_title(page, COURSE[0].question)


def test_the_mark_stays_the_favicon_from_page_to_page(visit):
    page = visit("tool-call")
    follow(page, "Next:")
    icon = unquote(page.locator("link[rel~=icon]").get_attribute("href"))
    assert icon.endswith(page.locator(".brand svg").evaluate("(mark) => mark.outerHTML"))


def test_the_projector_view_has_no_progress_and_no_name(visit):
    page = visit("tool-call?present=1")
    expect(page.get_by_text("min left")).to_be_hidden()
    expect(page.get_by_role("link", name="Did It Happen?")).to_be_hidden()


@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE])
def test_the_start_page_has_a_title_of_one_line_and_nothing_under_its_body(visit, size):
    page = visit("", size)
    assert page.get_by_role("heading", level=1).bounding_box()["height"] < 36
    whole = foot_of(page, '[data-testid="stMainBlockContainer"]')
    assert whole - foot_of(page, ".st-key-body") <= 5


def test_on_a_phone_each_missed_question_fits_with_its_explanation(visit):
    page = visit("recap", SMALL_PHONE)
    page.get_by_role("button", name="request", exact=True).click()
    expect_seen(page, ".meaning", "A message from the application")
    page.keyboard.press("Escape")
    for question in QUIZ:
        wrong = next(option for option in question.options if option != question.right)
        expect_seen(page, ".quiz .options a:last-child")
        page.get_by_role("link", name=wrong.label, exact=True).press("Enter")
        expect_seen(settle(page), ".quiz .primary")
        page.locator(".quiz .primary").press("Enter")
        settle(page)
    expect_seen(page, ".question", "You got 0 of 8.")
