import re
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import LAPTOP, NoBrowser, chromium, new_visitor, settle
from tests.tools.proxy import proxied
from tests.tools.server import STREAMLIT, serve

expect.set_options(timeout=20_000)
RECONNECTING = re.compile(
    "WebSocket|Cannot send rerun|server is not responding|/_stcore/(health|host-config)"
)
FORGET_ON_LEAVING = """addEventListener("pagehide", () => {
  localStorage.clear();
  sessionStorage.clear();
})"""


@pytest.fixture(scope="package")
def browser():
    try:
        with chromium(prefer_shell=True) as found:
            yield found
    except NoBrowser as advice:
        pytest.skip(f"BROWSER TESTS WERE SKIPPED. {advice}")


@pytest.fixture(scope="package")
def server(browser):
    with serve() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="package")
def offline_server(browser):
    """No live model. A secret switches it off, as on Community Cloud."""
    with TemporaryDirectory() as folder:
        secrets = Path(folder, "secrets.toml")
        secrets.write_text("DID_IT_HAPPEN_LIVE_MODEL = false")
        with serve((*STREAMLIT, "app.py", f"--secrets.files={secrets}"), HF_HUB_OFFLINE="1") as off:
            yield off


@pytest.fixture(scope="package")
def _proxy(server):
    with proxied(server) as proxy:
        yield proxy


@pytest.fixture
def network(_proxy):
    """Visit `on=network`, and then slow it or cut it."""
    yield _proxy
    _proxy.lag = 0
    _proxy.mend()


class Tabs:
    """Each tab has a context of its own. One that has loaded Streamlit does so again at half the
    cost, so tabs are lent again, with nothing kept of their last visitor but cached files."""

    def __init__(self, browser):
        self._browser, self._spare = browser, {False: [], True: []}

    @contextmanager
    def lend(self, size=LAPTOP, theme="light", *, reduced_motion="no-preference", has_touch=False):
        spare = self._spare[has_touch]
        page = spare.pop() if spare else new_visitor(self._browser, has_touch=has_touch)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=theme, reduced_motion=reduced_motion)
        yield page
        self._wipe(page)
        spare.append(page)

    def _wipe(self, page):
        if page.url != "about:blank":
            page.evaluate(FORGET_ON_LEAVING)
            page.goto("about:blank")
        page.unroute_all()
        page.context.clear_cookies()
        page.mouse.move(0, 0)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(tabs, server):
    """Open a link as a new visitor. An error, or a request to another host, fails the test."""
    pages, problems, lent = [], [], ExitStack()

    def on_console(message):
        # Streamlit probes for its own base path under a deep link, and one probe must fail.
        # So must its attempts to reconnect, while a test has cut the network.
        expected = "/_stcore/" in message.location["url"] or RECONNECTING.search(message.text)
        if message.type == "error" and not expected:
            problems.append(f"{message.text} {message.location['url']}")

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            problems.append(f"A request went to {request.url}")

    listeners = {
        "pageerror": lambda error: problems.append(str(error)),
        "console": on_console,
        "request": on_request,
    }

    def open_link(link, *look, on=server, **options):
        page = lent.enter_context(tabs.lend(*look, **options))
        pages.append(page)
        for event, listener in listeners.items():
            page.on(event, listener)
            lent.callback(page.remove_listener, event, listener)
        page.goto(f"{on.url}/{link.removeprefix('./')}")
        return settle(page)

    with lent:
        yield open_link
        tracebacks = sum(page.get_by_test_id("stException").count() for page in pages)
    assert (problems, tracebacks) == ([], 0)
