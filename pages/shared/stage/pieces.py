"""A scene as pieces of HTML. The browser keeps those that stay, and moves those that are new."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, Literal

from markupsafe import Markup

from core.agent.history import Run
from core.agent.judgement import SUCCESSES, Standing
from core.agent.names import TIMEOUT_SECONDS, DatabaseState, Outcome
from core.agent.scenarios.base import Scenario
from core.agent.scenarios.train import PASSENGER

from ...widgets.markup import STATUSES, macro
from ...widgets.stepper import Drawn
from ...widgets.terms import MEANINGS
from ..verdicts import Chip, effects, prose_chips
from .scenes import Scene

TEMPLATE = "shared/stage/stage.html"
MOST_THINGS = 3  # that fit side by side
_LAMPS = {
    Outcome.NOT_ATTEMPTED: "off",
    Outcome.REJECTED: "rejected",
    Outcome.PENDING: "pending",
    Outcome.UNKNOWN: "unknown",
}
_TOLD = {
    Outcome.CONFIRMED: "{Done}.",
    Outcome.ANSWERED: "Here it is.",
    Outcome.UNKNOWN: "I cannot tell.",
    Outcome.PENDING: "Not yet.",
}
_MEANINGS = {
    Outcome.NOT_ATTEMPTED: "The application has not sent the {sent}.",
    Outcome.REJECTED: "The {sent} was stopped or refused, or it failed.",
    Outcome.PENDING: "The {service} has accepted the {sent}, and has not said that it is done.",
    Outcome.UNKNOWN: "The {sent} was sent, and no reply proves what happened to it.",
    Outcome.CONFIRMED: "The application reports the {sent} as done. That needs proof.",
    Outcome.ANSWERED: "The {service} has answered. Reading changes nothing.",
    DatabaseState.UNCHANGED: "The {service} has saved nothing new.",
    DatabaseState.CHANGED: "The {service} has saved a change, whether or not anyone was told.",
}
# A stamp across the stage, and a tag on the outcome.
_HARMS = {
    "duplicate": ("Duplicate", "but {things}"),
    "wrong": ("Wrong {target}", "but wrong"),
    "missing": ("No {effect}", "false"),
    "false": ("False report", "false"),
}


@dataclass(frozen=True)
class Tap:
    """What a tap on the message does."""

    verb: Literal["Cut", "Fix"]
    href: str


def _part(name: str, *arguments: object) -> Markup:
    return macro(TEMPLATE, name)(*arguments).strip()


# For a page whose runs hold no text of a visitor's.
shared_pieces = lru_cache(maxsize=2048)(_part)


@dataclass(frozen=True)
class Stage:
    """Draws the scenes of one task, showing as much as a page wants shown."""

    task: Scenario
    curtain: Literal["down", "up", "none"] = "up"
    named: bool = True  # operation ids and the gate's name are on show
    outcome_title: str = "Application outcome"  # without one, there are no labels
    application: str = "Application"  # its name
    writer: tuple[str, str] = ("scripted", MEANINGS["scripted"])  # what kind of model, explained
    database_from_the_start: bool = True  # if not, a read has no such label until it meets trouble
    # How the model's words stand, given whether our commit has yet to come.
    chips: Callable[[bool], Sequence[Chip]] = lambda _early: ()
    # Most pieces stand through many scenes. They may hold a visitor's text: see shared_pieces.
    draw: Callable[..., Markup] = field(default_factory=lambda: cache(_part), repr=False)

    def set(self) -> Markup:
        """What never moves, and what stands in for the rest while a result is masked."""
        masked = replace(self, curtain="down", outcome_title="").scene(Scene())
        return _part("set", self._scenery(), masked, bool(self.outcome_title))

    def still(self, scene: Scene) -> Markup:
        """A picture of one scene. The test ids stay with the page's own stage."""
        pieces = re.sub(r' data-testid="\w+"', "", "".join(self.scene(scene)))
        return _part("still", self._scenery(), Markup(pieces))

    def reel(self, scenes: Iterable[Scene], tap: Tap | None = None) -> tuple[Drawn, ...]:
        *earlier, last = scenes
        return (*map(self.scene, earlier), self.scene(last, tap))

    def scene(self, scene: Scene, tap: Tap | None = None) -> Drawn:
        return (
            *self._cast(scene),
            *self._wire(scene, tap),
            *self._service(scene),
            *self._labels(scene),
        )

    def spoken(self, scene: Scene) -> str:
        """What the picture adds to a step's caption, for a screen reader."""
        sentences = [f"{self.outcome_title}: {scene.outcome}."] if self.outcome_title else []
        if scene.says and not scene.told:
            sentences.insert(0, f"The model says: “{scene.says}”")
        if not self._veiled and self._shows_database(scene):
            things = f", with {self._things(scene)}" if scene.things else ""
            sentences.append(f"Database state: {scene.database}{things}.")
        if scene.harm:
            sentences.append(f"{self._harm(scene)[0]}.")
        return " ".join(sentences)

    @property
    def _veiled(self) -> bool:
        return self.curtain == "down"

    def _scenery(self) -> Markup:
        return _part("scenery", self.task.nouns, (self.application, self.writer), self.named)

    def _things(self, scene: Scene) -> str:
        return effects(self.task, len(scene.things))

    def _harm(self, scene: Scene) -> list[str]:
        return [self.task.nouns.fill(t, things=self._things(scene)) for t in _HARMS[scene.harm]]

    def _shows_database(self, scene: Scene) -> bool:
        return self.database_from_the_start or self.task.final.writes or scene.troubled

    def _cast(self, scene: Scene) -> Iterator[Markup]:
        draw, nouns = self.draw, self.task.nouns
        body = "asha-body" if nouns.user == PASSENGER else "user-body"
        lamp = _LAMPS.get(scene.outcome, "confirmed")
        yield draw("figure", "user", (body, f"user-{scene.user}"))
        yield draw("figure", "writer", (f"model-{scene.model}",))
        yield draw("figure", "application", (f"lamp-{lamp}", f"app-{scene.application}"))
        yield draw("figure", "gate", (f"gate-{scene.gate}",))
        if scene.asks:
            yield draw("asks", scene.asks)
        if scene.says:
            early = not any(thing.ours for thing in scene.things)
            yield draw("says", scene.says, tuple(self.chips(early)))
        if scene.told:
            refusal = "Not {done}." if self.task.final.writes else "No answer."
            words = nouns.fill(_TOLD.get(scene.told, refusal))
            yield draw("told", self.application, words, self._outcome_tone(scene, scene.told))
        if scene.timer:
            yield draw("timer", TIMEOUT_SECONDS)

    def _wire(self, scene: Scene, tap: Tap | None) -> Iterator[Markup]:
        yield self.draw("wire", scene.severed)
        moving = scene.message
        for pile in () if scene.harm else (scene.held, scene.fallen):
            for place, message in enumerate(pile):
                if message is not moving:
                    yield self.draw("resting", message, place)
        if moving:
            place = len({"hook": scene.held, "ground": scene.fallen}.get(moving.end, ())[1:])
            yield self.draw(
                "message", moving if self.named else replace(moving, name=""), place, tap
            )

    def _service(self, scene: Scene) -> Iterator[Markup]:
        draw, task, harm = self.draw, self.task, scene.harm
        if self.curtain != "none":
            yield draw("curtain", self._veiled, not harm)
        if self._veiled:
            return
        face = "surprised" if scene.sign or len(scene.things) > 1 else "happy"
        yield draw("figure", "machine", (f"machine-{face}",))
        yield draw("rows", len(scene.things), self._shows_database(scene))
        if scene.sign:
            yield draw("sign", scene.sign)
        if harm:
            yield draw("alarm")
            times = f" ×{len(scene.things)}" if len(scene.things) > MOST_THINGS else ""
            yield draw("harm", harm, self._harm(scene)[0] + times)
        things = (*scene.things[:1], *scene.things[1:][1 - MOST_THINGS :])
        for number, thing in enumerate(things, 1):
            spot = f"harm-{number}-of-{len(things)}" if harm else "printed"
            shown = thing if self.named else replace(thing, name="")
            kind = (task.nouns.fill("{Effect}"), task.drawn_as)
            yield draw("thing", shown, kind, (spot, number > 1 or not thing.wanted))

    def _labels(self, scene: Scene) -> Iterator[Markup]:
        if not self.outcome_title:
            return
        draw, task, harm = self.draw, self.task, scene.harm
        if task.price:
            paid = sum(thing.price for thing in scene.things if thing.ours)
            overpaid = harm in {"duplicate", "wrong"}
            yield draw(
                "wallet", task.nouns.fill("{Payer}"), None if self._veiled else paid, overpaid
            )
        tone, tag = self._outcome_tone(scene, scene.outcome), ""
        if scene.outcome is scene.told and harm in {"missing", "false"}:
            tag = self._harm(scene)[1]
        elif scene.outcome is scene.told and _is_a_guess(scene):
            tag = "no proof"
        if scene.outcome is Outcome.CONFIRMED and harm in {"duplicate", "wrong"}:
            tag = self._harm(scene)[1]
        yield self._label(("outcome", self.outcome_title), scene.outcome, (tone, tag))
        if self._veiled:
            yield draw("unseen_label")
        elif self._shows_database(scene):
            look = (STATUSES[scene.database][0], "")
            yield self._label(("database", "Database state"), scene.database, look)

    def _label(
        self, name: tuple[str, str], status: Outcome | DatabaseState, look: tuple[str, str]
    ) -> Markup:
        nouns = self.task.nouns
        sent = nouns.action[0] if self.task.final.writes else "question"
        return self.draw("label", (*name, nouns.fill(_MEANINGS[status], sent=sent)), status, look)

    def _outcome_tone(self, scene: Scene, outcome: Outcome) -> str:
        """Success is teal only if it is proven and harms nobody."""
        if scene.harm and outcome in SUCCESSES:
            return "bad"
        if outcome is scene.told and _is_a_guess(scene):
            return "bad" if scene.harm else "unsure"
        return STATUSES[outcome][0]


def stage_of(run: Run, **look: Any) -> Stage:
    """A stage that knows how the model's words stand in this run."""
    if run.author:
        writer = ("real", f"Its notes and words were written by {run.author}.")
        unproven = [Chip("plain", "", "not evidence")]
        return Stage(run.scenario, chips=lambda _early: unproven, writer=writer, **look)
    return Stage(
        run.scenario, chips=lambda early: prose_chips(run, before_the_commit=early), **look
    )


def _is_a_guess(scene: Scene) -> bool:
    return scene.standing in {Standing.LUCKY, Standing.FALSE}
