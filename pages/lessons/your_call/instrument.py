"""The game's three screens: the question, the reveal and the summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from markupsafe import Markup

from core.agent import events as ev
from core.agent.game import rounds
from core.agent.game.rounds import (
    LAST_ROUND,
    MOVES,
    REPORTS,
    TAUGHT,
    Choice,
    Sight,
    is_over,
    play_round,
    sight_of,
)
from core.agent.game.scoring import FULL_MARKS, Grade, Result, result_of
from core.agent.scenarios.base import Nouns, Scenario
from core.agent.search.explore import Schedule

from ...shared.labels import WRITING_TASKS
from ...shared.narration import diagram_rows
from ...widgets.markup import View, macro
from ...widgets.sequence import sequence
from .bets import EXAMPLES
from .settings import MAX_SEED, GameSettings
from .text import (
    CHOICES,
    GRADES,
    advice,
    answers,
    cost,
    receipt_fields,
    seen_events,
    what_came_back,
    what_happened,
    what_you_sent,
)

_TEMPLATE = "lessons/your_call/view.html"
_view = partial(macro, _TEMPLATE)
_result = lru_cache(maxsize=512)(result_of)
_ON_THE_WIRE = ev.Sent | ev.Received | ev.TimedOut | ev.Disturbed | ev.Committed | ev.Handled
_ACTORS = (("Model", "proposes"), ("You", "the application"))
Words = tuple[str, str, str, str]  # a row of GRADES or CHOICES
Onward = Sequence[tuple[str, str]]  # labels and links


@dataclass(frozen=True)
class ScoreBarView(View):
    drawn_by = _TEMPLATE, "score_bar"
    number: int | str
    taught: int
    results: Mapping[int, Result]
    grades: Mapping[Grade, Words]


@dataclass(frozen=True)
class QuestionView(View):
    drawn_by = _TEMPLATE, "question"
    diagram: Markup
    sight: Sight
    sent: str
    heard: str
    receipt: Mapping[str, str]
    choices: Mapping[Choice, Words]
    links: Mapping[Choice, str]  # of the choices still open
    first: bool
    nouns: Nouns


@dataclass(frozen=True)
class RevealView(View):
    drawn_by = _TEMPLATE, "reveal"
    diagram: Markup
    fogged: Markup
    result: Result
    grade: Words
    cost: tuple[str, str]
    happened: Sequence[str]
    answers: Sequence[tuple[Choice, str]]
    choices: Mapping[Choice, Words]
    onward: Onward


@dataclass(frozen=True)
class SummaryView(View):
    drawn_by = _TEMPLATE, "summary"
    rows: Sequence[tuple[int, str, Sequence[str], Result]]
    most: int
    harms: Mapping[str, int]
    advice: str
    grades: Mapping[Grade, Words]
    onward: Onward


def other_tasks(settings: GameSettings) -> Markup:
    """The rounds are the same for every task, so the game goes on where it is."""
    tasks = [(title, settings.link(scenario=name)) for name, title in WRITING_TASKS.items()]
    return _view("tasks")(tasks, settings.task.title)


def screen(settings: GameSettings) -> Markup:
    task = settings.task
    if settings.example:
        back = [("Back to your game", settings.link())]
        example = _reveal(_result(task, *EXAMPLES[settings.example]), back)
        return _view("game")(_view("example_bar")(), example)
    results = {
        number: _result(task, rounds.faults_of(settings.seed, number), choices)
        for number in range(1, len(settings.choices) + 1)
        if is_over(choices := settings.choices_in(number))
    }
    number = settings.round
    if number == "end":
        body = _summary(settings, results)
    elif number in results:
        body = _reveal(results[number], _onward(settings, number, results))
    else:
        sight = _sight(task, rounds.faults_of(settings.seed, number), settings.choices_in(number))
        body = _question(settings, number, sight)
    return _view("game")(ScoreBarView(number, len(TAUGHT), results, GRADES).html(), body)


@lru_cache(maxsize=512)
def _sight(task: Scenario, faults: Schedule, choices: tuple[Choice, ...]) -> Sight:
    return sight_of(play_round(task, faults, choices))


def _fogged(sight: Sight, task: Scenario) -> Markup:
    rows = [replace(row, spoiler=False) for row in diagram_rows(seen_events(sight), task)]
    return sequence(rows, (*_ACTORS, ("Service", "out of sight")))


def _question(settings: GameSettings, number: int, sight: Sight) -> Markup:
    """It is given a `Sight` and no run, so it has no secret to let slip."""
    task, latest = settings.task, sight.trips[-1]
    open_now = [*REPORTS, *(MOVES if sight.requests_left else ())]
    return QuestionView(
        diagram=_fogged(sight, task),
        sight=sight,
        sent=what_you_sent(latest, task.nouns),
        heard=what_came_back(latest),
        receipt=receipt_fields(latest, task),
        choices=CHOICES,
        links={choice: settings.link_after(number, choice) for choice in open_now},
        first=number == 1,
        nouns=task.nouns,
    ).html()


def _reveal(result: Result, onward: Onward) -> Markup:
    task, report = result.run.scenario, result.run.every(ev.Reported)[0]
    # The player's report takes the place of the gate's.
    events = [
        replace(report, outcome=REPORTS[result.choices[-1]]) if event is report else event
        for event in result.run.events
        if event is report or isinstance(event, _ON_THE_WIRE)
    ]
    rows = diagram_rows([result.sight.proposal, *events], task)
    return RevealView(
        diagram=sequence(rows, (*_ACTORS, ("Service", "and its database"))),
        fogged=_fogged(result.sight, task),
        result=result,
        grade=GRADES[result.grade],
        cost=cost(result),
        happened=what_happened(result),
        answers=answers(result),
        choices=CHOICES,
        onward=onward,
    ).html()


def _onward(settings: GameSettings, number: int, results: Mapping[int, Result]) -> Onward:
    score = ("See your score", settings.link(round="end"))
    if number in {len(TAUGHT), LAST_ROUND}:
        return [score]
    following = ("Next round", settings.link(round=number + 1))
    return [score, following] if number > len(TAUGHT) or len(TAUGHT) in results else [following]


def _summary(settings: GameSettings, results: Mapping[int, Result]) -> Markup:
    unplayed = next((n for n in range(1, LAST_ROUND + 1) if n not in results), None)
    new_game = GameSettings(scenario=settings.scenario, seed=settings.seed % MAX_SEED + 1)
    nouns = settings.task.nouns
    onward = [("Play a new game", new_game.link())]
    if unplayed:
        label = "Try random rounds" if unplayed > len(TAUGHT) else f"Play round {unplayed}"
        onward.append((label, settings.link(round=unplayed)))
    grades = Counter(result.grade for result in results.values())
    played = results.values()
    harms = {
        "False reports": sum(result.report_grade is Grade.WRONG for result in played),
        nouns.fill("Extra {effects}"): sum(max(result.run.effects - 1, 0) for result in played),
        "Lucky guesses": sum(result.report_grade is Grade.LUCKY for result in played),
    }
    rows = [
        (number, settings.link(round=number), what_happened(result), result)
        for number, result in results.items()
    ]
    most = FULL_MARKS * len(results)
    return SummaryView(rows, most, harms, advice(grades, nouns), GRADES, onward).html()
