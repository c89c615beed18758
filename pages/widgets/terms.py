"""The course's words. A term can be tapped for its meaning where it first appears."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup, escape


class Term(NamedTuple):
    name: str
    meaning: str
    url: str  # the page that teaches it


GLOSSARY = (
    Term("Accepted", "The service has only promised to try. It is not saved yet.", "failure-lab"),
    Term(
        "Agent",
        "A program that does a task for you: a model suggests, and code acts.",
        "agent-loop",
    ),
    Term(
        "Application",
        "The ordinary code around the model. It runs the tools, and reports to the user.",
        "tool-call",
    ),
    Term("Attention", "A weighted mix, by which a token takes in earlier tokens.", "attention"),
    Term("Committed", "Saved permanently in the database.", "failure-lab"),
    Term("Database", "Where a service saves what has really happened.", "failure-lab"),
    Term("Embedding", "The list of numbers that stands for a token.", "tokens"),
    Term("Executor", "The part of the application that checks a tool call.", "failure-lab"),
    Term(
        "Gate",
        "The application’s check on each reply. It lets “done” through only with proof.",
        "failure-lab",
    ),
    Term("Grounded", "Backed by a source that the answer cites.", "grounding"),
    Term("Hallucination", "A fluent answer that the model made up.", "generate"),
    Term("Idempotent", "Safe to repeat: twice has the same effect as once.", "failure-lab"),
    Term("Invariant", "A rule that holds at every step, whatever goes wrong.", "every-failure"),
    Term("Logit", "A token’s raw score, before softmax.", "softmax"),
    Term("MCP", "Model Context Protocol: one way to list and call any server’s tools.", "mcp"),
    Term(
        "Model", "A program that writes text, as in a chatbot. It can do nothing else.", "tool-call"
    ),
    Term(
        "Operation id",
        "A name that the application gives a change, such as a booking, before sending it.",
        "your-call",
    ),
    Term("Outcome", "What the application reports, from the messages that reached it.", ""),
    Term("Prompt", "All the text that the model is given before it writes.", "tool-call"),
    Term("RAG", "Retrieval-augmented generation: find sources, then use them.", "grounding"),
    Term(
        "Receipt", "The service’s signed reply that says what happened to a change.", "failure-lab"
    ),
    Term("Reconcile", "Ask the service what happened to a change.", "your-call"),
    Term("Reply", "A message from the service, back over the wire.", ""),
    Term("Request", "A message from the application to the service, over the wire.", ""),
    Term("Scripted", "Written in advance, in place of a real model. All else really runs.", ""),
    Term("Service", "The other system, such as the railway. It keeps the database.", "failure-lab"),
    Term("Signature", "A code on a reply that only the real service can make.", "your-call"),
    Term("Softmax", "The formula that turns scores into chances that add up to 100%.", "softmax"),
    Term(
        "Temperature",
        "A setting of the model. The lower it is, the less random its choice.",
        "softmax",
    ),
    Term("Timeout", "The application stops waiting. It does not say what happened.", "your-call"),
    Term("Token", "A word, or a piece of one, with a number as its id.", "tokens"),
    Term("Tool", "A job that the application offers to do when the model asks.", "tool-call"),
    Term("Transcript", "The record of messages between an application and a model.", "audit"),
    Term("Wire", "The network between the application and the service. It can lose messages.", ""),
)
MEANINGS = {term.name.lower(): term.meaning for term in GLOSSARY}
# A line may break neither between a term's button and its full stop, nor inside an id.
_MARKED = re.compile(
    rf"\b(?:(?P<term>{'|'.join(MEANINGS)})s?|op-\d+)\b(?P<stop>[.,:!?”]*)", re.IGNORECASE | re.ASCII
)
_TAPPABLE = Markup('<button type="button" class="term" data-meaning="{}">{}</button>')
_UNBROKEN = Markup('<span class="nowrap">{}{}</span>')


def with_terms(text: str, met: Iterable[str] = ()) -> Markup:
    """The text, with each term tappable once. `met` is what the reader has read before it."""
    known = {name.lower() for earlier in met for name, _ in _MARKED.findall(earlier)}

    def mark(found: re.Match[str]) -> str:
        word, name = found[0].removesuffix(found["stop"]), (found["term"] or "").lower()
        if name:
            if name in known:
                return found[0]
            known.add(name)
            word = _TAPPABLE.format(MEANINGS[name], word)
        return _UNBROKEN.format(word, found["stop"]) if found["stop"] or not name else word

    return Markup(_MARKED.sub(mark, escape(text)))
