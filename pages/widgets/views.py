"""Put rendered HTML on the page. Scripts, styles and drawings travel once; views call them."""

import gzip
import json
from collections import deque
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from .course import PAGES
from .markup import macro

_LOADER = PAGES / "widgets" / "js" / "loader.js"
_BASE_STYLES = PAGES / "widgets" / "css" / "base.css"


def _sources(pattern: str) -> dict[Path, str]:
    # Lower layers come first, so that a lesson's styles may build on them.
    layers = ("widgets", "classroom", "shared", "lessons")
    paths = [path for layer in layers for path in sorted((PAGES / layer).rglob(pattern))]
    return {path: path.read_text(encoding="utf-8") for path in paths}


def _runtime_data() -> bytes:
    styles, scripts = _sources("*.css"), _sources("*.js")
    del scripts[_LOADER]
    joined = "\n".join([styles.pop(_BASE_STYLES), *styles.values()])
    modules = {path.relative_to(PAGES).as_posix(): text for path, text in scripts.items()}
    drawings = "".join(_sources("*.svg").values())
    runtime = json.dumps({"styles": joined, "drawings": drawings, "sources": modules})
    return gzip.compress(runtime.encode(), mtime=0)  # Streamlit's socket compresses nothing


_RUNTIME_DATA = _runtime_data()
_RUNTIME = st.components.v2.component(
    "runtime", js=_LOADER.read_text(encoding="utf-8"), isolate_styles=False
)
# A view may mount before the runtime has loaded, so it waits for it.
_VIEW = st.components.v2.component(
    "view",
    js="""export default async (component) => {
      if (!window.mountView) await new Promise((go) => addEventListener("runtime", go));
      return window.mountView(component);
    }""",
    isolate_styles=False,
)


def load_runtime() -> None:
    _RUNTIME(key="runtime", data=_RUNTIME_DATA)


def heard() -> deque[str]:
    """The ids of this visitor's latest actions. The browser resends one until it is named here."""
    ids: deque[str] = st.session_state.setdefault("heard_ids", deque(maxlen=8))
    return ids


def show(
    html: Markup,
    *,
    key: str,
    kind: str = "static",
    on_action: Callable[[str], None] | None = None,
    on_edit: Callable[[dict[str, Any]], None] | None = None,
    **data: object,
) -> None:
    """Show rendered HTML. A click on `<button data-action="x">` calls `on_action("x")`.

    `kind` names the JavaScript behaviour that receives `data`, and that may send `on_edit` an
    object. Plain strings are shown as text.
    """

    def act() -> None:
        # The last run may have removed this view while the browser still showed it.
        message, ids = st.session_state.get(key, {}).get("action"), heard()
        if not isinstance(message, dict) or (id := str(message.get("id"))[:40]) in ids:
            return
        action = message.get("action")
        if on_action and isinstance(action, str):
            on_action(action)
        elif on_edit and isinstance(action, dict):
            on_edit(action)
        ids.append(id)

    # Bytes, because Streamlit imports pandas to inspect a dict.
    payload = json.dumps({"key": key, "kind": kind, "html": Markup.escape(html), **data}).encode()
    _VIEW(key=key, data=payload, on_action_change=act if on_action or on_edit else None)


def unused_key(name: str) -> str:
    return f"{name}-{next(st.session_state.setdefault('key_numbers', count()))}"


def redraw(key: str, slot: DeltaGenerator, html: Markup) -> None:
    """Change a view that this run has drawn, in place. A key serves once, so a messenger goes."""
    with slot:
        show(Markup(), key=unused_key("redraw"), kind="redraw", view=key, redrawn=html)


def notice(text: str, *, key: str, tone: str = "unsure") -> None:
    """A message that may quote a visitor. `st.warning` would read it as Markdown."""
    show(macro("widgets/templates/parts.html", "notice")(text, tone), key=key)
