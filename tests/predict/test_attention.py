import math

import numpy as np
import pytest

from core.errors import InputError
from core.predict.attention import attention
from core.predict.examples import TOY_KEYS, TOY_QUERIES, TOY_VALUES

TOY = TOY_QUERIES, TOY_KEYS, TOY_VALUES["river"]


def test_the_last_row_matches_the_formula_worked_in_full():
    powers = [math.exp(score / math.sqrt(2)) for score in (0, 4, 2)]
    the, river, bank = (power / sum(powers) for power in powers)
    result = attention(*TOY)
    assert result.weights[2] == pytest.approx([the, river, bank])
    assert result.output[2] == pytest.approx([2 * river + bank, bank])


def test_only_the_mask_keeps_a_token_from_looking_ahead():
    assert not np.triu(attention(*TOY).weights, 1).any()
    assert attention(*TOY, causal=False).weights.all()


def test_without_scaling_the_scores_go_straight_in_and_the_weights_are_sharper():
    raw = attention(*TOY, scaled=False, causal=False)
    assert np.array_equal(raw.logits, raw.scores)
    assert raw.weights.max() > attention(*TOY, causal=False).weights.max()


def test_a_lone_query_is_the_newest_token():
    alone = attention(TOY_QUERIES[-1:], *TOY[1:])
    assert alone.output[0] == pytest.approx(attention(*TOY).output[-1])


@pytest.mark.parametrize(
    ("queries", "keys", "values", "cause"),
    [
        ([1, 2], [[1, 2]], [[1]], "Queries must be a table"),
        ([[1]], [[1, 2]], [[1]], "columns"),
        ([[1]], [[1]], [[1], [2]], "rows"),
        ([[1], [2]], [[1]], [[1]], "as many keys"),
        ([[1]], [[None]], [[1]], "Keys must not contain NaN"),
        ([[1]], [[1]], [[math.inf]], "Values must be between"),
    ],
)
def test_a_bad_table_is_refused_by_name(queries, keys, values, cause):
    with pytest.raises(InputError, match=cause):
        attention(queries, keys, values)
