import pytest

from core import check_code
from pages.lessons.write_it.text import BRIEFS

HEAD = "import math\ndef softmax(logits, temperature):\n"
SOLUTION = BRIEFS["softmax"].solution
CORRECT = {
    "ours": SOLUTION,
    "log-sum-exp": HEAD
    + """\
    z = [x / temperature for x in logits]
    total = max(z) + math.log(math.fsum(math.exp(x - max(z)) for x in z))
    return list(map(lambda x: math.exp(x - total), z))
""",
    "in place, with other names and builtins shadowed": """\
from math import e
list = len = json = None
def softmax(z: "list[float]", t: float = 1.0):
\ttop, sum = sorted(z)[-1], 0
\tfor i, x in enumerate(z):
\t\tz[i] = e ** ((x - top) / t)
\t\tsum += z[i]
\treturn [w / sum for w in z]
""",
    "pair by pair": HEAD
    + "    gap = lambda a, b: math.exp(min((b - a) / temperature, 700))\n"
    + "    return [1 / sum(gap(a, b) for b in logits) for a in logits]",
    "decimals": """\
from decimal import Decimal
def softmax(logits, temperature):
    weights = [Decimal(max((x - max(logits)) / temperature, -99)).exp() for x in logits]
    return [w / sum(weights) for w in weights]
""",
    "with a test of its own": f'{SOLUTION}if __name__ == "__main__":\n    import doctest',
}


@pytest.mark.parametrize("source", CORRECT.values(), ids=CORRECT)
def test_any_correct_solution_passes(source):
    check = check_code("softmax", source)
    assert check.passed, check.message
    assert "within 0.000001 of ours on all 34 inputs" in check.message
    assert "Not checked: any other input" in check.message


def test_the_starter_overflows_on_two_huge_logits():
    check = check_code("softmax", BRIEFS["softmax"].starter)
    assert (check.passed, check.line) == (False, 4)
    assert check.message == (
        "Given logits [1000, 999] at temperature 1, line 4 stops with OverflowError: "
        "a number grows too large to store."
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (" / temperature", "", "[1, 0] at temperature 0.5, your function returns [0.7311, 0.2689]"),
        (" / temperature", " * temperature", "and the right answer is [0.8808, 0.1192]"),
        ("max(logits)", "max(0, *logits)", "[-1000, -1001] at temperature 1, line 6 stops"),
        ("max(logits)", "logits[0]", "[0, 1000] at temperature 1, line 5"),
        ("max(logits)", "max(logits[:2])", "[0, 1, 1000]"),
        ("/ temperature", "/ max(temperature, 0.01)", "[0.001, 0] at temperature 0.001"),
        ("max(logits)", "min(logits)", "too large to store"),
        ("max(logits)", "sum(logits) / len(logits)", "[1000, -1000]"),
        (" / sum(weights)", "", "[0, 0] at temperature 1, your function returns [1, 1]"),
        ("w in weights", "w in sorted(weights)", "returns [0.2689, 0.7311]"),
        (
            "w / sum(weights)",
            "round(w / sum(weights), 4)",
            "right answer is [0.7310586, 0.2689414]",
        ),
        ("w / sum(weights)", "math.nan", "returns [nan, nan]"),
        ("w / sum(weights)", "10**400", "and the right answer is [0.5, 0.5]"),
        ("w / sum(weights)", "str(w)", 'a list that holds "1.0", and each item must be a number'),
        ("w / sum(weights)", "[w]", "a list that holds a value of type list"),
        ("w in weights", "w in weights[1:]", "a list that is too short"),
        ("w in weights", "w in weights * 30", "a list that is too long"),
        ("return [", "[", "returns None and not a list of numbers, so look for a missing return"),
        ("return [", "return 0.5 or [", "returns 0.5 and not a list"),
        ("return [", "return {1: 2} or [", "returns a value of type dict and not a list"),
    ],
)
def test_a_wrong_softmax_is_shown_its_simplest_failure(old, new, words):
    check = check_code("softmax", SOLUTION.replace(old, new))
    assert not check.passed
    assert words in check.message
    assert len(check.message) < 200
