"""What a visitor does and reads, for the browser tests."""

from playwright.sync_api import expect

from tests.tools.chromium import settle

# For each page, the heart of its instrument: what is missing if the page is blank.
INSTRUMENTS = {
    "": '[data-testid="narration"]',
    "tokens": '[data-testid="ids"]',
    "attention": '[data-testid="weight"]',
    "softmax": '[data-testid="probability"]',
    "generate": '[data-testid="probability"]',
    "tool-call": '[data-testid="outcome"]',
    "agent-loop": '[data-testid="outcome"]',
    "mcp": '[data-testid="outcome"]',
    "failure-lab": '[data-testid="outcome"]',
    "your-call": '[data-testid="news"]',
    "every-failure": '[data-testid="fault-grid"]',
    "write-it": '[data-testid="editor"]',
    "grounding": '[data-testid="verdict"]',
    "audit": '[data-testid="finding"]',
    "recap": '[data-testid="quiz"]',
    "room": 'button:has-text("Open a room")',
    "teach": '[data-testid="tab"], [data-testid="talks"]',
    "slide": '[data-testid="slide"]',
    "speaker": '[data-testid="timer"]',
}
_ON_TOP = """(element) => {
  const [widest] = [...element.getClientRects()].sort((one, other) => other.width - one.width);
  const { left, top, width, height } = widest;
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).select_option(label=option)
    settle(page)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def open_from_menu(page, section, name):
    page.get_by_test_id("stHeader").get_by_text(section).first.click()
    page.get_by_test_id("stTopNavPopover").get_by_text(name).click()
    page.wait_for_function("(name) => document.title.startsWith(name)", arg=name)
    settle(page)


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("share-link")).to_be_visible()
    return page.get_by_test_id("share-link").input_value()


def expect_online(page, online=True):
    connected = page.locator("[data-test-connection-state=CONNECTED]")
    expect(connected).to_have_count(int(online), timeout=60_000)


def switch(page, label):
    page.get_by_role("switch", name=label).click()
    settle(page)


def open_tab(page, label):
    page.get_by_test_id("tab").filter(has_text=label).click()
    settle(page)


def expect_tiles(page, outcome, database):
    for name, word in (("outcome", outcome), ("database", database)):
        expect(page.get_by_test_id(name)).to_have_text(word)
        expect(page.get_by_test_id(name)).to_be_visible()


def expect_instrument(page, url):
    expect(page.locator(INSTRUMENTS[url]).first).to_be_visible()


def expect_seen(page, selector, text=""):
    """A person sees all of it without scrolling: it is drawn, unclipped and under nothing."""
    found = page.locator(selector).filter(has_text=text, visible=True).first
    expect(found).to_be_in_viewport(ratio=0.99)
    assert found.evaluate(_ON_TOP), f"{selector} is covered"


def expect_step(page, step):
    expect(page.get_by_test_id("step")).to_have_text(step)
    expect(page.get_by_test_id("step")).to_be_visible()


def messages_sent(page):
    """A list that grows whenever the page sends the server anything. It needs a reload."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def open_room(speaker):
    """The link that its phones open."""
    press(speaker, "Open a room")
    return speaker.get_by_test_id("room-link").inner_text().rsplit("/", 1)[1]


def start_the_talk(speaker):
    follow(speaker, "Start the 10-minute talk")
