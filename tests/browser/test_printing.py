"""A talk, printed from the browser to a PDF."""

import re
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pypdfium2
import tomli_w
from playwright.sync_api import expect

from pages.classroom.routes import Place, place_of
from pages.classroom.talks import ROUTES
from tests.browser.actions import open_room, press, start_the_talk
from tests.browser.test_own_talk import with_talk
from tests.tools.chromium import PHONE, settle, walk

WHOLE_TALK_MS = 300_000
STORAGE = "JSON.stringify([{...localStorage}, {...sessionStorage}, history.length, location.href])"


@dataclass
class Sheet:
    text: str
    pixels: np.ndarray

    @property
    def ink(self):
        return self.pixels.min(axis=2) < 200


def print_talk(page, route, with_notes):
    """From /teach."""
    name = "Print with notes" if with_notes else "Print"
    page.get_by_test_id(f"talk-{route}").get_by_role("button", name=name, exact=True).click()


def print_cues(page, cues, with_notes):
    """From /teach, as the speaker's own talk."""
    with_talk(page, tomli_w.dumps({"version": 1, "cue": cues}).encode())
    name = "Print with notes" if with_notes else "Print"
    page.get_by_test_id("my-talk").get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.locator(".paper-tools [role=status]")


def printed(page):
    expect(page.locator("[data-print]")).to_be_enabled(timeout=WHOLE_TALK_MS)
    with closing(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))) as document:
        sheets = [
            Sheet(
                " ".join(each.get_textpage().get_text_bounded().split()),
                np.array(each.render(scale=0.5).to_pil().convert("RGB")),
            )
            for each in document
        ]
    expect(status(page)).to_contain_text(f"{len(sheets)} page")
    for number, sheet in enumerate(sheets, 1):
        height, width = sheet.ink.shape
        assert width > height
        assert sheet.ink.mean() > 0.005, f"page {number} is blank"
        assert sheet.ink[1:-1, 1:-1].sum() == sheet.ink.sum(), f"page {number} is clipped or dark"
        assert not re.search("Share|Exit|Reveal|Close", sheet.text)
    return sheets


def cue_numbers(sheets, route):
    return [int(re.search(rf"(\d+) / {len(ROUTES[route])}\b", each.text)[1]) for each in sheets]


def says(sheet, words):
    return "".join(words.split()) in "".join(sheet.text.split())


def test_a_dark_app_prints_each_press_on_white_with_its_notes(visit):
    cues = ROUTES["10"]
    presses = list(walk(visit(Place("10", cues, 1).href(), reduced_motion="reduce"), "PageDown"))
    page = visit("teach", PHONE, "dark")
    print_talk(page, "10", with_notes=True)
    sheets = printed(page)

    assert cue_numbers(sheets, "10") == presses
    for sheet, number in zip(sheets, presses, strict=True):
        assert says(sheet, cues[number - 1].notes)
        assert sheet.ink.mean() < 0.2
    question, answer = sheets[:2]
    assert says(question, "What does that prove?")
    assert not says(question, "four different worlds")
    assert says(answer, "four different worlds")


def test_the_long_talk_prints_without_notes_and_leaves_the_tab_as_it_was(visit):
    cues, page = ROUTES["30"], visit("teach")
    before = page.evaluate(STORAGE)
    print_talk(page, "30", with_notes=False)
    expect(status(page)).to_contain_text(re.compile(rf"Slide \d+ of {len(cues)}"))
    expect(page.locator("[data-print]")).to_be_disabled()
    sheets = printed(page)

    numbers = cue_numbers(sheets, "30")
    assert numbers == sorted(numbers)
    for number, each in enumerate(cues, 1):
        assert (numbers.count(number) > 1) == bool(each.until or "reveal" in each.parameters)
        assert not any(says(sheet, each.notes) for sheet in sheets)
    assert says(sheets[numbers.index(place_of("30", cues, "softmax").number)], "61.32%")
    assert page.evaluate(STORAGE) == before


def test_a_tall_slide_and_a_chart_are_whole(visit):
    page = visit("teach")
    tall = f"softmax?logits={','.join(map(str, range(12)))}&ask=cooler&tab=working"
    tall += "&bet=none"  # adds a notice
    print_cues(page, [{"link": tall}, {"link": "softmax?tab=temperature"}], with_notes=False)
    table, chart = printed(page)
    assert says(table, "rounding each step to 6 decimal places")
    assert says(chart, "Probability")  # its axis


def test_the_longest_notes_are_whole_and_plain_text(visit):
    page = visit("teach")
    prose, lines = "<b>Wide WORDS</b> " * 83 + "END", "\n".join(map(str, range(400)))
    cues = [{"link": "softmax", "title": "<i>Title", "notes": notes} for notes in (prose, lines)]
    print_cues(page, cues, with_notes=True)
    first, second = printed(page)
    assert says(first, f"<i>Title {prose}")
    assert says(second, "398 / 399")


def test_a_text_slide_and_a_poll_print_and_an_open_vote_stays_open(visit, server):
    speaker = visit("room")
    phone = visit(open_room(speaker), PHONE)
    start_the_talk(speaker)
    press(phone, "Nothing yet")
    voting = speaker.url
    speaker.goto(f"{server.url}/teach")
    poll = {"poll": "Is it saved?", "options": ["Yes", "Who knows"], "answer": "Who knows"}
    cues = [{"title": "Hello <b>", "text": "Said is not done."}, poll, {"link": voting}]
    print_cues(settle(speaker), cues, with_notes=False)
    text, question, answer, *bet = printed(speaker)
    assert says(text, "Hello <b> Said is not done.")
    assert (says(question, "2 Who knows"), says(answer, "✓"), len(bet)) == (True, True, 2)

    expect(settle(phone).get_by_test_id("ballot")).to_contain_text("Your bet is in")
    speaker.goto(voting)
    expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")


def test_close_cancels_and_a_lost_connection_names_the_slide(visit, network):
    page = visit("teach", on=network)
    print_talk(page, "30", with_notes=False)
    page.locator(".talk-sheet").first.wait_for()
    page.locator(".paper").get_by_role("button", name="Close").click()
    expect(page.locator("iframe")).to_have_count(0)

    print_talk(page, "30", with_notes=False)
    page.locator(".talk-sheet").first.wait_for()
    network.cut()
    expect(status(page)).to_contain_text(re.compile(r"slide \d+, “.+”\. The connection was lost"))
    expect(page.locator("[data-print]")).to_be_disabled()
