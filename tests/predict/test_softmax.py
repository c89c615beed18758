import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.predict.softmax import softmax

logit_lists = st.lists(st.floats(-50, 50), min_size=1, max_size=12)
temperatures = st.floats(0.05, 20)


@pytest.mark.parametrize(
    ("logits", "temperature", "expected"),
    [
        ([2, 1, 0], 1, [0.6652, 0.2447, 0.09]),
        ([7, 6, 5], 1, [0.6652, 0.2447, 0.09]),
        ([2, 1, 0], 0.5, [0.8668, 0.1173, 0.0159]),
        ([1002, 1001, 1000], 1, [0.6652, 0.2447, 0.09]),
        ([2, 1, 0], 0.001, [1, 0, 0]),
        ([2, 1, 0], 1e-320, [1, 0, 0]),
        (np.float32([2, 1, 0]), 1e-320, [1, 0, 0]),
        ([1e308, -1e308], 1, [1, 0]),
        ([0, -math.inf, 0], 1, [0.5, 0, 0.5]),
        ([[0, 0], [0, -math.inf]], 1, [[0.5, 0.5], [1, 0]]),
    ],
)
def test_known_values(logits, temperature, expected):
    np.testing.assert_allclose(softmax(logits, temperature), expected, atol=5e-5)


@pytest.mark.parametrize(
    ("logits", "temperature", "cause"),
    [
        ([2, 1, 0], 0, "above 0"),
        ([2, 1, 0], math.nan, "above 0"),
        ([2, 1, 0], math.inf, "finite"),
        ([2, 1, 0], "hot", "must be a number"),
        ([2, math.nan], 1, "NaN"),
        ([], 1, "at least one"),
        (3, 1, "at least one"),
        (["a"], 1, "real numbers"),
        ([[1, 2], [3]], 1, "equal length"),
        ([1, math.inf], 1, "infinity"),
        ([[0, 1], [-math.inf, -math.inf]], 1, "no token is left"),
    ],
)
def test_bad_input_names_its_cause(logits, temperature, cause):
    with pytest.raises(InputError, match=cause):
        softmax(logits, temperature)


@given(logit_lists, temperatures)
def test_the_result_is_a_distribution_in_the_order_of_the_logits(logits, temperature):
    shares = softmax(logits, temperature)
    assert shares.sum() == pytest.approx(1)
    assert shares.min() >= 0
    assert (np.diff(shares[np.argsort(logits)]) >= 0).all()


@given(logit_lists, temperatures, st.floats(-1000, 1000))
def test_adding_a_constant_changes_nothing(logits, temperature, constant):
    shifted = softmax(np.add(logits, constant), temperature)
    np.testing.assert_allclose(shifted, softmax(logits, temperature), atol=1e-9)


@given(logit_lists, temperatures)
def test_cooling_never_hurts_the_favourite(logits, temperature):
    assert softmax(logits, temperature / 2).max() >= softmax(logits, temperature).max() - 1e-12
