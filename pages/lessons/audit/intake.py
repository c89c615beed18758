"""Where the transcript comes from. A visitor's own is read once, and kept only in their session."""

from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

from core.errors import InputError
from core.transcripts.audit import Audit, audit, with_writes
from core.transcripts.example import EXAMPLE

from ...widgets.controls import controls
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import notice, show
from ..failure_lab.joins import transcript_text
from ..failure_lab.settings import LabSettings
from .settings import AuditSettings

Here = Link[AuditSettings]
SOURCES = {"example": "Example", "lab": "A lab run", "paste": "Paste", "upload": "Upload"}
FROM_THE_TOP = {"conversation": 1, "page": 1, "findings": 1, "writes": None}
MAX_TOOLS = MAX_TOOL_NAME = 200
_HELD, _ROUND = "audit-held", "audit-round"


@dataclass
class Held:
    source: str
    report: Audit | None = None
    problem: str = ""


def choose_transcript(link: Here) -> Audit | None:
    """Draw the controls, and return the audit to show, if there is one yet."""
    settings = link.settings
    held: Held = st.session_state.get(_HELD) or Held("")
    held = held if held.source == settings.source else Held(settings.source)
    report = held.report if settings.own else _public(link)

    def change_source(chosen: str) -> dict[str, object]:
        lab = "scenario=assign" if chosen == "lab" else ""
        return {"source": "example" if lab else chosen, "lab": lab, **FROM_THE_TOP}

    with controls("audit"):
        bound = link.bind_value("source", "lab" if settings.run else settings.source, change_source)
        label = SOURCES.__getitem__
        st.segmented_control("Transcript", SOURCES, format_func=label, required=True, **bound)
        if report:
            _writes_menu(link, report, held)
            # Given as a function, so that the JSON is made only when it is asked for.
            save = (report.to_json, "audit.json", "application/json")
            st.download_button("Download the report", *save, on_click="ignore")
        if held.report:
            st.button("Forget mine", on_click=_forget, args=(link,))
    if settings.own:
        _own_fields(link, held)
    return report


@lru_cache(maxsize=64)
def _audited(run: LabSettings | None) -> Audit:
    return audit(transcript_text(run) if run else EXAMPLE)


def _public(link: Here) -> Audit:
    report, writes = _audited(link.settings.run), link.settings.writes
    if writes is None:
        return report
    if unknown := [name for name in writes if name not in report.tools]:
        notice(
            f"The link’s writes={unknown[0][:40]} was ignored: no such tool is called.",
            key="writes",
        )
    return with_writes(report, frozenset(writes).intersection(report.tools))


def _writes_menu(link: Here, report: Audit, held: Held) -> None:
    tools = [tool for tool in report.tools if len(tool) <= MAX_TOOL_NAME][:MAX_TOOLS]

    def correct(chosen: list[str]) -> dict[str, object]:
        names = report.writes.difference(tools).union(chosen)
        if not held.report:
            return {"writes": sorted(names), "findings": 1}
        held.report = with_writes(held.report, names)  # their tools' names stay out of the link
        return {"findings": 1}

    some = f", out of {len(tools)} listed" if len(tools) < len(report.tools) else ""
    label = f"Tools that write (change something){some}. Correct our guess."
    bound = link.bind_value("writes", [tool for tool in tools if tool in report.writes], correct)
    st.multiselect(label, tools, placeholder="None", **bound)


def _own_fields(link: Here, held: Held) -> None:
    # A new key is how Streamlit empties an uploader.
    key = f"audit-{held.source}-{st.session_state.get(_ROUND, 0)}"

    def read() -> None:
        given = st.session_state[key]
        fresh = st.session_state[_HELD] = Held(held.source)
        link.change(step="", **FROM_THE_TOP)
        try:
            if given is not None:  # None: the file was removed
                with st.spinner("Reading your transcript. A large one takes several seconds."):
                    fresh.report = audit(given if isinstance(given, str) else given.getvalue())
        except InputError as error:
            fresh.problem = str(error)

    with st.container(key="controls-audit-own"):
        if held.source == "upload":
            st.file_uploader("Your transcript, as a file of up to 10 MB", key=key, on_change=read)
        else:
            with st.form("audit-paste", border=False), controls("audit-paste"):
                label, height = "Your transcript, up to 10 MB", 68 if held.report else 200
                st.text_area(label, key=key, height=height, persist_state="session")
                st.form_submit_button("Audit it", type="primary", on_click=read)
    if held.problem:
        notice(held.problem, key="unreadable", tone="bad")
    if not held.report:
        show(macro("lessons/audit/panels.html", "invitation")(), key="invitation")


def _forget(link: Here) -> None:
    number = st.session_state.get(_ROUND, 0)
    st.session_state.pop(_HELD, None)
    st.session_state.pop(f"audit-paste-{number}", None)
    st.session_state[_ROUND] = number + 1
    link.change(**FROM_THE_TOP)
