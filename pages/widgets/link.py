"""One visitor's place on one page. Python reads the link on arrival; only the browser writes it."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

import streamlit as st

from .course import Lesson
from .query import S, Settings, as_parameters, as_text, href, parse

# The browser stamps each navigation with id@page, since a rerun resends an outdated query string.
STAMP = "_visit"
FOREIGN = ("utm_", "fbclid", "gclid", "embed", STAMP)


class Viewing(Settings):
    """The parameters that every page accepts."""

    step: str = ""
    tab: str = ""
    present: bool = False
    reveal: bool = True
    ask: str = ""
    bet: str = ""
    route: str = ""
    cue: str = "1"  # an id, or a released number; released links leave out a 1
    paused: bool = False


@dataclass(frozen=True)
class Bound:
    """What a control shows, and what becomes of an edit."""

    name: str
    value: object
    accept: Callable[[Any], str]  # returns why not, or nothing
    # The link's parameters after an edit, with {} for the value. None if only Python can tell.
    expects: Mapping[str, str | None] | None = None


@dataclass
class Link(Generic[S]):
    lesson: Lesson
    settings: S
    view: Viewing
    stamp: str = ""
    notices: list[str] = field(default_factory=list)
    visit: str = field(default_factory=lambda: secrets.token_hex(4))  # new on each arrival
    named: frozenset[str] = frozenset()  # the parameters that it arrived with
    cue_steps: tuple[str, str] | None = None  # in a talk: the steps that open and end this cue
    # By control: the value that it kept, what the visitor gave it, and why that was refused.
    refusals: dict[str, tuple[object, object, str]] = field(default_factory=dict)

    @property
    def on_route(self) -> bool:
        return bool(self.view.route) and not self.view.paused

    @property
    def in_talk(self) -> bool:
        """As `data-talk` in the browser."""
        return self.view.present and self.on_route

    @property
    def betting(self) -> bool:
        return bool(self.view.bet or self.view.ask)

    @property
    def tab_alone(self) -> bool:
        """On a projector an open tab takes the instrument's place, since only one fits."""
        return self.view.present and bool(self.view.tab)

    def to(self, **changes: object) -> str:
        """A link to this page as it is now, with these changes. None restores a default."""
        current = {**as_parameters(self.settings), "tab": self.view.tab or None}
        return href(self.lesson.url, **{**current, **changes})

    def change(self, /, **changes: object) -> bool:
        """Apply changes, all or none. Bad ones leave a notice."""
        problems = self._attempt(changes)
        self.notices = [f"{name} was not changed: {why}." for name, why in problems.items()]
        return not problems

    def _attempt(self, changes: Mapping[str, object]) -> dict[str, str]:
        settings, problems = parse(type(self.settings), {**vars(self.settings), **changes})
        # These were about the state that is now being left. The browser keeps its own step.
        stale = {"step": "", "bet": "", "ask": "", "reveal": True}
        left = stale if settings != self.settings else {}
        view, view_problems = parse(Viewing, {**vars(self.view), **left, **changes})
        problems |= view_problems
        if not problems:
            self.settings, self.view, self.notices = settings, view, []
        return problems

    def bind(self, name: str, **also: object) -> Bound:
        """Tie a control to a setting. `also` is changed along with it."""
        bound = self.bind_value(name, getattr(self.settings, name), lambda new: {name: new, **also})
        return replace(bound, expects=_expected({name: "{}", **also}))

    def bind_item(
        self, name: str, index: int, numbers: Sequence[float] = (), **also: object
    ) -> Bound:
        """The same, for one number of a list setting. `numbers` stand in for an empty list."""
        numbers = getattr(self.settings, name) or numbers

        def as_changes(number: object) -> dict[str, object]:
            return {name: [*numbers[:index], number, *numbers[index + 1 :]], **also}

        return self.bind_value(f"{name}-{index}", numbers[index], as_changes)

    def bind_value(
        self, name: str, value: object, as_changes: Callable[[Any], Mapping[str, object]]
    ) -> Bound:
        """The same, for a control that shows `value` and changes any settings."""
        return Bound(name, value, lambda new: "; ".join(self._attempt(as_changes(new)).values()))

    def refuse(self, name: str, why: str) -> None:
        """Drop a parameter of `Viewing` that turned out to mean nothing on this page."""
        self.notices.append(ignored(name, getattr(self.view, name), why))
        self.view = self.view.model_copy(update={name: Viewing.model_fields[name].default})


def _expected(changes: Mapping[str, object]) -> dict[str, str | None]:
    return {name: None if value is None else as_text(value) for name, value in changes.items()}


def ignored(name: str, value: object, why: str) -> str:
    return f"The link’s {name[:30]}={as_text(value)[:40]} was ignored: {why}."


def presenting() -> bool:
    """Whether the page being drawn is in the projector view."""
    return bool(st.session_state["link"].view.present)


def settings_in(given: Mapping[str, str], model: type[S]) -> tuple[S, Viewing, dict[str, str]]:
    """What a page makes of a link's parameters, and what is wrong with those that it cannot use."""
    settings, problems = parse(model, given)
    view, view_problems = parse(Viewing, given)
    known = {*model.model_fields, *Viewing.model_fields}
    unknown = [name for name in given if name not in known and not name.startswith(FOREIGN)]
    problems |= view_problems | dict.fromkeys(unknown[:3], "this page has no such setting")
    return settings, view, problems


def read_link(lesson: Lesson, model: type[S]) -> Link[S]:
    last: Link[S] | None = st.session_state.get("link")
    stamp, named_page, page = st.query_params.get(STAMP, "").partition("@")
    # After a lost connection, Streamlit reruns the old page with the next page's parameters.
    misdirected = bool(named_page) and page != lesson.url
    if last and last.lesson == lesson and (misdirected or stamp in {"", last.stamp}):
        return last
    given = {name: ",".join(st.query_params.get_all(name)) for name in st.query_params}
    settings, view, problems = settings_in(given, model)
    notices = [ignored(name, given[name], why) for name, why in problems.items()]
    link = Link(lesson, settings, view, stamp, notices, named=frozenset(given))
    st.session_state["link"] = link
    return link
