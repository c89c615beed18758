import json
import subprocess
import sys

import numpy as np
import pytest
from pydantic import BaseModel

from core.predict import examples
from core.predict.decoding import Decoder
from core.predict.models import SMALL, NotRecorded
from core.predict.prompts import Prompt
from core.predict.recorded import RECORDED
from core.predict.serving import archive
from tests.tools.parity import ROOT
from tests.tools.record import REQUESTS

FRANCE = examples.PROMPTS["france"]


def assert_alike(recorded, fresh):
    assert type(recorded) is type(fresh)
    if isinstance(fresh, BaseModel):
        assert_alike(dict(recorded), dict(fresh))
    elif isinstance(fresh, dict):
        assert_alike(tuple(recorded.items()), tuple(fresh.items()))
    elif isinstance(fresh, tuple):
        for pair in zip(recorded, fresh, strict=True):
            assert_alike(*pair)
    elif isinstance(fresh, float | np.ndarray):
        np.testing.assert_allclose(recorded, fresh, rtol=1e-3, atol=1e-3)
    else:
        assert recorded == fresh


def assert_same_bars(recorded, fresh):
    """Not bin by bin: on another processor a token may fall just across a bin's edge."""
    assert_alike((recorded.top, recorded.logits), (fresh.top, fresh.logits))
    for temperature in (1, 5):
        assert_alike(recorded.probabilities(temperature), fresh.probabilities(temperature))


@pytest.mark.parametrize("method", sorted(REQUESTS.keys() - {"samples", "chances"}))
def test_a_recording_matches_a_live_run(live, method):
    requests = REQUESTS[method]
    for request in requests[::3] if method in {"passes", "embeddings"} else requests:
        assert_alike(getattr(RECORDED, method)(*request), getattr(live, method)(*request))


@pytest.mark.parametrize("prompt", examples.OWNERS.values(), ids=examples.OWNERS)
def test_recorded_chances_match_a_live_run(live, prompt):
    recorded, fresh = (model.chances(prompt, examples.TEAMS) for model in (RECORDED, live))
    assert_alike((recorded.answers, recorded.checksum), (fresh.answers, fresh.checksum))
    assert_same_bars(recorded.prediction, fresh.prediction)


@pytest.mark.parametrize("prompt", examples.PROMPTS.values(), ids=examples.PROMPTS)
def test_recorded_branches_match_a_live_run(live, prompt):
    decoder = Decoder(*live.load(), prompt)
    assert RECORDED.generate(prompt) == decoder.generate()
    detour = RECORDED.generate(prompt, temperature=5, seed=1, steps=3).ids[:-1]
    assert_same_bars(RECORDED.predict(prompt, detour), decoder.predict(detour))


@pytest.mark.parametrize(("prompt", "temperature"), REQUESTS["samples"][::4])
def test_a_recorded_sample_comes_back_from_its_seed(live, prompt, temperature):
    sample = RECORDED.samples(prompt, temperature)[0]
    assert live.generate(sample.prompt, temperature=temperature, seed=sample.seed) == sample


@pytest.mark.parametrize("prompt", examples.PROMPTS.values(), ids=examples.PROMPTS)
def test_any_first_token_can_be_picked_and_every_walk_reaches_a_stop(prompt):
    assert RECORDED.choices(prompt) == {token.id for token in RECORDED.predict(prompt).top}
    walks = [RECORDED.generate(prompt, temperature=5, seed=seed) for seed in range(10)]
    assert all(walk.stop for walk in walks)
    assert len({walk.text for walk in walks}) > 3


def test_what_was_not_recorded_is_refused():
    with pytest.raises(NotRecorded):
        RECORDED.predict(Prompt("Something else"))
    with pytest.raises(NotRecorded):
        RECORDED.generate(FRANCE, [12345])


def test_every_request_is_recorded():
    assert all(RECORDED.has(name, *request) for name in REQUESTS for request in REQUESTS[name])


def test_a_recording_of_another_revision_is_refused():
    with pytest.raises(RuntimeError, match="make record"):
        archive.read(SMALL._replace(revision="0" * 40), "size")


def test_the_recordings_fit_in_two_megabytes():
    assert sum(file.stat().st_size for file in archive.FOLDER.iterdir()) <= 2_000_000


def test_reading_recordings_imports_no_model_library():
    script = """
import json, sys
from core.predict import examples, live, recorded
recorded.RECORDED.generate(examples.WEATHER)
recorded.RECORDED.attention(examples.SENTENCES["river"])
print(json.dumps(list(sys.modules)))
"""
    imported = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert not {"tokenizers", "safetensors", "huggingface_hub", "ml_dtypes"} & set(imported)
