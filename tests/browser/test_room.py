from playwright.sync_api import expect

from pages.classroom.routes import place_of
from pages.classroom.talks import ROUTES
from tests.browser.actions import expect_seen, follow, open_room, press, start_the_talk
from tests.tools.chromium import PHONE, settle, walk
from tests.tools.server import ROOT


def test_a_speaker_and_three_phones(visit):
    speaker = visit("room")
    speaker.get_by_role("button", name="Open a room").click()
    invitation = speaker.get_by_test_id("room-link").inner_text()
    phones = [visit(invitation.rsplit("/", 1)[1], PHONE) for _ in range(3)]
    expect(speaker.get_by_test_id("head-count")).to_have_text("3")

    # Each wait is far shorter than the phones' poll, so these also show that they are woken.
    follow(speaker, "Start the 10-minute talk")
    for phone, choice in zip(phones[:2], ["Nothing yet", "Asha has a ticket"], strict=True):
        phone.get_by_role("button", name=choice).click(timeout=20_000)
        expect(phone.get_by_test_id("ballot")).to_contain_text("Your bet is in")
    expect(speaker.get_by_test_id("votes")).to_have_text(["1", "0", "1"])
    assert "four different worlds" not in phones[2].content()

    phones[1].reload()
    expect(phones[1].get_by_test_id("ballot")).to_contain_text("Your bet is in: Asha has")
    speaker.reload()
    expect(speaker.get_by_test_id("turnout")).to_have_text("2 of 3 have voted.")

    secret = speaker.evaluate("sessionStorage.speaker").split(":")[1]
    assert secret not in speaker.url + speaker.content()
    onlooker = visit(speaker.url.rsplit("/", 1)[1])
    onlooker.keyboard.press("PageDown")
    expect(settle(onlooker).get_by_test_id("bet-answer")).to_be_visible()
    phones[2].get_by_role("button", name="Nothing yet").click()
    expect(speaker.get_by_test_id("votes")).to_have_text(["1", "0", "2"])

    speaker.keyboard.press("PageDown")
    expect(speaker.get_by_test_id("room-result")).to_be_visible()
    expect(speaker.get_by_test_id("room-result")).to_contain_text("✓ Nothing yet: 2")
    expect(phones[0].get_by_test_id("ballot")).to_contain_text("Right: Nothing yet")
    expect(phones[1].get_by_test_id("ballot")).to_contain_text("Not quite")

    assert any("ask=blind_retry" in speaker.url for _ in walk(speaker, "PageDown"))
    expect(phones[1].get_by_test_id("ballot")).to_contain_text("What is paid for?")

    speaker.goto(invitation.split("?")[0])
    speaker.get_by_role("button", name="Close the room").click()
    expect(phones[0].get_by_test_id("notice")).to_contain_text("is closed")


def test_only_forward_ends_a_vote_and_a_closed_one_can_be_reopened(visit):
    speaker = visit("room")
    phone = visit(open_room(speaker), PHONE)
    start_the_talk(speaker)
    for key in ("b", ".", "Escape", "PageUp", "Space"):
        speaker.keyboard.press(key)
    expect(settle(speaker).get_by_test_id("bet-answer")).to_be_hidden()
    press(phone, "Asha has a ticket")
    press(speaker, "Reveal")
    expect(phone.get_by_test_id("ballot")).to_contain_text("This vote is closed")
    expect(speaker.get_by_test_id("vote-closed")).to_be_visible()

    press(speaker, "Reopen the vote")
    expect(speaker.get_by_test_id("bet-answer")).to_be_hidden()
    press(phone, "Nothing yet")
    expect(speaker.get_by_test_id("votes")).to_have_text(["0", "0", "1"])
    speaker.keyboard.press("PageDown")
    expect(phone.get_by_test_id("ballot")).to_contain_text("Right: Nothing yet")


def test_going_back_from_an_open_vote_leaves_it_open(visit, server):
    speaker = visit("room")
    phone = visit(open_room(speaker), PHONE)
    speaker.goto(f"{server.url}/{place_of('30', ROUTES['30'], 'cooler').href()}")
    for key in ("PageUp", "PageDown"):
        settle(speaker).keyboard.press(key)
    settle(speaker)
    press(phone, "The true answer takes the lead")
    expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")


def test_a_phone_in_a_room_that_closes_can_type_another_code(visit):
    first, second = visit("room"), visit("room")
    phone, code = visit(open_room(first), PHONE), open_room(second)[-5:]
    press(first, "Close the room")
    phone.get_by_role("textbox", name="Room code").fill(code.lower())
    phone.keyboard.press("Enter")
    expect(phone.get_by_test_id("ballot")).to_contain_text(f"Room {code}")
    expect(second.get_by_test_id("head-count")).to_have_text("1")


def test_a_phone_joins_from_the_start_page_and_finds_its_way_back_from_a_lesson(visit):
    code = open_room(visit("room"))[-5:]
    phone = visit("", PHONE)
    follow(phone, "Join")
    expect(phone.get_by_text("Back to room")).to_be_hidden()
    phone.get_by_role("textbox", name="Room code").fill(code)
    press(phone, "Join")
    expect_seen(phone, '[data-testid="ballot"]', f"Room {code}")
    for name in ("Your call", "Room"):
        phone.get_by_test_id("stExpandSidebarButton").click()
        phone.get_by_test_id("stSidebarNav").get_by_text(name).click()
        phone.wait_for_function("(name) => document.title.startsWith(name)", arg=name)
        expect(phone.get_by_test_id("stSidebar")).not_to_be_in_viewport()
    follow(settle(phone), f"Back to room {code}")
    expect_seen(phone, '[data-testid="ballot"]', f"Room {code}")


def test_a_seat_saved_in_version_1_is_taken_again(visit, server):
    sample = (ROOT / "tests" / "scripts" / "seat-1.json").read_text(encoding="utf-8")
    speaker = visit("room")
    speaker.evaluate("sessionStorage.speaker = 'BCDFG:sample-secret'")
    speaker.reload()
    press(speaker, "Reopen the room")
    start_the_talk(speaker)
    phones = [visit("room", PHONE) for _ in range(2)]
    for phone in phones:
        phone.evaluate("(text) => localStorage.setItem('did-it-happen:seat', text)", sample)
        phone.goto(f"{server.url}/room?code=BCDFG")
        if phone is phones[0]:
            press(phone, "Nothing yet")
        expect(phone.get_by_test_id("ballot")).to_contain_text("Your bet is in: Nothing yet")
    expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")
