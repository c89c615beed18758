"""A link and a QR code for the exact state, which only the browser knows."""

import segno
import streamlit as st
from markupsafe import Markup

from .markup import macro
from .views import show

MAX_QR_LENGTH = 1200
_KEY = "link_to_share"


def qr_code(url: str) -> Markup:
    """Always dark on white, which is what phone cameras expect."""
    code = segno.make(url, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", dark="#000", border=3))


def public_address(url: str) -> str:
    """Community Cloud serves the app in a frame, under an inner path."""
    return url.replace("/~/+/", "/")


def share_dialog() -> None:
    """The browser opens the dialog and sends its link; the server answers with the code."""

    def remember(url: str) -> None:
        st.session_state[_KEY] = url[: MAX_QR_LENGTH + 1]

    url = st.session_state.pop(_KEY, "")
    fits = url.isascii() and 0 < len(url) <= MAX_QR_LENGTH
    dialog = macro("widgets/templates/parts.html", "share")()
    code = qr_code(url) if fits else "This link is too long for a QR code."
    show(dialog, key="share", kind="share", on_action=remember, code=url and code)
