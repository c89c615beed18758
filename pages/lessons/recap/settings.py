"""The recap's link."""

from pydantic import Field, field_validator

from ...widgets.bets import Bet, Placed
from ...widgets.query import Many, Settings, href
from .bets import QUESTIONS, QUIZ, REPLACES

# Released links and saved work hold a letter for each position. Never change what they mean.
POSITIONS = (
    ("likely", {"a": "true", "b": "drawn", "c": "checked"}),
    ("runs", {"a": "model", "b": "already", "c": "application"}),
    ("agent", {"a": "model", "b": "tools", "c": "no_checks"}),
    ("valid", {"a": "yes", "b": "not_necessarily"}),
    ("timeout", {"a": "unchanged", "b": "changed", "c": "nothing"}),
    ("retry", {"a": "same_id", "b": "new_id", "c": "wait"}),
    ("refused", {"a": "rejected", "b": "unknown", "c": "confirmed"}),
    ("confirmed", {"a": "wanted", "b": "truthful", "c": "committed"}),
)


class RecapSettings(Settings):
    saved = ("answers", "explained")

    answers: Many[str] = Field((), max_length=len(QUESTIONS))  # question:option, or a letter
    explained: bool = False  # the last answer's explanation is showing

    @field_validator("answers")
    @classmethod
    def _offered(cls, answers: tuple[str, ...]) -> tuple[str, ...]:
        if len({answer.bet.id for answer in _read(answers)}) < len(answers):
            raise ValueError("it should answer each question once")
        return answers

    @property
    def given(self) -> tuple[Placed, ...]:
        return _read(self.answers)

    @property
    def still_to_ask(self) -> tuple[Bet, ...]:
        answered = {answer.bet.id for answer in self.given}
        if answered >= {name for name, _ in POSITIONS}:
            return ()  # that quiz was finished, and keeps its score
        return tuple(bet for bet in QUIZ if answered.isdisjoint({bet.id, REPLACES.get(bet.id)}))

    @property
    def finished(self) -> bool:
        return not self.still_to_ask

    def link(self, *more: str) -> str:
        """The next question. With one more answer, its explanation."""
        answers = [f"{answer.bet.id}:{answer.choice.id}" for answer in self.given]
        return href("recap", answers=[*answers, *more], explained=bool(more) or None)


def _read(answers: tuple[str, ...]) -> tuple[Placed, ...]:
    return tuple(_answer(text, position) for position, text in enumerate(answers))


def _answer(text: str, position: int) -> Placed:
    name, is_named, option = text.partition(":")
    if not is_named and position < len(POSITIONS):
        name, letters = POSITIONS[position]
        if text not in letters:
            raise ValueError(f"question {position + 1} has the answers {', '.join(letters)}")
        option = letters[text]
    if name not in QUESTIONS:
        raise ValueError(f"answer {position + 1} names no question of the quiz")
    options = {each.id: each for each in QUESTIONS[name].options}
    if option not in options:
        raise ValueError(f"question {name} has the answers {', '.join(options)}")
    return Placed(QUESTIONS[name], options[option])
