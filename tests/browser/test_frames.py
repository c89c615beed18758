"""The app inside another page: a course site's embed, and a stand-in for Community Cloud."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import new_visitor
from tests.tools.server import STREAMLIT, serve

from .actions import expect_step, expect_tiles, shared_link

# As Cloud's outer page: it frames its own address, and follows what the frame tells it.
CLOUD = """<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0">
<iframe style="position:fixed;inset:0;width:100%;height:100%;border:0"></iframe>
<div id="badges" style="position:fixed;right:0;bottom:0;width:137px;height:46px"></div>
<script>
document.querySelector("iframe").src = `/~/+${location.pathname}${location.search}`;
addEventListener("message", ({ data }) => {
  const show = (address) => history.replaceState(null, "", address);
  if (data.type === "SET_QUERY_PARAM") show(location.pathname + data.queryParams);
  if (data.type === "SET_CURRENT_PAGE_NAME") show(`/${data.currentPageName}${location.search}`);
});
</script>"""


@pytest.fixture(scope="module")
def cloud(browser):
    with serve((*STREAMLIT, "app.py", "--server.baseUrlPath=~/+")) as server:
        yield server


@pytest.fixture
def page(browser):
    tab = new_visitor(browser)
    yield tab
    tab.context.close()


@pytest.fixture
def on_cloud(page, cloud):
    """Open a link in the stand-in, and give its frame."""
    page.route(
        lambda url: "/~/+/" not in url and url.startswith("http"),
        lambda route: route.fulfill(body=CLOUD, content_type="text/html"),
    )
    return lambda link: page.goto(f"{cloud.url}/{link}") and page.frame_locator("iframe")


@pytest.fixture
def course_site(server, tmp_path):
    """Another site's page, with two lessons embedded."""
    embed = '<iframe src="{}/{}?embed=true" width=1200 height=700></iframe>'
    lessons = (embed.format(server.url, lesson) for lesson in ("tool-call", "agent-loop"))
    (tmp_path / "index.html").write_text("".join(lessons))
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_on_cloud_the_address_bar_a_reload_and_share_follow_the_lesson(page, on_cloud, cloud):
    frame = on_cloud("failure-lab?scenario=train")
    frame.get_by_role("link", name="Ask for the status").click()
    expect_tiles(frame, "CONFIRMED", "CHANGED")
    for before in ("Before: Softmax", "Before: Agent loop"):
        frame.get_by_role("link", name=before).click()
    expect_step(frame, re.compile("^1 /"))
    frame.get_by_role("button", name="Next →").click()
    expect(page).to_have_url(f"{cloud.url}/agent-loop?step=2")
    page.reload()
    expect(frame.get_by_test_id("step")).to_have_text(re.compile("^2 /"))
    assert shared_link(frame) == f"{cloud.url}/agent-loop?step=2"


def test_on_cloud_a_phones_step_buttons_are_clear_of_the_badges(page, on_cloud):
    frame = on_cloud("failure-lab?step=3")
    page.set_viewport_size({"width": 390, "height": 820})
    step = frame.get_by_role("button", name="Next →")
    expect(step).to_be_in_viewport(ratio=1)
    button, badges = step.bounding_box(), page.locator("#badges").bounding_box()
    assert button["y"] + button["height"] <= badges["y"]


def test_an_embed_reopens_on_its_own_lesson_at_its_step(page, course_site):
    page.goto(course_site)
    frame, other = (page.locator("iframe").nth(number).content_frame for number in (0, 1))
    frame.get_by_role("button", name="Next →").click()
    expect_step(frame, "2 / 5")
    frame.get_by_role("link", name="Next: Agent loop").click()
    expect(frame.get_by_role("heading", level=1)).to_have_text("What makes it an agent?")
    frame.get_by_role("button", name="Next →").click()
    page.reload()
    expect_step(frame, "2 / 5")
    expect(frame.get_by_role("heading", level=1)).to_have_text("Who runs the tool?")
    expect_step(other, "1 / 9")


def test_a_clicker_works_on_cloud_without_a_first_click(page, on_cloud):
    frame = on_cloud("?ask=claim&reveal=0&present=1&route=10&cue=claim")
    expect(frame.get_by_role("button", name="Reveal")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(frame.get_by_test_id("bet-answer")).to_be_visible()
