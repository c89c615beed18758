import re

from pages.widgets.terms import with_terms


def tappable(markup):
    return re.findall(r"<button[^>]*>(.*?)</button>", markup)


def test_a_term_is_tappable_only_where_it_first_appears():
    marked = with_terms("The Model offers tools. A tool is no model. A receipt.", ["Receipts!"])
    assert tappable(marked) == ["Model", "tools"]


def test_a_word_that_only_holds_a_term_is_left_alone():
    assert with_terms("A gateway, remodelled.") == "A gateway, remodelled."


def test_no_line_breaks_before_a_terms_full_stop_or_inside_an_id():
    unbroken = re.findall(r'"nowrap">(.*?)</span>', with_terms("Send op-12 down the wire."))
    assert [re.sub(r"<.*?>", "", part) for part in unbroken] == ["op-12", "wire."]


def test_a_visitors_text_stays_text():
    marked = with_terms('<img src="model"> & op-1')
    assert "<img" not in marked
    assert marked.striptags() == '<img src="model"> & op-1'
