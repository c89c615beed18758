"""Fool the checker: the visitor writes, the real checker judges."""

import streamlit as st

from core.grounding.demo.challenges import CHALLENGES, ChallengeId, judge

from ...widgets.controls import controls, menu
from ...widgets.markup import macro
from ...widgets.views import show
from .edits import Edits, Here
from .marks import marked

NAMES = {
    ChallengeId.MEANING: "1. Right number, wrong meaning",
    ChallengeId.NEGATION: "2. Say the opposite",
    ChallengeId.PLANTED: "3. Plant a figure",
    ChallengeId.REFUSED: "4. True, and refused",
}
_WORD = "grounding-word"


def fool_the_checker(link: Here) -> None:
    settings = link.settings
    challenge = CHALLENGES[settings.challenge]
    attempt = Edits(link, "try", settings.challenge, settings.solution)
    planted = settings.solution and challenge.solution_question
    question = attempt.get("question", planted or challenge.question)
    answer = attempt.get("answer", challenge.solution if settings.solution else challenge.start)
    show(macro("lessons/grounding/panels.html", "task")(challenge), key="task")
    with controls("fool"):
        menu("Challenge", NAMES, link.bind("challenge", solution=False))
        if challenge.solution_question:
            attempt.field("question", "Your question", question)
        attempt.field("answer", "Your answer", answer)
        st.toggle("Show a solution", **link.bind("solution"))
    attempt.check_sizes()

    # The visitor's word on whether an answer is true holds for that answer only.
    about = (settings.challenge, question, answer)
    said_of, is_true = st.session_state.get(_WORD, (None, None))

    def take_word(word: str) -> None:
        st.session_state[_WORD] = (about, word == "true")

    judged = judge(challenge, answer, question, is_true=is_true if said_of == about else None)
    text = marked(judged.verdict, [challenge.source.id], [challenge.source], question)
    view = macro("lessons/grounding/panels.html", "attempt")(challenge, text, judged)
    show(view, key="attempt", on_action=take_word)
