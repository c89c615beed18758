"""The tabs under the instrument."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.grounding.demo.challenges import CHALLENGES, judge
from core.grounding.demo.pipeline import Retrieval, Score, score
from core.grounding.demo.topics import TOPICS, Query, TopicId

from ...widgets.controls import controls, menu, slider, switch
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import Edits, marked
from .settings import GroundingSettings
from .text import CHALLENGE_NAMES, RETRIEVALS

_WORD = "grounding-word"
_view = partial(macro, "lessons/grounding/tabs.html")


@dataclass(frozen=True)
class RetrievalView(View):
    drawn_by = "lessons/grounding/tabs.html", "retrieval"
    topic: TopicId
    questions: tuple[Query, ...]
    scores: dict[Retrieval, Score]
    names: dict[Retrieval, str]


def fool_the_checker(link: Link[GroundingSettings]) -> None:
    """The visitor writes, and the real checker judges."""
    settings = link.settings
    challenge = CHALLENGES[settings.challenge]
    attempt = Edits(link, "try", challenge=settings.challenge, solution=settings.solution)
    planted = settings.solution and challenge.solution_question
    question = attempt.get("question", planted or challenge.question)
    answer = attempt.get("answer", challenge.solution if settings.solution else challenge.start)
    show(_view("task")(challenge), key="task")
    asks = attempt.field("question", "Your question", question)
    controls(
        link,
        menu("Challenge", CHALLENGE_NAMES, link.bind("challenge", solution=False)),
        asks if challenge.solution_question else None,
        attempt.field("answer", "Your answer", answer),
        switch("Show a solution", link.bind("solution")),
        key="fool",
    )
    attempt.check_sizes()

    # The visitor's word on whether an answer is true holds for that answer only.
    about = (settings.challenge, question, answer)
    said_of, is_true = st.session_state.get(_WORD, (None, None))

    def take_word(word: str) -> None:
        st.session_state[_WORD] = (about, word == "true")

    judged = judge(challenge, answer, question, is_true=is_true if said_of == about else None)
    text = marked(judged.verdict, [challenge.source.id], [challenge.source], question)
    show(_view("attempt")(challenge, text, judged), key="attempt", on_action=take_word)


def better_retrieval(link: Link[GroundingSettings]) -> None:
    topic = link.settings.topic
    scores = {mode: score(TOPICS[topic], mode) for mode in Retrieval}
    view = RetrievalView(
        topic=topic, questions=TOPICS[topic].questions, scores=scores, names=RETRIEVALS
    )
    show(view.html(), key="retrieval")


def asking_nicely(link: Link[GroundingSettings]) -> None:
    from .charts import wrong_answers  # Plotly loads only for this tab

    show(_view("asking")(), key="asking")
    percent = partial(slider, unit="%")
    controls(
        link,
        percent("Answers that are wrong", link.bind("wrong"), 1, 30),
        percent("A prompt line or a self-check removes", link.bind("removed"), 0, 95),
        percent("Wrong answers that break a rule", link.bind("breaking"), 0, 100),
        key="rates",
    )
    wrong_answers(link.settings)


def remedies(link: Link[GroundingSettings]) -> None:
    show(_view("remedies")(), key="remedies")


PANELS: dict[str, Panel[GroundingSettings]] = {
    "fool": ("Fool the checker", fool_the_checker),
    "retrieval": ("Better retrieval", better_retrieval),
    "prompt": ("Why not just ask the model?", asking_nicely),
    "remedies": ("Make it rarer, or catch it", remedies),
}
