"""Links that people hold. A row may join this table, and none may leave it."""

import re

import pytest
from playwright.sync_api import expect

UNKNOWN_BUT_CHANGED = {"outcome": "UNKNOWN", "database": "CHANGED"}
# What each must show: under a test id, or anywhere under "text".
RELEASED = {
    "?ask=claim&reveal=0": {"text": "Reveal"},
    "softmax": {"probability": "66.52"},
    "softmax?logits=3,1,-2&temperature=2": {"probability": "68.97"},
    "softmax?tokens=Sydney,Canberra,Perth&logits=2.2,1.6,-0.3&present=1&route=10&cue=2": {
        "probability": "61.32"
    },
    "tool-call?step=last": {"text": "31°C"},
    "tool-call?scenario=calculator&step=last": {"text": "12.2983"},
    "tool-call?scenario=email&tools=off&step=last": {"database": "UNCHANGED"},
    "agent-loop?sold_out=B&approved=1&step=last": {"text": "Train A", "outcome": "CONFIRMED"},
    "failure-lab": {"text": "I-104", **UNKNOWN_BUT_CHANGED},
    "failure-lab?fault=drop_request": {"outcome": "UNKNOWN", "database": "UNCHANGED"},
    "failure-lab?scenario=train&step=request": {"database": "UNCHANGED"},
    "failure-lab?scenario=train&policy=retry_new_id": {"text": "₹600", "outcome": "CONFIRMED"},
    "failure-lab?fault=drop_response,reject,reject&policy=retry_same_id": {"outcome": "UNKNOWN"},
    "failure-lab?scenario=train&embed=true": UNKNOWN_BUT_CHANGED,
    "mcp?fault=drop_response&step=last": UNKNOWN_BUT_CHANGED,
    "generate?prompt=france": {"text": "Paris"},
    "grounding": {"text": "20 feet"},
}


@pytest.mark.parametrize("link", RELEASED)
def test_a_released_link_shows_what_it_did(visit, link):
    page = visit(link)
    for where, words in RELEASED[link].items():
        if where == "text":
            expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()
        else:
            shown = page.get_by_test_id(where).first
            expect(shown).to_be_visible()
            expect(shown).to_have_text(re.compile(rf"^{re.escape(words)}\b"))
    expect(page.get_by_test_id("notice")).to_have_count(0)
