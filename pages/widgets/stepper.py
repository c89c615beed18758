"""Python renders every frame; the browser only flips them. Stepping costs the server nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from .link import Link, ignored
from .markup import macro
from .views import show


@dataclass(frozen=True)
class Frame:
    html: Markup
    caption: str
    kinds: tuple[str, ...] = ()  # names by which a link's `step` can ask for this frame


def find_step(frames: Sequence[Frame], wanted: str) -> int | None:
    """The step, counted from 1, for a number, `last`, or an event's kind."""
    if wanted == "last":
        return len(frames)
    if wanted.isdecimal():
        return int(wanted) if 1 <= int(wanted) <= len(frames) else None
    return next((step for step, frame in enumerate(frames, 1) if wanted in frame.kinds), None)


def stepper(
    link: Link[Any],
    frames: Sequence[Frame],
    *,
    backdrop: Markup | None = None,
    open_at_end: bool = False,
    layout: str = "",
    on_action: Callable[[str], None] | None = None,
    replay: str = "",
) -> None:
    """Show one frame at a time. At most one stepper belongs on a page.

    `backdrop` stays in place, and each of its `data-step` elements appears at that step.
    `layout` is a CSS class for the deck that holds the backdrop and the frame.
    `replay` is the link that Replay follows, if it has a decision to undo.
    """
    default = len(frames) if open_at_end else 1
    start, problem = find_step(frames, link.view.step), ""
    if link.view.step and not start:
        why = f"use 1 to {len(frames)}, last, or the kind of an event in this run"
        problem = ignored("step", link.view.step, why)
    span = None
    if link.cue_steps:
        first = find_step(frames, link.cue_steps[0]) or default
        span = [first, find_step(frames, link.cue_steps[1]) or first]
    show(
        macro("widgets/templates/parts.html", "stepper")(backdrop or "", layout, problem),
        key="stepper",
        kind="stepper",
        on_action=on_action,
        frames=[[Markup.escape(frame.html), frame.caption] for frame in frames],
        visit=link.visit,
        start=start or default,
        default=default,
        span=span,
        replay=replay,
    )
