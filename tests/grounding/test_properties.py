import re

from hypothesis import given
from hypothesis import strategies as st

from core.grounding.checker import Source, check_answer
from core.grounding.ties import tie_figures

SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen",
)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WESTERN = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
INDIAN = {10**7: "crore", 10**5: "lakh", 1000: "thousand", 100: "hundred"}


def in_words(number, scales, joint=" "):
    for size, name in scales.items():
        if number >= size:
            high, rest = divmod(number, size)
            tail = (joint if rest < 100 else " ") + in_words(rest, scales, joint) if rest else ""
            return f"{in_words(high, scales, joint)} {name}{tail}"
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


spellings = st.sampled_from(
    [
        str,
        "{:,}".format,
        "{}.00".format,
        lambda number: re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", str(number)),
        lambda number: "".join(chr(ord("०") + int(digit)) for digit in str(number)),
        lambda number: f"{number // 1000}.{number % 1000:03} thousand",
        lambda number: in_words(number, WESTERN),
        lambda number: in_words(number, WESTERN, " and ").upper(),
        lambda number: in_words(number, INDIAN),
    ]
)
values = st.integers(0, 120) | st.integers(0, 10**5) | st.integers(0, 10**10)
units = st.sampled_from(
    [(" feet", " ft"), ("%", " per cent"), (" days", " day"), (" kg", " kilos")]
)
pieces = st.sampled_from(
    [
        *"0159 ,.:/-$%½٣\n()[]mkİſ\x00",
        "one ",
        "second",
        "half ",
        "million ",
        "page ",
        " pm",
        "and ",
        "hundred ",
        "twenty",
        "point ",
        "zero ",
        "thirds ",
        "hundredth ",
        "\\u00a3",
        "a ",
        "th",
    ]
)
prose = st.lists(pieces, max_size=30).map("".join) | st.text()


def shown(source, answer):
    return check_answer(f"It is {answer}.", ["A"], [Source("A", 1, f"We say {source} here.")]).shown


@given(values, spellings, spellings, units)
def test_respelling_a_figure_changes_no_verdict(value, one, other, unit):
    assert shown(one(value) + unit[0], other(value) + unit[1])


@given(values, values, spellings, spellings, units)
def test_changing_the_value_changes_the_verdict(value, step, one, other, unit):
    assert not shown(one(value) + unit[0], other(value + step + 1) + unit[1])


@given(st.integers(0, 1439), st.integers(0, 1439))
def test_a_time_is_grounded_only_by_the_same_time(stated, other):
    for minutes in (stated, other, (stated + 720) % 1440):
        answer = f"{(minutes // 60 - 1) % 12 + 1}:{minutes % 60:02} {'ap'[minutes // 720]}m"
        either_half = 10 <= stated // 60 <= 12  # "10:00" does not say which clock it is on
        same = minutes == stated or (either_half and minutes % 720 == stated % 720)
        assert shown(f"{stated // 60:02}:{stated % 60:02}", answer) == same


@given(prose)
def test_any_text_grounds_itself_with_spans_inside_it(text):
    ties = tie_figures(text, ["A"], [Source("A", 1, text)])
    assert all(tie.ground and 0 <= tie.span[0] < tie.span[1] <= len(text) for tie in ties)


@given(prose, prose)
def test_any_text_gets_a_verdict_with_spans_inside_it(answer, source):
    failures = check_answer(answer, ["A"], [Source("A", 1, source)]).failures
    assert all(0 <= failure.span[0] <= failure.span[1] <= len(answer) for failure in failures)
