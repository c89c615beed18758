from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import NoBrowser, chromium, new_visitor, settle
from tests.tools.server import serve

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as found:
            yield found
    except NoBrowser as advice:
        pytest.skip(f"BROWSER TESTS WERE SKIPPED. {advice}")


@pytest.fixture(scope="package")
def server(browser):
    with serve() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visit(browser, server):
    """Open a link as a new visitor. An error, or a request to another host, fails the test."""
    pages, problems = [], []

    def on_console(message):
        # Streamlit probes for its own base path under a deep link, and one probe must fail.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            problems.append(f"{message.text} {message.location['url']}")

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            problems.append(f"A request went to {request.url}")

    def open_link(link, *look, on=server, **options):
        page = new_visitor(browser, *look, **options)
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", on_console)
        page.on("request", on_request)
        page.goto(f"{on.url}/{link.removeprefix('./')}")
        return settle(page)

    yield open_link
    tracebacks = sum(page.get_by_test_id("stException").count() for page in pages)
    for page in pages:
        page.context.close()
    assert (problems, tracebacks) == ([], 0)
