import pytest

from pages.lessons.recap.bets import QUIZ
from pages.lessons.recap.text import IDEAS
from pages.widgets.query import href

EVIDENCE = {
    "likely": "88.06%",
    "runs": "The application checks the request",
    "agent": "the model chose",
    "valid": "✓ syntax ✓ schema ✓ exists ✕ relationship",
    "timeout": "The application saw the same",
    "retry": "₹0 → ₹300",
    "refused": "? UNKNOWN",
    "confirmed": "confirmed, and it is not what the user asked for",
}


@pytest.mark.parametrize("question", QUIZ, ids=lambda question: question.id)
def test_each_answer_links_to_a_state_that_shows_it(open_page, question):
    assert EVIDENCE[question.id] in open_page(question.href).text


def test_a_wrong_answer_is_answered_and_then_corrected(open_page):
    page = open_page("recap?answers=a&explained=1")
    assert QUIZ[0].options[0].feedback in page.text
    assert QUIZ[0].right.feedback in page.text
    assert QUIZ[0].href in page.links


def test_the_score_counts_the_right_answers(open_page):
    answers = ["a", *(question.answer for question in QUIZ[1:])]
    assert "You got 7 of 8." in open_page(href("recap", answers=answers)).text


def test_an_answer_that_was_not_offered_is_named(open_page):
    assert "question 4 has" in open_page("recap?answers=a,a,a,c").shown("notice")[0]


def test_ideas_that_no_page_teaches_are_marked_as_background(open_page):
    untaught = [name for name, _, link in IDEAS if not link]
    assert open_page("recap").text.count("background, not in the quiz") == len(untaught) == 3
