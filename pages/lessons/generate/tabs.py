"""What follows from writing one likely token at a time, one tab at a time."""

from dataclasses import dataclass
from functools import partial

from core.predict import examples
from core.predict.examples import OWNERS, QUESTIONS, TEAMS, Question
from core.predict.models import MAX_PROMPT_TOKENS
from core.predict.prompts import Completion, Prompt
from core.predict.recorded import RECORDED
from core.predict.results import Chances

from ...shared.model import ModelAnswer, ask
from ...widgets.controls import controls, folded_text, menu
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import example_or_own
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import GenerateSettings
from .text import OWNER_NAMES, QUESTION_NAMES

HEATS = {"cold": examples.COLD, "warm": examples.WARM, "hot": examples.HOT}
TRUE_OWNERS = dict.fromkeys(OWNER_NAMES, " Birch") | {
    "atlas": " Atlas",
    "tool_result": " Atlas",
    "removed": "",
}
_view = partial(macro, "lessons/generate/tabs.html")


@dataclass(frozen=True)
class MadeUpView(View):
    drawn_by = "lessons/generate/tabs.html", "made_up"
    question: Question
    samples: tuple[Completion, ...]
    scores: list[tuple[str, Question, list[int]]]  # its label, and its right answers by heat
    temperatures: list[float]
    source: str


@dataclass(frozen=True)
class OwnerView(View):
    drawn_by = "lessons/generate/tabs.html", "owner"
    prompt: Prompt
    answer: ModelAnswer[Chances]
    name: str  # of the example; empty once the visitor has edited it
    truth: str | None
    recorded: dict[str, Chances]


def _right_answers(name: str, temperature: float) -> int:
    question = QUESTIONS[name]
    return sum(question.is_right(s.text) for s in RECORDED.samples(question.prompt, temperature))


def made_up(link: Link[GenerateSettings]) -> None:
    heats = {name: f"{temperature:g}" for name, temperature in HEATS.items()}
    controls(
        link,
        menu("Question", QUESTION_NAMES, link.bind("question")),
        menu("Temperature of the samples", heats, link.bind("heat")),
        key="answers",
    )
    question, temperature = QUESTIONS[link.settings.question], HEATS[link.settings.heat]
    scores = [
        (label, QUESTIONS[name], [_right_answers(name, each) for each in HEATS.values()])
        for name, label in QUESTION_NAMES.items()
    ]
    samples = RECORDED.samples(question.prompt, temperature)
    view = MadeUpView(
        question=question,
        samples=samples,
        scores=scores,
        temperatures=list(HEATS.values()),
        source=RECORDED.origin,
    )
    show(view.html(), key="answers")


def owner(link: Link[GenerateSettings]) -> None:
    example, title = OWNERS[link.settings.owner], "What the prompt says"
    examples, own, text = example_or_own(
        link, title, OWNER_NAMES, link.bind("owner"), example.text, hidden=link.betting
    )
    label = f"Your own version, up to {MAX_PROMPT_TOKENS} tokens"
    controls(link, examples, folded_text("Edit the prompt", label, own), key="owner")
    prompt = example._replace(text=text)
    if answer := ask(lambda model: model.chances(prompt, TEAMS), key="owner"):
        recorded = {name: RECORDED.chances(each, TEAMS) for name, each in OWNERS.items()}
        name = link.settings.owner if prompt == example else ""
        view = OwnerView(
            prompt=prompt, answer=answer, name=name, truth=TRUE_OWNERS.get(name), recorded=recorded
        )
        show(view.html(), key="owner")


def changes(link: Link[GenerateSettings]) -> None:
    show(_view("changes")(examples.CHANGES), key="changes")


def request(link: Link[GenerateSettings]) -> None:
    written = RECORDED.generate(examples.WEATHER)
    steps = range(len(written.ids))
    shares = [RECORDED.predict(written.prompt, written.ids[:n]).probabilities()[0] for n in steps]
    show(_view("request")(written, shares, RECORDED.origin), key="request")


def tree(link: Link[GenerateSettings]) -> None:
    grown = RECORDED.tree(examples.TREE)
    show(_view("tree")(examples.TREE, grown, RECORDED.origin), key="tree")


PANELS: dict[str, Panel[GenerateSettings]] = {
    "answers": ("Made-up answers", made_up),
    "owner": ("A fact in the prompt", owner),
    "changes": ("What changes a model", changes),
    "tree": ("Greedy is not likeliest", tree),
    "request": ("A tool request is many tokens", request),
}
