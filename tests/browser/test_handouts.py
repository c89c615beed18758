"""The teacher's material, on the screen and on paper."""

import re

from playwright.sync_api import expect

from pages.lessons.teach.exercises import EXERCISES
from pages.widgets.share import qr_code
from tests.tools.chromium import PHONE

from .actions import follow, press
from .printing import printed_pages


def test_the_worksheet_is_two_pages_of_whole_exercises_and_no_answer(visit, server):
    page = visit("teach?tab=class", PHONE, "dark")
    expect(page.get_by_text("QR codes will work only on this computer")).to_be_visible()
    press(page, "Print the worksheet")
    addresses = [server.url + exercise.href.removeprefix(".") for exercise in EXERCISES]
    for number, address in enumerate(addresses, 1):
        drawn = page.get_by_role("img", name=f"QR code of exercise {number}").locator("path").last
        assert f'd="{drawn.get_attribute("d")}"' in qr_code(address)
    for paper in ("A4", "Letter"):
        sheets = printed_pages(page, paper)
        assert len(sheets) == 2
        assert "Name" in sheets[0]
        for exercise, address in zip(EXERCISES, addresses, strict=True):
            (sheet,) = (sheet for sheet in sheets if exercise.title in sheet)
            assert exercise.question in sheet
            assert address in sheet
        answers = [words for each in EXERCISES for words in (*each.shows, each.why)]
        unwanted = (*answers, "The plan", "Save as PDF", "this computer")
        assert [words for words in unwanted for sheet in sheets if words in sheet] == []


def test_the_answer_key_is_one_page(visit):
    page = visit("teach?tab=class")
    press(page, "Print the answer key")
    (sheet,) = printed_pages(page, "Letter")
    assert all(f"{', '.join(each.shows)} {each.why}" in sheet for each in EXERCISES)
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_answers_show_only_while_they_are_asked_for(visit):
    page = visit("teach?tab=class")
    answers = page.get_by_text(re.compile("|".join(each.why for each in EXERCISES)))
    shown = answers.filter(visible=True)
    expect(shown).to_have_count(0)
    press(page, "Show the answers")
    expect(shown).to_have_count(len(EXERCISES))
    press(page, "Hide the answers")
    expect(shown).to_have_count(0)
    follow(page, EXERCISES[0].title)
    expect(page.get_by_role("button", name="Reveal")).to_be_visible()


def test_the_embed_code_has_this_apps_address_and_can_be_copied(visit, server):
    page = visit("teach?tab=checklist")
    address = f'<iframe src="{server.url}/failure-lab?scenario=train&embed=true"'
    expect(page.get_by_test_id("embed")).to_contain_text(address)
    press(page, "Copy the code")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("String(getSelection())").startswith(address)
