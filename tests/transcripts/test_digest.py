import json

import pytest

from core import audit
from core.transcripts.digest import MAX_TOOLS, PER_PACK, Shelf, digest
from core.transcripts.example import EXAMPLE
from tests.transcripts import builders as b


@pytest.mark.parametrize("length", [0, 1, PER_PACK, 2 * PER_PACK + 7])
def test_a_shelf_reads_like_a_slice(length):
    items = list(range(length))
    shelf = Shelf(iter(items))
    assert len(shelf) == length
    for first in (0, 1, PER_PACK - 1, PER_PACK, 2 * PER_PACK):
        for count in (0, 1, 40, PER_PACK + 1):
            assert shelf.read(first, count) == items[first : first + count]


def test_a_digest_holds_every_message_and_finding_of_the_audit():
    long = [b.user(), *(b.returns(f"lost-{number}", "ok") for number in range(2 * PER_PACK))]
    text = json.dumps([{"messages": [b.user(), b.says("Hello.")]}, {"messages": long}])
    report, packed = audit(text), digest(text)
    _, thread = packed.threads.read(0, 2)
    entries = packed.entries.read(thread.first, thread.length)
    assert tuple(entry.message for entry in entries) == report.conversations[1].messages
    assert [entry.findings for entry in entries] == [[], *[["orphan_result"]] * 2 * PER_PACK]
    assert tuple(finding for finding, _ in packed.findings.read(0, 999)) == report.findings


def report_file(*given):
    return digest(*given).file()


def test_the_file_is_the_audits_own_with_the_visitors_correction():
    assert report_file(EXAMPLE).decode() == audit(EXAMPLE).to_json()
    assert report_file(EXAMPLE, frozenset()).decode() == audit(EXAMPLE, writes=[]).to_json()


def test_tools_beyond_those_offered_keep_their_guess():
    names = [f"book_{number:03}" for number in range(MAX_TOOLS + 1)]
    text = json.dumps([b.user(), *(b.calls(name, name=name) for name in names)])
    packed = digest(text, frozenset(names[:1]))
    assert (len(packed.tools), packed.tool_count) == (MAX_TOOLS, MAX_TOOLS + 1)
    assert json.loads(report_file(text, frozenset(names[:1])))["writes"] == [names[0], names[-1]]
