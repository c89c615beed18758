from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.predict.live import LiveModel
from core.predict.models import MAX_PROMPT_TOKENS, MAX_TOGETHER, Busy
from core.predict.network.together import forward_together
from core.predict.network.transformer import Cache, forward
from core.predict.prompts import Prompt
from core.predict.serving import passes
from core.serving.queue import Queue
from tests.tools.until import until

STORY = Prompt("Once upon a time", limit=4)


@pytest.fixture
def model(live):
    """With a queue of its own."""
    return LiveModel(turns=Queue())


@pytest.fixture
def batches(monkeypatch):
    """How many texts each pass served. A pass waits for all, however slow this computer is."""
    sizes = []

    def counted(weights, ids, caches):
        sizes.append(len(ids))
        return forward_together(weights, ids, caches)

    monkeypatch.setattr(passes, "forward_together", counted)
    monkeypatch.setattr(passes, "STRAGGLER_SECONDS", 60)
    return sizes


def test_a_shared_pass_gives_each_text_the_very_bits_of_its_own(live):
    weights, texts = live.load()[0], [[], [7042], [504, 3575, 282, 4649, 314]]
    shared, own = ([Cache() for _ in texts] for _ in range(2))
    for ids, *caches in zip(texts, shared, own, strict=True):
        for cache in caches * bool(ids):
            forward(weights, ids, cache)
    for ids in ([260, 30, 7042], [198, 198, 28]):
        alone = [forward(weights, [each], cache) for each, cache in zip(ids, own, strict=True)]
        assert np.array_equal(forward_together(weights, ids, shared), alone)


def test_waiting_prompts_are_decoded_together_and_draw_what_they_would_alone(model, batches):
    def write(seed):
        # So hot that a difference in the last bits would move some draw.
        return model.generate(Prompt("Zebras" + " so" * seed, limit=4), temperature=5, seed=seed)

    seeds = range(MAX_TOGETHER)
    with ThreadPoolExecutor(len(seeds)) as visitors:
        with model.turns.turn() as speaker:
            speaker.wait()
            together = visitors.map(write, seeds)
            until(lambda: model.turns.in_line == len(seeds) + 1)
        together = list(together)
    assert batches == [MAX_TOGETHER] * 3
    assert together == [write(seed) for seed in seeds]


def test_a_long_prompt_takes_a_larger_share_since_its_keys_take_more_memory(model):
    def share(prompt):
        with model.turns.turn() as turn:
            model.during(turn).predict(prompt)
            return turn.share

    assert share(STORY) == 1 / MAX_TOGETHER
    assert 1 / 3 < share(Prompt(" very" * MAX_PROMPT_TOKENS, limit=64)) < 1 / 2


def test_writing_ends_when_its_visitor_leaves(model):
    written = []

    def watch(place):
        if len(written) == 2:
            raise ConnectionAbortedError

    with pytest.raises(ConnectionAbortedError), model.turns.turn(watch) as turn:
        model.during(turn).generate(STORY, on_token=written.append)
    assert (len(written), model.turns.in_line) == (2, 0)


def test_a_table_look_up_never_joins_the_queue(model):
    model.turns.places = 0
    assert model.embeddings("Zebras").entries
    with pytest.raises(Busy, match="queue is full"):
        model.generate(STORY)


def test_a_pass_that_fails_reaches_its_visitors_and_the_next_one_works(model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(passes, "forward_together", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            model.generate(STORY)
    assert len(model.generate(STORY).tokens) == 4
