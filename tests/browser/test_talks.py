"""A speaker with only a clicker."""

import pytest
from playwright.sync_api import expect

from pages.classroom.routes import Place
from pages.classroom.talks import ROUTES
from tests.browser.actions import expect_seen, expect_tiles, press
from tests.tools.chromium import LAPTOP, OLD_PROJECTOR, PROJECTOR, settle, walk

# The page's own overflow, and that of any box but the diagrams, which scroll to their newest line.
OVERFLOWS = """() => [...document.querySelectorAll('[data-testid="stMain"], .view :not(.scroller)')]
  .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowY))
  .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
  .map((box) => box.className)"""


def by_id(name, text=""):
    return f'[data-testid="{name}"]', text


def tiles(outcome="", database=""):
    return [by_id("outcome", outcome), by_id("database", database)]


def bars(*shares):
    return [(".track i", ""), *(by_id("probability", share) for share in shares)]


def paid(amount):
    return '[data-testid="rows"] b', amount


QUESTION = [(".asked .question", "?"), (".asked .options", "")]
ON_THE_WAY = [*tiles(), (".caption", "."), (".frame > .card", "")]
LAST_STEP = {"The weather call": 5, "The booking": 9, "The approval": 12, "The reply is lost": 10}
# What each cue is about, as it stands before the press that leaves it.
CLIMAX = {
    "The opening claim": [(".bubble", "Done!"), (".tile", "NOT_ATTEMPTED"), (".tile", "CONFIRMED")],
    "Tokens": [(".cut-text", "Mumbai"), by_id("ids", "34127")],
    "The same in Hindi": [(".cut-text", "न"), by_id("sentence", "16 tokens")],
    "Attention": [by_id("weight", "77%"), (".sentence", "water 1.72")],
    "Attention, another context": [by_id("weight", "77%"), (".sentence", "money 1.72")],
    "Softmax at temperature 1": bars("61.32%", "33.65%", "5.03%"),
    "Softmax at a low temperature": bars("88.06%", "11.92%", "0.02%"),
    "A real model’s next token": [*bars("46.94%"), (".token", "Paris")],
    "Made-up answers": [(".chip", "made up"), by_id("sentence", "10 different ways")],
    "A fact in the prompt": [(".track", ""), by_id("sentence", "Atlas"), by_id("checksum")],
    "The weather call": [*tiles("ANSWERED", "UNCHANGED"), by_id("runs", "1"), (".prose", "31°C")],
    "Tools off": [*tiles("NOT_ATTEMPTED", "UNCHANGED"), (".prose", "Sent to")],
    "The booking": [*tiles("NOT_ATTEMPTED", "UNCHANGED"), (".decision", "for ₹300?")],
    "The approval": [*tiles("CONFIRMED", "CHANGED"), paid("₹300")],
    "Tool, workflow, agent": [("q", "no step for that"), ("q", "booked Train A")],
    "Seven checks": [(".ladder .chip.bad", "relationship"), ("pre", "cedar")],
    "Accepted is not committed": [*tiles("PENDING", "UNCHANGED"), (".note", "the work fails")],
    "The reply is lost": [*tiles("UNKNOWN", "CHANGED"), (".mishap", "lost"), paid("₹300")],
    "UNKNOWN beside CHANGED": [*tiles("UNKNOWN", "CHANGED"), (".chip", "lucky"), paid("₹300")],
    "Twin worlds": [(".twins .tile", word) for word in ("UNKNOWN", "○ UNCHANGED", "● CHANGED")],
    "The second ticket": [
        *tiles("CONFIRMED", "CHANGED"),
        paid("₹600"),
        (".caption", "two tickets"),
    ],
    "The same-id retry": [*tiles("CONFIRMED", "CHANGED"), paid("₹300"), (".note", "no write")],
    "Right by luck": [by_id("grade", "Lucky guess"), by_id("cost")],
    "Every failure": [by_id("fault-grid"), by_id("counterexample", "forgets its ids")],
    "The same over MCP": [*tiles("CONFIRMED", "CHANGED"), paid("₹600")],
    "Grounding": [by_id("verdict", "REFUSED"), by_id("failure", "20 feet")],
    "Your own agent": [by_id("finding", "Possible duplicate"), by_id("finding", "Unsupported")],
    "The invariant": [(".sentence", "Only a matching receipt"), (".transitions", "CONFIRMED")],
}


def expect_the_subject(page, cue):
    """Check what must be on the screen at this press, and return whether it is the climax."""
    asks, subject = "ask" in cue.parameters, CLIMAX[cue.title]
    if "reveal=0" in page.url:
        subject = QUESTION if asks else [by_id("draft")]
    elif asks:
        expect_seen(page, *by_id("bet-answer"))
    elif cue.until:
        step = int(page.get_by_test_id("step").inner_text().split("/")[0])
        subject = subject if step == LAST_STEP[cue.title] else ON_THE_WAY
    for selector, text in subject:
        expect_seen(page, selector, text)
    return subject is CLIMAX[cue.title]


@pytest.mark.parametrize("size", [LAPTOP, OLD_PROJECTOR, PROJECTOR], ids=["720", "768", "1080"])
@pytest.mark.parametrize("route", ROUTES)
def test_every_press_shows_what_its_cue_is_about(visit, offline_server, route, size):
    cues = ROUTES[route]
    page = visit(Place(route, cues, 1).href(), size, on=offline_server, reduced_motion="reduce")
    climaxes, misfits = [], {}
    for number in walk(page, "PageDown"):
        if expect_the_subject(page, cues[number - 1]):
            climaxes.append(number)
        expect(page.get_by_test_id("notice")).to_have_count(0)
        expect(page.get_by_role("combobox")).to_have_count(0)
        if boxes := page.evaluate(OVERFLOWS):
            misfits[page.url] = boxes
    assert climaxes == list(range(1, len(cues) + 1))
    assert misfits == {}


def test_page_up_walks_back_to_the_start(visit, offline_server):
    cues = ROUTES["10"]
    page = visit(Place("10", cues, len(cues)).href(), on=offline_server)
    climaxes = [n for n in walk(page, "PageUp") if expect_the_subject(page, cues[n - 1])]
    assert climaxes == list(range(len(cues), 0, -1))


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
    expect_seen(page, *by_id("written", "Paris"))
    settle(page).keyboard.press("PageUp")
    page.wait_for_url("**/generate?present=1")


def test_exit_and_present_keep_the_place_in_the_talk(visit):
    page = visit(Place("10", ROUTES["10"], 4).href())
    page.keyboard.press("PageDown")
    press(page, "Exit")
    expect(page.get_by_role("combobox", name="Task")).to_be_visible()
    page.reload()
    press(settle(page), "Present")
    expect_seen(page, *by_id("cue", "4 / "))
    expect_seen(page, *by_id("step", "2 / 5"))
