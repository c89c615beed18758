"""Ask for a bet, make the change, and answer the bet that was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import urlencode

from markupsafe import Markup

from .link import Link
from .markup import View
from .query import as_parameters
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
    is_poll: ClassVar[bool] = False

    @property
    def wording(self) -> tuple[str, ...]:
        """The same whenever this question is asked."""
        return self.href, self.question, *(option.label for option in self.options)

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.id == self.answer)

    @property
    def key(self) -> str:
        """Its name in a visitor's saved work. An id is unique only on its page."""
        return f"{self.href.removeprefix('./').partition('?')[0]}/{self.id}"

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

    @property
    def record(self) -> dict[str, object]:
        """What the browser saves. It holds the words too, so the recap needs no server."""
        bet, choice = self.bet, self.choice
        words = {"question": bet.question, "label": choice.label, "href": bet.choice_href(choice)}
        return {"id": bet.key, "option": choice.id, "won": self.won, **words}


@dataclass(frozen=True)
class BetCardView(View):
    drawn_by = "widgets/templates/bets.html", "card"
    bet: Bet
    state: str
    title: str
    has_room: bool


def just_placed(link: Link[Any], bets: Sequence[Bet]) -> Placed | None:
    """The bet that the link answers, if it answers one."""
    if not link.view.bet:
        return None
    for bet in bets:
        for option in bet.options:
            if link.view.bet == f"{bet.id}:{option.id}":
                return Placed(bet, option)
    link.refuse("bet", "this page has no such bet")
    return None


def being_asked(link: Link[Any], bets: Sequence[Bet]) -> Bet | None:
    """The bet that the link puts before the instrument, if it names one."""
    asked = next((bet for bet in bets if bet.id == link.view.ask), None)
    if link.view.ask and not asked:
        link.refuse("ask", "this page has no such bet")
    return asked


def offer(cards: Sequence[BetCardView], then: Markup | None = None) -> None:
    """The browser shows the first that its visitor has not placed, and after the last, `then`."""
    # A state may hold what a visitor typed, which stays out of shared caches.
    drawn = [(card.bet.key, card.html() if card.state else _drawn(card)) for card in cards]
    show(drawn[0][1], key="bet", kind="bets", cards=drawn, then=then)


@lru_cache(maxsize=256)
def _drawn(card: BetCardView) -> Markup:
    return card.html()


def keeping(link: Link[Any], bet: Bet, *names: str) -> str:
    """The state that settles a bet, with those of the visitor's settings that do not affect it."""
    own = as_parameters(link.settings) | as_parameters(link.view)
    kept = urlencode({name: own[name] for name in names if name in own}, safe=",:")
    return _with(bet.href, kept) if kept else ""


def _with(link: str, parameters: str) -> str:
    return f"{link}{'&' if '?' in link else '?'}{parameters}"
