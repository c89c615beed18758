"""Python renders every frame; the browser only flips them. Stepping costs the server nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from .link import Link, ignored
from .markup import macro
from .terms import with_terms
from .views import show

_TEMPLATE = "widgets/templates/stepper.html"
Drawn = tuple[Markup, ...]  # a scene of the stage, as its pieces


@dataclass(frozen=True)
class Frame:
    html: Markup
    caption: str
    kinds: tuple[str, ...] = ()  # names by which a link's `step` can ask for this frame
    reel: tuple[Drawn, ...] = ()  # the scenes that the stage plays on the way to it
    spoken: str = ""  # the last of them, in words
    hood: Markup = field(default_factory=Markup)


def find_step(frames: Sequence[Frame], wanted: str) -> int | None:
    """The step, counted from 1, for a number, `last`, or an event's kind."""
    if wanted == "last":
        return len(frames)
    if wanted.isdecimal():
        return int(wanted) if 1 <= int(wanted) <= len(frames) else None
    return next((step for step, frame in enumerate(frames, 1) if wanted in frame.kinds), None)


def packed(reels: Iterable[Iterable[Drawn]]) -> dict[str, Any]:
    """Each piece travels once, and scenes name it by its place."""
    places: dict[Markup, int] = {}
    scenes = [
        [[places.setdefault(piece, len(places)) for piece in scene] for scene in reel]
        for reel in reels
    ]
    return {"reels": scenes, "pieces": list(places)}


def stepper(
    link: Link[Any],
    frames: Sequence[Frame],
    *,
    backdrop: Markup | None = None,
    open_at_end: bool = False,
    layout: str = "",
    replay: str = "",
    opening: Drawn = (),
    premiere: str = "",
    grows: bool = False,
    on_action: Callable[[str], None] | None = None,
) -> None:
    """Show one frame at a time. At most one stepper belongs on a page.

    `backdrop` stays in place, and each of its `data-step` elements appears at that step. If the
    frames have reels, it holds their stage, on which `opening` stands before the first is played.
    `layout` is a CSS class for the box that holds the backdrop and the frame.
    `replay` is the link that Replay follows, if it has a decision to undo.
    A new `premiere` plays every reel in one go, and rests at the last step.
    If it `grows`, frames that are added at its end play as they come.
    """
    default = len(frames) if open_at_end else 1
    start, problem = find_step(frames, link.view.step), ""
    if link.view.step and not start:
        why = f"use 1 to {len(frames)}, last, or the kind of an event in this run"
        problem = ignored("step", link.view.step, why)
    start, span = start or default, None
    if link.cue_steps:
        first = find_step(frames, link.cue_steps[0]) or default
        last = find_step(frames, link.cue_steps[1])
        if link.cue_steps[1] and not last:
            problem = f"This cue takes no steps: its until should be 1 to {len(frames)}, or last."
        span = [first, last or first]
    staged = bool(frames[0].reel)
    captions = [frame.caption for frame in frames]
    shown = [
        with_terms(text, captions[start - 1 : index]) if staged else Markup.escape(text)
        for index, text in enumerate(captions)
    ]
    show(
        macro(_TEMPLATE, "staged" if staged else "stepper")(backdrop or "", layout, problem),
        key="stepper",
        kind="stepper",
        on_action=on_action,
        frames=[[Markup.escape(f.html), text] for f, text in zip(frames, shown, strict=True)],
        spoken=[frame.spoken for frame in frames],
        visit=link.visit,
        start=start,
        default=default,
        span=span,
        replay=replay,
        premiere=premiere,
        grows=grows,
        **packed([[opening], *(frame.reel for frame in frames)]),
    )


def one_step(backdrop: Markup, reel: Sequence[Drawn]) -> None:
    """A stage that plays once, in the stepper's place, so that a keyboard keeps its own there."""
    show(backdrop, key="stepper", kind="oneStep", **packed([reel]))


def hood(
    link: Link[Any],
    frames: Sequence[Frame],
    *,
    backdrop: Markup | None = None,
    layout: str = "split elastic",
    on_action: Callable[[str], None] | None = None,
    asked_for: bool = False,
) -> None:
    """The stepper's step in detail, behind a switch that the browser remembers.

    It starts open if the link has `asked_for` something in it.
    """
    if not link.on_route:
        show(
            macro(_TEMPLATE, "hood")(backdrop or "", layout),
            key="hood",
            kind="hood",
            on_action=on_action,
            details=[Markup.escape(frame.hood) for frame in frames],
            visit=link.visit,
            open=asked_for,
        )
