"""Redraw one visitor's fragment from another visitor's thread, so that phones need not poll.

Streamlit has no public way to do this. A browser test notices if an upgrade breaks it, and the
phones' slow poll would still carry a room.
"""

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx

from .rooms import Wake


def waker() -> Wake | None:
    """Call this inside a fragment. Waking does nothing once the visitor has left that page."""
    context, fragment = get_script_run_ctx(), ThreadState.get().fragment_id
    if not (context and fragment):
        return None
    session_id = context.session_id
    rerun = ClientState(
        query_string=context.query_string,
        page_script_hash=context.page_script_hash,
        fragment_id=fragment,
        is_auto_rerun=True,
    )

    def wake() -> None:
        if Runtime.exists() and (session := Runtime.instance().get_app_session(session_id)):
            session._call_soon_on_event_loop(lambda: session.request_rerun(rerun))

    return wake
