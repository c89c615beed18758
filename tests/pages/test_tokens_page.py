from types import SimpleNamespace
from typing import get_args

import pytest

from core.predict.examples import TEXTS
from core.predict.live import LIVE
from core.predict.recorded import RECORDED
from pages.lessons.tokens.bets import HINDI, WRONG_VOCABULARY
from pages.lessons.tokens.settings import Example
from pages.lessons.tokens.tabs import TABS
from pages.lessons.tokens.text import EXAMPLES


def typed(page, text):
    page.set("own-example", text)
    return page


@pytest.mark.parametrize("tab", TABS)
def test_every_example_opens_on_every_tab_with_the_live_model_off(open_page, monkeypatch, tab):
    monkeypatch.setattr(LIVE, "enabled", False)
    assert list(EXAMPLES) == list(get_args(Example)) == list(TEXTS)
    page = open_page(f"tokens?tab={tab}")
    for example in EXAMPLES:
        page.set("example", example)
        assert page.shown("notice") == []
        assert page.text.count(RECORDED.origin) == 2


def test_the_hindi_bet_holds_and_its_tokens_group_into_whole_characters(open_page):
    english, hindi = (RECORDED.tokenize(TEXTS[name]) for name in ("english", "hindi"))
    assert (len(english.tokens), len(hindi.tokens), HINDI.answer) == (3, 16, "five")
    assert hindi.character_count < english.character_count
    page = open_page(HINDI.href)
    assert page.shown("piece") == ["न", "म", "स्ते", ",", "␣दि", "ल्ली"]
    assert "costs 5.3 times as much" in page.text


def test_the_wrong_vocabulary_keeps_the_shape_and_loses_the_meaning(open_page):
    text = open_page(WRONG_VOCABULARY.href).text
    assert WRONG_VOCABULARY.answer == "nonsense"
    assert "✓ The shape is still 8 × 576 ✕ The same meaning" in text


def test_the_stages_loop_back_with_one_more_token(open_page):
    assert "“␣Paris”, is added" in open_page("tokens?example=france&tab=stages&step=choose").text
    again = open_page("tokens?example=france&tab=stages&step=7").text
    assert "one token longer: 6 ids" in again
    assert "6 × 576" in again


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("text", ["x", "Zebras %{x} <b>sleep</b> 🙏"])
@pytest.mark.model
def test_own_text_runs_live_and_stays_out_of_the_link(open_page, tab, text):
    page = typed(open_page(f"tokens?tab={tab}"), text)
    assert page.shown("notice") == []
    assert page.text.count(LIVE.origin) == (1 if tab == "order" else 2)
    assert "<b>sleep" not in page.html
    assert page.parameters == {"tab": tab}


@pytest.mark.model
def test_tokenizing_and_refusing_need_no_weights(open_page, monkeypatch):
    monkeypatch.setattr(LIVE, "_weights", SimpleNamespace(ready=False))
    assert "60 tokens" in typed(open_page("tokens"), " very" * 60).text
    page = typed(open_page("tokens?tab=vectors"), " very" * 60)
    assert page.shown("notice") == ["The text makes 60 tokens, and the limit here is 48."]


def test_another_example_replaces_own_text(open_page):
    page = typed(open_page("tokens"), "Zebras")
    page.set("example", "english")
    assert page.shown("piece") == ["Hello", ",", "␣Delhi"]
