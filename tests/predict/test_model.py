import numpy as np
import pytest

from core.errors import InputError
from core.predict import examples
from core.predict.decoding import Decoder
from core.predict.models import MAX_INSPECTED_TOKENS, MAX_NEW_TOKENS
from core.predict.network.linear import BLOCK, linear, widen
from core.predict.network.transformer import Cache, forward
from core.predict.network.weights import checksum
from core.predict.prompts import END_OF_TURN, Prompt, StopReason
from core.predict.results import ERROR_BOUND, TOP, summarise
from tests.tools import parity
from tests.tools.record import worst_error

FRANCE = examples.PROMPTS["france"]


@pytest.mark.parametrize("case", parity.CASES)
def test_the_model_matches_values_saved_from_transformers(live, case):
    with np.load(parity.SAVED) as saved:
        for kind, ours in parity.our_values(live, case).items():
            expected = saved[f"{case}.{kind}"]
            assert np.abs(parity.excerpt(kind, ours) - expected).max() <= parity.TOLERANCES[kind]


def test_widening_in_blocks_loses_nothing():
    numbers = np.random.default_rng(0).normal(size=(BLOCK // 8 + 3, 8)).astype(np.float32)
    bits = (numbers.view(np.uint32) >> 16).astype(np.uint16)
    assert np.array_equal(linear(np.eye(8, dtype=np.float32), bits), widen(bits).T)


def test_cached_decoding_equals_uncached_even_after_a_rewind(live):
    weights, tokenizer = live.load()
    decoder, start = Decoder(weights, tokenizer, FRANCE), tokenizer.encode_prompt(FRANCE)
    for chosen in ([], [260], [260, 3575], [260, 3575, 282], [7042, 3575], [7042, 3575], []):
        uncached = forward(weights, start + chosen, Cache())
        assert np.abs(decoder.logits(chosen) - uncached).max() < 1e-3


@pytest.mark.parametrize("name", examples.PROMPTS)
def test_the_histogram_keeps_every_bar_within_the_error_bound(live, name):
    decoder, chosen = Decoder(*live.load(), examples.PROMPTS[name]), []
    for _ in range(4):
        logits = decoder.logits(chosen)
        prediction = summarise(logits, decoder.tokenizer)
        assert prediction.rest_count + TOP == len(logits)
        assert worst_error(prediction, logits) < ERROR_BOUND
        chosen.append(prediction.top[1].id)


def test_stepping_draws_the_same_tokens_as_running_on(live):
    prompt, heard, ids = Prompt("Once upon a time", limit=4), [], ()
    whole = live.generate(prompt, temperature=1.5, seed=3, on_token=heard.append)
    for _ in range(4):
        ids = live.generate(prompt, ids, temperature=1.5, seed=3, steps=1).ids
    assert ids == whole.ids
    assert tuple(heard) == whole.tokens


def test_a_completion_says_why_it_stopped(live):
    assert live.generate(FRANCE).stop is StopReason.STOP_TEXT
    assert live.generate(FRANCE._replace(limit=1)).stop is StopReason.LIMIT
    assert live.generate(FRANCE, [END_OF_TURN]).stop is StopReason.END_TOKEN
    assert live.generate(FRANCE, steps=1).stop is None


def test_the_checksum_notices_one_changed_bit(live):
    weights = live.load()[0]
    changed = weights.final_norm.copy()
    changed[0] ^= 1
    assert checksum(weights._replace(final_norm=changed)) != checksum(weights)


def test_one_token_is_enough_for_every_view(live):
    assert live.attention("a").first_token_share.min() == 1
    assert len(live.embeddings("a").entries) == 1
    assert live.word_in_context("a", "a").cosines[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda model: model.attention("1" * (MAX_INSPECTED_TOKENS + 1)), "limit"),
        (lambda model: model.embeddings(""), "empty"),
        (lambda model: model.word_in_context("river.", "money."), "share no word"),
        (lambda model: model.predict(FRANCE, [-1]), "ids run from"),
        (lambda model: model.predict(FRANCE, [5] * 11), "were chosen"),
        (lambda model: model.generate(Prompt("a", limit=MAX_NEW_TOKENS + 1)), "writes 1 to"),
        (lambda model: model.generate(FRANCE, temperature=0), "Temperature"),
        (lambda model: model.generate(FRANCE, temperature=1, seed=-1), "seed"),
    ],
)
def test_a_bad_request_is_refused_and_gives_up_its_turn(live, ask, cause):
    with pytest.raises(InputError, match=cause):
        ask(live)
    assert live.turns.in_line == 0
