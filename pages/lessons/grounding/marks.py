"""Cut each text into plain and marked runs, so that a figure and its ground share a letter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle
from string import ascii_uppercase

from core.grounding.figures.figure import Span
from core.grounding.ties import Ground, Tie, tie_figures
from core.grounding.verdict import Rule, Source, Verdict

FLAG = "✕"
Runs = list[tuple[str, str]]  # text, and its letter or FLAG; plain text has neither


@dataclass(frozen=True)
class Marked:
    answer: Runs
    question: Runs
    passages: dict[str, Runs]
    ties: list[tuple[Tie, str]]


def marked(
    verdict: Verdict, cited: Sequence[str], passages: Sequence[Source], question: str
) -> Marked:
    ties = tie_figures(verdict.answer, cited, passages, question)
    grounds = dict.fromkeys(tie.ground for tie in ties if tie.ground)
    letters: dict[Ground, str] = dict(zip(grounds, cycle(ascii_uppercase)))
    lettered = [(tie, letters[tie.ground] if tie.ground else FLAG) for tie in ties]
    faults = [(f.span, FLAG) for f in verdict.failures if f.rule in (Rule.SOURCE, Rule.PAGE)]

    def grounds_in(text: str, source_id: str | None) -> Runs:
        return _runs(text, ((g.span, a) for g, a in letters.items() if g.source_id == source_id))

    return Marked(
        _runs(verdict.answer, [*((tie.span, letter) for tie, letter in lettered), *faults]),
        grounds_in(question, None),
        {source.id: grounds_in(source.text, source.id) for source in passages},
        lettered,
    )


def _runs(text: str, marks: Iterable[tuple[Span, str]]) -> Runs:
    runs, done = [], 0
    for (start, end), letter in sorted(marks):
        start = max(start, done)  # the ends of a range can share their unit
        if start < end:
            runs += [(text[done:start], ""), (text[start:end], letter)]
            done = end
    return [*runs, (text[done:], "")]
