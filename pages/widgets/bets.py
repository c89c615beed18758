"""Ask for a bet, make the change, and answer the bet that was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from .link import Link
from .markup import View
from .views import show


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    feedback: str


@dataclass(frozen=True)
class Bet:
    id: str
    question: str
    options: tuple[Option, ...]
    answer: str  # an option's id: compute it, or hold it to `core` in a test
    href: str  # the state that settles the bet
    then: "Bet | None" = None  # the next bet of a guided path

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.id == self.answer)

    @property
    def ask_href(self) -> str:
        return _with(self.href, f"ask={self.id}&reveal=0")

    def choice_href(self, option: Option, state: str = "") -> str:
        return _with(state or self.href, f"bet={self.id}:{option.id}")


@dataclass(frozen=True)
class Placed:
    bet: Bet
    choice: Option

    @property
    def won(self) -> bool:
        return self.choice.id == self.bet.answer


@dataclass(frozen=True)
class BetCardView(View):
    drawn_by = "widgets/templates/bets.html", "card"
    bet: Bet
    state: str
    title: str
    placed: Placed | None
    has_room: bool


def placed_bets() -> dict[Bet, Placed]:
    """This visitor's first answer to each bet, for as long as the tab stays open."""
    placed: dict[Bet, Placed] = st.session_state.setdefault("placed_bets", {})
    return placed


def next_bet(bets: Sequence[Bet]) -> Bet:
    """The first that this visitor has not placed. After the last, the first again."""
    return next((bet for bet in bets if bet not in placed_bets()), bets[0])


def just_placed(link: Link[Any], bets: Sequence[Bet]) -> Placed | None:
    """The bet that the link answers, if it answers one."""
    if not link.view.bet:
        return None
    for bet in bets:
        for option in bet.options:
            if link.view.bet == f"{bet.id}:{option.id}":
                placed_bets().setdefault(bet, Placed(bet, option))
                return Placed(bet, option)
    link.refuse("bet", "this page has no such bet")
    return None


def being_asked(link: Link[Any], bets: Sequence[Bet]) -> Bet | None:
    """The bet that the link puts before the instrument, if it names one."""
    asked = next((bet for bet in bets if bet.id == link.view.ask), None)
    if link.view.ask and not asked:
        link.refuse("ask", "this page has no such bet")
    return asked


def offer(bet: Bet, state: str, title: str, has_room: bool) -> None:
    placed = placed_bets().get(bet)
    card = BetCardView(bet=bet, state=state, title=title, placed=placed, has_room=has_room)
    show(card.html(), key=f"bet-{bet.id}")


def _with(link: str, parameters: str) -> str:
    return f"{link}{'&' if '?' in link else '?'}{parameters}"
