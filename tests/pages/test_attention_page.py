import pytest

from core.predict.examples import MISREAD, SENTENCES
from core.predict.live import LIVE
from core.predict.recorded import RECORDED
from pages.lessons.attention.bets import BRIGHT_CELL, NO_MASK
from pages.lessons.attention.settings import AttentionSettings
from pages.lessons.attention.tabs import PANELS


def test_context_moves_bank_towards_water_or_money(open_page):
    assert "comes out as water 1.72, money 0.19" in open_page("attention").text
    assert "comes out as water 0.19, money 1.72" in open_page("attention?context=money").text


def test_without_the_mask_only_the_last_row_stays(open_page):
    masked, unmasked = (open_page(link).shown("weight") for link in ("attention", NO_MASK.href))
    assert masked[:3] == ["100%", "0%", "0%"]
    assert [masked[n : n + 3] == unmasked[n : n + 3] for n in (0, 3, 6)] == [False, False, True]
    assert NO_MASK.answer == "last"


def test_without_scaling_attention_is_sharper(open_page):
    assert open_page("attention").shown("weight")[7] == "77%"
    assert open_page("attention?scaled=0").shown("weight")[7] == "87%"


@pytest.mark.parametrize("bad", ["q=1,2", "k=1,0,0,2,1,99", "v=a", "layer=31"])
def test_a_bad_value_leaves_a_notice_and_the_example(open_page, bad):
    page = open_page(f"attention?{bad}")
    assert bad in page.shown("notice")[0]
    assert "water 1.72" in page.text


@pytest.mark.parametrize("tab", PANELS)
def test_every_tab_opens_with_the_live_model_off(open_page, monkeypatch, tab):
    monkeypatch.setattr(LIVE, "enabled", False)
    page = open_page(f"attention?tab={tab}&sentence=owner&layer=30&head=1")
    assert page.shown("notice") == []
    assert RECORDED.origin in page.text


def test_the_page_opens_on_the_head_where_bank_looks_most_at_river():
    maps, opening = RECORDED.attention(SENTENCES["river"]), AttentionSettings()
    river = [token.text for token in maps.tokens].index(" river")
    assert maps.brightest_head(river) == (opening.layer - 1, opening.head - 1)


def test_the_learned_weights_stay_while_attention_changes(open_page):
    page = open_page("attention?tab=weights")
    first, second = page.shown("checksum")
    assert first == second
    assert all(look in page.text for look in ("␣river 42%", "␣money 31%"))


def test_a_head_looks_mostly_at_the_right_owner_and_the_wrong_one_wins(open_page):
    text = open_page(BRIGHT_CELL.href).text
    assert "Search service, owner: Team Birch" in MISREAD.text
    assert "gives 55% of its attention to the start of “Birch”" in text
    assert "the likeliest answer is Cedar" in text
    assert BRIGHT_CELL.answer == "no"


def test_the_parts_of_a_layer_and_the_embeddings_hold_nearly_every_weight():
    size = RECORDED.size()
    named = size.in_attention + size.in_feed_forward + size.vocabulary * size.width
    assert 0.999 < named / size.parameters < 1


@pytest.mark.parametrize(
    ("tab", "box", "text", "says"),
    [
        ("heads", "own-sentence", "Hi", "One token can only look at itself"),
        ("heads", "own-sentence", "Zebras sleep", LIVE.origin),
        ("bank", "first", "He sat on the grassy bank", LIVE.origin),
        ("bank", "first", "Zebras", "The texts share no word"),
    ],
)
@pytest.mark.model
def test_own_sentences_run_live(open_page, tab, box, text, says):
    page = open_page(f"attention?tab={tab}")
    page.set(box, text)
    assert says in page.text
