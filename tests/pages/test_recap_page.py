import json
import re

import pytest

from pages.lessons.recap.bets import QUESTIONS, QUIZ, RETIRED
from pages.lessons.recap.record import scores_of
from pages.lessons.recap.settings import RecapSettings
from pages.lessons.recap.text import IDEAS
from pages.widgets.course import SHORT_COURSE
from pages.widgets.query import href

# Words on the page, or its two labels.
EVIDENCE = {
    "who_books": ("UNKNOWN", "UNCHANGED"),
    "next_step": "check_seats(A)",
    "likely_word": "Asha has no ticket",
    "no_reply": "The application saw the same",
    "book_again": ("CONFIRMED", "CHANGED"),
    "safe_retry": ("CONFIRMED", "CHANGED"),
    "proof": ("CONFIRMED", "CHANGED"),
    "lucky": "Lucky guess",
    "likely": "88.06%",
    "runs": "get_weather",
    "agent": "the model chose",
    "valid": "Cedar",
    "timeout": "The application saw the same",
    "retry": ("CONFIRMED", "CHANGED"),
    "refused": ("UNKNOWN", "CHANGED"),
    "confirmed": "not what the user asked for",
}
# What each position asked when `answers` held letters, and the labels of a, b and c.
FIRST_RELEASE = (
    (
        "a probability of 88%",
        "It is 88% likely to be true",
        "It will be drawn 88% of the time",
        "The model has checked it",
    ),
    ("Who runs the tool?", "The model", "It has already run", "The application"),
    ("a fixed workflow?", "A model picks each next step", "It uses tools", "It needs no checks"),
    ("names a real team", "Yes", "Not necessarily"),
    ("A write times out", "It did not change", "It changed", "Nothing"),
    (
        "a second ticket?",
        "One with the same operation id",
        "One with a new operation id",
        "One after a long wait",
    ),
    ("Its retries are refused", "REJECTED", "UNKNOWN", "CONFIRMED"),
    (
        "What does that prove?",
        "The user got what they wanted",
        "The model told the truth",
        "That exact write committed",
    ),
)
RELEASED_IDS = """
    who_books:model,application,nobody next_step:result,plan,railway
    likely_word:booked,checked,nothing no_reply:rejected,unknown,confirmed
    book_again:one,none,one_or_two safe_retry:same_id,new_id,wait
    proof:words,matching,any_reply lucky:true,guess
    likely:true,drawn,checked runs:model,already,application agent:model,tools,no_checks
    valid:yes,not_necessarily timeout:unchanged,changed,nothing retry:same_id,new_id,wait
    refused:rejected,unknown,confirmed confirmed:wanted,truthful,committed
"""


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=lambda question: question.id)
def test_each_answer_links_to_a_state_that_shows_it(open_page, question):
    page, evidence = open_page(question.href), EVIDENCE[question.id]
    assert page.shown("notice") == []
    if isinstance(evidence, str):
        assert evidence in page.text
    else:
        assert (*page.shown("outcome"), *page.shown("database")) == evidence


def test_the_quiz_keeps_to_the_short_course_and_its_words():
    jargon = r"\b(a write|response|schema|JSON|commit\w*|token|server|executor|LLM|AI)\b"
    for question in QUIZ:
        assert not re.search(jargon, f"{question.question} {question.options}"), question.id
        page = question.href.removeprefix("./").partition("?")[0]
        assert page in {stop.lesson.url for stop in SHORT_COURSE}
        assert page != "failure-lab" or "scenario=train" in question.href


def test_a_wrong_answer_is_answered_and_then_corrected(open_page):
    page = open_page("recap?answers=who_books:model&explained=1")
    assert QUIZ[0].options[0].feedback in page.text
    assert QUIZ[0].right.feedback in page.text
    assert QUIZ[0].href in page.links


def test_the_summary_has_each_own_answer_and_the_right_one_where_it_was_missed(open_page):
    answers = ["who_books:nobody", *(f"{each.id}:{each.answer}" for each in QUIZ[1:])]
    text = open_page(href("recap", answers=answers)).text
    assert "You got 7 of 8." in text
    for choice in (QUIZ[0].options[2], *(each.right for each in QUIZ[1:])):
        assert f"You chose “{choice.label}”. {choice.feedback}" in text
    assert f"The answer: “The application”. {QUIZ[0].right.feedback}" in text
    assert text.count("The answer:") == 1


def test_a_letter_means_what_it_first_meant():
    for position, (words, *labels) in enumerate(FIRST_RELEASE):
        for letter, label in zip("abc", labels, strict=False):
            answer = RecapSettings(answers=("a",) * position + (letter,)).given[-1]
            assert (words in answer.bet.question, answer.choice.label) == (True, label)


@pytest.mark.parametrize(("letters", "score"), [("b,c,a,b,c,a,b,c", 8), ("a,a,a,a,a,a,a,a", 2)])
def test_a_finished_quiz_of_letters_keeps_its_questions_and_its_score(open_page, letters, score):
    page = open_page(f"recap?answers={letters}&explained=1")
    (onward,) = (link for link in page.links if "answers=" in link)
    for link in (f"recap?answers={letters}", onward):
        assert f"You got {score} of 8." in page.follow(link).text
        assert all(question.right.label in page.text for question in RETIRED)


def test_an_unfinished_quiz_of_letters_goes_on_without_asking_an_idea_twice():
    settings = RecapSettings(answers=("b", "c"))
    assert settings.still_to_ask == (QUIZ[1], *QUIZ[3:])
    assert settings.link() == "./recap?answers=likely:drawn,runs:application"


def test_released_ids_still_name_an_answer():
    for question, options in (each.split(":") for each in RELEASED_IDS.split()):
        assert set(options.split(",")) <= {option.id for option in QUESTIONS[question].options}


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ("a,a,a,c", "question 4 has the answers a, b"),
        ("lucky:maybe", "question lucky has the answers true, guess"),
        ("weather:sun", "answer 1 names no question"),
        ("a,a,a,a,a,a,a,a,a", "answer 9 names no question"),
        ("a,likely:drawn", "each question once"),
    ],
)
def test_an_answer_that_was_not_offered_is_named(open_page, answers, why):
    assert why in open_page(f"recap?answers={answers}").shown("notice")[0]


def test_the_ideas_begin_with_the_path_in_its_order():
    path = ["./", *(stop.href for stop in SHORT_COURSE[:-1])]
    first, *_ = IDEAS.values()
    assert [link for *_, link in first if link in path] == path


def test_a_record_scores_a_game_as_the_game_does(open_page):
    game = {"scenario": "email", "seed": "7", "choices": "done,ask-done,,new-done,ask"}
    score = scores_of(json.dumps({"game": game}))["game"]
    page = open_page(href("your-call", **game, round="end"))
    assert [each["round"] for each in score["rounds"]] == [1, 2, 4]
    assert f"{score['points']} of {score['most']} points" in page.text
    assert all(each["grade"] in page.text for each in score["rounds"])


@pytest.mark.parametrize(
    ("saved", "game", "quiz"),
    [
        ("{}", "scored", "scored"),
        ('{"game": {"seed": "x", "choices": "done"}}', "damaged", "scored"),
        ('{"game": {"choices": "done-done"}}', "damaged", "scored"),
        ('{"quiz": {"answers": "weather:sun"}}', "scored", "damaged"),
        ('{"game": 3}', "damaged", "damaged"),
        ('{"game', "damaged", "damaged"),
    ],
)
def test_a_record_never_scores_damaged_work(saved, game, quiz):
    assert [score["status"] for score in scores_of(saved).values()] == [game, quiz]
