"""The cues that only the thirty-minute talk has."""

from .cues import bet, show

READING = (
    show(
        "Tokens",
        "To see why its words prove nothing, start with what a model receives: not letters, but "
        "the ids of pieces. This is a real model’s vocabulary.",
        "tokens",
    ),
    bet(
        "The same in Hindi",
        "Prices and limits are counted in tokens, so some languages cost more.",
        "tokens",
        "hindi",
        example="hindi",
    ),
    show(
        "Attention",
        "Each token mixes in the earlier ones. Read only the top sentence and box 3: “bank” "
        "looks at “river”, and comes out meaning water.",
        "attention",
    ),
    show(
        "Attention, another context",
        "Change one word, and “bank” comes out meaning money. No learned weight changed.",
        "attention",
        context="money",
    ),
)
WRITING = (
    show(
        "A real model’s next token",
        "The same softmax, over a real vocabulary. Even Paris gets under half.",
        "generate",
    ),
    show(
        "Made-up answers",
        "Ask for the birthday of someone who does not exist, and it gives a date. A date is "
        "likely there, and no step checks it. That is a hallucination.",
        "generate",
        tab="answers",
    ),
    bet(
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
        "Seven checks",
        "Before a call runs, plain code checks it. Team Cedar is valid JSON and a real team, and "
        "it is still wrong.",
        "failure-lab",
        model="wrong_target",
        fault="none",
        tab="checks",
    ),
    bet(
        "Accepted is not committed",
        "Now the call is fine. But a queue says yes before it has done anything.",
        "failure-lab",
        "accepted",
        fault="queue_then_fail",
    ),
)
TWINS = (
    show(
        "Twin worlds",
        "Could a cleverer application have known? No: it sees the same events in both worlds.",
        "failure-lab",
        scenario="train",
        tab="twins",
    ),
)
BEYOND = (
    bet(
        "Right by luck",
        "In the game you are the application. It scores the evidence, not the result.",
        "your-call",
        "lucky",
        example="lucky",
    ),
    bet(
        "Every failure",
        "We can try every schedule of up to three faults. The gate never lies, and even the same "
        "id has a limit: the service may forget it.",
        "every-failure",
        "same_id",
        policy="retry_same_id",
    ),
    bet(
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
        "Grounding",
        "Answers need evidence too. This one is fluent and cites a law. Ask the room whether to "
        "show it, then reveal: the law does not say 20 feet.",
        "grounding",
        reveal=False,
    ),
    show(
        "Your own agent",
        "Homework: paste one of your own transcripts here, and see which of its claims have "
        "anything behind them.",
        "audit",
    ),
)
