"""The controls, and one answer's way from the question to the screen."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from string import ascii_uppercase
from typing import NamedTuple

import streamlit as st

from core.errors import InputError
from core.grounding.checker import check_answer
from core.grounding.demo.pipeline import Hit, as_asked, retrieve, scripted_model
from core.grounding.demo.topics import PRESETS, TOPICS
from core.grounding.figures.figure import Span
from core.grounding.prose import ids_written
from core.grounding.ties import Ground, Tie, tie_figures
from core.grounding.verdict import REQUIREMENTS, Rule, Source, Verdict, checked_text

from ...widgets.controls import Field, controls, menu, switch, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import NO_BET, own_text
from ...widgets.views import notice, show
from .settings import GroundingSettings
from .text import REPLIES, RETRIEVALS, TOPIC_NAMES, conclusion

# Far below the checker's own limits, since the page checks again at every pause in typing.
MAX_CHARACTERS = {"answer": 600, "question": 200, "cited": 200, "text": 600, "id": 20, "page": 4}
FLAG = "✕"
Runs = list[tuple[str, str]]  # text, and its letter or FLAG; plain text has neither


@dataclass(frozen=True)
class Marked:
    answer: Runs
    question: Runs
    passages: dict[str, Runs]
    ties: list[tuple[Tie, str]]


@dataclass(frozen=True)
class PipelineView(View):
    drawn_by = "lessons/grounding/view.html", "pipeline"
    text: Marked
    verdict: Verdict
    hits: list[Hit]
    found_by: dict[str, list[str]]
    cited: list[str]
    lacking: list[str]  # cited, but not among the passages
    unread: list[str]  # of those, the real ones: they may well hold the figure or the page
    others: list[Source]
    requirements: dict[Rule, str]
    method: str
    author: str
    sentence: str
    edited: bool


class Edits:
    """What a visitor types over one example, which is there again when they come back to it.

    It stays in their session, out of the link and of every cache.
    """

    def __init__(self, link: Link[GroundingSettings], group: str, **example: object) -> None:
        self.link, self.group, self.example = link, group, example
        drafts = st.session_state.setdefault("grounding-edits", {})
        # A talk shows each example as it is.
        own = {} if link.on_route else drafts.setdefault((group, *example.values()), {})
        self.typed: dict[str, str] = own

    def get(self, name: str, original: str) -> str:
        return self.typed.get(name, original)

    def check_sizes(self) -> None:
        """Streamlit's own `max_chars` would drop a long paste without a word."""
        for name, text in self.typed.items():
            number, _, kind = name.rpartition("-")
            what = f"The {kind} field" + (number and f" of source {number}")
            checked_text(text, what, MAX_CHARACTERS[kind])

    def field(self, name: str, label: str, original: str) -> Field:
        """A text field that reports as the visitor types."""

        def keep(text: str) -> dict[str, object]:
            self.typed[name] = text
            return {**self.example, **NO_BET}

        bound = self.link.bind_value(f"{self.group}-{name}", self.get(name, original), keep)
        return text_box(label, bound, live=True)


class Draft(NamedTuple):
    """An example after some edits, as far as retrieval. With a `problem`, only its texts hold."""

    question: str
    answer: str
    cited: str
    sources: list[Source]
    hits: list[Hit]
    problem: str


def _draft(settings: GroundingSettings, reply: Edits, library: Edits) -> Draft:
    topic = TOPICS[settings.topic]
    preset = None if settings.reply == "scripted" else PRESETS[settings.topic][settings.reply]
    asked = topic.questions[settings.question - 1]
    question = reply.get("question", preset.question if preset else asked.text)
    problem = ""
    try:
        reply.check_sizes()
        library.check_sizes()
        sources = [_edited(library, n, source) for n, source in enumerate(topic.sources, 1)]
        hits = retrieve(question, sources, settings.retrieval)
    except InputError as error:  # the fields must still be drawn, or it could not be put right
        sources, hits, problem = [], [], str(error)
    guess = asked.guess if question == asked.text else ""
    said = preset or scripted_model("" if problem else question, [h.source for h in hits], guess)
    answer = reply.get("answer", said.answer)
    written = not problem and ids_written(answer, [source.id for source in sources])
    cited = reply.get("cited", "" if written else ", ".join(said.cited))
    return Draft(question, answer, cited, sources, hits, problem)


def _edits_of(link: Link[GroundingSettings], of: GroundingSettings) -> tuple[Edits, Edits]:
    reply = Edits(link, "reply", topic=of.topic, reply=of.reply, question=of.question)
    return reply, Edits(link, "source", topic=of.topic)


def instrument(link: Link[GroundingSettings]) -> None:
    """A bet is settled on its own example, while the fields keep what the visitor had typed."""
    settings = own = link.settings
    if link.betting:
        before = st.session_state.get("grounding-before-the-bet", settings)
        own = before if any(edits.typed for edits in _edits_of(link, before)) else settings
    else:
        st.session_state["grounding-before-the-bet"] = settings
    reply, library = _edits_of(link, own)
    draft = _draft(own, reply, library)
    _controls(link, own, draft)
    if link.betting and (reply.typed or library.typed):
        back = link.to(**reply.example, retrieval=own.retrieval, tab=None)
        show(macro("lessons/grounding/view.html", "set_aside")(back), key="set-aside")
        reply, library = _edits_of(link, settings)
        reply.typed, library.typed = {}, {}
        draft = _draft(settings, reply, library)
    if draft.problem:
        notice(draft.problem, key="bad-field", tone="bad")
    else:
        _pipeline(settings, draft, reply, library)


def _pipeline(settings: GroundingSettings, draft: Draft, reply: Edits, library: Edits) -> None:
    question, answer, cited, sources, hits, _ = draft
    passages, real = [hit.source for hit in hits], [source.id for source in sources]
    written = ids_written(answer, real)
    author = "Scripted" if settings.reply == "scripted" else "Invented"

    def undo(_action: str) -> None:
        reply.typed.clear()
        library.typed.clear()

    listed = filter(None, map(str.strip, re.split("[,;]", cited)))
    ids = list(dict.fromkeys([*written, *listed]))
    verdict = check_answer(answer, ids, passages, question)
    given = {source.id for source in passages}
    lacking = [id for id in ids if id not in given]
    edited = bool(reply.typed or library.typed)
    view = PipelineView(
        text=marked(verdict, ids, passages, question),
        verdict=verdict,
        hits=hits,
        found_by={hit.source.id: as_asked(question, hit) for hit in hits},
        cited=ids,
        lacking=lacking,
        unread=[id for id in lacking if id in real],
        others=[source for source in sources if source not in passages],
        requirements=REQUIREMENTS,
        method="naive" if settings.retrieval == "naive" else "BM25",
        author="Edited by you" if "answer" in reply.typed else author,
        sentence=conclusion(verdict, None if edited else settings),
        edited=edited,
    )
    show(view.html(), key="pipeline", on_action=undo)


def _edited(library: Edits, number: int, source: Source) -> Source:
    id = library.get(f"{number}-id", source.id).strip()
    page = library.get(f"{number}-page", str(source.page)).strip()
    if not page.isdecimal():
        raise InputError(f"The page of source {number} must be a whole number, such as 12.")
    return Source(id, int(page), library.get(f"{number}-text", source.text))


def _controls(link: Link[GroundingSettings], own: GroundingSettings, draft: Draft) -> None:
    reply, library = _edits_of(link, own)

    def limited(what: str, kind: str) -> str:
        return f"{what} (up to {MAX_CHARACTERS[kind]} characters)"

    controls(
        link,
        menu("Sources", TOPIC_NAMES, link.bind("topic")),
        menu("Example", REPLIES, link.bind("reply")),
        reply.field("answer", limited("The model’s reply: edit it", "answer"), draft.answer),
        switch("Edit more", link.bind("explore")),
        key="grounding",
    )
    if not link.settings.explore:
        return
    controls(
        link,
        menu("Retrieval", RETRIEVALS, link.bind("retrieval")),
        reply.field("cited", "Cited ids, besides those in the reply", draft.cited),
        reply.field("question", limited("The question", "question"), draft.question),
        key="grounding-question",
    )
    originals = dict(enumerate(TOPICS[own.topic].sources, 1))
    slot = own_text("source", "1")
    number = min(int(str(slot.value)), len(originals))
    source = originals[number]
    controls(
        link,
        menu("Source to edit", {n: f"Source {n}" for n in originals}, replace(slot, value=number)),
        library.field(f"{number}-id", "Its id", source.id),
        library.field(f"{number}-page", "Its page", str(source.page)),
        library.field(f"{number}-text", limited("Its text", "text"), source.text),
        key="grounding-source",
    )


def marked(
    verdict: Verdict, cited: Sequence[str], passages: Sequence[Source], question: str
) -> Marked:
    """Cut each text into plain and marked runs, so that a figure and its ground share a letter."""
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
