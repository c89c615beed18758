"""The control that both exchange pages share."""

from typing import Any

import streamlit as st

from core.agent.names import Fault

from ...widgets.link import Link


def drop_toggle(link: Link[Any]) -> None:
    def as_changes(dropped: bool) -> dict[str, str]:
        return {"fault": (Fault.DROP_RESPONSE if dropped else Fault.NONE).value}

    dropped = link.settings.fault == Fault.DROP_RESPONSE
    st.toggle("Drop the response", **link.bind_value("fault", dropped, as_changes))
