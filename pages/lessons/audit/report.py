"""The audit on the screen: a summary and findings beside the timeline, each in pages."""

from collections.abc import Callable
from functools import partial
from math import ceil

import streamlit as st

from core.agent.run import play
from core.transcripts.audit import Audit, Finding

from ...widgets.controls import controls
from ...widgets.link import ignored
from ...widgets.markup import macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import sequence
from ...widgets.stepper import stepper
from ...widgets.views import notice, show
from ..runs.verdicts import harm
from . import timeline
from .content import FINDINGS, FORMATS, LOOKS, conclusion, lab_link
from .intake import Here

MESSAGES_PER_PAGE = 40
FINDINGS_PER_PAGE = 20
_view = partial(macro, "lessons/audit/audit.html")


def show_report(link: Here, report: Audit) -> None:
    lab = link.settings.run
    run, back = (play(lab.setup), href("failure-lab", **as_parameters(lab))) if lab else (None, "")
    show(_view("summary")(conclusion(report, run)), key="summary")
    pagers: list[Callable[[], object]] = []
    pick = partial(_pick, link, pagers)
    number = pick("conversation", "Conversation", len(report.conversations), page=1)
    conversation = report.conversations[number]
    page = pick("page", "Timeline page", ceil(len(conversation.messages) / MESSAGES_PER_PAGE))
    batch = pick("findings", "Findings page", ceil(len(report.findings) / FINDINGS_PER_PAGE))
    if pagers:
        with controls("audit-pages"):
            for pager in pagers:
                pager()

    shown = range(len(conversation.messages))[page * MESSAGES_PER_PAGE :][:MESSAGES_PER_PAGE]
    here = [f for f in report.findings if f.conversation == number and f.messages[-1] in shown]
    rows = list(timeline.rows(conversation, shown, here, report.writes))
    listed = [
        (finding, _pointers(link, finding), lab_link(report, finding))
        for finding in report.findings[batch * FINDINGS_PER_PAGE :][:FINDINGS_PER_PAGE]
    ]
    backdrop = _view("findings")(report, listed, FINDINGS, LOOKS, run, back, run and harm(run))
    backdrop += sequence(rows, timeline.actors(conversation))
    frames = [timeline.frame(conversation, index) for index in shown]
    stepper(link, frames, backdrop=backdrop, open_at_end=True, layout="audited")
    origin = _view("origin")(report, conversation, FORMATS, link.settings.own, run)
    show(origin, key="origin")


def _pick(
    link: Here, pagers: list[Callable[[], object]], name: str, label: str, count: int, **also: int
) -> int:
    """The chosen one of `count` pages, from 0. If there is a choice, its field joins `pagers`."""
    if (asked := getattr(link.settings, name)) > max(count, 1):
        notice(ignored(name, asked, f"the last is {max(count, 1)}"), key=f"no-such-{name}")
        link.settings = link.settings.model_copy(update={name: 1})
    if count > 1:
        bound = link.bind(name, **also) | {"width": 220}
        pagers.append(partial(st.number_input, f"{label}, of {count:,}", 1, count, **bound))
    return int(getattr(link.settings, name)) - 1


def _pointers(link: Here, finding: Finding) -> list[tuple[int, str]]:
    """The number of each message that a finding is about, and a link to its step."""
    pointers = []
    for index in finding.messages:
        page, step = divmod(index, MESSAGES_PER_PAGE)
        place = link.to(conversation=finding.conversation + 1, page=page + 1, step=step + 1)
        pointers.append((index + 1, place))
    return pointers
