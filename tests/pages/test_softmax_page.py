import pytest

from core import softmax
from pages.lessons.softmax.content import ADD_FIVE, CAPITAL, COOLER, MAT
from pages.lessons.softmax.panels import PANELS
from pages.widgets.query import href


def test_the_defaults_and_their_working(open_page):
    page = open_page("softmax")
    assert page.shown("probability") == ["66.52%", "24.47%", "9.00%"]
    assert all(figure in page.text for figure in ("7.389", "2.718", "1.000", "11.107"))


def test_the_hidden_vector_gives_the_default_logits_and_can_be_edited(open_page):
    page = open_page("softmax?tab=logits")
    assert "Logit of C = 1 × 2 + 2 × -1 = 0" in page.text
    page.app.number_input(key="softmax-hidden-0").set_value(3.0).run()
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


def test_trimming_drops_the_tail(open_page):
    assert "2 of 3 tokens stay" in open_page("softmax?tab=trim&top_p=0.9").text


@pytest.mark.parametrize("tab", PANELS)
@pytest.mark.parametrize(
    "extreme", ["logits=1000000,-1000000&temperature=0.001", "logits=-900,-900&temperature=100"]
)
def test_every_tab_copes_with_extreme_numbers(open_page, tab, extreme):
    page = open_page(f"softmax?{extreme}&tab={tab}")
    assert page.shown("notice") == []
    assert tab == "overflow" or " nan" not in page.text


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
