"""What the checker takes and what it gives back."""

from dataclasses import dataclass
from enum import StrEnum

from .figures.figure import Span


@dataclass(frozen=True)
class Source:
    id: str
    page: int
    text: str


class Rule(StrEnum):
    EMPTY = "empty"
    SOURCE = "source"
    PAGE = "page"
    FIGURE = "figure"
    LENGTH = "length"


# What each rule asks of an answer.
REQUIREMENTS = {
    Rule.EMPTY: "The answer says something and cites a source.",
    Rule.SOURCE: "Every cited source was given to the model.",
    Rule.PAGE: "Every page it names belongs to a cited source.",
    Rule.FIGURE: "Every figure is in a cited source or in the question.",
    Rule.LENGTH: "It is short. This rule is about style, not truth.",
}

# What the learner reads instead. Each says what the check found, never that the answer is false.
REPLIES = {
    Rule.EMPTY: "The sources I found do not cover this question.",
    Rule.SOURCE: "My answer cited a source that I was not given, so I am not showing it.",
    Rule.PAGE: "My answer named a page that its sources are not on, so I am not showing it.",
    Rule.FIGURE: "My answer gave a figure that I could not find in its sources. Please read them.",
    Rule.LENGTH: "My answer was too long to show. That does not mean that it was wrong.",
}


@dataclass(frozen=True)
class Failure:
    """`answer[span[0]:span[1]]` is the fault. It is empty if the fault is not in the prose."""

    rule: Rule
    message: str
    span: Span


@dataclass(frozen=True)
class Verdict:
    answer: str
    failures: tuple[Failure, ...]

    @property
    def shown(self) -> bool:
        return not self.failures

    @property
    def reply(self) -> str:
        """What the learner sees: the answer, or the reply of the first rule that fails."""
        return REPLIES[self.failures[0].rule] if self.failures else self.answer
