"""The course's words. A term can be tapped for its meaning where it first appears."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup


class Term(NamedTuple):
    name: str
    meaning: str
    url: str  # the page that teaches it


GLOSSARY = (
    Term("Agent", "A model and an application, working in a loop.", "agent-loop"),
    Term(
        "Application",
        "The ordinary code around the model. It runs the tools, and reports to the user.",
        "tool-call",
    ),
    Term("Attention", "A weighted mix, by which a token takes in earlier tokens.", "attention"),
    Term("Committed", "Saved for good in the database.", "failure-lab"),
    Term("Database", "Where a service saves what has really happened.", "failure-lab"),
    Term("Embedding", "The list of numbers that stands for a token.", "tokens"),
    Term("Executor", "The part of the application that checks a tool call.", "failure-lab"),
    Term("Gate", "The application’s rule that turns evidence into the outcome.", "failure-lab"),
    Term("Grounded", "Backed by a source that the answer cites.", "grounding"),
    Term("Hallucination", "A fluent answer that the model made up.", "generate"),
    Term("Idempotent", "Safe to repeat: twice has the same effect as once.", "failure-lab"),
    Term("Invariant", "A rule that holds at every step, whatever goes wrong.", "every-failure"),
    Term("Logit", "A token’s raw score, before softmax.", "softmax"),
    Term("MCP", "Model Context Protocol: one way to list and call any server’s tools.", "mcp"),
    Term("Model", "The part of an agent that writes text. It can do nothing else.", "tool-call"),
    Term(
        "Operation id",
        "A name that the application gives a change, such as a booking, before sending it.",
        "your-call",
    ),
    Term("Outcome", "What the application reports, from the messages that reached it.", ""),
    Term("Prompt", "All the text that the model is given before it writes.", "tool-call"),
    Term("RAG", "Retrieval-augmented generation: find sources, then use them.", "grounding"),
    Term("Receipt", "The service’s signed reply that says what became of a change.", "failure-lab"),
    Term("Reconcile", "Ask the service what became of a change.", "your-call"),
    Term("Reply", "A message from the service, back over the wire.", ""),
    Term("Request", "A message from the application to the service, over the wire.", ""),
    Term("Service", "The other system, such as the railway. It keeps the database.", "failure-lab"),
    Term("Softmax", "The formula that turns scores into chances that add up to 100%.", "softmax"),
    Term("Temperature", "A number that sharpens or flattens a model’s chances.", "softmax"),
    Term("Timeout", "The application stops waiting. It does not say what happened.", "your-call"),
    Term("Token", "A word, or a piece of one, with a number as its id.", "tokens"),
    Term("Tool", "A job that the application offers to do when the model asks.", "tool-call"),
    Term("Transcript", "The record of messages between an application and a model.", "audit"),
)
_MEANINGS = {term.name.lower(): term.meaning for term in GLOSSARY}
_ANY_TERM = re.compile(rf"\b((?:{'|'.join(_MEANINGS)})s?)\b", re.IGNORECASE | re.ASCII)
_TAPPABLE = Markup('<button type="button" class="term" data-meaning="{}">{}</button>')


def with_terms(text: str, met: Iterable[str] = ()) -> Markup:
    """The text, with each term tappable once. `met` is what the reader has read before it."""
    known = {_name(word) for earlier in met for word in _ANY_TERM.findall(earlier)}
    parts = _ANY_TERM.split(text)  # other, term, other, term, ...
    for index in range(1, len(parts), 2):
        if (name := _name(parts[index])) not in known:
            known.add(name)
            parts[index] = _TAPPABLE.format(_MEANINGS[name], parts[index])
    return Markup().join(parts)


def _name(word: str) -> str:
    return word.casefold().removesuffix("s")
