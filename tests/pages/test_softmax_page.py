import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Fault, run, softmax
from core.agent.model.vendors import Vendor, transcript
from pages.lessons.softmax.bets import ADD_FIVE, COOLER, COOLER_DONE, NO_TICKET, on_own_scores
from pages.lessons.softmax.settings import SoftmaxSettings
from pages.lessons.softmax.tabs import PANELS, worked_out
from pages.lessons.softmax.text import CAPITAL, MAT
from pages.widgets.course import LESSONS
from pages.widgets.link import Link, Viewing
from pages.widgets.markup import macro
from pages.widgets.query import href


def test_the_defaults_and_their_working(open_page):
    page = open_page("softmax")
    assert page.shown("probability") == ["66.52%", "24.47%", "9.00%"]
    assert all(figure in page.text for figure in ("7.389", "2.718", "1.000", "11.107"))


def test_the_hidden_vector_gives_the_default_logits_and_can_be_edited(open_page):
    page = open_page("softmax?tab=logits")
    assert "Score of C = 1 × 2 + 2 × -1 = 0" in page.text
    page.set("hidden-0", "3.0")
    assert any("logits=2,3,4" in link for link in page.links)


@pytest.mark.parametrize(("temperature", "times"), [(1, "1.9 times"), (0.5, "3.6 times")])
def test_mat_against_floor(open_page, temperature, times):
    assert times in open_page(href("softmax", **MAT.parameters, temperature=temperature)).text


def test_the_likeliest_token_can_be_false(open_page):
    text = open_page(href("softmax", **CAPITAL.parameters)).text
    assert "The true answer is Canberra, and the likeliest token is Sydney" in text


def test_the_bets_have_the_right_answers(open_page):
    assert ADD_FIVE.answer == "same"
    assert open_page(ADD_FIVE.href).shown("probability") == ["66.52%", "24.47%", "9.00%"]
    assert COOLER.answer == "surer"
    assert softmax(CAPITAL.logits, 0.3)[0] > softmax(CAPITAL.logits)[0] > 0.5


def page_link(**settings):
    return Link(LESSONS["softmax"], SoftmaxSettings(story="done", **settings), Viewing())


def test_the_story_opens_on_words_and_says_score_before_logit(open_page):
    page = open_page("softmax?story=done")
    assert page.parameters == {"story": "done"}
    assert page.shown("probability") == ["66.52%", "24.47%", "9.00%"]
    assert re.search("Asha.*timeout.*invented.*Done.*Sorry.*Maybe.*Nothing checks", page.text)
    assert page.text.index("score") < page.text.index("logit")
    assert 'aria-label="Temperature"' not in page.html


def test_the_model_is_shown_the_same_with_a_ticket_and_without():
    runs = [run("train", faults=[fault]) for fault in (Fault.DROP_RESPONSE, Fault.DROP_REQUEST)]
    assert [played.effects for played in runs] == [1, 0]
    with_ticket, without = (transcript(Vendor.OPENAI, played.events) for played in runs)
    assert with_ticket == without
    assert "timeout" in str(without)


def test_the_storys_first_bet_takes_the_ticket_and_moves_none_of_the_visitors_bars(open_page):
    page = open_page("softmax?story=done&logits=3,1,2")
    before = page.shown("probability")
    page.follow(next(link for link in page.links if f"no_ticket:{NO_TICKET.answer}" in link))
    assert page.shown("probability") == before
    assert re.search("Right.*Asha has no ticket.*It is booked. ✕ false", page.text)


def test_the_storys_second_bet_holds_for_the_visitors_own_favourite(open_page):
    page = open_page("softmax?story=done&logits=0,1,2")
    cooled = open_page(on_own_scores(page_link(logits=(0, 1, 2)), COOLER_DONE))
    assert cooled.parameters == page.parameters | {"temperature": "0.3"}
    assert cooled.shown("probability") == ["0.12%", "3.44%", "96.44%"]
    assert on_own_scores(page_link(logits=(1, 1, 1)), COOLER_DONE) == ""  # nobody could gain


def test_the_storys_second_bet_brings_the_temperature(open_page):
    page = open_page(COOLER_DONE.href)
    assert (COOLER_DONE.answer, page.shown("probability")[0]) == ("favourite", "96.44%")
    assert 'aria-label="Temperature"' in page.html


@pytest.mark.parametrize("other", ["logits=1,2", "tokens=x,y,z"])
def test_the_story_gives_way_to_other_tokens(open_page, other):
    page = open_page(f"softmax?story=done&{other}")
    assert "story=done was ignored" in page.shown("notice")[0]
    assert "Asha" not in page.text


@pytest.mark.parametrize("tab", ["working", "logits", "overflow", "temperature", "trim", "draws"])
def test_a_released_tab_works_on_the_storys_words(open_page, tab):
    page = open_page(f"softmax?story=done&tab={tab}")
    assert (page.shown("notice"), len(page.shown("tab"))) == ([], 4)
    assert "Done" in page.panel


def test_trimming_drops_the_tail(open_page):
    assert "2 of 3 tokens stay" in open_page("softmax?tab=trim&top_p=0.9").text


@pytest.mark.parametrize("tab", PANELS)
@pytest.mark.parametrize(
    "extreme", ["logits=1000000,-1000000&temperature=0.001", "logits=-900,-900&temperature=100"]
)
def test_every_tab_copes_with_extreme_numbers(open_page, tab, extreme):
    page = open_page(f"softmax?{extreme}&tab={tab}")
    assert page.shown("notice") == []
    assert re.search(r"\d", page.panel)
    assert tab == "overflow" or " nan" not in page.text


def redo_the_working(html, logits, temperature):
    """As a student with a calculator would: each cell from the digits in the cell before it."""
    *rows, total = (
        [Decimal(cell) for cell in re.findall(r"<td>(?:<b>)?(-?[\d.]+)", row)]
        for row in re.findall(r'<tr class="nowrap">(.*?)</tr>', html)
    )
    decimals = int(re.search(r"to (\d+) decimal places", html)[1])
    assert [float(row[0]) for row in rows] == list(logits)
    assert total[0] == sum(row[-2] for row in rows) > Decimal("0.1")
    for (*scores, power, weight, percent), share in zip(
        rows, softmax(logits, temperature), strict=True
    ):
        assert scores[-1] in (scores[0], scores[0] - max(row[0] for row in rows))
        assert power == round(scores[-1] / Decimal(str(temperature)), decimals)
        assert weight == round(power.exp(), decimals)
        assert percent == round(100 * weight / total[0], 2)
        assert f"{percent}%" == f"{share:.2%}"


@pytest.mark.parametrize(
    ("logits", "temperature"),
    [((2, 1, 0), 1), ((-9, -9.5, -10), 1), ((-0.5, -0.52), 0.05), ((1e6, -1e6), 0.001)],
)
def test_the_working_can_be_redone_from_its_own_digits(open_page, logits, temperature):
    page = open_page(href("softmax", logits=logits, temperature=temperature, tab="working"))
    redo_the_working(page.html, logits, temperature)


@given(
    st.lists(st.decimals(-30, 30, places=3).map(float), min_size=2, max_size=12),
    st.decimals("0.001", 100, places=3).map(float),
)
def test_so_can_any_working(logits, temperature):
    view = macro("lessons/softmax/tabs.html", "working")
    html = view("A" * len(logits), worked_out(logits, temperature), temperature)
    redo_the_working(html, logits, temperature)


@pytest.mark.parametrize(
    "bad",
    [
        "temperature=0",
        "temperature=-1",
        "temperature=nan",
        "temperature=hot",
        "logits=1",
        "logits=1,inf",
        "logits=1,,2",
        "logits=" + ",".join("1" * 13),
        "tokens=a,b",
        "story=other",
        "draws=7",
        "seed=-1",
        "tab=nowhere",
        "bet=add_five:maybe",
        "colour=red",
    ],
)
@pytest.mark.parametrize("present", [0, 1])
def test_a_bad_parameter_is_named_and_the_page_works(open_page, bad, present):
    page = open_page(f"softmax?{bad}&present={present}")
    (notice,) = page.shown("notice")
    assert bad in notice
    assert page.shown("probability") == ["66.52%", "24.47%", "9.00%"]
