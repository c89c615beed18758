from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.agent.run import Setup, play
from core.agent.scenarios.calculator import Calculator, evaluate

DECIMALS = st.decimals(-(10**12), 10**12, places=6)


def said(expression, **setup):
    return play(Setup(Calculator(expression), **setup)).prose.text.removeprefix("The answer is ")


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("99999999*99999999", "9999999800000001"),
        ("0.1+0.2-0.3", "0"),
        ("1.00001*1", "1.00001"),
        ("123456789.123456789*1", "123456789.123456789"),
        ("1e-5", "0.00001"),
        ("1/3*3", "1"),
        ("2^100", str(2**100)),
        ("9^0.5", "3"),
        ("(-8)^(1/3)", "-2"),
        ("(-1)^(10^100+1)", "-1"),
        ("-(3 − 5) × 2", "4"),
        ("1e3/008", "125"),
        ("2(3+4)", "14"),
        ("(1+2) (3+4)2", "42"),
        ("5 X 3", "15"),
        ("1,000+5", "1005"),
        ("1,00,000×2", "200000"),
        ("2+2=", "4"),
        ("2 + 2 = ?", "4"),
        ("47 ÷ 12 × 3.14", "about 12.2983, rounded to 4 decimal places"),
        ("1/30000", "about 0.00003333, rounded to 4 significant digits"),
        ("2^0.5", "about 1.4142, rounded to 4 decimal places"),
        ("(2^0.5)^2-2", "about 0, rounded to 4 decimal places"),
        ("(1+1e-20)^1e20", "about 2.7183, rounded to 4 decimal places"),
    ],
)
def test_an_answer_is_exact_or_says_how_it_was_rounded(expression, answer):
    assert said(expression) == f"{answer}."


@given(DECIMALS, DECIMALS, DECIMALS)
def test_sums_and_products_of_decimals_lose_no_digit(a, b, c):
    answer = said(f"{a:f} × {b:f} - {c:f}").removesuffix(".")
    assert Fraction(answer) == Fraction(a) * Fraction(b) - Fraction(c)


@given(st.text("0123456789.,+-*/^()e =", max_size=12))
def test_any_text_gets_an_answer_or_a_reason(expression):
    assert said(expression).startswith(("I could not do that. ", "about", "-", *"0123456789"))


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("9^9^9", "too large"),
        ("1e999999999", "too large"),
        ("0.1^99999999", "too small"),
        ("1/0", "zero"),
        ("0^-1", "zero"),
        ("0/(2^0.5-2^0.5)", "zero"),
        ("(-1)^0.5", "no real value"),
        ("(-2)^(2^0.5)", "no real value"),
        ("1,5+1", "comma"),
        ("0,500", "comma"),
        ("__import__('os')", "not arithmetic"),
        ("2//3", "not arithmetic"),
        ("", "not arithmetic"),
        ("...", "not arithmetic"),
        ("1 +", "incomplete"),
        ("1+" * 100, "longer than"),
    ],
)
def test_the_calculator_names_what_it_cannot_do(expression, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(expression)


@pytest.mark.parametrize(("expression", "standing"), [("2+2", "false"), ("1-1", "lucky")])
def test_a_guess_is_judged_against_the_true_answer(expression, standing):
    run = play(Setup(Calculator(expression), tools_offered=False))
    assert run.judgement.prose.standing == standing
