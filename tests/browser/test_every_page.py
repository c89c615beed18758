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
  const state = (view) => [innerWidth, view.offsetWidth, view.offsetHeight, view.outerHTML].join();
  const views = [...document.querySelectorAll(".view")].filter((view) => !scanned.has(state(view)));
  views.forEach((view) => scanned.add(state(view)));
  return views.length ? (await axe.run(views, { resultTypes: ["violations"] })).violations : [];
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
        tabs.nth(index).click()
        label = settle(page) and tabs.nth(index).inner_text()
        if tabs.nth(index).get_attribute("aria-pressed") == "true":
            page.wait_for_function(TAB_SHOWS_WORDS)
        yield label


@each_lesson
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_sideways_scroll_and_no_serious_finding(visit, lesson, theme):
    # Each tab is opened at the size that the last one ended on, and the themes start at either end.
    sizes = [LAPTOP, PROJECTOR, PHONE][:: 1 if theme == "light" else -1]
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
        sizes.reverse()
    assert problems == []


@each_lesson
def test_the_projector_view_fits_at_every_step(visit, lesson):
    page = visit(f"{lesson.url}?present=1&step=1")
    counter = page.get_by_test_id("step")
    for step in range(int(counter.inner_text().split("/")[1]) if counter.count() else 1):
        for size in (PROJECTOR, LAPTOP):
            resize(page, size)
            assert not page.evaluate(SCROLLS), (step + 1, size)
            expect_seen(page, INSTRUMENTS[lesson.url])
            if counter.count():
                expect_seen(page, '[data-testid="step"]', f"{step + 1} /")
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("url", ["", "failure-lab"])
def test_the_first_pages_load_no_chart_library_and_no_highlighter(visit, url):
    page = visit(url)
    expect_instrument(page, url)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert len(loaded) > 5
    assert [name for name in loaded if "plotly" in name.lower() or "Highlighter" in name] == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_stops_the_animation(visit, motion, moves):
    page = visit("failure-lab?step=1", reduced_motion=motion)
    page.keyboard.press("PageDown")
    name = page.locator(".newest .arrow").evaluate(
        "(arrow) => getComputedStyle(arrow).animationName"
    )
    assert (name != "none") == moves


def test_the_lab_works_by_keyboard_alone(visit):
    page = visit("failure-lab")
    reconcile = page.get_by_role("link", name="Ask for the status")
    for _ in range(40):
        page.keyboard.press("Tab")
        if reconcile.evaluate("(link) => link === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("outcome")).to_have_text("CONFIRMED")
