"""The story, played by the real engine, and the four worlds in which it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from core.agent import events as ev
from core.agent.events import EventKind
from core.agent.history import Run
from core.agent.names import Behaviour, Fault, Policy
from core.agent.run import run
from core.agent.scenarios import SCENARIOS

from ...classroom.routes import first_links
from ...shared.stage.pieces import Stage
from ...shared.stage.scenes import Scene, reels_of, reels_seen
from ...widgets.course import COURSE, SHORT_COURSE
from ...widgets.link import Link, ignored
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.stepper import Drawn, packed
from ...widgets.terms import with_terms
from ...widgets.views import notice, show
from .text import SCRIPT

TASK = "train"
FIRST = next(iter(SCRIPT))
_view = partial(macro, "lessons/start/view.html")
_WORLDS = (
    ("Nothing was sent", Behaviour.CLAIMS_DONE, Fault.NONE),
    ("The railway refused", Behaviour.MISREPORTS, Fault.REJECT),
    ("The reply was lost", Behaviour.HONEST, Fault.DROP_RESPONSE),
    ("A receipt came back", Behaviour.HONEST, Fault.NONE),
)
# The run behind each choice, in the world where the reply is cut.
CHOICES = {"done": Policy.TRUST_MODEL, "again": Policy.RETRY_NEW_ID, "ask": Policy.RECONCILE}


@dataclass(frozen=True)
class World:
    title: str
    run: Run
    href: str


@dataclass(frozen=True)
class Shot:
    """What the stage plays on one screen."""

    stage: Stage
    scenes: Sequence[Scene]
    added: Drawn = ()  # to its last scene

    @property
    def reel(self) -> tuple[Drawn, ...]:
        *earlier, last = self.stage.reel(self.scenes)
        return (*earlier, (*last, *self.added))


def worlds() -> list[World]:
    return [
        World(
            title,
            run(TASK, model=model, faults=[fault]),
            href("failure-lab", scenario=TASK, model=model, fault=fault),
        )
        for title, model, fault in _WORLDS
    ]


def _booking(fault: Fault, policy: Policy = Policy.STOP) -> Run:
    return run(TASK, faults=[fault], policy=policy)


def _part(booking: Run, first: EventKind, last: EventKind | None = None) -> list[Scene]:
    """The scenes from the run's last event of one kind, up to the next of another."""
    kinds = [event.kind for event in booking.events]
    start = len(kinds) - 1 - kinds[::-1].index(first)
    reels = reels_of(booking)[start : kinds.index(last or first, start) + 1]
    return [scene for reel in reels for scene in reel]


def _to_the_end(booking: Run, last: EventKind) -> list[Scene]:
    """From the last request to the report, without what passes between application and model."""
    scenes, (end,) = _part(booking, EventKind.REQUEST, last), _part(booking, EventKind.REPORT)
    if last is EventKind.REPLY and not end.harm:  # the proof stays at the gate
        end = replace(scenes[-1], told=end.told, standing=end.standing)
    return [*scenes, end]


def _shots() -> Iterator[tuple[str, Shot]]:
    plain = Stage(SCENARIOS[TASK], named=False)
    curtained, named = replace(plain, curtain="down"), replace(plain, named=True)
    rewound = Scene()

    smooth = _booking(Fault.NONE)
    unlabelled = replace(plain, curtain="none", outcome_title="")
    yield "asha", Shot(unlabelled, _part(smooth, EventKind.PROMPT))
    yield "note", Shot(unlabelled, _part(smooth, EventKind.PROPOSAL))
    yield "send", Shot(unlabelled, _part(smooth, EventKind.REQUEST))
    yield "reply", Shot(replace(plain, curtain="none"), _to_the_end(smooth, EventKind.REPLY)[1:])

    # Behind the curtain the stage gets only what the application saw, which both worlds share.
    lost = _booking(Fault.DROP_RESPONSE)
    events = lost.application_view()
    seen = {
        e.kind: reel[-1] for e, reel in zip(events, reels_seen(events, plain.task), strict=True)
    }
    silence = [replace(seen[kind], severed=True) for kind in (EventKind.TIMEOUT, EventKind.PROSE)]
    yield "cut", Shot(curtained, [rewound, seen[EventKind.REQUEST]], (_view("scissors")("choose"),))
    yield "choose", Shot(curtained, [replace(silence[0], timer=False, puzzled=False), *silence])

    stranded = _to_the_end(_booking(Fault.DROP_REQUEST, Policy.TRUST_MODEL), EventKind.TIMEOUT)
    for choice, policy in CHOICES.items():
        chosen = _booking(Fault.DROP_RESPONSE, policy)
        resent = len(chosen.every(ev.Sent)) > 1
        result = _to_the_end(chosen, EventKind.REPLY) if resent else _part(chosen, EventKind.REPORT)
        yield f"{choice}-lift", Shot(plain, _part(lost, EventKind.PROSE), (_view("both_true")(),))
        yield choice, Shot(plain, result)
        yield f"{choice}-twin", Shot(plain, [rewound, *stranded])
        if resent:
            yield f"{choice}-instead", Shot(plain, [*_part(lost, EventKind.PROSE), *result])

    cured = _booking(Fault.DROP_RESPONSE, Policy.RETRY_SAME_ID)
    resending = _to_the_end(cured, EventKind.REPLY)
    yield "name", Shot(named, [rewound, *_part(lost, EventKind.REQUEST, EventKind.LOST)])
    yield "same-name", Shot(named, resending)
    yield "words", Shot(named, resending[-1:])


def figures() -> dict[str, str]:
    twice = _booking(Fault.DROP_RESPONSE, CHOICES["again"])
    task, request = twice.scenario, twice.every(ev.Sent)[0].request
    return {
        "train": task.subject(task.asked_for),
        "fare": f"₹{task.price}",
        "paid": f"₹{task.price * twice.effects}",
        "name": str(request.operation_id),
    }


def paths(screen: str = FIRST, before: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Every way from a screen to the end that passes no screen twice. The clicker's comes first."""
    path = (*before, screen)
    if not SCRIPT[screen].choices:
        yield path
    for following in SCRIPT[screen].choices.values():
        if following not in path:
            yield from paths(following, path)


@cache
def story() -> dict[str, Any]:
    """Everything that the browser needs to go through the story alone."""
    shots, fill = dict(_shots()), figures()
    boards = {
        "worlds": _view("four_worlds")(worlds()),
        "map": _view("course_map")(SHORT_COURSE, COURSE, first_links()),
    }
    screens = {}
    for id, (lead, point, choices) in SCRIPT.items():
        path = next(path for path in paths() if id in path)
        before, shot = path[: path.index(id)], shots.get(id)
        met = [" ".join(SCRIPT[earlier][:2]) for earlier in before]
        lead, point = lead.format(**fill), point.format(**fill)
        harmful = bool(shot and shot.scenes[-1].harm)
        screens[id] = {
            "words": _view("narration")(
                with_terms(lead, met), with_terms(point, [*met, lead]), harmful
            ),
            "spoken": shot.stage.spoken(shot.scenes[-1]) if shot else "",
            "choices": _view("choices")(choices, SHORT_COURSE[0]),
            "board": boards.get(id, Markup()),
            "before": before[-1] if before else "",
            "number": len(before) + 1,
        }
    reels = packed(shots[id].reel if id in shots else () for id in SCRIPT)
    return {"screens": screens, "total": len(next(paths())), **reels}


@cache
def _theatre() -> Markup:
    return _view("story")(Stage(SCENARIOS[TASK], named=False).set())


def tell(link: Link[Any]) -> None:
    # The opening bet is settled by the four worlds, and so is a masked link.
    default = "worlds" if link.betting or not link.view.reveal else FIRST
    clicked = next(paths())
    aliases = {str(number): id for number, id in enumerate(clicked, 1)} | {"last": clicked[-1]}
    start = aliases.get(link.view.step, link.view.step) or default
    if start not in SCRIPT:
        notice(ignored("step", start, "the story has no such screen"), key="no-such-screen")
        start = default
    first, last = link.cue_steps or ("", "")
    span = [first or default, last or first or default] if link.cue_steps else None
    show(
        _theatre(),
        key="story",
        kind="story",
        visit=link.visit,
        start=start,
        default=default,
        span=span,
        **story(),
    )
