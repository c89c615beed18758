"""What holds for every page in a browser. `visit` also fails on console errors and other hosts."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.widgets.course import LESSONS
from tests.browser.actions import INSTRUMENTS, expect_instrument, expect_seen
from tests.tools.chromium import LAPTOP, PHONE, PROJECTOR, resize, settle

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: lesson.name)
SIDEWAYS = """() => [document.documentElement, document.querySelector('[data-testid="stMain"]')]
  .some((box) => box.scrollWidth > box.clientWidth)"""
SCROLLS = """() => {
  const main = document.querySelector('[data-testid="stMain"]');
  return main.scrollHeight > main.clientHeight + 1;
}"""

TAB_SHOWS_WORDS = """() => {
  const views = [...document.querySelectorAll(".view")];
  const place = (part) => views.findIndex((view) => view.querySelector(part));
  const panel = views.slice(place(".tabs") + 1, place(".limits"));
  const shown = panel.filter((view) => view.checkVisibility());
  return shown.map((view) => view.innerText).join(" ").split(" ").length > 10;
}"""
# A view that has been scanned at this width, and has not changed since, would give the same answer.
SCAN_NEW_VIEWS = """async () => {
  window.scanned ??= new Set();
  const look = (element) => {
    const { color, backgroundColor, opacity, fontSize, visibility } = getComputedStyle(element);
    return [color, backgroundColor, opacity, fontSize, visibility];
  };
  const views = [...document.querySelectorAll(".view")].filter((view) => {
    const looks = [view, ...view.querySelectorAll("*")].map(look);
    const state = [innerWidth, view.offsetWidth, view.offsetHeight, view.outerHTML, looks].join();
    return !scanned.has(state) && scanned.add(state);
  });
  const options = { resultTypes: ["violations"], selectors: false };
  return views.length ? (await axe.run(views, options)).violations : [];
}"""


def serious_findings(page):
    found = page.evaluate(SCAN_NEW_VIEWS)
    return [
        (finding["id"], node["html"][:160])
        for finding in found
        if finding["impact"] in {"serious", "critical"}
        for node in finding["nodes"]
    ]


def with_each_tab(page):
    yield "at first"
    tabs = page.get_by_test_id("tab")
    for index in range(tabs.count()):
        tab = tabs.nth(index)
        was_open = tab.get_attribute("aria-pressed") == "true"
        tab.click()
        settle(page)
        if is_open := tab.get_attribute("aria-pressed") == "true":
            page.wait_for_function(TAB_SHOWS_WORDS)
        if not (was_open and is_open):  # else this is the page as it was at first
            yield tab.inner_text()


@pytest.mark.parametrize("theme", ["light", "dark"])
@each_lesson
def test_no_sideways_scroll_and_no_serious_finding(visit, lesson, theme):
    # Themes differ only in colour, and on a projector only the layout is checked.
    sizes = [LAPTOP, PROJECTOR, PHONE] if theme == "light" else [PHONE, LAPTOP]
    page = visit(lesson.url, sizes[0], theme, reduced_motion="reduce")
    page.evaluate(Axe().axe_script)
    problems = []
    for tab in with_each_tab(page):
        for size in sizes:
            resize(page, size)
            expect_instrument(page, lesson.url)
            if page.evaluate(SIDEWAYS):
                problems.append((tab, size, "scrolls sideways"))
            if size != PROJECTOR:
                problems += [(tab, size, *finding) for finding in serious_findings(page)]
        sizes.reverse()  # the next tab starts at this size, which saves a resize
    assert problems == []


@each_lesson
def test_the_projector_view_fits_at_every_step(visit, lesson):
    page = visit(f"{lesson.url}?present=1&step=1")
    counter = page.get_by_test_id("step")
    steps = range(1, int(counter.inner_text().split("/")[1]) + 1) if counter.count() else [None]
    # Forwards at one size and back at the other, since a resize costs far more than a step.
    for size, key, order in ((PROJECTOR, "PageDown", steps), (LAPTOP, "PageUp", steps[::-1])):
        resize(page, size)
        for step in order:
            if step != order[0]:
                page.keyboard.press(key)
                settle(page)
            assert not page.evaluate(SCROLLS), (step, size)
            expect_seen(page, INSTRUMENTS[lesson.url])
            if step:
                expect_seen(page, '[data-testid="step"]', f"{step} /")


@pytest.mark.parametrize("url", ["", "failure-lab"])
def test_the_first_pages_load_no_chart_library_and_no_highlighter(visit, url):
    page = visit(url)
    expect_instrument(page, url)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert len(loaded) > 5
    assert [name for name in loaded if "plotly" in name.lower() or "Highlighter" in name] == []


def test_the_lab_works_by_keyboard_alone(visit):
    page = visit("failure-lab")
    reconcile = page.get_by_role("link", name="Ask for the status")
    for _ in range(40):
        page.keyboard.press("Tab")
        if reconcile.evaluate("(link) => link === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("outcome")).to_have_text("CONFIRMED")
