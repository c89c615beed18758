"""The HTML that opens a visit: a title, a link's preview, and a mark to show until the app does."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import quote

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse
from starlette.routing import Route

from pages.widgets.course import LESSONS, PAGES, Lesson
from pages.widgets.markup import macro

from .internals import Index, component_scripts

HERE = Path(__file__).parent
PREVIEW = HERE.parent / "docs" / "pictures" / "worlds.png"
DRAWINGS = PAGES / "shared" / "stage" / "drawings.svg"
_HOST = re.compile(r"([\w.-]+|\[[\da-f:.]+\])(:\d+)?", re.ASCII | re.IGNORECASE)
_TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined)


def routes(base: str) -> list[Route]:
    """One for each page, under the path `base`. Any other address is left to Streamlit."""
    ticket = macro("shared/shell.html", "mark")()
    index = Index(icon=f"data:image/svg+xml,{quote(ticket.strip())}")
    head, mark = _TEMPLATES.get_template("head.html"), _loading_mark(ticket)
    scripts = component_scripts()

    async def page(lesson: Lesson, request: Request) -> HTMLResponse:
        host = request.headers.get("Host", "")
        scheme = "https" if request.scope["scheme"] == "https" else "http"
        image = _HOST.fullmatch(host) and f"{scheme}://{host}{base}/preview.png"
        tags = Markup(head.render(lesson=lesson, image=image, scripts=scripts))
        return HTMLResponse(index.filled(tags, mark), headers={"Cache-Control": "no-cache"})

    async def preview(_: Request) -> FileResponse:
        return FileResponse(PREVIEW)

    gzipped = [Middleware(GZipMiddleware)]
    return [
        Route(f"{base}/preview.png", preview),
        *(
            Route(f"{base}/{url}", partial(page, lesson), middleware=gzipped)
            for url, lesson in LESSONS.items()
        ),
    ]


def _loading_mark(ticket: Markup) -> Markup:
    def colour(option: str) -> str:
        light, dark = (st.get_option(f"theme.{theme}.{option}") for theme in ("light", "dark"))
        return f"light-dark({light}, {dark})"

    def source(path: Path) -> str:
        return path.read_text(encoding="utf-8")

    styles = source(DRAWINGS.with_suffix(".css")) + source(HERE / "loading.css")
    html = _TEMPLATES.get_template("loading.html").render(
        ticket=ticket,
        colour=colour,
        styles=Markup(f"<style>{styles}</style>"),
        script=Markup(f"<script>{source(HERE / 'loading.js')}</script>"),
        symbols=_symbols_in(source(HERE / "loading.html"), source(DRAWINGS)),
    )
    return Markup(html)


def _symbols_in(picture: str, drawings: str) -> Markup:
    """The stage's drawings that a picture uses, and those that they use."""
    symbols = {
        found[1]: found[0]
        for found in re.finditer(r'<symbol id="(.+?)">.*?</symbol>', drawings, re.DOTALL)
    }

    def used_by(svg: str) -> set[str]:
        names = set(re.findall(r'href="#(.+?)"', svg))
        return names.union(*(used_by(symbols[name]) for name in names))

    return Markup("".join(symbols[name] for name in sorted(used_by(picture))))
