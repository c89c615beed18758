"""A student's record: on the page, on paper and in a file."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pages.lessons.recap.bets import QUIZ
from tests.tools.chromium import SMALL_PHONE, settle
from tests.tools.server import ROOT

from .actions import expect_online, expect_seen, follow, messages_sent, open_tab, press
from .printing import Words, printed_pages

WORK = (ROOT / "tests" / "scripts" / "saved-work-2.json").read_text(encoding="utf-8")
SAMPLE = Path(__file__).with_name("record-1.html")  # downloaded from that work
SAYS = (
    "This record is self-reported.",
    "Nobody checked it, and it can be edited.",
    "You chose “The application”.",
    "Round 1: +3. Report done",
    "3 of 3 points",
    "You bet “Nothing changes”.",
    "not passed The gate exercise",
    'return "resend_same_id"',
)


@pytest.fixture
def with_work(visit, server):
    """Open a link in a browser that has this saved. Also gives what it sends the server."""

    def opened(text, link="recap?tab=bets", *look, on=server):
        page = visit("room", *look, on=on)
        page.evaluate("(text) => localStorage.setItem('did-it-happen:work', text)", text)
        sent = messages_sent(page)
        page.goto(f"{on.url}/{link}")
        return settle(page), sent

    return opened


def download(page, folder):
    with page.expect_download() as started:
        press(page, "Download your record")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def data_in(path):
    return json.loads(re.search('id="record">(.*?)</script>', path.read_text("utf-8"), re.S)[1])


def words_in(element):
    return Words(element.inner_text())


def everywhere(page, folder):
    """The record's words on the page, on paper and in the file, which is left open."""
    file = download(page, folder)
    shown = words_in(page.get_by_test_id("record"))
    press(page, "Print it")
    printed = Words(" ".join(printed_pages(page)))
    # A file has an origin of its own, so this visitor's work is forgotten first.
    page.evaluate("localStorage.clear()")
    page.goto(file.as_uri())
    return shown, printed, words_in(page.locator("body"))


def test_the_page_the_print_and_the_file_agree_and_private_work_is_not_sent(with_work, tmp_path):
    page, sent = with_work(WORK)
    page.get_by_label("Your name").fill("Asha Rao")
    shown, printed, saved = everywhere(page, tmp_path)
    for text in (shown, printed, saved):
        assert [words for words in SAYS if words not in text] == []
    assert "Asha Rao" in printed
    assert "Asha Rao" in saved
    assert "Look back" not in printed
    expect(page.get_by_text("✓ won")).to_have_css("color", "rgb(7, 92, 82)")
    assert any(b"choices" in message for message in sent)
    assert not any(re.search(b"Asha|add_five|may_report|next_move", message) for message in sent)


def test_the_file_keeps_the_format_of_its_sample(with_work, tmp_path):
    page, _ = with_work(WORK)
    page.get_by_label("Your name").fill("Asha Rao")
    file = download(page, tmp_path)
    assert file.name == "record-Asha-Rao.html"
    record, sample = data_in(file), data_in(SAMPLE)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", record["date"])
    assert record | {"date": sample["date"]} == sample


def test_saved_text_stays_text(with_work, tmp_path):
    text = "</script></title><s>x</s>"
    page, _ = with_work(WORK.replace("Nothing changes", text).replace("return False", text))
    page.get_by_label("Your name").fill(text)
    assert [words.count(text) for words in everywhere(page, tmp_path)] == [2, 3, 3]
    (file,) = tmp_path.iterdir()
    assert data_in(file)["name"] == text


def test_the_end_of_the_quiz_leads_to_the_record(with_work):
    answers = ",".join(f"{each.id}:{each.answer}" for each in QUIZ[:-1])
    work = json.dumps({"version": 2, "pages": {"recap": {"answers": answers}}})
    page, _ = with_work(work, "recap", SMALL_PHONE)
    for choice in ("Yes, it was true", "See your score"):
        follow(page, choice)
    for _ in ("closed", "open already"):
        follow(page, "See your record")
        expect_seen(page, "button", "Download your record")
        expect(page.get_by_text("Your latest quiz has 7 right and 1 wrong.")).to_be_visible()


def test_start_over_leaves_nothing_to_hand_in(with_work):
    page, _ = with_work(WORK)
    press(page, "Start over")
    expect(page.get_by_text("There is nothing to hand in yet.")).to_be_visible()
    expect(page.get_by_role("button", name="Download your record")).to_be_disabled()
    expect(page.get_by_text("damaged")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_text("3 of 3 points")).to_be_visible()


@pytest.mark.parametrize(
    ("work", "message", "rest"),
    [
        (WORK[:200], "Some saved work was damaged.", "nothing to hand in yet"),
        (WORK.replace('"label"', '"x"'), "Some saved work was damaged.", "3 of 3 points"),
        (WORK.replace('"done"', '"dome"'), "it cannot be scored", "You won 1 of the 1"),
    ],
    ids=["cut short", "a bet", "the game"],
)
def test_damaged_work_is_named_and_the_rest_is_shown(with_work, work, message, rest):
    page, _ = with_work(work)
    expect(page.get_by_text(message)).to_be_visible()
    expect(page.get_by_text(rest)).to_be_visible()


def test_a_scored_record_downloads_with_no_connection(with_work, network):
    page, _ = with_work(WORK, "recap", on=network)
    open_tab(page, "Your record")
    expect(page.get_by_text("3 of 3 points")).to_be_visible()
    network.cut()
    expect_online(page, False)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download your record").click()
    assert data_in(Path(started.value.path()))["game"]["points"] == 3
