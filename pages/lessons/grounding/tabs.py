"""The tabs under the instrument."""

from functools import partial

import streamlit as st

from core.grounding.demo.challenges import CHALLENGES, ChallengeId, judge
from core.grounding.demo.pipeline import Retrieval, score
from core.grounding.demo.rates import QUESTIONS, wrong_answers_shown
from core.grounding.demo.topics import TOPICS

from ...widgets.controls import controls, menu
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import Edits, Here, marked
from .settings import GroundingSettings
from .text import RETRIEVALS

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
    show(macro("lessons/grounding/tabs.html", "task")(challenge), key="task")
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
    view = macro("lessons/grounding/tabs.html", "attempt")(challenge, text, judged)
    show(view, key="attempt", on_action=take_word)


_view = partial(macro, "lessons/grounding/tabs.html")
DEFENCES = ("No defence", "+ a prompt line", "+ a self-check", "+ checks in code")


def better_retrieval(link: Here) -> None:
    topic = link.settings.topic
    scores = {mode: score(TOPICS[topic], mode) for mode in Retrieval}
    run = partial(href, "grounding", topic=topic, reply="scripted")
    show(_view("retrieval")(TOPICS[topic].questions, scores, RETRIEVALS, run), key="retrieval")


def asking_nicely(link: Here) -> None:
    # Imported here, so that Plotly loads only when this tab opens.
    import plotly.graph_objects as go

    from ...widgets.charts import BAD, UNSURE, chart, figure, labelled_axis

    show(_view("asking")(), key="asking")
    with controls("rates"):
        slider = partial(st.slider, format="%d%%")
        slider("Answers that are wrong", 1, 30, **link.bind("wrong"))
        slider("A prompt line or a self-check removes", 0, 95, **link.bind("removed"))
        slider("Wrong answers that break a rule", 0, 100, **link.bind("breaking"))
    settings = link.settings
    rows = wrong_answers_shown(
        settings.wrong / 100, settings.removed / 100, settings.breaking / 100
    )
    bar = partial(go.Bar, orientation="h", hoverinfo="skip")
    totals = [_count(row.total) for row in rows]
    bars = [
        bar(x=[r.subtle for r in rows], name="Break no rule", marker_color=UNSURE),
        bar(
            x=[row.breaking for row in rows],
            name="Break a rule",
            marker={"color": BAD, "pattern_shape": "/"},
            text=totals,
            textposition="outside",
            textfont_size=18,
        ),
    ]
    title = f"Wrong answers shown per {QUESTIONS:,} questions"
    chart(
        figure(
            bars,
            height=280,
            barmode="stack",
            xaxis={"title": title, "range": [0, 1.15 * rows[0].total]},
            yaxis=labelled_axis(DEFENCES, autorange="reversed", tickfont={"size": 16}),
        ),
        key="rates-chart",
        says=f"Of {QUESTIONS:,} questions, {totals[0]} get a wrong answer. A prompt line leaves "
        f"{totals[1]}, and a self-check leaves {totals[2]}. Code stops every one that breaks a "
        f"rule, and leaves {totals[3]}. This is arithmetic on your rates, not a measurement.",
    )


def _count(answers: float) -> str:
    return f"{answers:.3g}"


def remedies(link: Here) -> None:
    show(_view("remedies")(), key="remedies")


PANELS: dict[str, Panel[GroundingSettings]] = {
    "fool": ("Fool the checker", fool_the_checker),
    "retrieval": ("Better retrieval", better_retrieval),
    "prompt": ("Why not just ask the model?", asking_nicely),
    "remedies": ("Make it rarer, or catch it", remedies),
}
