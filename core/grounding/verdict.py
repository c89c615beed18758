"""What the checker takes, what it refuses to read, and what it gives back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from ..errors import InputError
from .figures.figure import Span

MAX_ANSWER_CHARACTERS = 50_000  # also the limit for the question
MAX_SOURCE_CHARACTERS = 500_000  # all sources together
MAX_SOURCES = 500  # also the limit for citations
MAX_ID_CHARACTERS = 200


@dataclass(frozen=True)
class Source:
    id: str
    page: int
    text: str


Sources: TypeAlias = Collection[Source | Mapping[str, object]]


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


def checked(
    answer: str, cited: Collection[str], sources: Sources, question: str
) -> tuple[list[str], dict[str, Source]]:
    """Refuse unusable input before any is read. Return the distinct ids, and the sources by id."""
    checked_text(answer, "The answer")
    checked_text(question, "The question")
    ids = [checked_text(id, "A cited id", MAX_ID_CHARACTERS) for id in _items(cited, "cited ids")]
    return list(dict.fromkeys(ids)), checked_sources(sources)


def checked_text(value: object, what: str, limit: int = MAX_ANSWER_CHARACTERS) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {type(value).__name__}.")
    if len(value) > limit:
        raise InputError(f"{what} has {len(value):,} characters. The limit is {limit:,}.")
    return value


def checked_sources(sources: Sources) -> dict[str, Source]:
    by_id: dict[str, Source] = {}
    for source in map(_source, _items(sources, "sources")):
        if source.id in by_id:
            raise InputError(f"Duplicate source id {source.id!r}. Give each source its own id.")
        by_id[source.id] = source
    if (size := sum(len(source.text) for source in by_id.values())) > MAX_SOURCE_CHARACTERS:
        raise InputError(
            f"The sources have {size:,} characters. The limit is {MAX_SOURCE_CHARACTERS:,}."
        )
    return by_id


def _items(values: object, what: str) -> Collection[object]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Collection):
        raise InputError(f"The {what} must be a list, not {type(values).__name__}.")
    if len(values) > MAX_SOURCES:
        raise InputError(f"There are {len(values):,} {what}. The limit is {MAX_SOURCES}.")
    return values


def _source(given: object) -> Source:
    fields = vars(given) if isinstance(given, Source) else given
    if not isinstance(fields, Mapping):
        raise InputError(f"A source needs an id, a page and a text, not {type(given).__name__}.")
    if missing := [name for name in ("id", "page", "text") if name not in fields]:
        raise InputError(f"A source has no {' and no '.join(missing)}.")
    id, page = checked_text(fields["id"], "A source's id", MAX_ID_CHARACTERS), fields["page"]
    if not id.strip():
        raise InputError("A source's id must not be empty.")
    if isinstance(page, bool) or not isinstance(page, int) or page < 0:
        raise InputError(f"The page of source {id!r} must be a whole number, 0 or more.")
    text = checked_text(fields["text"], f"The text of source {id!r}", MAX_SOURCE_CHARACTERS)
    return Source(id, page, text)
