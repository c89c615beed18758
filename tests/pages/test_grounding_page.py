import pytest

from core.grounding.demo.challenges import ChallengeId
from core.grounding.demo.pipeline import score
from core.grounding.demo.topics import DRIVING, TopicId
from core.grounding.verdict import REPLIES, Rule
from pages.lessons.grounding.bets import BETS


def type_in(page, field, text):
    page.set(field, text)


def test_it_opens_on_a_fluent_reply_that_its_source_does_not_bear_out(open_page):
    page = open_page("grounding")
    assert page.shown("verdict") == ["REFUSED"]
    assert page.shown("failure") == ["“20 feet” is not in a cited source or in the question."]
    assert "Found by: fire, hydrant, park" in page.text


@pytest.mark.parametrize("topic", TopicId)
@pytest.mark.parametrize("rule", Rule)
def test_each_rule_has_an_example_and_its_own_reply(open_page, topic, rule):
    page = open_page(f"grounding?topic={topic}&reply={rule}")
    assert page.shown("reply") == [REPLIES[rule]]
    assert len(page.shown("failure")) == 1


@pytest.mark.parametrize("topic", TopicId)
@pytest.mark.parametrize(
    ("reply", "verdict", "says"),
    [
        ("pass", "SHOWN", "does not prove that it is true"),
        ("fooled", "SHOWN", "the answer is false"),
        ("converted", "REFUSED", "The reply is true"),
    ],
)
def test_shown_and_true_are_different_things(open_page, topic, reply, verdict, says):
    page = open_page(f"grounding?topic={topic}&reply={reply}")
    assert page.shown("verdict") == [verdict]
    assert says in page.shown("conclusion")[0]


def test_the_page_does_not_call_an_edited_reply_false(open_page):
    page = open_page("grounding?reply=fooled")
    type_in(page, "reply-answer", "Stay 20 feet from a crosswalk.")
    assert "does not prove" in page.shown("conclusion")[0]


def test_a_figure_and_its_ground_share_a_letter(open_page):
    text = open_page("grounding?reply=pass").text
    assert "Stay fifteen feet A away" in text
    assert "within 15 feet A of a fire hydrant" in text


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("reply-answer", "Stay 15 feet away."),
        ("reply-cited", "MD-S01, MD-S02"),
        ("reply-question", "Must I park 20 feet from a fire hydrant?"),
        ("source-1-text", "Do not park within twenty feet of a fire hydrant."),
    ],
)
def test_each_field_moves_the_verdict_and_stays_out_of_the_link(open_page, field, text):
    page = open_page("grounding?explore=1")
    type_in(page, field, text)
    assert page.shown("verdict") == ["SHOWN"]
    assert all(view["parameters"].keys() == {"explore"} for view in page.views if "url" in view)
    page.set("explore", False)
    assert page.shown("verdict") == ["SHOWN"]


@pytest.mark.parametrize(
    ("example", "reply", "failure"),
    [
        ("figure", "Park at least 15 feet from a fire hydrant (MD-S99).", "No source has the id"),
        ("figure", "Stay 15 feet away (MD-S01), as md-s77 says.", "No source has the id “md-s77”"),
        ("figure", "Stay 15 feet away [LAW-7].", "No source has the id “LAW-7”"),
        ("figure", "Drive at 25 mph (MD-S03).", "“MD-S03” exists, but was not retrieved"),
        ("figure", "Stay 15 feet away (MD-S02).", "“15 feet” is not in a cited source"),
        ("figure", "Stay 20 feet from a crosswalk (md‑s02).", None),
        ("figure", "Stay 15 feet away, even with COVID-19.", None),
        ("source", "Never park on the same block (MD-S01).", None),
        ("figure&topic=returns", "You have a month to return an unused item (RP-01).", "“a month”"),
    ],
)
def test_the_ids_written_in_a_reply_are_its_citations(open_page, example, reply, failure):
    page = open_page(f"grounding?reply={example}")
    type_in(page, "reply-answer", reply)
    assert page.shown("verdict") == ["REFUSED" if failure else "SHOWN"]
    assert not failure or page.shown("failure")[0].startswith(failure)


def test_a_figure_is_not_called_absent_from_a_source_that_was_never_read(open_page):
    page = open_page("grounding")
    type_in(page, "reply-answer", "Drive at 25 mph (MD-S03).")
    assert "is in no cited source that was retrieved." in page.text
    assert page.shown("failure")[1].endswith("Only retrieved sources count.")
    assert "figure" not in page.shown("conclusion")[0]


def test_another_example_replaces_the_edited_reply(open_page):
    page = open_page("grounding")
    type_in(page, "reply-answer", "Mine.")
    page.set("reply", "pass")
    assert page.shown("reply") == ["Stay fifteen feet away (MD-S01, p. 12)."]


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("source-1-id", "MD-S02", "Duplicate source id 'MD-S02'"),
        ("source-1-text", "1-" * 400, "of source 1 has 800 characters. The limit is 600."),
        ("reply-answer", "1-" * 400, "answer field has 800 characters. The limit is 600."),
        ("try-answer", "1-" * 400, "answer field has 800 characters. The limit is 600."),
        ("source-1-id", " ", "must not be empty"),
        ("source-1-page", "-1", "The page of source 1 must be a whole number"),
    ],
)
def test_a_bad_field_is_named_and_stays_to_be_put_right(open_page, field, text, cause):
    page = open_page("grounding?explore=1")
    type_in(page, field, text)
    assert cause in page.shown("notice")[0]
    assert page.value(field) == text


def test_the_retrieval_table_links_to_the_runs_that_it_counts(open_page):
    page = open_page("grounding?tab=retrieval")
    for mode in ("naive", "better"):
        runs = [open_page(link) for link in page.links if f"retrieval={mode}" in link]
        shown = sum(run.shown("verdict") == ["SHOWN"] for run in runs)
        assert shown == score(DRIVING, mode).shown
        assert f" {shown} " in page.shown("retrieval")[0]


@pytest.mark.parametrize("challenge", ChallengeId)
def test_each_challenge_starts_unsolved_and_has_a_solution(open_page, challenge):
    page = open_page(f"grounding?challenge={challenge}")
    assert "Not yet" in page.text
    page.set("solution", True)
    assert page.shown("judgement")[0].startswith("You fooled it.")


def test_the_chart_is_arithmetic_on_the_rates(open_page):
    text = open_page("grounding?tab=prompt&wrong=10&removed=80&breaking=75").text
    assert "100 get a wrong answer. A prompt line leaves 20, and a self-check leaves 4." in text
    assert "and leaves 1. This is arithmetic" in text


def test_every_remedy_links_to_a_state_that_exists(open_page):
    home, *links, in_share = open_page("grounding?tab=remedies&present=1").links
    assert (home, in_share.split("?")[0]) == ("./", "./teach")
    assert len(links) == 7
    assert [open_page(link).shown("notice") for link in links] == [[]] * 7


@pytest.mark.parametrize("bet", BETS, ids=lambda bet: bet.id)
def test_the_checker_settles_each_bet(open_page, bet):
    assert open_page(bet.href).shown("verdict") == [bet.answer.upper()]


@pytest.mark.parametrize("bad", ["topic=tax", "reply=x", "question=9", "wrong=0", "challenge=1"])
def test_a_bad_parameter_is_named_and_the_page_works(open_page, bad):
    page = open_page(f"grounding?{bad}")
    (notice,) = page.shown("notice")
    assert bad in notice
    assert page.shown("verdict") == ["REFUSED"]
