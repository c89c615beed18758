"""A speaker with only a clicker."""

import pytest
from playwright.sync_api import expect

from pages.classroom.routes import Place, place_of
from pages.classroom.talks import ROUTES
from tests.browser.actions import expect_seen, expect_tiles, open_room, press
from tests.tools.chromium import LAPTOP, OLD_PROJECTOR, PROJECTOR, settle, walk

# The page's own overflow, and that of any box but the diagrams, which scroll to their newest line.
OVERFLOWS = """() => [...document.querySelectorAll('[data-testid="stMain"], .view :not(.scroller)')]
  .filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowY))
  .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
  .map((box) => box.className)"""

LEAST_PIXELS = 18  # at 1280×720
# Each piece of visible text that is drawn smaller than this many pixels, scaling included.
SMALLER_THAN = """(least) => {
  const scaleOf = (element) => {
    const matrix = element.getScreenCTM?.();
    if (matrix) return Math.hypot(matrix.c, matrix.d);
    let scale = element.currentCSSZoom;
    for (let box = element; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      const { c, d } = new DOMMatrix(style.transform);
      scale *= Math.hypot(c, d) * (parseFloat(style.scale.split(" ").at(-1)) || 1);
      if (box instanceof SVGForeignObjectElement) return scale * scaleOf(box.ownerSVGElement);
    }
    return scale;
  };
  const texts = [...document.body.querySelectorAll("*")].flatMap((element) => {
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    const typed = element.matches("input:not([type=range], [type=checkbox])") && element.value;
    const added = ["::before", "::after"].map((part) => [
      element, getComputedStyle(element, part).content.match(/^"(.*)"$/)?.[1] ?? "", part,
    ]);
    return [[element, typed || own.map((node) => node.data).join("")], ...added];
  });
  const isSeen = (element) => {
    while (getComputedStyle(element).display === "contents") element = element.parentElement;
    const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return shown && element.getBoundingClientRect().height > 0 && !element.closest(".sr");
  };
  return texts
    .filter(([element, text]) => text.trim() && isSeen(element))
    .map(([element, text, part]) => {
      return [text.trim(), parseFloat(getComputedStyle(element, part).fontSize) * scaleOf(element)];
    })
    .filter(([, size]) => size < least - 0.05)
    .map(([text, size]) => `${size.toFixed(1)}px: ${text.slice(0, 30)}`);
}"""


def by_id(name, text=""):
    return f'[data-testid="{name}"]', text


def tiles(outcome="", database=""):
    return [by_id("outcome", outcome), by_id("database", database)]


def bars(*shares):
    return [(".track i", ""), *(by_id("probability", share) for share in shares)]


def paid(amount):
    return by_id("paid", amount)


QUESTION = [(".asked .question", "?"), (".asked .options", "")]
HIDDEN = {"grounding": [by_id("draft")], "slide": [(".asked .question", "?"), (".asked li", "")]}
ON_THE_WAY = [by_id("stage"), (".caption, [data-testid=narration]", ".")]
LAST_STEP = {
    "The story": 6,
    "Tell her it is done": 9,
    "The cure": 13,
    "The weather call": 5,
    "The booking": 9,
    "The approval": 12,
    "The reply is lost": 10,
}
# What each cue is about, as it stands before the press that leaves it.
CLIMAX = {
    "The opening claim": [(".bubble", "Done!"), (".tile", "NOT_ATTEMPTED"), (".tile", "CONFIRMED")],
    "The story": [(".says q", "Done!"), (".choice", "Book again"), by_id("outcome", "UNKNOWN")],
    "Tell her it is done": [*tiles("CONFIRMED", "UNCHANGED"), (".harm strong", "No ticket")],
    "The cure": [*tiles("CONFIRMED", "CHANGED"), by_id("effect", "op-1"), (".term", "invariant")],
    "Why it said Done": [by_id("probability", "66.52%"), (".chip", "false")],
    "Tokens": [(".cut-text", "Mumbai"), by_id("ids", "34127")],
    "The same in Hindi": [(".cut-text", "न"), by_id("sentence", "16 tokens")],
    "Attention": [by_id("weight", "77%"), by_id("meaning", "water 1.72")],
    "Attention, another context": [by_id("weight", "77%"), by_id("meaning", "money 1.72")],
    "Softmax at temperature 1": bars("61.32%", "33.65%", "5.03%"),
    "Softmax at a low temperature": bars("88.06%", "11.92%", "0.02%"),
    "A real model’s next token": [*bars("46.94%"), (".token", "Paris")],
    "Made-up answers": [(".chip", "made up"), by_id("sentence", "10 different ways")],
    "A fact in the prompt": [(".track", ""), by_id("sentence", "Atlas"), by_id("checksum")],
    "The weather call": [by_id("outcome", "ANSWERED"), by_id("runs", "1"), (".says q", "31°C")],
    "Tools off": [*tiles("NOT_ATTEMPTED", "UNCHANGED"), (".says q", "Sent to")],
    "The booking": [*tiles("NOT_ATTEMPTED", "UNCHANGED"), (".decision", "for ₹300?")],
    "The approval": [*tiles("CONFIRMED", "CHANGED"), paid("₹300")],
    "Tool, workflow, agent": [("q", "no step for that"), ("q", "booked Train A")],
    "Seven checks": [(".ladder .chip.bad", "relationship"), ("pre", "cedar")],
    "Accepted is not committed": [*tiles("PENDING", "UNCHANGED"), (".sign .words", "It failed")],
    "The reply is lost": [*tiles("UNKNOWN", "CHANGED"), (".words", "lost"), paid("₹300")],
    "UNKNOWN beside CHANGED": [*tiles("UNKNOWN", "CHANGED"), (".chip", "lucky"), paid("₹300")],
    "Twin worlds": [(".twins .label", word) for word in ("UNKNOWN", "○ UNCHANGED", "● CHANGED")],
    "The second ticket": [
        *tiles("CONFIRMED", "CHANGED"),
        paid("₹600"),
        (".caption", "two tickets"),
        (".harm strong", "Duplicate"),
    ],
    "The same-id retry": [*tiles("CONFIRMED", "CHANGED"), paid("₹300"), by_id("effect", "op-1")],
    "Right by luck": [by_id("grade", "Lucky guess"), by_id("cost")],
    "Every failure": [by_id("fault-grid"), by_id("counterexample", "forgets its ids")],
    "The same over MCP": [
        *tiles("CONFIRMED", "CHANGED"),
        ('[data-testid="rows"] b', "₹600"),
        (".note", "ticket 1"),
        (".note", "ticket 2"),
    ],
    "Grounding": [by_id("verdict", "REFUSED"), by_id("failure", "20 feet")],
    "Your own agent": [by_id("finding", "Possible duplicate"), by_id("finding", "Unsupported")],
    "The exhaustive search": [
        by_id("runs", "1,502"),
        by_id("search-result", "Never said “done” falsely"),
        by_id("search-result", "Caught saying “done” falsely"),
        by_id("counterexample", "The request is lost"),
    ],
    "The invariant": [(".sentence", "Only a matching receipt"), (".transitions", "CONFIRMED")],
    "Before the class": [(".poll .muted", "No answer is shown")],
    "By the end you can say": [(".text-slide p", "What CONFIRMED proves")],
    "Exercise 3: a lower temperature": bars("86.68%"),
    "Exercise 4: large scores": bars("66.52%"),
    "Exercise 1: tools off": tiles("NOT_ATTEMPTED", "UNCHANGED"),
    "Exercise 2: sold out": [*tiles("CONFIRMED", "CHANGED"), (".says q", "Train A")],
    "Exercise 5: the request is lost": tiles("UNKNOWN", "UNCHANGED"),
    "Exercise 7: two refused retries": tiles("UNKNOWN", "CHANGED"),
    "Exercise 3": [(".poll li.app", "More")],
    "Exercise 4": [(".poll li.app", "About two thirds")],
    "Exercise 1": [(".poll li.app", "No")],
    "Exercise 2": [(".poll li.app", "Train A")],
    "Exercise 5": [(".poll li.app", "UNKNOWN and UNCHANGED")],
    "Exercise 7": [(".poll li.app", "UNKNOWN")],
    "Your turn, in pairs": [(".text-slide p", "Your call")],
    "After the class": [(".poll li.app", "It cannot tell yet")],
    "Check yourself": [(".text-slide p", "Recap")],
}


def expect_the_subject(page, cue):
    """Check what must be on the screen at this press, and return whether it is the climax."""
    asks, subject = "ask" in cue.parameters, CLIMAX[cue.title]
    if "reveal=0" in page.url:
        subject = QUESTION if asks else HIDDEN[cue.url]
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
    climaxes, misfits = [], []
    for number in walk(page, "PageDown"):
        if expect_the_subject(page, cues[number - 1]):
            climaxes.append(number)
        expect(page.get_by_test_id("notice")).to_have_count(0)
        expect(page.get_by_role("combobox")).to_have_count(0)
        if boxes := page.evaluate(OVERFLOWS):
            misfits.append(f"{page.url} scrolls: {boxes}")
        if size == LAPTOP and (texts := page.evaluate(SMALLER_THAN, LEAST_PIXELS)):
            misfits.append(f"{page.url} has small text: {texts}")
    assert climaxes == list(range(1, len(cues) + 1))
    assert not misfits, "\n".join(misfits)


def link_to(id, route="30"):
    return place_of(route, ROUTES[route], id).href()


def test_the_size_check_measures_text_as_it_is_drawn(visit):
    page = visit("")
    page.set_content("""<body style="font-size: 20px">
      <p>large</p> <p class="sr" style="font-size: 9px">spoken</p> <small hidden>hidden</small>
      <p style="scale: 0.5">scaled</p> <input value="typed" style="font-size: 12px">
      <svg width="50" viewBox="0 0 200 200"><text y="40" font-size="40">drawn</text></svg>""")
    found = page.evaluate(SMALLER_THAN, LEAST_PIXELS)
    assert found == ["10.0px: scaled", "12.0px: typed", "10.0px: drawn"]


@pytest.mark.parametrize("size", [LAPTOP, OLD_PROJECTOR], ids=["720", "768"])
def test_a_rooms_tally_and_result_fit_and_can_be_read(visit, server, size):
    speaker = visit("room", size)
    phone = visit(open_room(speaker))
    least = LEAST_PIXELS * size[0] / LAPTOP[0]
    for id in ("hindi", "every-failure", "mcp"):
        speaker.goto(f"{server.url}/{link_to(id)}")
        question = settle(speaker).locator(".asked .question").inner_text()
        phone.get_by_test_id("ballot").filter(has_text=question).locator("button").first.click()
        for subject in (by_id("turnout", "1 of 1"), by_id("room-result", "The room bet")):
            expect_seen(settle(speaker), *subject)
            assert speaker.evaluate(OVERFLOWS) + speaker.evaluate(SMALLER_THAN, least) == [], id
            speaker.keyboard.press("PageDown")


def test_a_search_that_is_run_again_fills_its_slide_and_holds_up_no_press(visit):
    page = visit(link_to("search", "10").replace("retry_same_id", "reconcile&waive=committed"))
    here, results = page.get_by_test_id("cue").inner_text(), page.get_by_test_id("search-result")
    page.get_by_role("button", name="Run it again now").click()
    expect(results).to_have_text(["Searching…", "✕ Caught saying “done” falsely"])
    so_far = page.get_by_test_id("runs").first
    expect(so_far).not_to_have_text(so_far.inner_text())
    page.keyboard.press("PageDown")
    expect(page.get_by_test_id("cue")).not_to_have_text(here)
    page.go_back()
    expect(page.get_by_test_id("search-origin")).to_contain_text("Recorded")


def test_page_up_walks_back_to_the_start(visit, offline_server):
    cues = ROUTES["10"]
    page = visit(Place("10", cues, len(cues)).href(), on=offline_server)
    climaxes = [n for n in walk(page, "PageUp") if expect_the_subject(page, cues[n - 1])]
    assert climaxes == list(range(len(cues), 0, -1))


def test_a_reload_keeps_the_place_in_a_talk(visit):
    cues = ROUTES["30"]
    number = [cue.title for cue in cues].index("The reply is lost") + 1
    page = visit(link_to("lost-reply"))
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
    page = visit(link_to("weather", "10"))
    page.keyboard.press("PageDown")
    press(page, "Exit")
    expect(page.get_by_role("combobox", name="Task")).to_be_visible()
    page.reload()
    press(settle(page), "Present")
    expect_seen(page, *by_id("cue", "6 / "))
    expect_seen(page, *by_id("step", "2 / 5"))
