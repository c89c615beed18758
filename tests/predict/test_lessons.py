"""What the lessons say about the model must be true of its recordings."""

import json

import pytest

from core.predict import examples
from core.predict.demos.weather import split_request
from core.predict.recorded import RECORDED


def right_answers(name, temperature):
    question = examples.QUESTIONS[name]
    samples = RECORDED.samples(question.prompt, temperature)
    return sum(question.is_right(sample.text) for sample in samples)


def test_the_same_greeting_costs_more_in_hindi():
    hindi, english = (RECORDED.tokenize(examples.TEXTS[name]) for name in ("hindi", "english"))
    assert len(hindi.tokens) > 3 * len(english.tokens)


def test_the_next_id_is_farther_than_any_near_neighbour():
    for entry in RECORDED.embeddings(examples.TEXTS["words"]).entries:
        assert entry.next_id_cosine < entry.neighbours[-1].cosine


def test_without_positions_the_first_layer_cannot_tell_who_bit_whom():
    order = RECORDED.word_order(*examples.WORD_ORDER)
    assert order.only_order_differs
    assert order.gap_without_positions == 0 < order.gap_with_positions


def test_the_chosen_token_loops_back_into_the_next_pass():
    first, second, _ = RECORDED.passes(examples.TEXTS["france"])
    shapes = [stage.shape for stage in first.stages]
    assert shapes == [(5,), (5, 576), (5, 576), (49152,), (49152,), (1,)]
    assert second.tokens == (*first.tokens, first.chosen)


@pytest.mark.parametrize("text", examples.SENTENCES.values())
def test_the_first_token_draws_over_half_of_the_attention(text):
    assert RECORDED.attention(text).first_token_share.mean() > 0.5


def test_bank_starts_the_same_and_drifts_further_than_in_the_control():
    different, control = (RECORDED.word_in_context(*pair) for pair in examples.BANK_PAIRS.values())
    assert different.cosines[0] == pytest.approx(1)
    assert different.cosines[-1] < control.cosines[-1] - 0.05


def test_the_greedy_path_is_not_the_likeliest():
    tree = RECORDED.tree(examples.TREE)
    assert tree.likeliest.probability > tree.greedy.probability


def test_the_prompt_moves_the_owner_and_leaves_the_weights_alone():
    runs = {name: RECORDED.chances(each, examples.TEAMS) for name, each in examples.OWNERS.items()}
    winners = [max(run.answers, key=run.answers.get) for run in runs.values()]
    assert winners == [" Birch", " Atlas", " Cedar", " Birch", " Cedar", " Atlas"]
    assert runs["removed"].answers[" Birch"] + runs["removed"].answers[" Atlas"] < 0.001
    assert len({run.checksum for run in runs.values()}) == 1


def test_low_temperature_helps_only_the_common_fact():
    assert right_answers("fact", examples.HOT) < right_answers("fact", examples.COLD) == 10
    for name in examples.QUESTIONS.keys() - {"fact"}:
        assert right_answers(name, examples.COLD) == 0


def test_the_weather_request_for_delhi_is_well_formed_and_takes_many_tokens():
    completion = RECORDED.generate(examples.WEATHER)
    request = split_request(completion.text)
    assert (request.name, json.loads(request.arguments)) == ("get_weather", {"location": "Delhi"})
    assert len(completion.tokens) > 10


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ('{"arguments": {"a": "}"}, "name": "x"} Done!', "x", '{"a": "}"}'),
        ('{"name": "x", "arguments": {"location": "De', "x", '{"location": "De'),
        ('{"name": "x"}', "x", None),
        ("It is sunny.", None, None),
    ],
)
def test_a_request_is_split_as_far_as_it_goes_and_never_repaired(text, name, arguments):
    assert split_request(text) == (text, name, arguments)
