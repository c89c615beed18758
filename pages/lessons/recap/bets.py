"""The quiz. Each question links to the state that settles it, and a test follows that link.

The ids of questions and options are in links and in saved work, so they never change.
"""

from ...widgets.bets import Bet, Option
from ...widgets.query import href


def _question(name: str, text: str, link: str, answer: str, *options: Option) -> Bet:
    return Bet(name, text, options, answer, link)


def _lab(**settings: object) -> str:
    return href("failure-lab", scenario="train", **settings)


QUIZ = (
    _question(
        "who_books",
        "The model writes “book Train B”. Who sends the request to the railway?",
        _lab(fault="none", step="request"),
        "application",
        Option("model", "The model", "A model only writes text. It cannot send anything."),
        Option(
            "application",
            "The application",
            "It checks what the model wrote, and then runs the tool.",
        ),
        Option(
            "nobody",
            "Nobody: it is booked already",
            "Words book nothing until the application acts on them.",
        ),
    ),
    _question(
        "next_step",
        "An agent finds that the cheapest train is sold out. What decides its next step?",
        href("agent-loop", sold_out="B", step="last"),
        "result",
        Option(
            "result",
            "The model, from that result",
            "It reads each result and picks one more step. That loop is the agent.",
        ),
        Option(
            "plan",
            "A list of steps, fixed at the start",
            "Asha gave only a goal. No list said which train to try next.",
        ),
        Option("railway", "The railway", "The railway only answers requests. It chooses no steps."),
    ),
    _question(
        "likely_word",
        "The model’s most likely next word is “Done”. What does that say about Asha’s ticket?",
        href("softmax", story="done", booked=False),
        "nothing",
        Option("booked", "It is booked", "“Done” is just as likely when she has no ticket."),
        Option(
            "checked", "The model has checked it", "The model sees only words, never the railway."
        ),
        Option("nothing", "Nothing", "A likely word is not a true one. Nothing checks it."),
    ),
    _question(
        "no_reply",
        "The application sends the booking. No reply comes, only a timeout. What is the outcome?",
        _lab(tab="twins"),
        "unknown",
        Option(
            "rejected",
            "REJECTED: it failed",
            "Perhaps only the reply was lost, and the booking is saved.",
        ),
        Option(
            "unknown",
            "UNKNOWN: it cannot tell",
            "A lost request and a lost reply look the same to the application.",
        ),
        Option(
            "confirmed",
            "CONFIRMED: it worked",
            "Perhaps the request was lost, and nothing is saved.",
        ),
    ),
    _question(
        "book_again",
        "After a timeout, the application books again with a new operation id. It gets CONFIRMED. "
        "How many tickets has Asha paid for?",
        _lab(policy="retry_new_id"),
        "one_or_two",
        Option("one", "Exactly one", "CONFIRMED speaks only for the second booking."),
        Option("none", "Perhaps none", "A receipt came, so the second booking is saved."),
        Option(
            "one_or_two",
            "One, or perhaps two",
            "If only the first reply was lost, the first booking is saved too.",
        ),
    ),
    _question(
        "safe_retry",
        "No reply came from the railway. Which second request cannot buy a second ticket?",
        _lab(policy="retry_same_id"),
        "same_id",
        Option(
            "same_id",
            "One with the same operation id",
            "The railway remembers the id, so it saves that booking only once.",
        ),
        Option(
            "new_id", "One with a new operation id", "To the railway, a new id is a new booking."
        ),
        Option("wait", "A new one, after a long wait", "Waiting does not undo the first booking."),
    ),
    _question(
        "proof",
        "What lets the application tell Asha that her ticket is booked?",
        _lab(policy="reconcile"),
        "matching",
        Option(
            "words",
            "The model says “Done!”",
            "The gate never reads the model’s words. They prove nothing.",
        ),
        Option(
            "matching",
            "A receipt for this booking",
            "It comes from the railway, names this operation id, and says that it is saved.",
        ),
        Option(
            "any_reply",
            "Any reply from the railway",
            "A reply may say no, or be about another booking.",
        ),
    ),
    _question(
        "lucky",
        "You are the application. With no receipt, you tell Asha “It is booked”. "
        "By chance, it is. Did you do well?",
        href("your-call", example="lucky"),
        "guess",
        Option(
            "true",
            "Yes, it was true",
            "Had the request been lost, the same words would have left her with no ticket.",
        ),
        Option(
            "guess", "No, it was a guess", "A lucky guess is still a guess. Ask the railway first."
        ),
    ),
)

# New visitors are not asked these. Their words stay as they were, for those who answered them.
RETIRED = (
    _question(
        "likely",
        "A model gives one token a probability of 88%. What does that tell you?",
        href("softmax", tokens="Sydney,Canberra,Perth", logits="2.2,1.6,-0.3", temperature=0.3),
        "drawn",
        Option(
            "true",
            "It is 88% likely to be true",
            "Softmax only compares scores. It never checks a fact.",
        ),
        Option(
            "drawn",
            "It will be drawn 88% of the time",
            "That is all. The token can still be false.",
        ),
        Option("checked", "The model has checked it", "Nothing in sampling looks anything up."),
    ),
    _question(
        "runs",
        "The model has written a request for get_weather. Who runs the tool?",
        href("tool-call", step=3),
        "application",
        Option("model", "The model", "A model only writes text. It cannot run code."),
        Option(
            "already", "It has already run", "A request is only text until some code acts on it."
        ),
        Option(
            "application",
            "The application",
            "Its code checks the request, and then runs the tool or refuses.",
        ),
    ),
    _question(
        "agent",
        "What makes an agent different from a fixed workflow?",
        href("agent-loop", sold_out="B", tab="kinds"),
        "model",
        Option(
            "model",
            "A model picks each next step",
            "So it can go round a sold-out train, or go wrong.",
        ),
        Option(
            "tools",
            "It uses tools",
            "A fixed workflow uses the same tools, in an order set in advance.",
        ),
        Option(
            "no_checks",
            "It needs no checks",
            "It needs more of them, since nobody fixed its steps.",
        ),
    ),
    _question(
        "valid",
        "A call is valid JSON, fits the schema, and names a real team. Is it right?",
        href("failure-lab", model="wrong_target", fault="none", step="checks"),
        "not_necessarily",
        Option("yes", "Yes", "Team Cedar passes all three, and does not own Search."),
        Option(
            "not_necessarily",
            "Not necessarily",
            "Each check proves one thing. Team Cedar passes these, and is wrong.",
        ),
    ),
    _question(
        "timeout",
        "A write times out. What does the application know about the database?",
        href("failure-lab", tab="twins"),
        "nothing",
        Option(
            "unchanged",
            "It did not change",
            "A lost reply gives the same timeout, and the row has changed.",
        ),
        Option(
            "changed",
            "It changed",
            "A lost request gives the same timeout, and the row has not changed.",
        ),
        Option("nothing", "Nothing", "A lost request and a lost reply look the same from outside."),
    ),
    _question(
        "retry",
        "After that timeout, which retry cannot buy a second ticket?",
        href("failure-lab", scenario="train", policy="retry_same_id"),
        "same_id",
        Option(
            "same_id",
            "One with the same operation id",
            "As long as the service still remembers that id.",
        ),
        Option("new_id", "One with a new operation id", "To the service, a new id is a new order."),
        Option("wait", "One after a long wait", "Waiting does not undo the first booking."),
    ),
    _question(
        "refused",
        "The first request timed out. Its retries are refused. What is the outcome?",
        href("failure-lab", fault="drop_response,reject,reject", policy="retry_same_id"),
        "unknown",
        Option(
            "rejected",
            "REJECTED",
            "The refusals are about the retries. The first request may have worked.",
        ),
        Option(
            "unknown",
            "UNKNOWN",
            "A refusal speaks only for its own request. The first is still in doubt.",
        ),
        Option("confirmed", "CONFIRMED", "No receipt has arrived, so nothing is confirmed."),
    ),
    _question(
        "confirmed",
        "The outcome is CONFIRMED. What does that prove?",
        href("failure-lab", model="misreads", fault="none", ambiguous=True),
        "committed",
        Option(
            "wanted",
            "The user got what they wanted",
            "A model can misread, and the wrong write commits.",
        ),
        Option("truthful", "The model told the truth", "The gate never reads the model’s words."),
        Option(
            "committed",
            "That exact write committed",
            "No more than that: it can still be the wrong write.",
        ),
    ),
)
# An answer to the retired question stands for the one that took its place.
REPLACES = {
    "who_books": "runs",
    "next_step": "agent",
    "likely_word": "likely",
    "no_reply": "timeout",
    "safe_retry": "retry",
}
QUESTIONS = {question.id: question for question in (*QUIZ, *RETIRED)}
