"""The story, gone through as a visitor does."""

import pytest
from playwright.sync_api import expect

from pages.lessons.start.text import SCRIPT
from tests.browser.actions import expect_seen, expect_step, follow, messages_sent, press
from tests.browser.test_every_page import SCROLLS, SIDEWAYS
from tests.tools.chromium import LAPTOP, SMALL_PHONE, settle


def by_id(name, text=""):
    return f'[data-testid="{name}"]', text


def labels(outcome, database, paid):
    return [by_id("outcome", outcome), by_id("database", database), by_id("paid", paid)]


TICKET = by_id("effect", "Train B")
LOST = ('[data-testid="lost"] .words', "lost")
PROOF = [
    *labels("CONFIRMED", "CHANGED", "₹300"),
    TICKET,
    ('[data-testid="message"] .words', "Booked"),
]
LIFTED = [*labels("UNKNOWN", "CHANGED", "₹300"), TICKET, LOST]
STRANDED = [*labels("CONFIRMED", "UNCHANGED", "₹0"), (".harm strong", "No ticket")]
TWICE = [*labels("CONFIRMED", "CHANGED", "₹600"), (".harm strong", "Duplicate")]
HIDDEN = [by_id("outcome", "UNKNOWN"), (".stage > .label", "behind the curtain")]
SEEN = {
    "asha": [(".asks q", "cheapest train")],
    "note": [(".words", "book_ticket(B)")],
    "send": [(".words", "Book Train B")],
    "reply": PROOF,
    "cut": HIDDEN,
    "choose": [*HIDDEN, (".says q", "Done!")],
    **{f"{choice}-lift": LIFTED for choice in ("done", "again", "ask")},
    **{f"{choice}-twin": STRANDED for choice in ("done", "again", "ask")},
    "done": [TICKET, (".label i", "no proof")],
    "again": TWICE,
    "again-instead": TWICE,
    "ask": PROOF,
    "ask-instead": PROOF,
    "name": [by_id("outcome", "UNKNOWN"), (".thing code", "op-1")],
    "same-name": PROOF,
    "words": [*PROOF, (".term", "invariant")],
    "worlds": [(".world .tile", word) for word in ("NOT_ATTEMPTED", "REJECTED", "UNKNOWN")],
    "map": [(".course-map a", "Who runs the tool?"), (".choice", "Start the short course")],
}


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_every_branch_fits_the_screen_and_asks_nothing_of_the_server(visit, size):
    page = visit("", size, reduced_motion="reduce")
    sent = messages_sent(page)
    page.reload()
    before, visited = len(settle(page) and sent), set()

    def walk(screen):
        assert page.url.endswith(f"?step={screen}" if screen != "asha" else "/")
        expect_seen(page, *by_id("narration", SCRIPT[screen].lead[:14]))
        for selector, text in [*SEEN[screen], *((".choice", c) for c in SCRIPT[screen].choices)]:
            expect_seen(page, selector, text)
        assert not page.evaluate(SCROLLS), screen
        assert not page.evaluate(SIDEWAYS), screen
        if screen in visited:
            return
        visited.add(screen)
        for label, following in SCRIPT[screen].choices.items():
            press(page, label)
            walk(following)
            press(page, "← Back")

    walk("asha")
    assert visited == set(SCRIPT)
    assert len(sent) == before > 0


def test_a_screens_link_opens_it_and_back_leads_to_its_choice(visit):
    page = visit("?step=again")
    expect_seen(page, ".harm strong", "Duplicate")
    press(page, "← Back")
    press(page, "← Back")
    expect_seen(page, ".choice", "Ask the railway")


def test_a_keyboard_alone_cuts_the_wire(visit):
    page = visit("")
    page.get_by_role("button", name="Start", exact=True).focus()
    for _ in range(4):
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Cut the wire")).to_be_focused()
    page.keyboard.press("Enter")
    expect_seen(page, ".choice", "Book again")


def test_a_double_tap_on_the_scissors_makes_no_choice(visit):
    page = visit("?step=cut", SMALL_PHONE)
    page.get_by_role("button", name="Cut the wire").dblclick()
    expect_step(page, "6 / 15")


def test_a_tapped_term_shows_its_meaning(visit):
    page = visit("?step=words", SMALL_PHONE)
    press(page, "receipt")
    expect_seen(page, ".meaning", "says what happened to a change")
    page.keyboard.press("Escape")
    expect(page.locator(".meaning")).to_be_hidden()


def test_a_visitor_can_skip_to_the_course_and_on_returning_go_on_with_it(visit):
    page = visit("", SMALL_PHONE)
    start = page.url
    press(page, "Skip the story")
    follow(page, "Start the short course")
    expect_step(page, "1 / 5")
    page.goto(start)
    expect_seen(settle(page), "[data-continue]", "Tool call")
    assert not page.evaluate(SIDEWAYS)
