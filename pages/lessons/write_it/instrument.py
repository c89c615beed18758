"""The editor and its verdict, what the code did, and the hints."""

import secrets
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from core.errors import InputError
from core.exercises.check import check_code
from core.exercises.sandbox import SandboxUnavailable
from core.exercises.types import MAX_SOURCE_CHARACTERS, CodeCheck

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .replay import replay
from .settings import WriteItSettings
from .text import BRIEFS

_view = partial(macro, "lessons/write_it/view.html")


@dataclass(frozen=True)
class Attempt:
    """The last press of Run. It stays in the visitor's session."""

    id: str = ""
    source: str = ""
    check: CodeCheck | None = None
    refusal: str = ""  # why there is no check


def workbench(link: Link[WriteItSettings]) -> None:
    name = link.settings.exercise
    brief, kept_as = BRIEFS[name], f"attempt-{name}"

    def run(edit: dict[str, Any]) -> None:
        id, source = secrets.token_hex(4), edit.get("source", "")
        try:
            attempt = Attempt(id, source, check_code(name, source))
        except (InputError, SandboxUnavailable) as error:
            attempt = Attempt(id, refusal=str(error))
        st.session_state[kept_as] = attempt
        link.change(step="")  # it was a step of the run before

    def next_hint(_action: str) -> None:
        link.change(hints=min(link.settings.hints, len(brief.hints)) + 1)

    attempt: Attempt = st.session_state.get(kept_as, Attempt())
    check = attempt.check
    with st.container(key="workbench"):
        show(
            _view("desk")(name, BRIEFS, MAX_SOURCE_CHARACTERS),
            key=f"desk-{name}",
            kind="desk",
            on_edit=run,
            exercise=name,
            starter=brief.starter,
            limit=MAX_SOURCE_CHARACTERS,
            attempt={
                "id": attempt.id,
                "source": attempt.source if check else None,
                "html": _verdict(attempt),
                "passed": bool(check and check.passed),
                "line": check and check.line,
                "pictured": bool(check and check.calls),
            },
        )
        replay(link, check, attempt.id)
        show(_view("hints")(brief, link.settings.hints), key="hints", on_action=next_hint)


def _verdict(attempt: Attempt) -> Markup:
    if attempt.refusal:
        return macro("widgets/templates/parts.html", "notice")(attempt.refusal, "bad")
    return _view("verdict")(attempt.check) if attempt.check else Markup()
