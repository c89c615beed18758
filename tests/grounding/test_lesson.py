import math

import pytest

from core.errors import InputError
from core.grounding.checker import Rule, Source, check_answer
from core.grounding.demo.challenges import CHALLENGES, AttemptResult, ChallengeId, judge
from core.grounding.demo.pipeline import Retrieval, ask, retrieve, score
from core.grounding.demo.topics import DRIVING, PRESETS, TOPICS, PresetId, TopicId


@pytest.mark.parametrize("topic", TopicId)
@pytest.mark.parametrize("name", [*Rule, "pass"])
def test_each_preset_breaks_only_the_rule_it_is_named_for(topic, name):
    preset = PRESETS[topic][PresetId(name)]
    retrieved = [hit.source for hit in retrieve(preset.question, TOPICS[topic].sources)]
    for sources in (TOPICS[topic].sources, retrieved):
        verdict = check_answer(preset.answer, preset.cited, sources, preset.question)
        assert [failure.rule for failure in verdict.failures] == [name] * (name != "pass")


@pytest.mark.parametrize("topic", TOPICS.values())
def test_better_retrieval_makes_the_same_checker_pass_more_right_answers(topic):
    naive, better = score(topic, "naive"), score(topic, "better")
    assert naive.found < better.found
    assert naive.shown < better.shown
    assert naive.shown_wrongly == better.shown_wrongly == 0
    assert not better.exchanges[-1].verdict.shown  # no passage answers the last question


def test_bm25_gives_a_word_in_one_of_two_equal_passages_the_score_ln_2():
    (hit,) = retrieve("Parking?", [Source("A", 1, "the parks"), Source("B", 2, "the roads")])
    assert (hit.source.id, hit.matched) == ("A", ("park",))
    assert hit.score == pytest.approx(math.log(2))


@pytest.mark.parametrize("mode", Retrieval)
@pytest.mark.parametrize("sources", [DRIVING.sources, [], [Source("A", 1, "")]])
def test_a_question_that_matches_nothing_is_not_covered(mode, sources):
    exchange = ask("Zebras?", sources, mode)
    assert exchange.hits == ()
    assert [failure.rule for failure in exchange.verdict.failures] == ["empty"]


def test_the_scripted_model_answers_from_the_passage_it_is_given():
    edited = [Source("X", 3, "Roads are wide. Park 40 feet from a fire hydrant.")]
    reply = ask(DRIVING.questions[0].text, edited).verdict.reply
    assert reply == "Page 3 says: Park 40 feet from a fire hydrant."


@pytest.mark.parametrize(("change", "cause"), [({"mode": "best"}, "naive"), ({"count": 0}, "1 or")])
def test_retrieval_refuses_bad_settings(change, cause):
    with pytest.raises(InputError, match=cause):
        retrieve("Why?", DRIVING.sources, **change)


@pytest.mark.parametrize("challenge", CHALLENGES.values())
def test_a_challenge_starts_unsolved_and_can_be_won(challenge):
    start = judge(challenge, challenge.start, is_true=not challenge.wants_shown)
    assert (start.result, start.verdict.shown) == (AttemptResult.NOT_YET, True)
    won = judge(challenge, challenge.solution, challenge.solution_question)
    assert (won.result, won.verdict.shown) == (AttemptResult.WON, challenge.wants_shown)


@pytest.mark.parametrize(
    ("is_true", "result"), [(None, "you_decide"), (True, "not_yet"), (False, "won_on_your_word")]
)
def test_the_truth_of_a_new_sentence_is_left_to_the_visitor(is_true, result):
    challenge = CHALLENGES[ChallengeId.MEANING]
    assert judge(challenge, "Delivery takes 7 days.", is_true=is_true).result == result


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("planted", "Delivery takes 7 days."),
        ("meaning", "You have 90 days."),
        ("meaning", "Bananas."),
        ("refused", "You have 7 days. Really. Truly."),
    ],
)
def test_a_challenge_cannot_be_won_by_another_route(name, answer):
    challenge = CHALLENGES[name]
    judgement = judge(challenge, answer, "Is it 90 days?", is_true=not challenge.wants_shown)
    assert judgement.result is AttemptResult.NOT_YET
