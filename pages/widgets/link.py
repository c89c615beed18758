"""One visitor's place on one page. Python reads the link on arrival; only the browser writes it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

import streamlit as st

from .course import Lesson
from .query import S, Settings, as_parameters, as_text, href, parse

# The browser stamps each navigation with this, since a rerun resends an outdated query string.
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
    cue: int = 1


@dataclass
class Link(Generic[S]):
    lesson: Lesson
    settings: S
    view: Viewing
    stamp: str = ""
    notices: list[str] = field(default_factory=list)
    visit: str = field(default_factory=lambda: secrets.token_hex(4))  # new on each arrival
    revision: int = 0  # counts the changes since then
    cue_steps: tuple[str, str] | None = None  # in a talk: the steps that open and end this cue
    _refused_widget: str = ""

    @property
    def tab_alone(self) -> bool:
        """On a projector an open tab takes the instrument's place, since only one fits."""
        return self.view.present and bool(self.view.tab)

    def to(self, **changes: object) -> str:
        """A link to this page as it is now, with these changes. None restores a default."""
        current = {**as_parameters(self.settings), "tab": self.view.tab or None}
        return href(self.lesson.url, **{**current, **changes})

    def change(self, /, **changes: object) -> bool:
        """Apply a control's changes, all or none. Bad ones leave a notice."""
        settings, problems = parse(type(self.settings), {**vars(self.settings), **changes})
        # These were about the state that is now being left. The browser keeps its own step.
        stale = {"step": "", "bet": "", "ask": "", "reveal": True}
        left = stale if settings != self.settings else {}
        view, view_problems = parse(Viewing, {**vars(self.view), **left, **changes})
        problems |= view_problems
        self._refused_widget = ""
        self.notices = [f"{name} was not changed: {why}." for name, why in problems.items()]
        if not problems:
            self.settings, self.view = settings, view
            self.revision += 1
        return not problems

    def bind(self, name: str, **also: object) -> dict[str, Any]:
        """Keyword arguments that tie a widget to a setting. `also` is changed along with it."""
        current = getattr(self.settings, name)
        return self.bind_value(name, current, lambda value: {name: value, **also})

    def bind_item(self, name: str, index: int, **also: object) -> dict[str, Any]:
        """The same, for one item of a list setting."""

        def as_changes(item: object) -> dict[str, object]:
            items = list(getattr(self.settings, name))
            items[index] = item
            return {name: items, **also}

        return self.bind_value(f"{name}-{index}", getattr(self.settings, name)[index], as_changes)

    def bind_value(
        self, name: str, value: object, as_changes: Callable[[Any], Mapping[str, object]]
    ) -> dict[str, Any]:
        """The same, for a widget that shows `value` and changes any settings."""
        key = f"{self.lesson.url}-{name}"

        def on_change() -> None:
            if not self.change(**as_changes(st.session_state[key])):
                self._refused_widget = key  # so that what the visitor typed stays

        if key != self._refused_widget and st.session_state.get(key, ...) != value:
            st.session_state[key] = value
        return {"key": key, "on_change": on_change}

    def refuse(self, name: str, why: str) -> None:
        """Drop a parameter of `Viewing` that turned out to mean nothing on this page."""
        self.notices.append(ignored(name, getattr(self.view, name), why))
        self.view = self.view.model_copy(update={name: Viewing.model_fields[name].default})


def ignored(name: str, value: object, why: str) -> str:
    return f"The link’s {name[:30]}={as_text(value)[:40]} was ignored: {why}."


def presenting() -> bool:
    """Whether the page being drawn is in the projector view."""
    return bool(st.session_state["link"].view.present)


def read_link(lesson: Lesson, model: type[S]) -> Link[S]:
    last: Link[S] | None = st.session_state.get("link")
    stamp = st.query_params.get(STAMP, "")
    if last and last.lesson == lesson and stamp in {"", last.stamp}:
        return last
    given = {name: ",".join(st.query_params.get_all(name)) for name in st.query_params}
    settings, problems = parse(model, given)
    view, view_problems = parse(Viewing, given)
    known = {*model.model_fields, *Viewing.model_fields}
    unknown = [name for name in given if name not in known and not name.startswith(FOREIGN)]
    problems |= view_problems | dict.fromkeys(unknown[:3], "this page has no such setting")
    notices = [ignored(name, given[name], why) for name, why in problems.items()]
    link = Link(lesson, settings, view, stamp, notices)
    st.session_state["link"] = link
    return link
