"""The course's ideas, in the order of the path."""

from ...widgets.course import LESSONS, stop_at
from ...widgets.query import href


def _at(url: str) -> str:
    return stop_at(LESSONS[url]).href


# An idea with no link is background: no page teaches it.
IDEAS = {
    "The story and the short course": (
        (
            "Said, ran, changed",
            "What the model said, what the application ran and what really changed can all differ.",
            _at(""),
        ),
        ("Tools", "The model only writes text. The application runs the tool.", _at("tool-call")),
        ("Agents", "The model picks each next step from the last result.", _at("agent-loop")),
        (
            "Likely is not proof",
            "The model picks a likely word. Nothing checks it.",
            _at("softmax"),
        ),
        (
            "UNKNOWN",
            "After a timeout, either the request or the reply may have been lost.",
            _at("failure-lab"),
        ),
        (
            "Operation ids",
            "A retry with a new id can buy two tickets. One with the same id cannot.",
            href("failure-lab", scenario="train", policy="retry_same_id"),
        ),
        (
            "Receipts",
            "Only a matching receipt proves a booking. A lucky guess is still a guess.",
            _at("your-call"),
        ),
    ),
    "Deeper, and not in the quiz": (
        ("Tokens", "Text reaches a model as numbered pieces.", _at("tokens")),
        ("Embeddings", "Each token becomes a list of numbers.", href("tokens", tab="vectors")),
        ("Attention", "Each token mixes in what the earlier ones hold.", _at("attention")),
        (
            "Next-token prediction",
            "A model gives each possible next token a chance.",
            _at("generate"),
        ),
        (
            "Sampling",
            "One token is drawn. Temperature sets how boldly.",
            href("softmax", tab="draws"),
        ),
        ("MCP", "One way to list and call tools. It does not make a retry safe.", _at("mcp")),
        ("Invariants", "A search looks for faults that break a rule.", _at("every-failure")),
        ("Retrieval", "Sources are found first, and put into the prompt.", _at("grounding")),
        ("Audits", "A transcript shows which claims have evidence.", _at("audit")),
    ),
    "Background, which no page teaches": (
        ("Training", "A model’s weights were adjusted until real text became likely.", ""),
        ("Tuning into an assistant", "More training, on conversations, teaches it to answer.", ""),
        ("Cost per token", "Providers charge by the token, for the prompt and for the answer.", ""),
    ),
}
