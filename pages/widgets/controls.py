"""Menus, switches, boxes and sliders: the browser's own, so that its store sees every edit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from core.agent.names import Fault

from .link import Bound, Link
from .markup import macro
from .query import as_text
from .views import show

_TEMPLATE = "widgets/templates/controls.html"


@dataclass(frozen=True)
class Field:
    label: str
    bound: Bound
    html: Markup
    read: Callable[[Any], object]  # from what the browser sent; a ValueError says why not


def controls(link: Link[Any], *row: Field | None, key: str = "main") -> None:
    """One row that wraps on a phone. A talk leaves it out, since there the presses choose."""
    if not link.on_route:
        fields = [field for field in row if field]
        show_fields(link, {f.bound.name: f.html for f in fields}, fields, key=f"controls-{key}")


def show_fields(
    link: Link[Any], parts: Mapping[str, Markup], fields: Sequence[Field], *, key: str
) -> None:
    """Show HTML that holds these fields, each under its name. A refused value stays in its box."""
    by_name = {field.bound.name: field for field in fields}

    def on_edit(edit: Mapping[str, Any]) -> None:
        if not (field := by_name.get(str(edit.get("name")))):
            return
        given, bound = edit.get("value"), field.bound
        try:
            why = bound.accept(field.read(given))
        except ValueError as error:
            why = str(error)
        link.refusals.pop(bound.name, None)
        if why:
            link.refusals[bound.name] = (bound.value, given, why)

    states, problems = {}, []
    for name, field in by_name.items():
        value = field.bound.value
        kept, given, why = link.refusals.get(name, (None, None, ""))
        if refused := bool(why and kept == value):
            problems.append(f"“{field.label}” was not changed: {why}.")
        shown = given if refused and isinstance(given, str) else _for_the_browser(value)
        states[name] = {"value": shown, "refused": refused, "expects": field.bound.expects}
    if problems:
        notice = macro("widgets/templates/parts.html", "notice")(" ".join(problems), "bad")
        parts = {**parts, "problems": notice}
    show(Markup(), key=key, kind="fields", on_edit=on_edit, parts=parts, fields=states)


def _for_the_browser(value: object) -> object:
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return value if isinstance(value, bool) else as_text(value)


def text_in(given: object) -> str:
    if not isinstance(given, str):
        raise ValueError("it should be text")
    return given


def number_in(given: object) -> str:
    """The setting's own rules judge the rest."""
    if not text_in(given):
        raise ValueError("it needs a number")
    return str(given)


def _among(labels: Mapping[Any, str]) -> Callable[[object], object]:
    def read(given: object) -> object:
        for option in labels:
            if as_text(option) == given:
                return option
        raise ValueError("that is not one of its choices")

    return read


def _options(labels: Mapping[Any, str]) -> tuple[tuple[str, str], ...]:
    return tuple((as_text(option), label) for option, label in labels.items())


@lru_cache(maxsize=512)
def _html(control: str, *arguments: object) -> Markup:
    return macro(_TEMPLATE, control)(*arguments)


def menu(label: str, labels: Mapping[Any, str], bound: Bound) -> Field:
    return Field(label, bound, _html("menu", label, bound.name, _options(labels)), _among(labels))


def ticks(label: str, labels: Mapping[Any, str], bound: Bound) -> Field:
    """Choices side by side. If the bound value is a list, any number of them can be ticked."""
    one, many = _among(labels), isinstance(bound.value, list)

    def read(given: object) -> object:
        return list(map(one, given if isinstance(given, list) else [given])) if many else one(given)

    # Not cached: the labels may come from a visitor's transcript.
    html = macro(_TEMPLATE, "ticks")((label, bound.name), _options(labels), many)
    return Field(label, bound, html, read)


def switch(label: str, bound: Bound, *, disabled: bool = False) -> Field:
    return Field(label, bound, _html("switch", label, bound.name, disabled), bool)


def text_box(
    label: str, bound: Bound, *, live: bool = False, placeholder: str = "", most: int = 0
) -> Field:
    """`live` reports at each pause in typing. A text longer than `most` is refused, never cut."""

    def read(given: object) -> str:
        if most and len(text_in(given)) > most:
            raise ValueError(f"it has {len(text_in(given)):,} characters, and the limit is {most}")
        return text_in(given)

    return Field(label, bound, _html("text_box", (label, bound.name), live, placeholder), read)


def folded_text(summary: str, label: str, bound: Bound) -> Field:
    return Field(label, bound, _html("folded_text", summary, label, bound.name), text_in)


def number_box(label: str, bound: Bound, low: float, high: float) -> Field:
    return Field(label, bound, _html("number_box", label, bound.name, (low, high)), number_in)


def slider(
    label: str, bound: Bound, low: float, high: float, *, step: float = 1, unit: str = ""
) -> Field:
    html = _html("slider", (label, bound.name), (low, high, step), unit)
    return Field(label, bound, html, number_in)


def drop_switch(link: Link[Any]) -> Field:
    def as_changes(dropped: bool) -> dict[str, object]:
        # What a real model asks for next may change, so no later approval carries over.
        return {"fault": (Fault.DROP_RESPONSE if dropped else Fault.NONE).value, "then": ()}

    dropped = link.settings.fault == Fault.DROP_RESPONSE
    return switch("Drop the reply", link.bind_value("fault", dropped, as_changes))
