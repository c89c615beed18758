"""The game's three screens: the question, the reveal and the summary."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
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
from core.agent.search.explore import Schedule

from ...shared.narration import diagram_rows
from ...widgets.markup import macro
from ...widgets.query import href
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

_view = partial(macro, "lessons/your_call/view.html")
_result = lru_cache(maxsize=512)(result_of)
_ON_THE_WIRE = ev.Sent | ev.Received | ev.TimedOut | ev.Disturbed | ev.Committed | ev.Handled
_ACTORS = (("Model", "proposes"), ("You", "the application"))


def screen(settings: GameSettings) -> Markup:
    if settings.example:
        back = [("Back to your game", settings.link())]
        example = _reveal(_result(*EXAMPLES[settings.example]), back)
        return _view("game")(_view("example_bar")(), example)
    results = {
        number: _result(rounds.faults_of(settings.seed, number), choices)
        for number in range(1, len(settings.choices) + 1)
        if is_over(choices := settings.choices_in(number))
    }
    number = settings.round
    if number == "end":
        body = _summary(settings, results)
    elif number in results:
        body = _reveal(results[number], _onward(settings, number, results))
    else:
        sight = _sight(rounds.faults_of(settings.seed, number), settings.choices_in(number))
        body = _question(settings, number, sight)
    return _view("game")(_view("score_bar")(number, len(TAUGHT), results, GRADES), body)


@lru_cache(maxsize=512)
def _sight(faults: Schedule, choices: tuple[Choice, ...]) -> Sight:
    return sight_of(play_round(faults, choices))


def _fogged(sight: Sight) -> Markup:
    rows = [replace(row, spoiler=False) for row in diagram_rows(seen_events(sight))]
    return sequence(rows, (*_ACTORS, ("Service", "out of sight")))


def _question(settings: GameSettings, number: int, sight: Sight) -> Markup:
    """It is given a `Sight` and no run, so it has no secret to let slip."""
    latest = sight.exchanges[-1]
    open_now = [*REPORTS, *(MOVES if sight.requests_left else ())]
    return _view("question")(
        diagram=_fogged(sight),
        sight=sight,
        sent=what_you_sent(latest),
        heard=what_came_back(latest),
        receipt=receipt_fields(latest),
        choices=CHOICES,
        links={choice: settings.link_after(number, choice) for choice in open_now},
        first=number == 1,
    )


def _reveal(result: Result, onward: list[tuple[str, str]]) -> Markup:
    report = next(iter(result.run.every(ev.Reported)))
    # The player's report takes the place of the gate's.
    events = [
        replace(report, outcome=REPORTS[result.choices[-1]]) if event is report else event
        for event in result.run.events
        if event is report or isinstance(event, _ON_THE_WIRE)
    ]
    rows = diagram_rows([result.sight.proposal, *events])
    return _view("reveal")(
        diagram=sequence(rows, (*_ACTORS, ("Service", "and its database"))),
        fogged=_fogged(result.sight),
        result=result,
        grade=GRADES[result.grade],
        cost=cost(result),
        happened=what_happened(result),
        answers=answers(result),
        choices=CHOICES,
        onward=onward,
    )


def _onward(
    settings: GameSettings, number: int, results: Mapping[int, Result]
) -> list[tuple[str, str]]:
    score = ("See your score", settings.link(round="end"))
    if number in {len(TAUGHT), LAST_ROUND}:
        return [score]
    following = ("Next round", settings.link(round=number + 1))
    return [score, following] if number > len(TAUGHT) or len(TAUGHT) in results else [following]


def _summary(settings: GameSettings, results: Mapping[int, Result]) -> Markup:
    unplayed = next((n for n in range(1, LAST_ROUND + 1) if n not in results), None)
    onward = [("Play a new game", href("your-call", seed=settings.seed % MAX_SEED + 1))]
    if unplayed:
        label = "Try random rounds" if unplayed > len(TAUGHT) else f"Play round {unplayed}"
        onward.append((label, settings.link(round=unplayed)))
    grades = Counter(result.grade for result in results.values())
    played = results.values()
    harms = {
        "False reports": sum(result.report_grade is Grade.WRONG for result in played),
        "Extra tickets": sum(max(result.tickets - 1, 0) for result in played),
        "Lucky guesses": sum(result.report_grade is Grade.LUCKY for result in played),
    }
    rows = [
        (number, settings.link(round=number), what_happened(result), result)
        for number, result in results.items()
    ]
    most = FULL_MARKS * len(results)
    return _view("summary")(rows, most, harms, advice(grades), GRADES, onward)
