"""The course's ideas in order, and its words."""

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

GLOSSARY = (
    ("Agent", "A loop in which a model picks the next tool from the last result.", "agent-loop"),
    (
        "Application",
        "The ordinary code around the model. It checks, runs and reports.",
        "tool-call",
    ),
    ("Attention", "A weighted mix, by which a token takes in earlier tokens.", "attention"),
    ("Commit", "The moment at which a database makes a change permanent.", "failure-lab"),
    ("Embedding", "The list of numbers that stands for a token.", "tokens"),
    ("Executor", "The code that checks a tool request before it runs.", "failure-lab"),
    ("Gate", "The code that decides the outcome, from evidence alone.", "failure-lab"),
    ("Grounded", "Backed by a source that the answer cites.", "grounding"),
    ("Hallucination", "A fluent answer that the model made up.", "generate"),
    ("Idempotent", "Safe to repeat: twice has the same effect as once.", "failure-lab"),
    ("Invariant", "A rule that holds at every step of every run.", "every-failure"),
    ("Logit", "A token’s raw score, before softmax.", "softmax"),
    ("MCP", "Model Context Protocol: one way to list and call any server’s tools.", "mcp"),
    ("Operation id", "A name that the application gives a write before sending it.", "your-call"),
    ("Prompt", "All the text that the model is given for one reply.", "tool-call"),
    ("RAG", "Retrieval-augmented generation: find sources, then answer from them.", "grounding"),
    ("Receipt", "The service’s signed statement of what became of an operation.", "failure-lab"),
    ("Reconcile", "Ask the service what became of an operation.", "your-call"),
    ("Service", "The program that owns the database and answers requests.", "failure-lab"),
    ("Softmax", "The formula that turns logits into probabilities.", "softmax"),
    ("Temperature", "A number that sharpens or flattens those probabilities.", "softmax"),
    ("Timeout", "The application stops waiting. It says nothing about the write.", "your-call"),
    ("Token", "A word, or a piece of one, with a number as its id.", "tokens"),
    ("Tool", "A function that the application offers to the model.", "tool-call"),
    ("Transcript", "The record of messages between an application and a model.", "audit"),
)
