"""Five rules decide whether an answer may be shown. None of them asks a model."""

from collections.abc import Collection, Iterator

from .figures.references import find_pages
from .prose import find_sentences, find_words
from .ties import tie_figures
from .verdict import Failure, Rule, Source, Sources, Verdict, checked

__all__ = ["Failure", "Rule", "Source", "Verdict", "check_answer"]

MAX_SENTENCES = 2
MAX_WORDS = 60


def check_answer(
    answer: str, cited: Collection[str], sources: Sources, question: str = ""
) -> Verdict:
    """Return every failure, in the order of the rules. A pass does not make the answer true."""
    ids, given = checked(answer, cited, sources, question)
    failures = []

    if not answer.strip():
        failures.append(Failure(Rule.EMPTY, "Nothing was written.", (0, len(answer))))
    elif not ids:
        failures.append(Failure(Rule.EMPTY, "No source was cited.", (0, len(answer))))

    for id in ids:
        if id not in given:
            start = answer.find(id)
            span = (start, start + len(id)) if start >= 0 else (0, 0)
            failures.append(Failure(Rule.SOURCE, f"No source has the id “{id}”.", span))

    cited_pages = {given[id].page for id in ids if id in given}
    for span, first, last in find_pages(answer):
        missing = next((page for page in range(first, last + 1) if page not in cited_pages), None)
        if missing is not None:
            failures.append(Failure(Rule.PAGE, f"No cited source is on page {missing}.", span))

    for tie in tie_figures(answer, ids, sources, question):
        if tie.ground is None:
            message = f"“{tie.text[:60]}” is not in a cited source or in the question."
            failures.append(Failure(Rule.FIGURE, message, tie.span))

    failures.extend(_too_long(answer))
    return Verdict(answer, tuple(failures))


def _too_long(answer: str) -> Iterator[Failure]:
    sentences, words = find_sentences(answer), find_words(answer)
    if len(sentences) > MAX_SENTENCES:
        message = f"The answer has {len(sentences)} sentences. The limit is {MAX_SENTENCES}."
        yield Failure(Rule.LENGTH, message, (sentences[MAX_SENTENCES][0], len(answer)))
    elif len(words) > MAX_WORDS:
        message = f"The answer has {len(words)} words. The limit is {MAX_WORDS}."
        yield Failure(Rule.LENGTH, message, (words[MAX_WORDS][0], len(answer)))
