"""The pages in course order. Navigation, the map and the onward links all read this list."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    from .link import Link

PAGES = Path(__file__).parents[1]
NAVIGATION_BUILT = "navigation_built"
# A data URL, because a Material icon as favicon is fetched from another host.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" '
    'rx="8" fill="#5a3fd0"/><text x="16" y="25" font-size="25" font-family="sans-serif" '
    'font-weight="bold" text-anchor="middle" fill="#fff">?</text></svg>'
)


@dataclass(frozen=True)
class Lesson:
    url: str
    section: str
    name: str
    question: str
    short_course: bool = False

    @property
    def deeper(self) -> bool:
        return self.section in {"Predict", "Act", "Verify"} and not self.short_course

    @property
    def script(self) -> Path:
        # Named as its URL: that is how Streamlit finds a page on a server's first request.
        return PAGES / f"{self.url or 'start'}.py"


COURSE = (
    Lesson("", "", "Start", "The agent says it is done. Is it?", True),
    Lesson("tokens", "Predict", "Tokens", "What does the model receive?"),
    Lesson("attention", "Predict", "Attention", "How does context change a word?"),
    Lesson("softmax", "Predict", "Softmax", "How do scores become a choice?", True),
    Lesson("generate", "Predict", "Generate", "Why is likely not the same as true?"),
    Lesson("tool-call", "Act", "Tool call", "Who runs the tool?", True),
    Lesson("agent-loop", "Act", "Agent loop", "What makes it an agent?", True),
    Lesson("mcp", "Act", "MCP", "What does MCP change, and what does it leave to you?"),
    Lesson("failure-lab", "Verify", "Failure lab", "The reply is lost. Did it happen?", True),
    Lesson(
        "your-call",
        "Verify",
        "Your call",
        "You are the application: what do you tell the user?",
        True,
    ),
    Lesson("every-failure", "Verify", "Every failure", "Does the rule hold under every fault?"),
    Lesson("grounding", "Verify", "Grounding", "May this answer be shown?"),
    Lesson("audit", "Verify", "Audit", "What does my own agent’s transcript prove?"),
    Lesson("recap", "Finish", "Recap", "Can I tell these apart now?"),
)
ROOM = Lesson("room", "Finish", "Room", "What does the room think?")
LESSONS = {lesson.url: lesson for lesson in (*COURSE, ROOM)}


@dataclass(frozen=True)
class Stop:
    """A lesson, as the short course opens it."""

    lesson: Lesson
    query: str
    minutes: int
    title: str = ""

    @property
    def href(self) -> str:
        return f"./{self.lesson.url}?{self.query}".removesuffix("?")

    @property
    def question(self) -> str:
        return self.title or self.lesson.question


SHORT_COURSE = (
    Stop(LESSONS["tool-call"], "step=1", 3),
    Stop(LESSONS["agent-loop"], "step=1", 3),
    Stop(LESSONS["softmax"], "story=done", 3, "Why did it say “Done”?"),
    Stop(LESSONS["failure-lab"], "scenario=train&step=1", 5),
    Stop(LESSONS["your-call"], "", 6),
    Stop(LESSONS["recap"], "", 5),
)


def next_stop(link: "Link[Any]") -> Stop | None:
    """Where the short course goes on from this page. None at its end."""
    ahead = COURSE[COURSE.index(link.lesson) + 1 :] if link.lesson in COURSE else ()
    stops = [stop.lesson for stop in SHORT_COURSE]
    if link.lesson in stops:
        return next(iter(SHORT_COURSE[stops.index(link.lesson) + 1 :]), None)
    return next((stop for stop in SHORT_COURSE if stop.lesson in ahead), None)


def navigation() -> st.Page:
    sections: dict[str, list[st.Page]] = {}
    for lesson in LESSONS.values():
        page = st.Page(
            lesson.script,
            title=f"{lesson.name} (deeper)" if lesson.deeper else lesson.name,
            url_path=lesson.url or None,
            default=not lesson.url,
        )
        sections.setdefault(lesson.section, []).append(page)
    st.session_state[NAVIGATION_BUILT] = True
    return st.navigation(sections, position="top")
