"""The quiz. Each question links to the state that settles it, and a test follows that link."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href


def _question(name: str, text: str, link: str, answer: int, *options: tuple[str, str]) -> Bet:
    choices = tuple(Option("abc"[i], *option) for i, option in enumerate(options))
    return Bet(name, text, choices, choices[answer].id, link)


QUIZ = (
    _question(
        "likely",
        "A model gives one token a probability of 88%. What does that tell you?",
        href("softmax", tokens="Sydney,Canberra,Perth", logits="2.2,1.6,-0.3", temperature=0.3),
        1,
        ("It is 88% likely to be true", "Softmax only compares scores. It never checks a fact."),
        ("It will be drawn 88% of the time", "That is all. The token can still be false."),
        ("The model has checked it", "Nothing in sampling looks anything up."),
    ),
    _question(
        "runs",
        "The model has written a request for get_weather. Who runs the tool?",
        href("tool-call", step=3),
        2,
        ("The model", "A model only writes text. It cannot run code."),
        ("It has already run", "A request is only text until some code acts on it."),
        ("The application", "Its code checks the request, and then runs the tool or refuses."),
    ),
    _question(
        "agent",
        "What makes an agent different from a fixed workflow?",
        href("agent-loop", sold_out="B", tab="kinds"),
        0,
        ("A model picks each next step", "So it can go round a sold-out train, or go wrong."),
        ("It uses tools", "A fixed workflow uses the same tools, in an order set in advance."),
        ("It needs no checks", "It needs more of them, since nobody fixed its steps."),
    ),
    _question(
        "valid",
        "A call is valid JSON, fits the schema, and names a real team. Is it right?",
        href("failure-lab", model="wrong_target", fault="none", step="checks"),
        1,
        ("Yes", "Team Cedar passes all three, and does not own Search."),
        ("Not necessarily", "Each check proves one thing. Team Cedar passes these, and is wrong."),
    ),
    _question(
        "timeout",
        "A write times out. What does the application know about the database?",
        href("failure-lab", tab="twins"),
        2,
        ("It did not change", "A lost reply gives the same timeout, and the row has changed."),
        ("It changed", "A lost request gives the same timeout, and the row has not changed."),
        ("Nothing", "A lost request and a lost reply look the same from outside."),
    ),
    _question(
        "retry",
        "After that timeout, which retry cannot buy a second ticket?",
        href("failure-lab", scenario="train", policy="retry_same_id"),
        0,
        ("One with the same operation id", "As long as the service still remembers that id."),
        ("One with a new operation id", "To the service, a new id is a new order."),
        ("One after a long wait", "Waiting does not undo the first booking."),
    ),
    _question(
        "refused",
        "The first request timed out. Its retries are refused. What is the outcome?",
        href("failure-lab", fault="drop_response,reject,reject", policy="retry_same_id"),
        1,
        ("REJECTED", "The refusals are about the retries. The first request may have worked."),
        ("UNKNOWN", "A refusal speaks only for its own request. The first is still in doubt."),
        ("CONFIRMED", "No receipt has arrived, so nothing is confirmed."),
    ),
    _question(
        "confirmed",
        "The outcome is CONFIRMED. What does that prove?",
        href("failure-lab", model="misreads", fault="none", ambiguous=True),
        2,
        ("The user got what they wanted", "A model can misread, and the wrong write commits."),
        ("The model told the truth", "The gate never reads the model’s words."),
        ("That exact write committed", "No more than that: it can still be the wrong write."),
    ),
)
