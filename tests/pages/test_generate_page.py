import re

import pytest

from core.predict.examples import OWNERS, PROMPTS, QUESTIONS
from core.predict.live import LIVE
from core.predict.recorded import RECORDED
from pages.lessons.generate.bets import BIRTHDAY, COLD_SUM, NEW_OWNER
from pages.lessons.generate.tabs import HEATS, PANELS
from pages.widgets.query import href


@pytest.fixture
def live_off(monkeypatch):
    monkeypatch.setattr(LIVE, "enabled", False)


@pytest.mark.usefixtures("live_off")
@pytest.mark.parametrize(
    "state",
    [
        *(f"prompt={name}" for name in PROMPTS),
        *(f"tab={tab}" for tab in PANELS),
        *(f"tab=owner&owner={name}" for name in OWNERS),
        *(f"question={name}&heat={heat}" for name in QUESTIONS for heat in HEATS),
    ],
)
def test_every_example_opens_with_the_live_model_off(open_page, state):
    page = open_page(f"generate?{state}")
    assert page.shown("notice") == []
    assert len(page.shown("probability")) == 11


@pytest.mark.parametrize("temperature", [0.1, 1, 5])
def test_the_bars_are_shares_of_the_whole_vocabulary(open_page, temperature):
    shares = RECORDED.predict(PROMPTS["france"]).probabilities(temperature)
    page = open_page(f"generate?temperature={temperature}")
    assert page.shown("probability") == [f"{share:.2%}" for share in shares]
    assert "49,142 others" in page.text


@pytest.mark.parametrize(
    ("name", "why"),
    [("france", "agreed piece of text"), ("weather", "its end token"), ("story", "length limit")],
)
def test_a_finished_text_says_why_it_stopped(open_page, name, why):
    chosen = RECORDED.generate(PROMPTS[name]).ids
    assert why in open_page(href("generate", prompt=name, chosen=chosen)).text


@pytest.mark.model
def test_sampling_from_a_recording_says_how_far_it_reaches(open_page):
    assert (
        "from 10 of the tokens, with 88%" in open_page("generate?choice=sample").shown("reach")[0]
    )
    live = open_page("generate?choice=sample&live=1")
    assert live.shown("reach") == []
    assert LIVE.origin in live.text


@pytest.mark.parametrize("chosen", ["49152", "-1", "x", ",".join("1" * 11)])
def test_bad_ids_leave_a_notice_and_the_prompt(open_page, chosen):
    page = open_page(f"generate?chosen={chosen}")
    assert "chosen=" in page.shown("notice")[0]
    assert page.shown("probability")[0] == "46.94%"


@pytest.mark.usefixtures("live_off")
def test_off_the_recording_with_no_live_model_there_is_a_way_back(open_page):
    page = open_page("generate?chosen=20000")
    assert "The live model is off" in page.shown("notice")[0]
    assert "Rewind" in page.text
    assert "Try again" not in page.text


@pytest.mark.model
def test_a_busy_model_says_so_and_a_rerun_repeats_no_work(open_page, monkeypatch):
    page = open_page("generate?chosen=20000")
    monkeypatch.setattr(LIVE.turns, "places", 0)
    page.app.run()
    assert page.shown("notice") == []
    other = open_page("generate?chosen=20000")
    assert "queue is full" in other.shown("notice")[0]
    assert 'data-action="retry"' in other.html


@pytest.mark.model
def test_a_press_that_was_left_waiting_is_not_made_on_a_later_visit(open_page, monkeypatch):
    page = open_page("generate?live=1")
    monkeypatch.setattr(LIVE.turns, "places", 0)
    assert "queue is full" in page.act("written", "finish").shown("notice")[0]
    assert "chosen" not in page.follow("generate").parameters


def test_the_bets_have_the_right_answers(open_page):
    assert (BIRTHDAY.answer, COLD_SUM.answer, NEW_OWNER.answer) == ("date", "none", "answer")
    assert re.search(r"born on ␣ 2 4 ␣July ␣ 1 9 8 0", open_page(BIRTHDAY.href).text)
    assert "It is 12.298. 0 of 10 samples say so" in open_page(COLD_SUM.href).text
    moved = open_page(NEW_OWNER.href)
    assert "The prompt says Atlas, and the model favours Atlas" in moved.text
    assert len(moved.shown("checksum")) == 2
    assert len(set(moved.shown("checksum"))) == 1


@pytest.mark.parametrize(
    ("owner", "says"),
    [
        ("reordered", "The prompt says Birch, but the model favours Cedar"),
        ("reordered", "Birch gets 29% in the first wording"),
        ("reworded", "The prompt says Birch, and the model favours Birch"),
        ("removed", "Birch gets 0.00% and Atlas 0.00%"),
    ],
)
def test_the_owner_follows_the_prompt_and_its_wording(open_page, owner, says):
    assert says in open_page(f"generate?tab=owner&owner={owner}").text


@pytest.mark.model
def test_an_edited_directory_runs_live_on_the_same_weights(open_page):
    page = open_page("generate?tab=owner")
    page.set("own-owner", page.value("own-owner").replace("Birch", "Maple"))
    assert "Its likeliest next token is “␣Maple”" in page.text
    assert "The same: the model has learned nothing" in page.text


def test_an_action_that_is_sent_again_is_applied_once(open_page):
    page = open_page("generate")
    first, second = RECORDED.generate(PROMPTS["france"]).ids[:2]
    for _ in range(3):
        page.act("written", "next", intent="one")
    assert page.parameters["chosen"] == f"{first}"
    assert page.act("written", "next", intent="two").parameters["chosen"] == f"{first},{second}"
