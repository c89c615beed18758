"""Each fast way to read gives what the plain way would."""

import json
import pickle
import re
import string
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.transcripts.audit import audit
from core.transcripts.findings.words import fold, words_in
from core.transcripts.text.limits import MAX_DEPTH
from core.transcripts.text.literals import parse_literal
from core.transcripts.text.strict import leading_json
from tests.transcripts.builders import STORY, STORY_SUMMARY, lines, summary, user

TRICKY_TEXT = st.text("ab'\"\\[]{}:, \n\té🙂") | st.sampled_from(["None", "True"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | TRICKY_TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TRICKY_TEXT, inner),
    max_leaves=10,
)


@given(VALUES)
def test_a_printed_value_reads_the_same_with_a_comment_that_forces_the_slow_parser(value):
    assert parse_literal(repr(value)) == parse_literal(f"{value!r} # slow") == value


@given(TRICKY_TEXT)
def test_brackets_and_quotes_in_a_string_neither_add_nor_hide_depth(text):
    def nested(depth):
        return f"[{json.dumps(text)}, {'[' * (depth - 1)}{']' * depth}"

    assert leading_json(nested(MAX_DEPTH))[1] == len(nested(MAX_DEPTH))
    assert leading_json(nested(MAX_DEPTH + 1)) == (None, 0)


@given(st.text(string.printable) | st.text())
def test_words_are_what_a_pattern_calls_words(text):
    assert words_in(text) == re.findall(r"\w+", text)


def test_folding_agrees_with_ignoring_case_on_every_character():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    folded = fold(everything)
    for pattern in ("[a-z]+", "i", "k", "s", r"\w+"):
        expected = [match.span() for match in re.finditer(pattern, everything, re.IGNORECASE)]
        assert [match.span() for match in re.finditer(pattern, folded)] == expected


@pytest.mark.parametrize("save", [json.dumps, repr])
def test_a_value_is_read_when_others_share_its_line(save):
    assert summary(" ".join(map(save, STORY))) == STORY_SUMMARY


def test_a_plain_message_in_a_list_is_named_by_its_place():
    with pytest.raises(InputError, match=r"Line 1, at messages\[1\]: the role 'cat'"):
        audit(json.dumps({"messages": [user(), {"role": "cat", "content": "Hi"}]}))


def test_an_audit_survives_pickling():
    result = audit(json.dumps(STORY))
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_long_report_comes_in_small_parts_that_spell_the_whole():
    sizes = [1] * 150 + [800, 2]
    result = audit(lines({"messages": STORY * size} for size in sizes))
    report = json.loads(text := result.to_json())
    assert text == json.dumps(report, ensure_ascii=False)
    assert [len(c["messages"]) for c in report["conversations"]] == [6 * size for size in sizes]
    assert len(report["calls"]) == len(result.calls)
    assert max(map(len, result.json_parts())) < len(text) / 10
