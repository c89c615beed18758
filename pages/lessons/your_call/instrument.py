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
    play_round,
    sight_of,
)
from core.agent.game.scoring import FULL_MARKS, Grade, Result
from core.agent.judgement import Standing
from core.agent.scenarios.base import Nouns, Scenario
from core.agent.search.explore import Schedule

from ...shared.game import CHOICES, GRADES, MAX_SEED, GameSettings, cached_result
from ...shared.labels import WRITING_TASKS
from ...shared.narration import diagram_rows, tell
from ...shared.stage.pieces import Stage
from ...shared.stage.scenes import Scene, reels_from, reels_seen, saying
from ...widgets.course import next_stop
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.sequence import sequence
from ...widgets.stepper import Drawn, Frame, hood, one_step, stepper
from ...widgets.views import show
from .bets import EXAMPLES
from .text import (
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
_ON_THE_WIRE = ev.Sent | ev.Received | ev.TimedOut | ev.Disturbed | ev.Committed | ev.Handled
_ACTORS = (("Model", "proposes"), ("You", "the application"))
Words = tuple[str, str, str, str]  # a row of GRADES or CHOICES
Onward = Sequence[tuple[str, str]]  # labels and links
_YOU = "You"
_STANDINGS = {
    Grade.PROVEN: Standing.PROVEN,
    Grade.LUCKY: Standing.LUCKY,
    Grade.WRONG: Standing.FALSE,
}


@dataclass(frozen=True)
class Replay:
    stage: Markup
    opening: Drawn  # as the player last saw it
    frames: Sequence[Frame]
    diagram: Markup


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
    stage: Markup
    sight: Sight
    sent: str
    heard: str
    receipt: Mapping[str, str]
    choices: Mapping[Choice, Words]
    links: Mapping[Choice, str]  # of the choices still open
    nouns: Nouns


@dataclass(frozen=True)
class RevealView(View):
    drawn_by = _TEMPLATE, "reveal"
    stage: Markup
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


def screen(link: Link[GameSettings]) -> None:
    settings, task = link.settings, link.settings.task
    if settings.example:
        back = [("Back to your game", settings.link())]
        example = cached_result(task, *EXAMPLES[settings.example])
        _reveal(link, _view("example_bar")(), example, back)
        return
    number, results = settings.round, settings.results
    bar = ScoreBarView(number, len(TAUGHT), results, GRADES).html()
    if number == "end":
        show(_view("game")(bar, _summary(link, results)), key="stepper")
    elif number in results:
        _reveal(link, bar, results[number], _onward(settings, number, results))
    else:
        sight = _sight(task, rounds.faults_of(settings.seed, number), settings.choices_in(number))
        _question(link, bar, number, sight)


@lru_cache(maxsize=512)
def _sight(task: Scenario, faults: Schedule, choices: tuple[Choice, ...]) -> Sight:
    return sight_of(play_round(task, faults, choices))


def _curtained(task: Scenario) -> Stage:
    return Stage(task, curtain="down", outcome_title="", application=_YOU)


def _latest_trip(sight: Sight, task: Scenario) -> list[Scene]:
    """From a bare stage to the moment of choice."""
    reels = reels_seen(seen_events(sight), task, judged=False)[-1 - len(sight.trips[-1].heard) :]
    scenes = [Scene(), *(scene for reel in reels for scene in reel)]
    return [*scenes, saying(scenes[-1], sight.prose)] if sight.prose else scenes


def _question(link: Link[GameSettings], bar: Markup, number: int, sight: Sight) -> None:
    """It is given a `Sight` and no run, so it has no secret to let slip."""
    settings, latest = link.settings, sight.trips[-1]
    task, stage = settings.task, _curtained(settings.task)
    open_now = [*REPORTS, *(MOVES if sight.requests_left else ())]
    question = QuestionView(
        stage=stage.set(),
        sight=sight,
        sent=what_you_sent(latest, task.nouns),
        heard=what_came_back(latest),
        receipt=receipt_fields(latest, task),
        choices=CHOICES,
        links={choice: settings.link_after(number, choice) for choice in open_now},
        nouns=task.nouns,
    )
    one_step(_view("game")(bar, question.html()), stage.reel(_latest_trip(sight, task)))
    rows = [replace(row, spoiler=False) for row in diagram_rows(seen_events(sight), task)]
    fogged = sequence(rows, (*_ACTORS, ("Service", "out of sight")))
    hood(link, [Frame(Markup(), "", hood=fogged)], layout="game-hood game-fog")


@lru_cache(maxsize=512)
def _replay(task: Scenario, faults: Schedule, choices: tuple[Choice, ...]) -> Replay:
    """The whole round, in which the player's report takes the place of the gate's."""
    result = cached_result(task, faults, choices)
    report = result.run.every(ev.Reported)[0]
    told = replace(report, outcome=REPORTS[choices[-1]])
    moments = [
        replace(moment, event=told) if moment.event is report else moment
        for moment in result.run.moments()
        if moment.event in (result.sight.proposal, report) or isinstance(moment.event, _ON_THE_WIRE)
    ]
    standing = _STANDINGS.get(result.report_grade, Standing.OPEN)
    stage, frames = Stage(task, outcome_title="Your evidence said", application=_YOU), []
    for moment, reel in zip(moments, reels_from(moments, task, [standing]), strict=True):
        scenes = [replace(s, outcome=result.evidence) if s.told else s for s in reel]
        caption = "You report." if moment.event is told else tell(moment.event, task).caption
        if moment is moments[-1]:
            caption = "Press Replay to watch this round with the curtain up."
        kinds, spoken = (moment.event.kind,), stage.spoken(scenes[-1])
        frames.append(Frame(Markup(), caption, kinds, stage.reel(scenes), spoken))
    rows = diagram_rows([moment.event for moment in moments], task)
    opening = _curtained(task).scene(_latest_trip(result.sight, task)[-1])
    return Replay(
        stage.set(), opening, frames, sequence(rows, (*_ACTORS, ("Service", "and its database")))
    )


def _reveal(link: Link[GameSettings], bar: Markup, result: Result, onward: Onward) -> None:
    replay = _replay(result.run.scenario, result.faults, result.choices)
    verdict = RevealView(
        stage=replay.stage,
        result=result,
        grade=GRADES[result.grade],
        cost=cost(result),
        happened=what_happened(result),
        answers=answers(result),
        choices=CHOICES,
        onward=onward,
    )
    backdrop = _view("game")(bar, verdict.html())
    stepper(
        link,
        replay.frames,
        backdrop=backdrop,
        open_at_end=True,
        layout="replay",
        opening=replay.opening,
    )
    hood(link, replay.frames, backdrop=replay.diagram, layout="game-hood")


def _onward(settings: GameSettings, number: int, results: Mapping[int, Result]) -> Onward:
    score = ("See your score", settings.link(round="end"))
    if number in {len(TAUGHT), LAST_ROUND}:
        return [score]
    following = ("Next round", settings.link(round=number + 1))
    return [score, following] if number > len(TAUGHT) or len(TAUGHT) in results else [following]


def _summary(link: Link[GameSettings], results: Mapping[int, Result]) -> Markup:
    settings = link.settings
    unplayed = next((n for n in range(1, LAST_ROUND + 1) if n not in results), None)
    new_game = GameSettings(scenario=settings.scenario, seed=settings.seed % MAX_SEED + 1)
    nouns = settings.task.nouns
    onward = [("Play a new game", new_game.link())]
    if unplayed:
        label = "Try random rounds" if unplayed > len(TAUGHT) else f"Play round {unplayed}"
        onward.append((label, settings.link(round=unplayed)))
    if stop := next_stop(link) if len(results) >= len(TAUGHT) else None:
        onward.append((stop.invitation, stop.href))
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
