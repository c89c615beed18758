"""The tabs under the MCP exchange."""

from functools import partial

import streamlit as st

from core.agent.names import Fault, Policy
from core.protocol.records import Plan, client_log

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.shell import Panel
from ...widgets.views import show
from .bench import call_a_tool
from .frames import ending_of, session_of
from .plugs import why_a_standard
from .settings import McpSettings
from .sides import models_side

Here = Link[McpSettings]
_view = partial(macro, "lessons/mcp/panels.html")
COMMAND = "did-it-happen-mcp"


def false_comforts(link: Here) -> None:
    booking = partial(Plan, "train", handshake=link.settings.handshake)
    plans = {
        "cancel": booking(Fault.DROP_RESPONSE),
        "error": booking(Fault.CRASH_AFTER_COMMIT),
        "hint": booking(Fault.DROP_RESPONSE, Policy.RETRY_NEW_ID, false_hint=True),
    }
    frames = {name: [p.json for p in session_of(plan).packets] for name, plan in plans.items()}
    listed = next(f["result"]["tools"] for f in frames["hint"] if "tools" in f.get("result", {}))
    hinted = next(tool for tool in listed if tool["name"] == "book_ticket")
    quoted = {
        "cancel": {name: frames["cancel"][-1][name] for name in ("method", "params")},
        "error": {name: frames["error"][-1]["result"][name] for name in ("isError", "content")},
        "hint": {name: hinted[name] for name in ("name", "annotations")},
    }
    quoted["cancel"]["params"].pop("_meta", None)
    cases = [(n, quoted[n], session_of(plan).run, ending_of(plan)) for n, plan in plans.items()]
    show(_view("false_comforts")(cases), key="comforts")


def every_frame(link: Here) -> None:
    packets = session_of(link.settings.plan).packets
    show(_view("log")(packets), key="log")
    if not link.view.present:
        label = "Download the client’s log, for the audit page"
        st.download_button(label, client_log(packets), "mcp.jsonl", on_click="ignore")


def own_client(_link: Here) -> None:
    settings = {"mcpServers": {"did-it-happen": {"command": COMMAND}}}
    show(_view("own_client")(COMMAND, settings), key="own-client")


PANELS: dict[str, Panel[McpSettings]] = {
    "why": ("Why a standard?", why_a_standard),
    "call": ("Call a tool yourself", call_a_tool),
    "model": ("The model’s side", models_side),
    "promises": ("What MCP does not promise", false_comforts),
    "frames": ("Every frame", every_frame),
    "client": ("Use your own client", own_client),
}
