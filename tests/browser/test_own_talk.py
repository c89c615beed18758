"""A speaker builds a talk, gives it, and takes the results away."""

import csv
import io
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from pages.classroom.cues import LIMITS, MAX_LINES, MAX_OPTIONS
from pages.classroom.talk_file import read_talk
from tests.browser.actions import (
    expect_online,
    expect_seen,
    expect_step,
    expect_tiles,
    follow,
    open_room,
    press,
    shared_link,
)
from tests.browser.test_talks import LEAST_PIXELS, OVERFLOWS, SMALLER_THAN
from tests.tools.chromium import LAPTOP, OLD_PROJECTOR, PHONE, settle
from tests.tools.server import ROOT, serve

SAMPLE = (ROOT / "tests" / "scripts" / "talk-1.toml").read_bytes()
QUESTION = "=1+1 <b>Did</b> it **happen**?"
OPTIONS = ["Yes <img src=x>", "@No", 'नहीं पता, "maybe"']


def upload(page, content, name="talk.toml"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def with_talk(page, content=SAMPLE):
    upload(page, content)
    expect(page.get_by_role("status").filter(has_text="Your talk now has")).to_be_visible()
    return settle(page)


def names(page):
    return page.get_by_test_id("cue-row").locator("[data-name]")


def downloaded(page, button):
    with page.expect_download() as saving:
        page.get_by_role("button", name=button, exact=True).click()
    return saving.value.path().read_bytes()


def on(page, key="PageDown"):
    page.keyboard.press(key)
    return settle(page)


@pytest.fixture
def speakers_view():
    opened = []

    def open_from(projector):
        with projector.context.expect_page() as opening:
            projector.get_by_role("button", name="Notes").click()
        opened.append(opening.value)
        return settle(opening.value)

    yield open_from
    for window in opened:
        window.close()


def test_a_talk_is_built_carried_to_another_browser_and_given_to_three_phones(
    visit, server, speakers_view
):
    home = visit("teach")
    press(home, "+ Text slide")
    home.get_by_role("textbox", name="Heading").fill("Welcome <i>all</i>")
    home.get_by_role("textbox", name=re.compile("^Text")).fill("![x](http://127.0.0.1/x.png)\n$1$")
    home.get_by_role("textbox", name="Notes").fill("Secret: smile.")
    home.goto(f"{server.url}/failure-lab?scenario=train&policy=retry_new_id")
    press(settle(home), "Share")
    press(home, "Add to my talk")
    expect_seen(home, "[data-added]", "Added as cue 2")
    follow(home, "Edit my talk")
    press(home, "+ Poll")
    home.get_by_role("textbox", name="Question").fill(QUESTION)
    for number, option in enumerate(OPTIONS, 1):
        home.get_by_role("textbox", name=f"Option {number}").fill(option)
    home.get_by_role("textbox", name="Notes").fill("Secret: wait for hands.")
    press(home, "Ask it again at the end")
    home.get_by_role("radio", name="Right answer: number 3").last.check()
    file = downloaded(home, "Download")

    speaker = with_talk(visit("teach"), file)
    expect(names(speaker)).to_have_count(4)
    follow(speaker, "open a room")
    invitation = open_room(speaker)
    phones = [visit(invitation, PHONE) for _ in range(3)]
    follow(speaker, "Start my talk")
    expect_seen(speaker, ".text-slide h2", "Welcome <i>all</i>")
    expect_seen(speaker, ".text-slide p", "![x](http://127.0.0.1/x.png)")
    lectern = speakers_view(speaker)
    expect_seen(lectern, '[data-testid="notes"]', "Secret: smile.")
    expect_seen(lectern, '[data-testid="next-cue"]', "The reply is lost")
    shown = [speaker.content(), speaker.url]

    lectern.keyboard.press("PageDown")
    expect_seen(speaker, '[data-testid="paid"]', "₹600")
    on(speaker)
    expect_seen(lectern, '[data-testid="notes"]', "Secret: wait for hands.")
    for cue, choices in ((3, (0, 0, 1)), (4, (2, 2, 0))):
        expect(lectern.get_by_test_id("cue")).to_have_text(f"{cue} / 4")
        for phone, choice in zip(phones, choices, strict=True):
            phone.get_by_role("button", name=OPTIONS[choice]).click()
            expect_seen(phone, '[data-testid="ballot"] .notice', f"is in: {OPTIONS[choice]}")
            expect_seen(phone, ".question", QUESTION)
        counts = [str(choices.count(option)) for option in range(3)]
        expect(lectern.get_by_test_id("votes")).to_have_text(counts)
        expect(speaker.get_by_test_id("votes")).to_have_text(counts)
        lectern.keyboard.press("PageDown")
        ending = "You chose Yes" if cue == 3 else f"Right: {OPTIONS[2]}"
        expect_seen(phones[0], ".notice", ending)
        shown += [speaker.content(), speaker.url, phones[0].content()]
        if cue == 3:
            on(speaker)
    expect(speaker.get_by_test_id("final-votes")).to_have_text(["2", "1", "1", "0", "0", "2"])
    expect_seen(speaker, ".poll-bars .toned", f"✓ {OPTIONS[2]}")
    assert "Secret" not in "".join(shown)

    speaker.goto(f"{server.url}/teach?tab=results")
    expect(speaker.locator(".legendtext")).to_have_text(["Before", "After"])
    expect(speaker.locator(".ytick").first).to_have_text(OPTIONS[0])
    expect(speaker.locator(".bartext").first).to_have_text("2 (67%)")
    table = downloaded(settle(speaker), "Download the results as CSV").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert {row["question"] for row in rows} == {f"'{QUESTION}"}
    assert [(row["asked"], row["option"], row["right"], row["votes"]) for row in rows] == [
        ("before", OPTIONS[0], "no", "2"),
        ("before", "'@No", "no", "1"),
        ("before", OPTIONS[2], "yes", "0"),
        ("after", OPTIONS[0], "no", "1"),
        ("after", "'@No", "no", "0"),
        ("after", OPTIONS[2], "yes", "2"),
    ]


def test_the_keyboard_alone_reorders_deletes_and_edits_and_a_reload_keeps_it(visit):
    page = with_talk(visit("teach"))
    first, second, third = names(page).all_inner_texts()
    for key in ("Tab", "Tab", "Tab", "Enter", "Enter"):  # its row, up, and then down twice
        page.keyboard.press(key)
    expect(names(page)).to_have_text([second, third, first])
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(names(page)).to_have_text([second, third])
    page.get_by_role("button", name="Undo the delete").press("Enter")
    for key in ("Enter", "Tab", "Control+a"):
        page.keyboard.press(key)
    page.keyboard.type("Goodbye")
    page.reload()
    expect(names(page)).to_have_text([second, third, "Goodbye"])


def test_a_bad_file_names_its_cue_and_the_talk_stays_and_a_replaced_one_comes_back(visit):
    page = with_talk(visit("teach"))
    before = names(page).all_inner_texts()
    upload(page, SAMPLE.replace(b"/failure-lab", b"https://example.org/failure-lab"))
    expect(page.get_by_test_id("notice")).to_contain_text(re.compile("Cue 2 .* out of this app"))
    upload(page, b"#" * 1_000_001)
    expect(page.get_by_test_id("notice")).to_contain_text("larger than 1 MB")
    expect(names(page)).to_have_text(before)
    page.get_by_test_id("talk-10").get_by_role("button", name="Edit a copy").click()
    expect(names(page).first).to_have_text("The opening claim")
    page.reload()
    page.get_by_role("button", name="Bring back “Lost replies” (3 cues)").click()
    expect(names(page)).to_have_text(before)


def test_a_mistake_in_the_editor_is_named_and_a_link_from_share_is_taken(visit, server):
    page = visit("teach")
    press(page, "+ Link")
    box = page.get_by_role("textbox", name=re.compile("^Link"))
    box.fill(f"{server.url}/softmax?temperature=warm")
    press(page, "Start my talk")
    expect_seen(page, '[data-testid="talk-problem"]', "Cue 1: the link’s temperature=warm")
    expect(box).to_have_value(f"{server.url}/softmax?temperature=warm")
    box.fill(f"{server.url}/softmax?temperature=0.5")
    press(page, "Start my talk")
    expect_seen(page, '[data-testid="probability"]', "86.68%")
    expect_seen(page, '[data-testid="cue"]', "1 / 1")


def test_a_talk_survives_a_reload_and_a_restart(visit, speakers_view):
    with serve() as first:
        page = with_talk(visit("teach", on=first))
        press(page, "Start my talk")
        expect_step(on(page), "8 / 14")
        page.reload()
        expect_step(on(settle(page)), "9 / 14")
        lectern = speakers_view(page)
    expect_online(page, False)
    lectern.keyboard.press("PageDown")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    expect(lectern.get_by_text("step 10 / 14")).to_be_visible()
    lectern.keyboard.press("PageDown")
    with serve(port=int(first.url.rsplit(":", 1)[1])):
        expect_online(page)
        expect_seen(page, '[data-testid="poll"] .question', "What does the application know?")
        expect_seen(on(settle(page)), ".poll li.app", "It cannot tell")
        expect(lectern.get_by_test_id("next-cue")).to_have_text("The end")


def test_the_speakers_view_times_a_talk_of_ours_and_notices_that_it_has_gone(visit, speakers_view):
    projector = visit("?ask=claim&reveal=0&present=1&route=10&cue=claim")
    lectern = speakers_view(projector)
    expect_seen(lectern, '[data-testid="notes"]', "Read the message out")
    expect_seen(projector, ".asked .question")
    assert "Read the message out" not in projector.content()
    expect(lectern.get_by_test_id("timer")).not_to_have_text("0:00")
    press(lectern, "Pause")
    press(lectern, "Reset")
    expect(lectern.get_by_test_id("timer")).to_have_text("0:00")
    press(lectern, "Next →")
    expect_seen(projector, '[data-testid="bet-answer"]')
    projector.goto("about:blank")
    expect_seen(lectern, ".notice", "No talk is open")


def test_presses_made_offline_stop_at_an_open_vote(visit, network):
    speaker = with_talk(visit("teach", on=network))
    follow(speaker, "open a room")
    phone = visit(open_room(speaker), PHONE)
    follow(speaker, "Start my talk")
    network.cut()
    expect_online(speaker, False)
    for _ in range(8):
        speaker.keyboard.press("PageDown")
    network.mend()
    phone.get_by_role("button", name="It worked").click()
    expect_seen(settle(speaker), '[data-testid="turnout"]', "1 of 1 have voted")


def test_another_window_neither_changes_the_slide_nor_takes_the_speakers_view(
    visit, server, speakers_view
):
    projector = with_talk(visit("teach"))
    press(projector, "Start my talk")
    lectern = speakers_view(projector)
    expect_seen(lectern, "[data-title]", "Welcome")
    with closing(projector.context.new_page()) as other:
        other.goto(f"{server.url}/teach")
        names(other).first.click()
        other.get_by_role("textbox", name="Heading").fill("Half typ")
        delete = other.get_by_role("button", name="Delete cue 2")
        delete.click()
        delete.dispatch_event("click", {"detail": 2})  # a double click's second, on the next row
        expect(names(other)).to_have_count(2)
        other.reload()
        expect(other.get_by_role("button", name="Undo the delete")).to_be_visible()
        press(other, "Start my talk")
        expect_seen(lectern, "[data-rival]", "Another window")
        expect_seen(projector, ".text-slide h2", "Welcome")
        lectern.keyboard.press("PageDown")
        expect_seen(projector, '[data-testid="cue"]', "2 / 2")
        expect_seen(other, ".text-slide h2", "Half typ")
    assert shared_link(projector).split("/")[-1].startswith("failure-lab?scenario=train&step=")
    assert "mine" not in projector.get_by_test_id("share-link").input_value()


def test_a_link_from_someone_elses_talk_opens_its_state_and_says_so(visit):
    page = visit("failure-lab?scenario=train&present=1&route=mine&cue=cue-2")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    expect_seen(page, '[data-testid="notice"]', "only in their browser")


def test_a_talk_stored_in_version_1_opens_whole(visit):
    stored = (ROOT / "tests" / "scripts" / "own-talk-1.json").read_text(encoding="utf-8")
    page = visit("teach")
    page.evaluate("(text) => localStorage.setItem('did-it-happen:talk', text)", stored)
    page.reload()
    expect(page.get_by_role("button", name="Bring back “Older” (1 cue)")).to_be_visible()
    assert read_talk(downloaded(settle(page), "Download")) == read_talk(SAMPLE)


@pytest.mark.parametrize("size", [LAPTOP, OLD_PROJECTOR], ids=["720", "768"])
def test_the_longest_slides_fit_and_a_result_is_large(visit, size):
    def words(limit, start=""):
        return (f"{start}What many would know " * 40)[:limit].strip()

    text = "a\\n" * (MAX_LINES - 1) + words(LIMITS["text"] - 2 * MAX_LINES)
    options = [words(LIMITS["option"], str(number)) for number in range(MAX_OPTIONS)]
    poll = '[[cue]]\npoll = "{}"\noptions = {}\n'
    talk = f'version = 1\ntitle = "{words(80)}"\n[[cue]]\ntitle = "{words(80)}"\ntext = "{text}"\n'
    talk += poll.format(words(LIMITS["poll"]), options[:4])
    talk += 2 * poll.format(words(LIMITS["poll"]), options)
    speaker = with_talk(visit("teach", size), talk.encode())
    least = LEAST_PIXELS * size[0] / LAPTOP[0]

    def expect_it_whole(selector):
        expect_seen(settle(speaker), selector)
        assert speaker.evaluate(OVERFLOWS) + speaker.evaluate(SMALLER_THAN, least) == [], selector

    press(speaker, "Start my talk")
    for selector in (".text-slide", *[".poll.asked", ".poll.settled"] * 2):
        expect_it_whole(selector)
        on(speaker)
    speaker.goto(speaker.url.split("slide?")[0] + "room")
    phone = visit(open_room(settle(speaker)), PHONE)
    follow(speaker, "Start my talk")
    for _ in range(3):
        on(speaker)
        press(phone, options[0])
        expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")
        expect_it_whole(".asked")
        on(speaker)
        expect_it_whole('[data-testid="room-result"]')
        count = speaker.get_by_test_id("final-votes").first
        assert count.evaluate("(b) => parseFloat(getComputedStyle(b).fontSize)") > 1.5 * least
