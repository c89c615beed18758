"""The routes through the course. The same data drives the keys and prints the speaker's notes."""

from .routes import Cue


def show(id: str, title: str, say: str, url: str, /, **parameters: object) -> Cue:
    """A cue that shows a state."""
    until = str(parameters.pop("until", ""))
    return Cue(id, title, say, url, parameters, until)


def bet(id: str, title: str, say: str, url: str, bet: str, /, **parameters: object) -> Cue:
    """A cue that asks a bet, and then shows the state that settles it."""
    return show(id, title, say, url, **parameters, ask=bet, reveal=False)


_SYDNEY = {"tokens": "Sydney,Canberra,Perth", "logits": "2.2,1.6,-0.3"}

OPENING = (
    bet(
        "claim",
        "The opening claim",
        "Read the message out, and take a vote. Then: the same words fit four worlds. What was "
        "said, what was run and what changed are three different things.",
        "",
        "claim",
    ),
)
STORY = (
    show(
        "story",
        "The story",
        "Here is one of those worlds, slowly. First it works. Then we see only what the "
        "application sees, and cut the wire. At the three choices, ask for a show of hands.",
        "",
        until="choose",
    ),
    show(
        "told-done",
        "Tell her it is done",
        "UNKNOWN beside CHANGED: both are true. Saying “done” works here, by luck. In the twin "
        "world the application saw the very same things, and Asha has no ticket.",
        "",
        until="done-twin",
        step="done-lift",
    ),
)
CURE = (
    show(
        "cure",
        "The cure",
        "Name the booking before sending it, and reuse that name. The railway repeats its receipt "
        "and makes no new ticket. That is idempotency.",
        "",
        until="words",
        step="name",
    ),
)
WHY_DONE = (
    bet(
        "why-done",
        "Why it said Done",
        "The model picks a likely word from the text that it was shown. A ticket is not in that "
        "text, so no bar moves.",
        "softmax",
        "no_ticket",
        story="done",
        booked=False,
    ),
)
SOFTMAX = (
    show(
        "softmax",
        "Softmax at temperature 1",
        "A model scores each possible next token, and softmax turns the scores into chances. "
        "Nothing here checks a fact: the favourite is wrong.",
        "softmax",
        **_SYDNEY,
    ),
    bet(
        "cooler",
        "Softmax at a low temperature",
        "A low temperature makes a model repeat itself. It does not make it right.",
        "softmax",
        "cooler",
        temperature=0.3,
        **_SYDNEY,
    ),
)
WEATHER = (
    show(
        "weather",
        "The weather call",
        "Who does the work? Stop at step 2: the model has only written a note, and the counter "
        "is at 0. The application runs the tool, and the result goes back into the prompt.",
        "tool-call",
        until="last",
    ),
)
BOOKING = (
    show(
        "booking",
        "The booking",
        "Put that in a loop and it is an agent: think, act, look. Each result decides the next "
        "step. In round 3 it wants to spend money, so the application asks.",
        "agent-loop",
        until="approval",
    ),
    show(
        "approval",
        "The approval",
        "We approve these exact arguments. A receipt comes back, and the loop stops.",
        "agent-loop",
        until="last",
        approved=True,
        step="commit",
    ),
)
LOST_REPLY = (
    show(
        "lost-reply",
        "The reply is lost",
        "The same booking. The request goes out, the railway saves it, and the receipt is lost.",
        "failure-lab",
        until="lost",
        scenario="train",
        step="request",
    ),
    bet(
        "unknown",
        "UNKNOWN beside CHANGED",
        "We can see the ticket. The application has only a timeout, so UNKNOWN is the one honest "
        "report. The model’s “done” is a lucky guess.",
        "failure-lab",
        "lost",
        scenario="train",
    ),
)
SECOND_TICKET = (
    bet(
        "second-ticket",
        "The second ticket",
        "The obvious move is to try again. The outcome says CONFIRMED, and Asha has paid twice.",
        "failure-lab",
        "blind_retry",
        scenario="train",
        policy="retry_new_id",
    ),
)
SAME_ID = (
    bet(
        "same-id",
        "The same-id retry",
        "Name the operation before sending it, and reuse that name. The service repeats its "
        "receipt and changes nothing. That is idempotency.",
        "failure-lab",
        "same_id",
        scenario="train",
        policy="retry_same_id",
    ),
)
SEARCH = (
    show(
        "search",
        "The exhaustive search",
        "But it is scripted, and we chose the faults? So try them all. Each dot is a run of the "
        "real engine, and in none does the gate say “done” falsely. The same search catches a "
        "policy that trusts the model. It finds a limit too: if the service forgets the id, even "
        "this retry books twice.",
        "every-failure",
        policy="retry_same_id",
        tab="policies",
    ),
)
INVARIANT = (
    show(
        "invariant",
        "The invariant",
        "One rule to take home: only a matching receipt leads to CONFIRMED. A timeout has no "
        "arrow here, and nor do the model’s words.",
        "failure-lab",
        scenario="train",
        policy="retry_same_id",
        tab="invariant",
    ),
)

READING = (
    show(
        "tokens",
        "Tokens",
        "To see why its words prove nothing, start with what a model receives: not letters, but "
        "the ids of pieces. This is a real model’s vocabulary.",
        "tokens",
    ),
    bet(
        "hindi",
        "The same in Hindi",
        "Prices and limits are counted in tokens, so some languages cost more.",
        "tokens",
        "hindi",
        example="hindi",
    ),
    show(
        "attention",
        "Attention",
        "Each token mixes in the earlier ones. “bank” "
        "looks at “river”, and comes out meaning water.",
        "attention",
    ),
    show(
        "other-context",
        "Attention, another context",
        "Change one word, and “bank” comes out meaning money. No learned weight changed.",
        "attention",
        context="money",
    ),
)
WRITING = (
    show(
        "next-token",
        "A real model’s next token",
        "The same softmax, over a real vocabulary. Even Paris gets under half.",
        "generate",
    ),
    show(
        "made-up",
        "Made-up answers",
        "Ask for the birthday of someone who does not exist, and it gives a date. A date is "
        "likely there, and no step checks it. That is a hallucination.",
        "generate",
        tab="answers",
    ),
    bet(
        "fact-in-prompt",
        "A fact in the prompt",
        "The answer follows the prompt, and the weights stay as they were. This is how a tool’s "
        "result reaches a model.",
        "generate",
        "new_owner",
        tab="owner",
        owner="atlas",
    ),
)
NO_TOOLS = (
    bet(
        "tools-off",
        "Tools off",
        "Take the tool away, and it can still write “Sent”.",
        "tool-call",
        "tools_off",
        scenario="email",
        tools="off",
        step="last",
    ),
)
WHO_CHOOSES = (
    show(
        "who-chooses",
        "Tool, workflow, agent",
        "Sell out the cheapest train. The fixed workflow stops, and the agent goes round it. The "
        "difference is who chooses the next step.",
        "agent-loop",
        sold_out="B",
        tab="kinds",
    ),
)
CHECKS = (
    show(
        "checks",
        "Seven checks",
        "Before a call runs, plain code checks it. Team Cedar is valid JSON and a real team, and "
        "it is still wrong.",
        "failure-lab",
        model="wrong_target",
        fault="none",
        tab="checks",
    ),
    bet(
        "accepted",
        "Accepted is not committed",
        "Now the call is fine. But a queue says yes before it has done anything.",
        "failure-lab",
        "accepted",
        fault="queue_then_fail",
    ),
)
TWINS = (
    show(
        "twins",
        "Twin worlds",
        "Could a cleverer application have known? No: it sees the same events in both worlds.",
        "failure-lab",
        scenario="train",
        tab="twins",
    ),
)
BEYOND = (
    bet(
        "lucky",
        "Right by luck",
        "In the game you are the application. It scores the evidence, not the result.",
        "your-call",
        "lucky",
        example="lucky",
    ),
    bet(
        "every-failure",
        "Every failure",
        "The same id survives any one fault. But we can try every schedule of up to three, and "
        "the search finds its limit: the service may forget it.",
        "every-failure",
        "same_id",
        policy="retry_same_id",
    ),
    bet(
        "mcp",
        "The same over MCP",
        "This is the real protocol and its official SDK. MCP standardises the plug. It leaves "
        "this problem to you.",
        "mcp",
        "mcp_reissue",
        fault="drop_response",
        policy="retry_new_id",
        step="last",
    ),
    show(
        "grounding",
        "Grounding",
        "Answers need evidence too. This one is fluent and cites a law. Ask the room whether to "
        "show it, then reveal: the law does not say 20 feet.",
        "grounding",
        reveal=False,
    ),
    show(
        "audit",
        "Your own agent",
        "Homework: paste one of your own transcripts here, and see which of its claims have "
        "anything behind them.",
        "audit",
    ),
)

ROUTES: dict[str, tuple[Cue, ...]] = {
    "10": (*OPENING, *STORY, *SECOND_TICKET, *CURE, *WEATHER, *WHY_DONE, *SEARCH, *INVARIANT),
    "30": (
        *OPENING,
        *STORY,
        *WEATHER,
        *NO_TOOLS,
        *BOOKING,
        *WHO_CHOOSES,
        *WHY_DONE,
        *READING,
        *SOFTMAX,
        *WRITING,
        *CHECKS,
        *LOST_REPLY,
        *TWINS,
        *SECOND_TICKET,
        *SAME_ID,
        *BEYOND,
        *SEARCH,
        *INVARIANT,
    ),
}
