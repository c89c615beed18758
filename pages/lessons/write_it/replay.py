"""What the student's function did: a run on the stage, a table of its calls, or bars."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Run
from core.agent.messages import ServerError
from core.agent.names import TIMEOUT_SECONDS, Condition
from core.agent.scenarios import assign, train
from core.exercises import gate
from core.exercises.softmax import agrees, side_by_side
from core.exercises.types import Asked, CodeCheck, ExerciseName, Value, written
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
_ALWAYS_A_STEP = ev.Sent | ev.Received | ev.Hidden | ev.Reported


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
    decided = {call.event: call for call in calls}
    # A timeout that the function is not asked about changes nothing.
    steps = {
        place: event
        for place, event in enumerate(run.events)
        if place in decided or isinstance(event, _ALWAYS_A_STEP)
    }
    reels = list(reels_by_step(run, lambda event: any(event is step for step in steps.values())))
    reels[0] = reels[0][-1:]
    for (place, event), reel in zip(steps.items(), reels, strict=True):
        caption = _ending(name, run, calls) if place == max(steps) else _caption(name, event, run)
        if call := decided.get(place):
            caption = f"{caption} Your function returns {written(call.answer)}."
        so_far = _table(name, [call for call in calls if call.event <= place])
        yield Frame(so_far, caption, (event.kind,), stage.reel(reel), stage.spoken(reel[-1]))


def _caption(name: ExerciseName, event: ev.Event, run: Run) -> str:
    """The usual captions speak for our own gate, which a student's may contradict."""
    nouns = run.scenario.nouns
    match event:
        case ev.Received(conditions=conditions) if name is ExerciseName.GATE:
            if not conditions[Condition.SAME_OPERATION]:
                return "A real receipt arrives by mistake: it is someone else’s."
            if not conditions[Condition.SAME_ARGUMENTS]:
                return "Our id was used before, for another change. That receipt comes back."
            return "The receipt for our request arrives."
        case ev.Received(reply=ServerError()):
            return nouns.fill("The {service} crashes. Its error does not say what was saved.")
        case ev.TimedOut():
            return f"{TIMEOUT_SECONDS} seconds pass: a timeout."
        case ev.Committed(ours=True, receipt=receipt):
            return nouns.fill("The {service} saves the {action} {id}.", id=receipt.operation_id)
        case ev.Reported(outcome=outcome):
            return f"The application reports {outcome}."
    return tell(event, run.scenario).caption


def _ending(name: ExerciseName, run: Run, calls: Sequence[Asked]) -> str:
    if name is not ExerciseName.GATE:
        return moral(run)
    if not calls[-1].answer:
        return "The change is saved and its receipt arrived, yet the user hears “I cannot tell”."
    if run.report_true:
        return "Your gate waited for our own receipt. Now CONFIRMED is proven."
    return "The user hears that it is done, and no change of ours is saved."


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
