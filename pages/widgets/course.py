"""The pages, and the short course through them. The menu, the map and the onward links read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    from .link import Link

PAGES = Path(__file__).parents[1]
NAVIGATION_BUILT = "navigation_built"


@dataclass(frozen=True)
class Lesson:
    url: str
    section: str
    name: str
    question: str

    @property
    def short_course(self) -> bool:
        return self in _STOPS

    @property
    def deeper(self) -> bool:
        return self.section in {"Predict", "Act", "Verify"} and not self.short_course

    @property
    def script(self) -> Path:
        # Named as its URL: that is how Streamlit finds a page on a server's first request.
        return PAGES / f"{self.url or 'start'}.py"


COURSE = (
    Lesson("", "", "Start", "The agent says it is done. Is it?"),
    Lesson("tokens", "Predict", "Tokens", "What does the model receive?"),
    Lesson("attention", "Predict", "Attention", "How does context change a word?"),
    Lesson("softmax", "Predict", "Softmax", "How do scores become a choice?"),
    Lesson("generate", "Predict", "Generate", "Why is likely not the same as true?"),
    Lesson("tool-call", "Act", "Tool call", "Who runs the tool?"),
    Lesson("agent-loop", "Act", "Agent loop", "What makes it an agent?"),
    Lesson("mcp", "Act", "MCP", "What does MCP change, and what does it leave to you?"),
    Lesson("failure-lab", "Verify", "Failure lab", "The reply is lost. Did it happen?"),
    Lesson(
        "your-call", "Verify", "Your call", "You are the application: what do you tell the user?"
    ),
    Lesson("every-failure", "Verify", "Every failure", "Does the rule hold under every fault?"),
    Lesson("write-it", "Verify", "Write it", "Can you write the rule yourself?"),
    Lesson("grounding", "Verify", "Grounding", "May this answer be shown?"),
    Lesson("audit", "Verify", "Audit", "What does my own agent’s transcript prove?"),
    Lesson("recap", "Finish", "Recap", "Can I tell these apart now?"),
)
ROOM = Lesson("room", "Finish", "Room", "What does the room think?")
TEACH = Lesson("teach", "Finish", "Teach", "Give a talk, or teach a class")
SLIDE = Lesson("slide", "Finish", "Slide", "A slide of a talk")
SPEAKER = Lesson("speaker", "Finish", "Speaker’s view", "Speaker’s view")
UNLISTED = (SLIDE, SPEAKER)  # only a talk leads to them
LESSONS = {lesson.url: lesson for lesson in (*COURSE, ROOM, TEACH, *UNLISTED)}


@dataclass(frozen=True)
class Stop:
    """A lesson, as the course’s links open it."""

    lesson: Lesson
    query: str = ""
    minutes: int = 0
    title: str = ""  # if this query makes the page ask another question

    @property
    def href(self) -> str:
        return f"./{self.lesson.url}?{self.query}".removesuffix("?")

    @property
    def question(self) -> str:
        return self.title or self.lesson.question

    @property
    def invitation(self) -> str:
        return f"Next: {self.title or self.lesson.name}"


SHORT_COURSE = (
    Stop(LESSONS["tool-call"], "step=1", 3),
    Stop(LESSONS["agent-loop"], "step=1", 3),
    Stop(LESSONS["softmax"], "story=done", 3, "Why did it say “Done”?"),
    Stop(LESSONS["failure-lab"], "scenario=train&step=1", 5),
    Stop(LESSONS["your-call"], "", 6),
    Stop(LESSONS["recap"], "", 5),
)
_STOPS = {stop.lesson: stop for stop in SHORT_COURSE}
DEEPER = tuple(lesson for lesson in COURSE if lesson.deeper)


def stop_at(lesson: Lesson) -> Stop:
    return _STOPS.get(lesson) or Stop(lesson)


def _branches_from(lesson: Lesson) -> Stop | None:
    """A lesson's own stop. A deeper one has the last stop of its section."""
    in_section = [stop for stop in SHORT_COURSE if stop.lesson.section == lesson.section]
    return _STOPS.get(lesson) or (in_section[-1] if in_section else None)


def next_stop(link: "Link[Any]") -> Stop | None:
    """Where the short course goes on from this page. None at its end."""
    here = _branches_from(link.lesson)
    ahead = SHORT_COURSE[SHORT_COURSE.index(here) + 1 :] if here else SHORT_COURSE
    return ahead[0] if ahead else None


def stop_before(lesson: Lesson) -> Stop:
    """For a visitor who came from nowhere in the course."""
    order = (COURSE[0], *_STOPS) if lesson.short_course else COURSE
    return stop_at(order[order.index(lesson) - 1])


def deeper_from(lesson: Lesson) -> tuple[Lesson, ...]:
    """The side trips that start here. The end of the short course offers them all."""
    if lesson.deeper:
        return DEEPER[DEEPER.index(lesson) + 1 :][:1]
    if lesson == SHORT_COURSE[-1].lesson:
        return DEEPER
    return tuple(other for other in DEEPER if _branches_from(other) == stop_at(lesson))


def navigation() -> st.Page:
    def page(lesson: Lesson, number: str = "") -> st.Page:
        url, title = lesson.url, number + lesson.name
        return st.Page(
            lesson.script,
            title=title,
            url_path=url or None,
            default=not url,
            visibility="hidden" if lesson in UNLISTED else "visible",
        )

    menu = {
        "": [page(COURSE[0])],
        "Short course": [page(lesson, f"{n} · ") for n, lesson in enumerate(_STOPS, 1)],
        "Go deeper": [page(lesson) for lesson in DEEPER],
        "In class": [page(lesson) for lesson in (ROOM, TEACH, *UNLISTED)],
    }
    st.session_state[NAVIGATION_BUILT] = True
    return st.navigation(menu, position="top")
