"""What follows from writing one likely token at a time, one tab at a time."""

from functools import partial

import streamlit as st

from core.predict import examples
from core.predict.examples import OWNERS, QUESTIONS, TEAMS
from core.predict.models import MAX_PROMPT_TOKENS
from core.predict.recorded import RECORDED

from ...shared.model import ask
from ...widgets.controls import controls, menu, own_text
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import GenerateSettings

Here = Link[GenerateSettings]
_view = partial(macro, "lessons/generate/tabs.html")

HEATS = {"cold": examples.COLD, "warm": examples.WARM, "hot": examples.HOT}
QUESTION_NAMES = {
    "fact": "A common fact",
    "birthday": "An invented person",
    "trains": "Tomorrow’s trains",
    "arithmetic": "Arithmetic",
    "method": "A method that does not exist",
}
OWNER_NAMES = {
    "birch": "Team Birch owns Search",
    "atlas": "Change the owner to Team Atlas",
    "reordered": "Team Birch, with the rows swapped",
    "reworded": "Swapped, and in other words",
    "removed": "Remove the fact",
    "tool_result": "Team Atlas, from a tool result",
}
TRUE_OWNERS = dict.fromkeys(OWNER_NAMES, " Birch") | {
    "atlas": " Atlas",
    "tool_result": " Atlas",
    "removed": "",
}


def right_answers(name: str, temperature: float) -> int:
    question = QUESTIONS[name]
    return sum(question.is_right(s.text) for s in RECORDED.samples(question.prompt, temperature))


def made_up(link: Here) -> None:
    with controls("answers"):
        menu("Question", QUESTION_NAMES, link.bind("question"))
        menu(
            "Temperature of the samples", {k: f"{t:g}" for k, t in HEATS.items()}, link.bind("heat")
        )
    question, temperature = QUESTIONS[link.settings.question], HEATS[link.settings.heat]
    scores = [
        (label, QUESTIONS[name], [right_answers(name, each) for each in HEATS.values()])
        for name, label in QUESTION_NAMES.items()
    ]
    samples = RECORDED.samples(question.prompt, temperature)
    html = _view("made_up")(question, samples, scores, list(HEATS.values()), RECORDED.origin)
    show(html, key="answers")


def owner(link: Here) -> None:
    with controls("owner"):
        menu("What the prompt says", OWNER_NAMES, link.bind("owner"))
        example = OWNERS[link.settings.owner]
        with st.popover("Edit the prompt"):
            box = own_text(link, "directory", example.text)
            label = f"Your own version, up to {MAX_PROMPT_TOKENS} tokens"
            prompt = example._replace(text=st.text_area(label, height=160, width=340, **box) or "")
    if answer := ask(lambda model: model.chances(prompt, TEAMS), key="owner"):
        recorded = {name: RECORDED.chances(each, TEAMS) for name, each in OWNERS.items()}
        name = link.settings.owner if prompt == example else ""
        html = _view("owner")(prompt, *answer, name, TRUE_OWNERS.get(name), recorded)
        show(html, key="owner")


def changes(link: Here) -> None:
    show(_view("changes")(examples.CHANGES), key="changes")


def request(link: Here) -> None:
    written = RECORDED.generate(examples.WEATHER)
    steps = range(len(written.ids))
    shares = [RECORDED.predict(written.prompt, written.ids[:n]).probabilities()[0] for n in steps]
    show(_view("request")(written, shares, RECORDED.origin), key="request")


def tree(link: Here) -> None:
    grown = RECORDED.tree(examples.TREE)
    show(_view("tree")(examples.TREE, grown, RECORDED.origin), key="tree")


PANELS: dict[str, Panel[GenerateSettings]] = {
    "answers": ("Made-up answers", made_up),
    "owner": ("A fact in the prompt", owner),
    "changes": ("What changes a model", changes),
    "tree": ("Greedy is not likeliest", tree),
    "request": ("A tool request is many tokens", request),
}
