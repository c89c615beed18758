"""Softmax bars that follow a dragged slider in the browser, and report to Python on release."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated, Any, NamedTuple, TypedDict

import numpy as np
from markupsafe import Markup
from pydantic import Field

from core.predict.softmax import softmax

from .link import Link
from .markup import View
from .views import show

MIN_TOKENS, MAX_TOKENS, MAX_TOKEN_LENGTH = 2, 12, 20
MAX_LOGIT = 1_000_000
TEMPERATURES = (0.001, 100.0)

Logit = Annotated[float, Field(ge=-MAX_LOGIT, le=MAX_LOGIT)]
Temperature = Annotated[float, Field(ge=TEMPERATURES[0], le=TEMPERATURES[1])]


class Limits(NamedTuple):
    temperature: tuple[float, float]
    tokens: tuple[int, int] = (MIN_TOKENS, MAX_TOKENS)
    token_length: int = MAX_TOKEN_LENGTH
    logit: int = MAX_LOGIT


class State(TypedDict):
    tokens: list[str]
    logits: list[float]
    temperature: float


@dataclass(frozen=True)
class BarsView(View):
    drawn_by = "widgets/templates/bars.html", "bars"
    rows: list[tuple[str, float, float]]  # token, logit, share
    rest_count: int
    rest_share: float
    temperature: float
    editable: bool
    lead: str
    track: tuple[int, int]  # the ends of each logit's slider
    limits: Limits
    unrecorded: Collection[int]


def bars(
    link: Link[Any],
    tokens: Sequence[str],
    logits: Sequence[float],
    temperature: float,
    *,
    rest: Sequence[tuple[float, int]] = (),
    on_pick: Callable[[int], None] | None = None,
    temperatures: tuple[float, float] = TEMPERATURES,
    lead: str = "",
    unrecorded: Collection[int] = (),
) -> None:
    """One bar per token. The page's settings need a `temperature`.

    With `on_pick`, each token is a button. Without it, tokens and logits are editable, and the
    settings need `tokens` and `logits` too. `rest` holds (logit, count) pairs for all the other
    tokens of a vocabulary, shown as one bar. `lead` is the text that the tokens continue.
    The rows in `unrecorded` are marked as leading nowhere.
    """
    # n tokens with one logit weigh as much as one token whose logit is T·ln(n) higher.
    pooled = [logit + temperature * math.log(count) for logit, count in rest]
    shares = softmax(np.array([*logits, *pooled], dtype=float), temperature)
    wide = max(abs(logit) for logit in logits) > 10
    html = BarsView(
        rows=list(zip(tokens, logits, shares, strict=False)),
        rest_count=sum(count for _, count in rest),
        rest_share=shares[len(logits) :].sum(),
        temperature=temperature,
        editable=on_pick is None,
        lead=lead,
        track=(math.floor(min(logits)) - 5, math.ceil(max(logits)) + 5) if wide else (-10, 10),
        limits=Limits(temperatures),
        unrecorded=unrecorded,
    ).html()

    def on_action(action: str) -> None:
        verb, _, number = action.partition(":")
        index = int(number) if number in map(str, range(len(tokens))) else None
        if on_pick:
            if index is not None:
                on_pick(index)
        elif verb == "add":
            unused = next(letter for letter in ascii_uppercase if letter not in tokens)
            link.change(tokens=[*tokens, unused], logits=[*logits, 0])
        elif index is not None:
            others = [row for row in range(len(tokens)) if row != index]
            link.change(tokens=[tokens[i] for i in others], logits=[logits[i] for i in others])

    live_bars(
        link,
        html,
        State(tokens=list(tokens), logits=list(logits), temperature=temperature),
        edits=("temperature",) if on_pick else ("tokens", "logits", "temperature"),
        frame=str([lead, unrecorded, temperatures]),
        rest=rest,
        on_action=on_action,
    )


def live_bars(
    link: Link[Any],
    html: Markup,
    state: State,
    *,
    edits: Sequence[str],
    frame: str,
    rest: Sequence[tuple[float, int]] = (),
    on_action: Callable[[str], None] | None = None,
) -> None:
    """Bring rows of bars to life. `edits` names the parts of the state that are settings.

    The HTML is drawn again only when the state or `frame` changes.
    """

    def on_edit(changes: dict[str, Any]) -> None:
        link.change(**changes)

    show(
        html,
        key="bars",
        kind="bars",
        on_action=on_action,
        on_edit=on_edit,
        visit=link.visit,
        frame=frame,
        rest=rest,
        state=state,
        edits=edits,
    )
