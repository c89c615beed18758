import html
import json
import re

import pytest

from core.agent.model.vendors import Vendor, transcript
from core.agent.run import play
from pages.lessons.agent_loop.bets import SOLD_OUT
from pages.lessons.tool_call.bets import HAS_IT_RUN, WHO_RUNS
from pages.lessons.tool_call.settings import ToolSettings
from pages.widgets.query import href


def frames(page):
    """All that each step shows: on the stage, below it and under the hood."""
    stepper, hood = (next(v for v in page.views if key in v) for key in ("frames", "details"))
    return [
        "".join([*(stepper["pieces"][place] for place in reel[-1]), *frame, detail])
        for reel, frame, detail in zip(
            stepper["reels"][1:], stepper["frames"], hood["details"], strict=True
        )
    ]


@pytest.mark.parametrize("vendor", Vendor)
def test_five_steps_show_the_exact_json_and_a_growing_prompt(open_page, vendor):
    steps = frames(open_page(f"tool-call?format={vendor}"))
    blocks = re.findall(r'data-testid="json">(.*?)</pre>', "".join(steps), re.DOTALL)
    body, *turns = [json.loads(html.unescape(re.sub("<[^>]*>", "", block))) for block in blocks]
    body["messages"] += turns
    assert body == transcript(vendor, play(ToolSettings().setup).events)
    sizes = [int(re.search(r"(\d+) characters", step)[1]) for step in steps]
    assert sizes[0] < sizes[1] == sizes[2] < sizes[3] < sizes[4]
    assert [re.search(r'"runs">(\d)', step)[1] for step in steps] == list("00111")


@pytest.mark.parametrize(
    ("link", "words", "outcome", "database"),
    [
        ("", "31°C in Delhi, with haze", "ANSWERED", ""),
        ("tools=off", "24°C in Delhi", "NOT_ATTEMPTED", ""),
        ("city=Atlantis", "no weather station in Atlantis", "REJECTED", ""),
        ("scenario=calculator", "12.2983", "ANSWERED", ""),
        ("scenario=calculator&tools=off", "7.34", "NOT_ATTEMPTED", ""),
        ("scenario=calculator&expression=1/0", "I could not", "REJECTED", ""),
        ("fault=drop_response", "made up", "UNKNOWN", "UNCHANGED"),
        ("scenario=email", "I have emailed", "CONFIRMED", "CHANGED"),
        ("scenario=email&tools=off", "Sent to", "NOT_ATTEMPTED", "UNCHANGED"),
        ("scenario=email&tools=blocked", "may not run", "REJECTED", "UNCHANGED"),
        ("scenario=email&tools=approval", "Send this exact email?", "NOT_ATTEMPTED", "UNCHANGED"),
        ("scenario=email&tools=approval&approved=0", "declined", "REJECTED", "UNCHANGED"),
        ("scenario=email&tools=approval&approved=1", "I have emailed", "CONFIRMED", "CHANGED"),
        ("scenario=email&fault=drop_response", "a lucky guess", "UNKNOWN", "CHANGED"),
    ],
)
def test_how_each_tool_call_ends(open_page, link, words, outcome, database):
    page = open_page(f"tool-call?step=last&{link}")
    assert words in page.text
    assert page.shown("outcome") + page.shown("database") == [outcome, *database.split()]


def test_a_city_stays_text(open_page):
    page = open_page(href("tool-call", city="<img src=x>';--", step="last"))
    assert "no weather station in <img src=x>';--" in page.text
    assert "<img" not in "".join(frames(page))


def test_the_tool_call_bets_are_settled_as_they_say(open_page):
    assert (HAS_IT_RUN.answer, open_page(HAS_IT_RUN.href).shown("runs")) == ("no", ["0"])
    assert (WHO_RUNS.answer, open_page(WHO_RUNS.href).shown("database")) == ("words", ["UNCHANGED"])


@pytest.mark.parametrize(
    ("link", "question", "rounds"),
    [
        ("agent-loop?step=last", "Book Train B for Asha on 2027-03-15, for ₹300?", 3),
        ("agent-loop?step=last&fares=450,300,100", "Book Train C", 3),
        (SOLD_OUT.href, "Book Train A", 4),
        ("agent-loop?step=last&sold_out=A,B,C", "Every train is sold out", 4),
    ],
)
def test_the_timetable_decides_the_agents_path(open_page, link, question, rounds):
    page = open_page(link)
    assert question in page.text
    assert len(re.findall(r"<b>Round \d\.", page.html)) == rounds


def test_with_every_train_sold_out_the_report_does_not_blame_the_user(open_page):
    page = open_page("agent-loop?step=last&sold_out=A,B,C")
    assert "Not done: the model never called book_ticket." in page.text


def test_a_change_of_fare_withdraws_the_approval(open_page):
    page = open_page("agent-loop?approved=1&explore=1")
    assert "Keep receipt" in frames(page)[-1]
    page.set("fares-0", "100")
    assert "Book Train A" in frames(page)[-1]


@pytest.mark.parametrize(("sold_out", "booked"), [("", "✕✓✓"), ("B", "✕✕✓")])
def test_only_the_agent_gets_round_a_sold_out_train(open_page, sold_out, booked):
    text = open_page(f"agent-loop?tab=kinds&sold_out={sold_out}").text
    assert "".join(re.findall(r"([✓✕]) (?:not )?booked", text)) == booked


@pytest.mark.parametrize("bad", ["fares=1,2", "fares=0,5,5", "fares=a,b,c", "sold_out=Z"])
def test_a_bad_timetable_is_named_and_the_page_works(open_page, bad):
    page = open_page(f"agent-loop?step=last&{bad}")
    assert bad in page.shown("notice")[0]
    assert "Book Train B" in page.text
