"""Guess from a tool's name whether it changes anything. The visitor can correct the guess."""

import re

from .words import word_set

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
READING = word_set(
    """get list search find lookup look read view fetch check query show describe count calculate
    calculator compute ask think retrieve browse inspect validate verify preview estimate grep
    glob ls stat status weather explain summarize translate convert compare is has can"""
)
WRITING = word_set(
    """add append apply approve archive assign book buy cancel charge close commit create delete
    deploy edit email exchange grant insert invite make mark merge modify move notify patch
    pay place post publish purchase push put refund register remove rename reply reschedule
    reserve reset return revoke save schedule send set store submit subscribe transfer update
    upload upsert withdraw write"""
)
# At the end of a name these are nouns: `order_details`, `refund_policy`.
READING_NOUNS = {"details", "info", "history", "policy", "status", "search", "lookup"}
NOUNS_TOO = {"book", "email", "exchange", "post", "purchase", "refund", "schedule", "store"}


def verb_of(name: str) -> str:
    """The first known verb, so that `get_order` reads and `github_create_issue` writes."""
    words = [word.lower() for word in WORD.findall(name[-200:].rpartition("__")[2])]
    verb = next((word for word in words if word in READING or word in WRITING), "")
    if verb in NOUNS_TOO and words[-1] in READING_NOUNS:
        return "get"
    # `add` on its own is the calculator of every tutorial.
    if verb == "add" and set(words) <= {"add", "numbers", "two", "integers", "tool"}:
        return "calculate"
    return verb


def seems_to_write(name: str) -> bool:
    return verb_of(name) in WRITING


class Verbs(dict[str, str]):
    """Each tool's verb, worked out once. Every audit has its own: the names are a visitor's."""

    def __missing__(self, name: str) -> str:
        self[name] = verb_of(name)
        return self[name]

    def seems_to_read(self, name: str) -> bool:
        """A tool such as `bash` seems to do neither, and may do both."""
        return self[name] in READING
