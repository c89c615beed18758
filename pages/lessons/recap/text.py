"""The course's ideas in order."""

from ...widgets.query import href

# An idea with no link is background: no page teaches it, and the quiz never asks about it.
IDEAS = (
    ("Next-token prediction", "A model gives each possible next token a chance.", href("generate")),
    ("Training", "Its weights were adjusted until real text became likely.", ""),
    ("Tokens", "Text reaches it as numbered pieces.", href("tokens")),
    ("Embeddings", "Each token becomes a list of numbers.", href("tokens", tab="vectors")),
    ("Attention", "Each token mixes in what the earlier ones hold.", href("attention")),
    ("Sampling", "One token is drawn. Temperature sets how boldly.", href("softmax", tab="draws")),
    ("Tuning into an assistant", "More training, on conversations, teaches it to answer.", ""),
    ("Cost per token", "Providers charge by the token, for the prompt and for the reply.", ""),
    ("Retrieval", "Sources are found first, and put into the prompt.", href("grounding")),
    ("Tools", "The model asks, and the application runs.", href("tool-call")),
    ("Evidence", "Only a matching receipt shows that a write happened.", href("failure-lab")),
)
