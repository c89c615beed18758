"""What stands on the stage after each event, and what moves to get there. Nothing here draws."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from core.agent import events as ev
from core.agent.conversation import Claim, Prose, ToolCall
from core.agent.events import EventKind
from core.agent.history import Moment, Run
from core.agent.judgement import SUCCESSES, Standing
from core.agent.messages import Answer, Call, Receipt, Reply, Request, StatusQuery
from core.agent.names import Condition, DatabaseState, Outcome
from core.agent.scenarios.base import Scenario

from ..labels import call_label, clipped, message_words, result_label

# A message that ends inside the application or the service is out of sight.
Spot = Literal[
    "model", "desk", "application", "gate", "middle", "far", "service", "hook", "ground", "outside"
]
Harm = Literal["", "duplicate", "wrong", "missing", "false"]

_TURNED_AWAY = {
    Condition.AUTHENTICATED: "forged",
    Condition.SAME_OPERATION: "not ours",
    Condition.SAME_ARGUMENTS: "not ours",
}
_SIGNS = {
    EventKind.ROLLBACK: "Undone",
    EventKind.REPLAY: "Seen it before",
    EventKind.QUEUED: "In the queue",
    EventKind.WORK_FAILED: "It failed",
    EventKind.FORGOT: "Ids forgotten",
}
_FACES = {
    Outcome.CONFIRMED: "pleased",
    Outcome.ANSWERED: "pleased",
    Outcome.REJECTED: "sorry",
}


@dataclass(frozen=True)
class Message:
    drawing: Literal["note", "envelope"]
    words: str
    tone: str
    start: Spot
    end: Spot
    name: str = ""  # its operation id
    mark: str = ""  # what became of it, such as "lost"
    outbound: bool = False

    def on(self, end: Spot, **changes: Any) -> "Message":
        return replace(self, start=self.end, end=end, **changes)


@dataclass(frozen=True)
class Thing:
    """What one commit made."""

    subject: str
    price: int
    name: str
    ours: bool
    wanted: bool


@dataclass(frozen=True)
class Scene:
    outcome: Outcome = Outcome.NOT_ATTEMPTED
    database: DatabaseState = DatabaseState.UNCHANGED
    asks: str = ""  # the user
    told: Outcome | None = None  # to the user
    standing: Standing = Standing.OPEN  # of what the user was told
    model: str = "calm"
    says: str = ""  # the model
    puzzled: bool = False  # the application has waited, and still does not know
    gate: Literal["shut", "open", "barred"] = "shut"
    timer: bool = False
    severed: bool = False
    message: Message | None = None
    held: tuple[Message, ...] = ()
    fallen: tuple[Message, ...] = ()
    sign: str = ""  # of the service
    things: tuple[Thing, ...] = ()
    troubled: bool = False  # something has gone wrong on the wire
    over: bool = False

    @property
    def harm(self) -> Harm:
        if len(self.things) > 1:
            return "duplicate"
        if not all(thing.wanted for thing in self.things):
            return "wrong"
        if self.standing is not Standing.FALSE:
            return ""
        if self.told is Outcome.CONFIRMED and not self.things:
            return "missing"
        # "It failed" turns false only with the commit, which may come later.
        return "false" if self.told in SUCCESSES or self.things else ""

    @property
    def application(self) -> str:
        return _FACES.get(self.outcome, "puzzled" if self.puzzled else "waiting")

    @property
    def user(self) -> str:
        """The user knows what was reported, and meets any harm only afterwards."""
        if self.over and self.harm:
            return "dismayed"
        return "happy" if self.asks or self.told in SUCCESSES else "waiting"


Reel = tuple[Scene, ...]  # the scenes of one event. The last is where the stage comes to rest.


def reels_of(run: Run) -> list[Reel]:
    """One for each of the run's events."""
    standings = [report.standing for report in run.judgement.reports]
    return reels_from(list(run.moments()), run.scenario, standings)


def reels_by_step(run: Run, is_a_step: Callable[[ev.Event], bool]) -> Iterator[list[Scene]]:
    """An event that takes no step of its own is played on the way to the next."""
    scenes: list[Scene] = []
    for event, reel in zip(run.events, reels_of(run), strict=True):
        scenes += reel
        if is_a_step(event):
            yield scenes
            scenes = []


def reels_from(
    moments: Sequence[Moment], task: Scenario, standings: Iterable[Standing]
) -> list[Reel]:
    director, reports = _Director(task), iter(standings)
    reels = []
    for moment, following in zip_longest(moments, moments[1:]):
        truth: dict[str, object] = {"database": moment.database, "over": following is None}
        if isinstance(moment.event, ev.Reported):
            truth["standing"] = next(reports)
        reels.append(director.take(moment.event, following.event if following else None, **truth))
    return reels


class Phase(NamedTuple):
    name: str
    events: list[ev.Event]
    scenes: list[Scene]


def phases_of(run: Run, begins: Mapping[type, str]) -> list[Phase]:
    """Cut a run wherever an event begins a phase other than the one under way."""
    phases: list[Phase] = []
    for event, reel in zip(run.events, reels_of(run), strict=True):
        name = begins.get(type(event))
        if name and not (phases and phases[-1].name == name):
            phases.append(Phase(name, [], []))
        phases[-1].events.append(event)
        phases[-1].scenes.extend(reel)
    return phases


def reels_seen(events: Iterable[ev.Seen], task: Scenario, *, judged: bool = True) -> list[Reel]:
    """From the application's side of the curtain. It is given no hidden event to let slip.

    Unless `judged`, the gate and the application's face leave each reply for a player to judge.
    """
    director = _Director(task, curtained=True, judged=judged)
    return [director.take(event, None) for event in events]


def saying(scene: Scene, prose: Prose) -> Scene:
    words = (clipped(prose.text, 64) or "…") if prose.guessed else prose.text
    return replace(scene, says=words, model="cheer" if prose.claim is Claim.DONE else "unsure")


class _Director:
    def __init__(self, task: Scenario, *, curtained: bool = False, judged: bool = True) -> None:
        self._task, self._curtained, self._judged = task, curtained, judged
        self._scene = Scene()
        self._serving = False  # the service has a request, and has yet to reply
        self._travelling: Message | None = None

    def take(self, event: ev.Event, following: ev.Event | None, **truth: Any) -> Reel:
        self._travelling = self._scene.message
        self._change(asks="", timer=False, sign="", message=None, gate="shut")
        lead_in = list(self._lead_in(event))
        if isinstance(event, ev.ShowsOutcome) and self._judged:
            self._change(outcome=event.outcome)
        self._change(**truth)
        self._apply(event)
        reel = [*lead_in, self._scene]
        if self._serving and (reply := _reply_in(following)):
            self._serving = False
            reel.append(self._change(message=self._envelope(reply, "service", "far")))
        return tuple(reel)

    def _change(self, **changes: Any) -> Scene:
        self._scene = replace(self._scene, **changes)
        return self._scene

    def _envelope(self, message: Request | Reply, start: Spot, end: Spot) -> Message:
        outbound = isinstance(message, Call | StatusQuery)
        words, name = message_words(message, self._task), getattr(message, "operation_id", None)
        tone = "app" if outbound else "db"
        return Message("envelope", words, tone, start, end, name or "", outbound=outbound)

    def _is_at(self, spot: Spot) -> Message | None:
        return self._travelling if self._travelling and self._travelling.end == spot else None

    def _move(self, message: Message) -> Scene:
        self._travelling = message
        return self._change(message=message)

    def _lead_in(self, event: ev.Event) -> Iterator[Scene]:
        """The journeys that must have been made before this event can happen."""
        if isinstance(event, ev.Fetched):
            self._change(severed=False)
            yield self._move(self._envelope(event.request, "application", "service"))
        served = isinstance(event, ev.Committed | ev.Handled) or _reply_in(event)
        if served and (request := self._is_at("middle")):
            self._serving = True
            entering = self._move(request.on("service", mark=""))
            if _reply_in(event):
                yield entering
        if isinstance(event, ev.Disturbed) and (reply := _reply_in(event)):
            self._serving = False
            yield self._move(
                self._envelope(reply, "far" if self._is_at("far") else "service", "middle")
            )

    def _apply(self, event: ev.Event) -> None:
        match event:
            case ev.Prompted(prompt=prompt):
                self._change(asks=prompt.request)
            case ev.Proposed(call=call):
                self._change(model="calm", message=self._note_of(call, "model"))
            case ev.ApprovalAsked(call=call):
                self._change(message=replace(self._note_of(call, "desk"), tone="unsure"))
            case ev.Checked(call=call, inspection=inspection):
                tone, mark = ("bad", "stopped") if inspection.stopped_at else ("app", "checked")
                self._change(message=replace(self._note_of(call, "desk"), tone=tone, mark=mark))
            case ev.Fetched(reply=reply):
                self._change(message=self._envelope(reply, "service", "gate"))
            case ev.Sent(request=request):
                end: Spot = "service" if self._curtained else "middle"
                sent = self._envelope(request, "application", end)
                self._change(message=sent, severed=False, puzzled=False)
            case ev.Received():
                self._receive(event)
            case ev.TimedOut():
                self._change(timer=True, puzzled=True, troubled=True)
            case ev.Returned(result=result):
                words, tone = result_label(result, self._task), "bad" if result.is_error else "db"
                self._change(message=Message("note", words, tone, "application", "model"))
            case ev.Said(prose=prose):
                self._scene = saying(self._scene, prose)
            case ev.RanOutOfRounds():
                stop = Message("note", "No more rounds", "bad", "application", "model")
                self._change(model="unsure", message=stop)
            case ev.Reported(outcome=outcome):
                self._change(told=outcome)
            case ev.Disturbed():
                self._disturb(event)
            case ev.Committed(receipt=receipt, ours=ours):
                task, arguments = self._task, receipt.arguments
                wanted = not task.off_target(arguments)
                subject, price = task.subject(arguments), task.price_of(arguments)
                thing = Thing(subject, price, receipt.operation_id, ours, wanted)
                self._change(things=(*self._scene.things, thing))
            case ev.Handled(kind=kind):
                self._change(sign=_SIGNS[kind])

    def _note_of(self, call: ToolCall, start: Spot) -> Message:
        return Message("note", call_label(call, self._task), "model", start, "desk")

    def _receive(self, event: ev.Received) -> None:
        self._serving = False
        reply = self._envelope(event.reply, "far" if self._is_at("far") else "service", "gate")
        unmet = [mark for name, mark in _TURNED_AWAY.items() if event.conditions.get(name) is False]
        if isinstance(event.reply, Answer) and event.outcome is not Outcome.ANSWERED:
            unmet.append("not ours")
        if event.late and not self._curtained:
            reply = self._unhook(reply).on("gate", tone="db", mark="late")
        elif "forged" in unmet and not self._curtained:
            reply = replace(reply, start="outside")
        else:
            self._change(severed=False)
        if not self._judged:
            self._change(message=reply)
        elif unmet and not event.overlooked:
            away = replace(reply, tone="bad", mark=unmet[0])
            self._change(message=away, gate="barred", puzzled=True, troubled=True)
        else:
            proves = event.outcome in SUCCESSES and isinstance(event.reply, Receipt | Answer)
            reply = replace(reply, tone="bad", mark=unmet[0]) if unmet else reply
            self._change(message=reply, gate="open" if proves else "shut", puzzled=True)

    def _unhook(self, message: Message) -> Message:
        held = list(self._scene.held)
        same = (message.words, message.name)
        found = held.pop([(each.words, each.name) for each in held].index(same))
        self._change(held=tuple(held))
        return found

    def _disturb(self, event: ev.Disturbed) -> None:
        scene, message = self._scene, self._envelope(event.message, "middle", "middle")
        self._change(troubled=True)
        match event.kind:
            case EventKind.LOST | EventKind.UNHEARD:
                lost = event.kind is EventKind.LOST
                fallen = message.on("ground", tone="bad", mark="lost" if lost else "too late")
                self._change(message=fallen, fallen=(*scene.fallen, fallen), severed=lost)
            case EventKind.DELAYED:
                held = message.on("hook", tone="unsure", mark="delayed")
                self._change(message=held, held=(*scene.held, held))
            case EventKind.DUPLICATED:
                self._change(message=replace(message, mark="copy"))
            case EventKind.ARRIVED_LATE:
                late = self._unhook(message).on("middle", tone="app", mark="late")
                self._change(message=late, severed=False)


def _reply_in(event: ev.Event | None) -> Reply | None:
    """The reply that the service sends just before this event."""
    if isinstance(event, ev.Received) and not event.late:
        return event.reply
    if isinstance(event, ev.Disturbed) and not isinstance(event.message, Call | StatusQuery):
        return event.message
    return None
