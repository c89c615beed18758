"""Question, keyword retrieval, a scripted model, the checker: the whole way to the screen."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ...errors import InputError, choose
from ..checker import check_answer
from ..prose import find_sentences
from ..verdict import Source, Sources, Verdict, checked_sources, checked_text
from .topics import Query, Topic

# The usual BM25 settings: how soon a repeated word stops adding, and how much length costs.
SATURATION = 1.2
LENGTH_PENALTY = 0.75
ENOUGH_IN_COMMON = 0.5  # the share of the question's keywords that a sentence must hold

_COMMON = re.compile(
    "a|an|the|i|my|me|you|your|we|it|its|is|are|be|do|does|can|may|must|should|will|have|has|how"
    "|what|when|which|who|many|much|long|far|to|of|in|on|at|for|from|by|with|and|or|if|that|this"
    "|there|not|get"
)


class Retrieval(StrEnum):
    NAIVE = "naive"  # counts shared words exactly as written, "the" as much as "hydrant"
    BETTER = "better"  # BM25: drops common words and endings, and weighs rare words more


@dataclass(frozen=True)
class Hit:
    source: Source
    score: float
    matched: tuple[str, ...]  # the question's words (their stems, for BM25) found in the passage


@dataclass(frozen=True)
class Draft:
    answer: str
    cited: tuple[str, ...]
    guessed: bool


@dataclass(frozen=True)
class Answered:
    question: str
    hits: tuple[Hit, ...]
    draft: Draft
    verdict: Verdict


@dataclass(frozen=True)
class Score:
    exchanges: tuple[Answered, ...]  # one per question of the topic, in order
    found: int  # questions whose passage was retrieved
    shown: int  # answers that the checker passed
    shown_wrongly: int  # of those, the ones not taken from the passage that holds the answer


def retrieve(
    question: str, sources: Sources, mode: Retrieval | str = Retrieval.BETTER, count: int = 2
) -> list[Hit]:
    """The best `count` passages that share a word with the question. Ties keep their order."""
    checked_text(question, "The question")
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        raise InputError("The number of passages must be a whole number, 1 or more.")
    rank = _by_overlap if choose(Retrieval, mode, "retrieval") is Retrieval.NAIVE else _by_bm25
    hits = [hit for hit in rank(question, list(checked_sources(sources).values())) if hit.matched]
    return sorted(hits, key=lambda hit: -hit.score)[:count]


def as_asked(question: str, hit: Hit) -> list[str]:
    """The matched words as the question spells them, since a stem is often no word."""
    words = dict.fromkeys(_words(question))
    return [word for word in words if word in hit.matched or _stem(word) in hit.matched]


def scripted_model(question: str, passages: Sequence[Source], guess: str = "") -> Draft:
    """Repeat the sentence that fits the question best. If none fits, guess, and cite anyway."""
    asked = set(_keywords(question))
    fits = [
        (len(asked.intersection(_keywords(source.text[start:end]))), source, source.text[start:end])
        for source in passages
        for start, end in find_sentences(source.text)
    ]
    if fits:
        shared, source, sentence = max(fits, key=lambda fit: fit[0])
        if shared and shared >= ENOUGH_IN_COMMON * len(asked):
            return Draft(f"Page {source.page} says: {sentence}", (source.id,), guessed=False)
    return Draft(guess, tuple(source.id for source in passages[:1]), guessed=True)


def ask(
    question: str, sources: Sources, mode: Retrieval | str = Retrieval.BETTER, guess: str = ""
) -> Answered:
    """The model and the checker both get only the passages that retrieval found."""
    hits = retrieve(question, sources, mode)
    passages = [hit.source for hit in hits]
    draft = scripted_model(question, passages, guess)
    verdict = check_answer(draft.answer, draft.cited, passages, question)
    return Answered(question, tuple(hits), draft, verdict)


def score(topic: Topic, mode: Retrieval | str) -> Score:
    """Ask every question of a topic. Between two modes, only the retrieval differs."""
    asked = [(q, ask(q.text, topic.sources, mode, q.guess)) for q in topic.questions]
    shown = [(question, exchange) for question, exchange in asked if exchange.verdict.shown]
    return Score(
        exchanges=tuple(exchange for _, exchange in asked),
        found=sum(q.answered_by in {hit.source.id for hit in e.hits} for q, e in asked),
        shown=len(shown),
        shown_wrongly=sum(not _is_right(question, exchange.draft) for question, exchange in shown),
    )


def _is_right(question: Query, draft: Draft) -> bool:
    return not draft.guessed and draft.cited == (question.answered_by,)


def _keywords(text: str) -> list[str]:
    return [_stem(word) for word in _words(text) if not _COMMON.fullmatch(word)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _stem(word: str) -> str:
    """Crude, but the same on both sides: "parking", "parked" and "parks" all become "park"."""
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)\Z", "", word)


def _by_overlap(question: str, sources: list[Source]) -> list[Hit]:
    asked = set(_words(question))
    shared = [tuple(sorted(asked.intersection(_words(source.text)))) for source in sources]
    return [Hit(source, len(words), words) for source, words in zip(sources, shared, strict=True)]


def _by_bm25(question: str, sources: list[Source]) -> list[Hit]:
    asked = set(_keywords(question))
    passages = [Counter(_keywords(source.text)) for source in sources]
    passages_with = Counter(word for passage in passages for word in passage)
    all_words = sum(passage.total() for passage in passages)
    hits = []
    for source, passage in zip(sources, passages, strict=True):
        matched, score = tuple(sorted(asked.intersection(passage))), 0.0
        for word in matched:
            rarity = math.log((len(sources) + 1) / (passages_with[word] + 0.5))
            length = passage.total() * len(sources) / all_words  # 1 for an average passage
            damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length)
            score += rarity * passage[word] * (SATURATION + 1) / (passage[word] + damping)
        hits.append(Hit(source, score, matched))
    return hits
