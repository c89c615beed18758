"""All that Python takes from Streamlit's internals. Check this file after an upgrade."""

import weakref
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

import streamlit as st
from starlette.responses import FileResponse
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx
from streamlit.runtime.state.session_state import SessionState

RETRY_SECONDS = 0.1


@dataclass(frozen=True)
class OpenTab:
    """One visitor's browser tab, as another visitor's thread can reach it."""

    id: str
    rerun: ClientState  # of the fragment that was being drawn, if any

    @property
    def is_here(self) -> bool:
        """Whether it is connected, and still shows that fragment."""
        session, fragment = self._session(), self.rerun.fragment_id
        return session is not None and (not fragment or session.has_fragment(fragment))

    def anywhere(self) -> "OpenTab":
        """The same tab, on whatever page it goes to."""
        return OpenTab(self.id, ClientState())

    def wake(self) -> None:
        """Redraw that fragment, so that the tab need not poll."""
        if session := self._session():
            session._call_soon_on_event_loop(lambda: self._wake_when_idle(session))

    def _wake_when_idle(self, session: AppSession) -> None:
        # Streamlit would merge this with a running change of page, and draw neither page.
        if session._scriptrunner is not None:
            session._event_loop.call_later(RETRY_SECONDS, self.wake)
        elif self.is_here:
            session.request_rerun(self.rerun)

    def _session(self) -> AppSession | None:
        """None while the tab is disconnected."""
        return Runtime.instance().get_app_session(self.id) if Runtime.exists() else None


def stop_if_asked() -> None:
    """End this script if its visitor has left or moved on. Any use of their state checks that."""
    st.session_state.get("link")


def empty_the_session_at_its_end() -> None:
    """Its state refers to itself, so a transcript would stay until the next full collection."""
    if "ending" not in st.session_state and (session := this_tab()._session()):
        weakref.finalize(session, _empty, session.session_state)
        st.session_state["ending"] = True


def _empty(state: SessionState) -> None:
    state.clear()
    state._new_widget_state.widget_metadata.clear()  # its callbacks


@cache
def lighten_streamlit() -> None:
    """Savings that count on a small host, where only app.py can make them."""
    _send_files_in_larger_pieces()
    _keep_the_theme()


def _send_files_in_larger_pieces() -> None:
    """Each piece of a static file costs a trip to a thread."""
    create = FileResponse.__init__

    # Set on each new response: one whose size changed during a read would end there, cut short.
    @wraps(create)
    def create_larger(response: FileResponse, *arguments: Any, **options: Any) -> None:
        create(response, *arguments, **options)
        response.chunk_size = 256 * 1024

    FileResponse.__init__ = create_larger  # type: ignore[method-assign, assignment]


def _keep_the_theme() -> None:
    """Streamlit works it out again for every rerun, at a seventh of a small one's cost."""
    populate = app_session._populate_theme_msg

    @cache
    def theme(section: str) -> CustomThemeConfig:
        populate(message := CustomThemeConfig(), section)
        return message

    @wraps(populate)
    def copy(msg: CustomThemeConfig, section: str = "theme") -> None:
        if theme(section).ByteSize():  # an empty section must stay unset
            msg.MergeFrom(theme(section))

    app_session._populate_theme_msg = copy


def public_address(url: str) -> str:
    """Community Cloud serves the app in a frame, under an inner path."""
    return url.replace("/~/+/", "/")


def this_tab() -> OpenTab:
    context = get_script_run_ctx()
    assert context, "Only a page's script has a tab."
    rerun = ClientState(
        query_string=context.query_string,
        page_script_hash=context.page_script_hash,
        fragment_id=ThreadState.get().fragment_id or "",
        is_auto_rerun=True,
    )
    return OpenTab(context.session_id, rerun)
