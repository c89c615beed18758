"""Edit a tool's arguments, and read what the real server answers. Nothing here is cached."""

import json

import streamlit as st

from core.protocol.by_hand import MAX_LENGTH, call_by_hand

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .examples import EXAMPLES
from .settings import McpSettings
from .shorten import shortened


def call_a_tool(link: Link[McpSettings]) -> None:
    example = link.settings.call
    _, tool, arguments = EXAMPLES[example]
    with controls("mcp-call"):
        labels = {name: label for name, (label, _, _) in EXAMPLES.items()}
        menu("Start from", labels, link.bind("call"))
        typed = st.text_input(
            f"Arguments of `{tool}`, as JSON. Edit, then press Enter",
            json.dumps(arguments, ensure_ascii=False),
            max_chars=MAX_LENGTH,
            key=f"mcp-arguments-{example}",
        )
    exchange = call_by_hand(tool, typed, link.settings.handshake)
    request, response = shortened(exchange.request), shortened(exchange.response)
    view = macro("lessons/mcp/panels.html", "exchange")
    show(view(request, response, exchange.database), key="exchange")
