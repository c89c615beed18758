import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.predict.sampling import draw, greedy, keep
from core.predict.softmax import softmax


@pytest.mark.parametrize(
    ("shares", "limits", "expected"),
    [
        ([0.5, 0.41, 0.09], {"top_p": 0.9}, [0.5495, 0.4505, 0]),
        ([0.6, 0.3, 0.1], {"top_p": 0.9}, [0.6667, 0.3333, 0]),
        ([0.5, 0.25, 0.25], {"top_p": 1}, [0.5, 0.25, 0.25]),
        ([0.2, 0.5, 0.3], {"top_p": 1e-8}, [0, 1, 0]),
        ([0.2, 0.5, 0.3], {"top_p": 1e-12}, [0, 1, 0]),
        ([0.2, 0.5, 0.3], {"top_k": 9}, [0.2, 0.5, 0.3]),
        ([0.6, 0.3, 0.1], {"min_p": 0.25}, [0.6667, 0.3333, 0]),
        ([0.25, 0.5, 0.25], {"top_k": 2}, [0.3333, 0.6667, 0]),
        ([0.4, 0.3, 0.2, 0.1], {"top_k": 2, "top_p": 0.55}, [1, 0, 0, 0]),
        ([[0.6, 0.4], [0.1, 0.9]], {"top_k": 1}, [[1, 0], [0, 1]]),
    ],
)
def test_known_values(shares, limits, expected):
    np.testing.assert_allclose(keep(shares, **limits), expected, atol=5e-5)


@pytest.mark.parametrize(
    "limits", [{"top_k": 0}, {"top_k": 1.5}, {"top_p": 0}, {"top_p": 2}, {"min_p": -1}]
)
def test_a_bad_limit_is_named(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        keep([0.5, 0.5], **limits)


@pytest.mark.parametrize("shares", [[], [0, 0], [-0.1, 1.1], [np.inf]])
def test_non_probabilities_are_refused(shares):
    with pytest.raises(InputError, match="robabilit"):
        keep(shares)


@given(
    st.lists(st.floats(-20, 20), min_size=1, max_size=12),
    st.integers(1, 12),
    st.floats(1e-12, 1),
    st.floats(0, 1),
)
def test_the_favourite_always_survives(logits, top_k, top_p, min_p):
    shares = softmax(logits)
    kept = keep(shares, top_k=top_k, top_p=top_p, min_p=min_p)
    assert kept.sum() == pytest.approx(1)
    assert kept[greedy(shares)] > 0
    assert np.count_nonzero(kept) <= top_k


def test_draws_follow_the_shares_and_repeat_with_the_seed():
    shares = np.array([0.7, 0.0, 0.3])
    hits = draw(shares, 10_000, seed=1)
    np.testing.assert_allclose(np.bincount(hits) / 10_000, shares, atol=0.02)
    assert 1 not in hits
    assert (hits == draw(shares, 10_000, seed=1)).all()
