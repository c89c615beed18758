"""All that the server takes from Streamlit's internals. Check this file after an upgrade."""

import json
import re
from pathlib import Path

from markupsafe import Markup
from streamlit import cli_util, config, file_util
from streamlit.web.server import server_util

_FRONTEND = Path(file_util.get_static_dir())
STATIC = _FRONTEND / "static"  # each file's name holds a hash of its content


def open_the_browser() -> None:
    """As `streamlit run` does for a script, and does not for an `st.App`."""
    if config.get_option("server.headless"):
        return
    options = filter(config.is_manually_set, ("browser.serverAddress", "server.address"))
    address = next(map(config.get_option, options), "localhost")
    cli_util.open_browser(server_util.get_url(server_util.get_display_address(address)))


def component_scripts() -> list[str]:
    """Every view needs these, and Streamlit would ask for them only once the first has arrived."""
    chunks = json.loads((_FRONTEND / "manifest.json").read_bytes())

    def needed_by(name: str) -> set[str]:
        return {name}.union(*map(needed_by, chunks[name].get("imports", ())))

    (component,) = (name for name in chunks if name.endswith("/BidiComponent.tsx"))
    return sorted(chunks[name]["file"] for name in needed_by(component) - needed_by("index.html"))


class Index:
    """Streamlit's own first page, with room for ours."""

    def __init__(self, icon: str) -> None:
        html = (_FRONTEND / "index.html").read_text(encoding="utf-8")
        html = html.replace("./favicon.png", Markup.escape(icon))
        # A stylesheet for the screen would hold back the first paint.
        html = html.replace(
            'rel="stylesheet"', """rel="stylesheet" media="print" onload="this.media='all'" """
        )
        self._top, self._middle, self._end = re.split(
            r'<title>Streamlit</title>|(?=<div id="root">)', html
        )

    def filled(self, head: Markup, body: Markup) -> str:
        return "".join((self._top, head, self._middle, body, self._end))
