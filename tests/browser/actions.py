"""What a visitor does and reads, for the browser tests."""

from playwright.sync_api import expect

from tests.tools.chromium import settle


def choose(page, menu, option):
    box = page.get_by_role("combobox", name=menu)
    if box.evaluate("(box) => box.tagName") == "SELECT":
        box.select_option(label=option)
    else:
        box.click()
        page.get_by_role("option", name=option).click()
    settle(page)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def switch(page, label):
    page.get_by_test_id("stCheckbox").filter(has_text=label).get_by_text(label).click()
    settle(page)


def open_tab(page, label):
    page.get_by_test_id("tab").filter(has_text=label).click()
    settle(page)


def expect_tiles(page, outcome, database):
    expect(page.get_by_test_id("outcome")).to_have_text(outcome)
    expect(page.get_by_test_id("database")).to_have_text(database)


def expect_step(page, step):
    expect(page.get_by_test_id("step")).to_have_text(step)


def messages_sent(page):
    """A list that grows whenever the page sends the server anything. It needs a reload."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent
