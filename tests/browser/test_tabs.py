"""Tabs, and the folds at their feet."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import expect_seen, press
from tests.browser.test_every_page import SCROLLS, SIDEWAYS, serious_findings
from tests.tools.chromium import PHONE

FOLDS = {
    "failure-lab?tab=real": ("Twin worlds", "what SmolLM2-1.7B-Instruct did in 10 runs"),
    "failure-lab?tab=bench": ("The gate", "Can you get CONFIRMED"),
    "failure-lab?tab=why": ("Checking the model", "Reading the complaint"),
    "failure-lab?tab=transcript": ("Checking the model", "Send this run to the audit"),
    "softmax?tab=overflow": ("The working", "too big for a computer"),
    "softmax?tab=draws": ("Picking a token", "Seed: it fixes"),
}
SMALL_TEXT = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const small = [];
  while (texts.nextNode()) {
    const { data, parentElement: box } = texts.currentNode;
    if (!data.trim() || box.closest(".sr") || !box.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(box).fontSize) * (box.getScreenCTM?.().a ?? 1);
    if (size < 17.99) small.push([data, size]);
  }
  return small;
}"""


@pytest.mark.parametrize("link", FOLDS)
def test_a_link_to_a_fold_opens_its_tab_and_brings_the_fold_into_view(visit, link):
    tab, words = FOLDS[link]
    page = visit(link, PHONE)
    expect(page.get_by_role("button", name=tab, exact=True, pressed=True)).to_be_visible()
    expect_seen(page, '[data-testid="fold"][aria-expanded="true"]')
    expect(page.get_by_text(words)).to_be_in_viewport()
    expect(page.get_by_test_id("notice")).to_have_count(0)
    page.evaluate(Axe().axe_script)
    assert (page.evaluate(SIDEWAYS), serious_findings(page)) == (False, [])


def test_a_fold_opens_into_view_and_closes_the_one_before(visit):
    page = visit("failure-lab?tab=checks", PHONE)
    page.get_by_test_id("fold").first.evaluate("fold => fold.scrollIntoView(false)")
    press(page, "Why use a model at all?")
    expect(page.get_by_text("Reading the complaint")).to_be_in_viewport()
    press(page, "What did the model see in this run?")
    expect_seen(page, "a", "Send this run to the audit")
    expect(page.get_by_text("Reading the complaint")).to_be_hidden()
    assert page.url.endswith("tab=transcript")


SYDNEY = "softmax?tokens=Sydney,Canberra,Perth&logits=2.2,1.6,-0.3"


@pytest.mark.parametrize(
    "link",
    [
        "softmax?story=done",
        "softmax?story=done&booked=0&ask=no_ticket",
        "softmax?story=done&temperature=0.3&ask=cooler_done",
        SYDNEY,
        f"{SYDNEY}&temperature=0.3&ask=cooler",
        "failure-lab?scenario=train&policy=retry_same_id&tab=invariant",
        "failure-lab?model=wrong_target&fault=none&tab=checks",
        "failure-lab?scenario=train&tab=twins",
    ],
)
def test_a_part_in_a_talk_fits_and_can_be_read_from_the_back(visit, link):
    page = visit(f"{link}&present=1&route=30&cue=6")
    expect_seen(page, ".sentence")
    assert (page.evaluate(SMALL_TEXT), page.evaluate(SCROLLS)) == ([], False)
