"""What a talk is made of, and the rules that a stranger's talk must keep."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from ..widgets.bets import Bet, Option
from ..widgets.course import COURSE, SLIDE
from ..widgets.link import FOREIGN
from ..widgets.query import href

MAX_CUES = 100
MAX_OPTIONS = 6
MAX_LINES = 10
# In characters. At these lengths a slide still fits a projector, and a full talk fits its file.
LIMITS = {
    "title": 80,
    "text": 500,
    "poll": 200,
    "option": 80,
    "notes": 1500,
    "link": 2000,
    "until": 40,
}
_OF_A_TALK = ("present", "route", "cue", "paused")
_OPEN_AT_THE_END = ("failure-lab", "audit")
_PAGES = [lesson.url for lesson in COURSE]


def _tidy(text: str) -> str:
    lines = unicodedata.normalize("NFC", text).expandtabs(4).splitlines()
    return "\n".join(re.sub(r"[\x00-\x1f\x7f]", " ", line).rstrip() for line in lines).strip("\n")


Lines = Annotated[str, AfterValidator(_tidy)]
Line = Annotated[Lines, AfterValidator(lambda text: " ".join(text.split()))]
Label = Annotated[Line, Field(min_length=1, max_length=LIMITS["option"])]


class Poll(Bet):
    """A speaker's own question. Its `answer` is empty if it has no right one."""

    is_poll: ClassVar[bool] = True

    @property
    def is_crowded(self) -> bool:
        """Whether its slide needs smaller type."""
        return len(self.options) > 4 or len("".join(self.wording)) > 260


class Cue(BaseModel):
    """A link into the app, a poll, or else a text slide. The fields are the file's keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Line = ""  # links hold it, so a cue of ours that changes its page or steps needs a new one
    title: Line = Field("", max_length=LIMITS["title"])
    link: Line | None = Field(None, max_length=LIMITS["link"])
    until: Line = Field("", max_length=LIMITS["until"])  # the step at which a press moves on
    text: Lines = Field("", max_length=LIMITS["text"])
    poll: Line | None = Field(None, max_length=LIMITS["poll"])
    options: tuple[Label, ...] = Field((), fail_fast=True)
    answer: Line = ""
    notes: Lines = Field("", max_length=LIMITS["notes"])

    @field_validator("until", mode="before")
    @classmethod
    def _may_be_a_number(cls, step: object) -> object:
        return str(step) if type(step) is int and 0 < step < 1000 else step

    @field_validator("id")
    @classmethod
    def _fits_a_link(cls, id: str) -> str:
        if id and not re.fullmatch("[a-z][a-z0-9-]{0,39}", id):
            raise ValueError("should be up to 40 of a–z, 0–9 and hyphens, and start with a letter")
        return id

    @field_validator("link")
    @classmethod
    def _leads_into_the_app(cls, link: str) -> str:
        """Rebuilt from a page's name and its parameters, so nothing else in it can survive."""
        if not link:
            raise ValueError("is empty. Copy one from Share, on the page that you want")
        if re.match(r"[^/?]*:|//", link):
            raise ValueError(
                "leads out of this app. Write it from the page’s name on, as in /softmax?logits=2,1"
            )
        parts = urlsplit(link)
        page = parts.path.removeprefix("./").strip("/")
        if page not in _PAGES:
            raise ValueError(f"names no page of the course. They are /{', /'.join(_PAGES)}")
        given: dict[str, list[str]] = {}
        for name, value in parse_qsl(parts.query, keep_blank_values=True):
            if name not in _OF_A_TALK and not name.startswith(FOREIGN):
                given.setdefault(name, []).append(value)
        rebuilt = href(page, **{name: ",".join(values) for name, values in given.items()})[1:]
        if len(rebuilt) > LIMITS["link"]:
            raise ValueError(f"is longer than {LIMITS['link']:,} characters")
        return rebuilt

    @field_validator("text")
    @classmethod
    def _fits_a_slide(cls, text: str) -> str:
        if text.count("\n") >= MAX_LINES:
            raise ValueError(f"has more than {MAX_LINES} lines. Split it over two slides")
        return text

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        is_link, is_poll = self.link is not None, self.poll is not None
        for broken, why in (
            (is_link + is_poll + bool(self.text) > 1, "give it only one of link, text and poll"),
            (not (is_link or is_poll or self.title or self.text), "it has nothing to show"),
            (self.until and not is_link, "until needs a link"),
            (self._ends_before_it_starts, "until should be later than the link’s step"),
            ((self.options or self.answer) and not is_poll, 'it needs poll = "Your question?"'),
            (is_poll and not self.poll, "the poll has no question"),
            (
                is_poll and not 2 <= len(self.options) <= MAX_OPTIONS,
                f"a poll needs 2 to {MAX_OPTIONS} options, and this has {len(self.options)}",
            ),
            (len(set(self.options)) < len(self.options), "two options are the same"),
            (
                self.answer and self.answer not in self.options,
                f"the answer “{self.answer[:40]}” is not one of the options",
            ),
        ):
            if broken:
                raise ValueError(why)
        return self

    @property
    def _ends_before_it_starts(self) -> bool:
        first, last = self.steps
        are_numbers = all(re.fullmatch("[0-9]{1,9}", step) for step in self.steps)
        return bool(last) and (first == "last" or (are_numbers and int(last) < int(first)))

    @property
    def url(self) -> str:
        return SLIDE.url if self.link is None else urlsplit(self.link).path.strip("/")

    @property
    def parameters(self) -> dict[str, str]:
        if self.poll:
            return {"reveal": "0"}
        given = dict(parse_qsl(urlsplit(self.link or "").query, keep_blank_values=True))
        return {"step": "1"} | given if self.until and self.url in _OPEN_AT_THE_END else given

    @property
    def steps(self) -> tuple[str, str]:
        return self.parameters.get("step", ""), self.until

    @property
    def as_poll(self) -> Poll | None:
        if not self.poll:
            return None
        # A late vote must not fit the next asking. Phones see the id, so it holds no answer.
        id = hashlib.sha256(repr((self.id, self.poll, self.options)).encode()).hexdigest()[:12]
        options = tuple(Option(str(n), label, "") for n, label in enumerate(self.options, 1))
        answer = next((option.id for option in options if option.label == self.answer), "")
        return Poll(id, self.poll, options, answer, href(SLIDE.url))


@dataclass(frozen=True)
class Talk:
    title: str
    cues: tuple[Cue, ...]

    def poll_at(self, cue: Cue) -> Poll | None:
        """A question that is asked again keeps its answer for the last time."""
        same = [each for each in self.cues if (each.poll, each.options) == (cue.poll, cue.options)]
        answer = next((each.answer for each in reversed(same) if each.answer), "")
        return cue.model_copy(update={"answer": answer if cue is same[-1] else ""}).as_poll

    def as_data(self) -> dict[str, Any]:
        """As the file and the browser hold it."""
        cues = [cue.model_dump(mode="json", exclude_defaults=True) for cue in self.cues]
        return {"title": self.title, "cue": cues}
