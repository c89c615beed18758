"""Question, retrieval, a scripted model, the checker: the whole way to the screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from .checker import check_answer
from .inputs import Sources
from .retrieval import Hit, Retrieval, keywords, retrieve
from .sentences import find_sentences
from .topics import Question, Topic
from .verdict import Source, Verdict

ENOUGH_IN_COMMON = 0.5  # the share of the question's keywords that a sentence must hold


@dataclass(frozen=True)
class Draft:
    answer: str
    cited: tuple[str, ...]
    guessed: bool


@dataclass(frozen=True)
class Exchange:
    question: str
    hits: tuple[Hit, ...]
    draft: Draft
    verdict: Verdict


@dataclass(frozen=True)
class Score:
    exchanges: tuple[Exchange, ...]  # one per question of the topic, in order
    found: int  # questions whose passage was retrieved
    shown: int  # answers that the checker passed
    shown_wrongly: int  # of those, the ones not taken from the passage that holds the answer


def scripted_model(question: str, passages: Sequence[Source], guess: str = "") -> Draft:
    """Repeat the sentence that fits the question best. If none fits, guess, and cite anyway."""
    asked = set(keywords(question))
    fits = [
        (len(asked.intersection(keywords(source.text[start:end]))), source, source.text[start:end])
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
) -> Exchange:
    """The model and the checker both get only the passages that retrieval found."""
    hits = retrieve(question, sources, mode)
    passages = [hit.source for hit in hits]
    draft = scripted_model(question, passages, guess)
    verdict = check_answer(draft.answer, draft.cited, passages, question)
    return Exchange(question, tuple(hits), draft, verdict)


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


def _is_right(question: Question, draft: Draft) -> bool:
    return not draft.guessed and draft.cited == (question.answered_by,)
