"""HTML from Jinja2 templates. Everything is escaped, so a visitor's text stays text."""

import html
import inspect
import json
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from .course import PAGES
from .query import href
from .terms import MEANINGS, with_terms

# A status is always a word, an icon and a colour.
STATUSES = {
    "NOT_ATTEMPTED": ("plain", "–"),
    "REJECTED": ("bad", "✕"),
    "PENDING": ("unsure", "…"),
    "UNKNOWN": ("unsure", "?"),
    "CONFIRMED": ("app", "✓"),
    "ANSWERED": ("app", "✓"),
    "UNCHANGED": ("db hollow", "○"),
    "CHANGED": ("db", "●"),
}
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")')
_FORMATTER = HtmlFormatter(nowrap=True, classprefix="code-")


def macro(template: str, name: str) -> Callable[..., Markup]:
    """A macro of a template under pages/, as a function. One of four arguments needs a `View`."""
    found: Callable[..., Markup] = getattr(_TEMPLATES.get_template(template).module, name)
    return found


@dataclass(frozen=True)
class View:
    """The typed arguments of a large macro: a subclass has one field for each."""

    drawn_by: ClassVar[tuple[str, str]]  # the template and its macro

    def html(self) -> Markup:
        return macro(*self.drawn_by)(**vars(self))


def layout_json(value: object, width: int = 60, indent: int = 0) -> str:
    """Valid JSON that keeps on one line whatever fits, so that a message fits a slide."""
    flat = json.dumps(value, ensure_ascii=False)
    if indent + len(flat) <= width or not isinstance(value, dict | list) or not value:
        return flat
    if isinstance(value, list):
        parts, ends = [layout_json(item, width, indent + 1) for item in value], "[]"
    else:
        parts, ends = [_member(name, item, width, indent + 1) for name, item in value.items()], "{}"
    lines = [parts[0]]
    for part in parts[1:]:
        if "\n" not in lines[-1] + part and indent + len(lines[-1] + part) + 4 <= width:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    return ends[0] + (",\n" + " " * (indent + 1)).join(lines) + ends[1]


def _member(name: str, value: object, width: int, indent: int) -> str:
    key = json.dumps(name, ensure_ascii=False)
    beside = f"{key}: {json.dumps(value, ensure_ascii=False)}"
    if indent + len(beside) <= width or not isinstance(value, dict | list):
        return beside
    return f"{key}:\n{' ' * (indent + 1)}{layout_json(value, width, indent + 1)}"


def coloured_json(value: object, width: int = 60) -> Markup:
    """Names are dimmed, so that the values stand out."""
    parts = _JSON_STRING.split(layout_json(value, width))  # other, string, other, string, ...
    shown = [html.escape(part) for part in parts]
    for index in range(1, len(parts), 2):
        if parts[index + 1].startswith(":"):
            shown[index] = f'<span class="code-nt">{shown[index]}</span>'
    return Markup("".join(shown))


def coloured_python(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), _FORMATTER).rstrip())


@lru_cache(maxsize=64)
def coloured_source(function: Callable[..., Any]) -> Markup:
    return coloured_python(textwrap.dedent(inspect.getsource(function)))


class _OneLine(Extension):
    """A template's line breaks and indentation become one space, even in a `pre`.

    The formatter puts them wherever a space stood, and they would travel with every frame.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = token._replace(value=re.sub(r" *\n[ \n]*", " ", token.value))
            yield token


_TEMPLATES = Environment(
    loader=FileSystemLoader(PAGES),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    extensions=[_OneLine],
)
# The browser carries the projector view and a talk into any link that does not name its own.
_TEMPLATES.globals |= {
    "href": href,
    "href_outside": partial(href, present=False, route="", cue=1),
    "STATUSES": STATUSES,
    "MEANINGS": MEANINGS,
}
_TEMPLATES.filters |= {
    "json": coloured_json,
    "source": coloured_source,
    "python": coloured_python,
    "terms": with_terms,
    # A long call breaks before its bracket, and not inside a word.
    "breakable": lambda call: Markup("<wbr>(").join(call.split("(")),
    "percent": lambda share, digits=2: f"{100 * share:.{digits}f}%",
}
