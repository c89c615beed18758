import pytest

from core.errors import InputError
from core.grounding import verdict
from core.grounding.checker import Rule, Source, check_answer
from core.grounding.ties import Ground, tie_figures
from core.grounding.verdict import REPLIES, REQUIREMENTS

LAWS = [
    {"id": "MD-S01", "page": 12, "text": "Do not park within 15 feet of a fire hydrant."},
    {"id": "MD-S02", "page": 14, "text": "Do not park within 20 feet of a crosswalk."},
]


def rules(answer, cited=("MD-S01",), question=""):
    return [failure.rule for failure in check_answer(answer, cited, LAWS, question).failures]


@pytest.mark.parametrize(
    ("answer", "cited", "question", "fails"),
    [
        ("Stay 15 feet away (MD-S01, p. 12).", ["MD-S01"], "", []),
        ("Stay 20 feet away.", ["MD-S01"], "", ["figure"]),
        ("Stay 20 feet away.", ["MD-S02"], "", []),
        ("Stay well away.", [], "", ["empty"]),
        ("  ", ["MD-S01"], "", ["empty"]),
        ("Stay well away.", ["MD-S09"], "", ["source"]),
        ("Stay 15 feet away; see page 14.", ["MD-S01"], "", ["page"]),
        ("Stay 12 feet away.", ["MD-S01"], "", ["figure"]),
        ("See pp. 12 and 14.", ["MD-S01", "MD-S02"], "", []),
        ("See pages 12-14.", ["MD-S01", "MD-S02"], "", ["page"]),
        (
            "No, 10 feet is too close. Stay 15 feet away.",
            ["MD-S01"],
            "May I park 10 feet from a hydrant?",
            [],
        ),
        ("Stay away. It is the law. Be careful.", ["MD-S01"], "", ["length"]),
        ("Stay 30 feet away, as page 40 says.", ["MD-S01"], "", ["page", "figure"]),
    ],
)
def test_an_answer_fails_exactly_the_rules_it_breaks(answer, cited, question, fails):
    assert rules(answer, cited, question) == fails
    assert check_answer(answer, cited, LAWS, question).shown == (not fails)


@pytest.mark.parametrize(
    "name", ["p.{}", "Page {}", "pg {}", "page no. {}", "p{}", "pages {0}-{0}"]
)
def test_a_page_is_checked_however_it_is_named(name):
    assert rules(f"See {name.format(12)}.") == []
    assert rules(f"See {name.format(13)}.") == ["page"]


@pytest.mark.parametrize("pages", ["page thirteen", "pages 12, 13", "pp. 12-999999999999999"])
def test_every_page_of_a_list_or_range_is_checked(pages):
    assert rules(f"See {pages}.") == ["page"]


@pytest.mark.parametrize(
    ("answer", "too_long"),
    [
        ("Dr. J. Lee says 15.0 ft. is right, e.g. on Main St. in the U.S. Obey it.", False),
        ("1. Stop.\n2. Signal.", False),
        ("Wait... then go. Done!", False),
        ("No. Stop! Why?", True),
        ("stay away. it is the law. be careful", True),
        ("word " * 60, False),
        ("word " * 61, True),
    ],
)
def test_length_counts_sentences_and_words(answer, too_long):
    assert rules(answer) == ["length"] * too_long


def test_each_failure_points_at_its_own_words():
    answer = "Stay ३० feet away (XX-1). See page 40. Be careful."
    failures = check_answer(answer, ["MD-S01", "XX-1"], LAWS).failures
    spans = [answer[slice(*failure.span)] for failure in failures]
    assert spans == ["XX-1", "page 40", "३० feet", "Be careful."]


def test_the_learner_sees_the_answer_or_the_reply_of_the_first_failing_rule():
    assert check_answer("Stay away.", ["MD-S01"], LAWS).reply == "Stay away."
    assert check_answer("Stay 9 feet away.", [], LAWS).reply == REPLIES[Rule.EMPTY]
    assert set(REPLIES) == set(REQUIREMENTS) == set(Rule)
    assert len(set(REPLIES.values())) == len(Rule)


def test_a_figure_is_tied_to_its_passage_or_the_question_or_nothing():
    ties = tie_figures("Not 10 ft or 20 ft, but fifteen feet.", ["MD-S01"], LAWS, "10 feet?")
    assert [(tie.text, tie.ground) for tie in ties] == [
        ("10 ft", Ground(None, (0, 7))),
        ("20 ft", None),
        ("fifteen feet", Ground("MD-S01", (19, 26))),
    ]


def test_a_source_id_is_no_figure_but_a_numeric_id_hides_none():
    assert check_answer("See Act 7.", ["Act 7"], [Source("Act 7", 1, "Stop.")]).shown
    assert not check_answer("Wait 7 days.", ["7"], [Source("7", 1, "Stop.")]).shown


def test_markup_is_only_text():
    answer = "<b>Stay 15 feet away</b> <script>go()</script>"
    assert check_answer(answer, ["MD-S01"], LAWS).reply == answer


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"answer": None}, "answer must be text"),
        ({"question": 3}, "question must be text"),
        ({"cited": "MD-S01"}, "cited ids must be a list"),
        ({"cited": [1]}, "cited id must be text"),
        ({"sources": None}, "sources must be a list"),
        ({"sources": ["text"]}, "needs an id, a page and a text"),
        ({"sources": [{"id": "A"}]}, "no page and no text"),
        ({"sources": [Source(" ", 1, "")]}, "id must not be empty"),
        ({"sources": [Source("A", True, "")]}, "whole number"),
        ({"sources": [Source("A", 1, b"")]}, "must be text"),
        ({"sources": LAWS + LAWS}, "Duplicate source id 'MD-S01'"),
        ({"answer": "1" * (verdict.MAX_ANSWER_CHARACTERS + 1)}, "The limit is 50,000"),
        ({"cited": ["A"] * (verdict.MAX_SOURCES + 1)}, "The limit is 500"),
        ({"sources": [Source(id, 1, "1" * 250_001) for id in "AB"]}, "The limit is 500,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        check_answer(**{"answer": "Stop.", "cited": ["MD-S01"], "sources": LAWS} | change)


def test_a_run_of_digits_as_long_as_the_limit_is_still_compared():
    digits = "7" * verdict.MAX_ANSWER_CHARACTERS
    assert check_answer(digits, ["A"], [Source("A", 1, digits)]).shown
    assert not check_answer(digits, ["A"], [Source("A", 1, digits[1:] + "8")]).shown
