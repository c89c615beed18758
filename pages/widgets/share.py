"""A link and a QR code for the exact state, which only the browser knows."""

from typing import Any

import segno
import streamlit as st
from markupsafe import Markup

from .answers import answering
from .course import COURSE
from .link import Link
from .markup import macro
from .views import show

MAX_QR_LENGTH, MAX_LINK_LENGTH = 1200, 20_000
_KEY = "link_to_share"


def qr_code(url: str) -> Markup:
    """Always dark on white, which is what phone cameras expect."""
    code = segno.make(url, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", dark="#000", border=3))


def share_dialog(link: Link[Any]) -> None:
    """The browser opens the dialog and sends its link; the server answers with the code."""

    def remember(url: str) -> None:
        st.session_state[_KEY] = url[:MAX_LINK_LENGTH]

    # A fragment, so that asking for a code redraws nothing else.
    @st.fragment
    def dialog() -> None:
        url = st.session_state.pop(_KEY, "")
        fits = url.isascii() and 0 < len(url) <= MAX_QR_LENGTH
        html = macro("widgets/templates/parts.html", "share")(link.lesson in COURSE)
        code = qr_code(url) if fits else "This link is too long for a QR code."
        with answering(link, "page"):
            show(html, key="share", kind="share", on_action=remember, link=url, code=url and code)

    dialog()
