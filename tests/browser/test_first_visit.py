"""What a visitor sees while scripts are on their way."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from core.transcripts.example import EXAMPLE
from tests.tools.chromium import LAPTOP, PHONE, new_visitor, settle
from tests.tools.server import WRAPPED, serve

STREAMLITS_FILES = re.compile("/static/")
PAPER = {"light": "rgb(250, 249, 246)", "dark": "rgb(20, 19, 26)"}
PAINTED = "performance.getEntriesByName('first-contentful-paint').length"
RECORD_TITLES = """window.titles = new Set();
(function record() {
  titles.add(document.title);
  requestAnimationFrame(record);
})()"""


@pytest.fixture(scope="module")
def wrapper(browser):
    with serve(WRAPPED) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def newcomer(browser):
    """Opens a tab with an empty cache."""
    pages = []

    def open_tab(*look, **options):
        pages.append(new_visitor(browser, *look, **options))
        return pages[-1]

    yield open_tab
    for page in pages:
        page.context.close()


def hold_back(page, pattern):
    """Returns a function that lets these requests through."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        page.route(pattern, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


def mark_of(page):
    return page.get_by_role("status").filter(has_text="Did It Happen?")


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_the_mark_shows_before_any_file_and_leaves_with_the_page(newcomer, wrapper, size, theme):
    page = newcomer(size, theme)
    page.add_init_script(RECORD_TITLES)
    release = hold_back(page, re.compile("/static/(?!js/BidiComponent)"))
    release_the_views = hold_back(page, "**/BidiComponent.*")
    page.goto(f"{wrapper.url}/failure-lab", wait_until="commit")
    page.wait_for_function(PAINTED)
    mark = mark_of(page)
    expect(mark).to_have_css("background-color", PAPER[theme])
    for part in (mark.get_by_text("Did It Happen?"), mark.get_by_text("Loading the course…")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(mark.get_by_text("did not load")).to_be_hidden()
    assert page.evaluate("document.getAnimations().length") == 1

    release()
    page.get_by_test_id("stSkeleton").first.wait_for()
    expect(mark).to_be_visible()

    release_the_views()
    expect(settle(page).get_by_test_id("outcome").first).to_be_visible()
    assert mark.count() == 0
    assert page.evaluate("[...titles].filter(Boolean)") == ["Failure lab · Did It Happen?"]
    # So Streamlit's stylesheet, which no longer holds back the first paint, does apply.
    assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")


def test_the_mark_stands_still_for_reduced_motion_and_takes_the_chosen_theme(newcomer, wrapper):
    page = newcomer(reduced_motion="reduce")
    page.goto(f"{wrapper.url}/softmax")
    settle(page).get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", PAPER["dark"])
    hold_back(page, STREAMLITS_FILES)
    page.reload(wait_until="commit")
    expect(mark_of(page)).to_have_css("background-color", PAPER["dark"])
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_mark_says_when_streamlits_script_is_lost_and_offers_another_try(newcomer, wrapper):
    page = newcomer()
    page.route(STREAMLITS_FILES, lambda route: route.abort())
    page.goto(wrapper.url)
    expect(page.get_by_text("The course did not load.")).to_be_visible()
    expect(page.get_by_text("Loading the course…")).to_be_hidden()
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(mark_of(page)).to_have_count(0)


def without_patience(page):
    """The mark's time limit never comes, so only what the page shows can take it away."""
    page.add_init_script("""{
      const start = setTimeout;
      window.setTimeout = (...given) => (given[1] >= 15_000 ? 0 : start(...given));
    }""")
    return page


def test_the_mark_does_not_cover_a_connection_error(newcomer, wrapper):
    page = without_patience(newcomer())
    page.route("**/_stcore/**", lambda route: route.abort())
    page.goto(wrapper.url)
    expect(page.get_by_text("Connection error")).to_be_visible()
    assert mark_of(page).count() == 0


def test_the_mark_does_not_cover_an_error_in_place_of_the_page(newcomer, wrapper):
    page = without_patience(newcomer())
    page.route("**/BidiComponent.*", lambda route: route.abort())
    page.goto(wrapper.url)
    expect(page.get_by_role("alert").first).to_be_visible()
    assert mark_of(page).count() == 0


def test_the_mark_leaves_in_the_end_if_the_server_says_nothing(newcomer, wrapper):
    page = newcomer()
    page.clock.install()
    page.route_web_socket("**/_stcore/stream", lambda _: None)
    page.goto(wrapper.url)
    expect(page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED"
    )
    expect(mark_of(page)).to_be_visible()
    page.clock.fast_forward(15_000)
    assert mark_of(page).count() == 0


def test_a_file_goes_up_and_a_report_comes_down(visit, wrapper):
    page = visit("audit?source=upload", on=wrapper)
    file = {"name": "run.json", "mimeType": "application/json", "buffer": EXAMPLE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_test_id("finding")).to_have_count(2)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the report").click()
    assert json.loads(Path(saved.value.path()).read_bytes())["counts"]["unknown"] == 1


def test_an_embed_may_ask_for_no_mark(newcomer, wrapper):
    page = newcomer()
    hold_back(page, STREAMLITS_FILES)
    page.goto(f"{wrapper.url}/?embed=true&embed_options=hide_loading_screen", wait_until="commit")
    page.wait_for_selector("#root", state="attached")
    assert mark_of(page).count() == 0


@pytest.mark.parametrize(("entry", "size"), [("server", LAPTOP), ("wrapper", PHONE)])
def test_a_placeholder_keeps_a_charts_place_while_plotly_loads(request, newcomer, entry, size):
    page = newcomer(size)
    release = hold_back(page, "**/PlotlyChart.*")
    page.goto(f"{request.getfixturevalue(entry).url}/softmax?tab=temperature")
    box = page.locator('[class*="st-key-chart-"]')
    expect(box).to_match_aria_snapshot("- text: Loading the chart…")
    sentence = page.locator('[data-view="temperature-chart-text"]')
    expect(sentence).to_be_visible()
    placeholder = box.evaluate(
        """(box) => {
          const { width, height } = getComputedStyle(box, "::before");
          return [width, height].map(parseFloat);
        }"""
    )
    gap = """(sentence) => sentence.getBoundingClientRect().top
      - document.querySelector('[class*="st-key-chart-"]').getBoundingClientRect().top"""
    before = sentence.evaluate(gap)

    release()
    drawn = settle(page).locator(".main-svg").first.bounding_box()
    assert placeholder == pytest.approx([drawn["width"], drawn["height"]], abs=1)
    assert sentence.evaluate(gap) == before
    assert "Loading the chart…" not in box.aria_snapshot()
