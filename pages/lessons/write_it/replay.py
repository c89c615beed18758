"""What the student's function did: a run on the stage, a table of its calls, or bars."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Run
from core.agent.scenarios import assign, train
from core.exercises import gate
from core.exercises.check import EXERCISES, ExerciseName
from core.exercises.softmax import agrees, side_by_side
from core.exercises.types import Asked, CodeCheck, Value, written
from core.predict.softmax import softmax

from ...shared.narration import tell
from ...shared.stage.pieces import Stage, shared_pieces, stage_of
from ...shared.stage.scenes import Scene, reels_by_step
from ...shared.verdicts import moral
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.stepper import Frame, stepper
from ...widgets.views import show
from .settings import WriteItSettings
from .text import BRIEFS

_view = partial(macro, "lessons/write_it/view.html")
_TASKS = {ExerciseName.GATE: assign.TASK, ExerciseName.RECOVERY: train.TASK}
_EXAMPLE = Asked(((2.0, 1.0, 0.0), 1.0))
_ON_THE_WIRE = ev.Sent | ev.Received | ev.TimedOut | ev.Hidden | ev.Reported


class Bar(NamedTuple):
    logit: str
    right: float
    right_in_words: str
    own: float
    own_in_words: str
    agrees: bool


def replay(link: Link[WriteItSettings], check: CodeCheck | None, attempt: str) -> None:
    name = link.settings.exercise
    calls, waiting = check.calls if check else (), BRIEFS[name].waiting
    if check and check.run:
        stage = stage_of(check.run, draw=shared_pieces)
        stepper(
            link,
            tuple(_frames(name, check.run, calls, stage)),
            backdrop=stage.set(),
            open_at_end=True,
            layout="beside",
            opening=stage.scene(Scene(asks=stage.task.request)),
            premiere=attempt,
        )
    elif name is ExerciseName.SOFTMAX:
        (call,) = calls or (_EXAMPLE,)
        bars = _view("bars")(list(_bars(call)), written(call.case[1]), "" if calls else waiting)
        show(bars, key="picture")
    else:
        stage = Stage(_TASKS[name], draw=shared_pieces)
        still = stage.still(Scene(asks=stage.task.request))
        words = "The stage cannot play this one. Your function was given:" if calls else waiting
        show(_view("no_run")(still, words, _table(name, calls)), key="picture")


def _frames(name: ExerciseName, run: Run, calls: Sequence[Asked], stage: Stage) -> Iterator[Frame]:
    """The student's function decides nothing before the first request, so the steps start there."""
    places = [place for place, event in enumerate(run.events) if _is_a_step(event)]
    reels = list(reels_by_step(run, _is_a_step))
    reels[0] = reels[0][-1:]
    decided = {call.event: call for call in calls}
    for place, reel in zip(places, reels, strict=True):
        event = run.events[place]
        if place == places[-1]:
            caption = _ending(name, run, calls)
        elif call := decided.get(place):
            given = EXERCISES[name].in_words(call.case)
            caption = f"Given {given}, your function returns {written(call.answer)}."
        elif isinstance(event, ev.Reported):
            caption = f"The application reports {event.outcome}."
        else:
            caption = tell(event, run.scenario).caption
        so_far = _table(name, [call for call in calls if call.event <= place])
        yield Frame(so_far, caption, (event.kind,), stage.reel(reel), stage.spoken(reel[-1]))


def _is_a_step(event: ev.Event) -> bool:
    return isinstance(event, _ON_THE_WIRE)


def _ending(name: ExerciseName, run: Run, calls: Sequence[Asked]) -> str:
    if name is not ExerciseName.GATE:
        return moral(run)
    expected, receipt = calls[-1].case
    if not calls[-1].answer:
        return "The change is saved and its receipt arrived, yet the user hears “I cannot tell”."
    if run.report_true:
        return "Your gate waited for our own receipt. Now CONFIRMED is proven."
    reused = receipt and {"issue_id", "team_id"} & set(gate.flaws(expected, receipt))
    before = "Our id had been used for another change. " if reused else ""
    return f"{before}The user hears that it is done, and no change of ours is saved."


def _table(name: ExerciseName, calls: Sequence[Asked]) -> Markup:
    if not calls:
        return Markup()
    if name is ExerciseName.RECOVERY:
        return _view("moves")([(*map(written, call.case), _answer(call)) for call in calls])
    expected = calls[0].case[0]
    rows = [
        (receipt, receipt and gate.flaws(expected, receipt), _answer(call))
        for call in calls
        for receipt in call.case[1:]
    ]
    return _view("receipts")(expected, rows)


def _answer(call: Asked) -> str:
    return "no answer" if call.raised else written(call.answer)


def _bars(call: Asked) -> Iterator[Bar]:
    logits, temperature = call.case
    own: Sequence[Value] = call.answer if isinstance(call.answer, list) else ()
    for place, right in enumerate(softmax(logits, temperature).tolist()):
        logit, mine = written(logits[place]), own[place] if place < len(own) else None
        if isinstance(mine, float) and math.isfinite(mine):
            words, ours = side_by_side(mine, right)
            yield Bar(logit, right, ours, min(max(mine, 0), 1), words, agrees(mine, right))
        else:
            yield Bar(logit, right, written(round(right, 4)), 0, "no number", agrees=False)
