"""A box for one file. Streamlit's own hides why a file is too large, and never tells the page."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from .markup import macro
from .views import show

_ROUND = "upload-round"


def upload_box(
    label: str,
    *,
    key: str,
    megabytes: int,
    on_file: Callable[[bytes | None], None],
    on_refusal: Callable[[str], None],
) -> None:
    """`on_file` gets None when the file is taken out of the box."""
    box = f"{key}-{st.session_state.get(_ROUND, 0)}"
    label = f"{label} of up to {megabytes} MB"

    def refuse(_action: str) -> None:
        empty_upload_box()
        on_refusal(f"That file is larger than {megabytes} MB, the limit, so it was not read.")

    def take() -> None:
        file = st.session_state[box]
        # A file that was taken out before this ran leaves a marker in its place.
        on_file(file.getvalue() if isinstance(file, UploadedFile) else None)

    with st.container(gap="xxsmall"):
        heading = macro("widgets/templates/parts.html", "upload_label")(label)
        show(heading, key=key, kind="uploadLimit", on_action=refuse, bytes=megabytes * 10**6)
        st.file_uploader(
            label, key=box, max_upload_size=megabytes, on_change=take, label_visibility="collapsed"
        )


def empty_upload_box() -> None:
    """A new key is how Streamlit empties an uploader."""
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1
