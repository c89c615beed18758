"""Put rendered HTML on the page. The script and styles travel once; each view only calls them."""

import json
from collections.abc import Callable
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from .course import PAGES
from .markup import macro

_WIDGETS = Path(__file__).parent


def _joined(suffix: str, first: Path) -> str:
    # Lower layers come first, so that a lesson may build on them.
    layers = ("widgets", "classroom", "shared", "lessons")
    others = [path for layer in layers for path in sorted((PAGES / layer).rglob(suffix))]
    return "\n".join(path.read_text(encoding="utf-8") for path in dict.fromkeys([first, *others]))


_STYLES = _joined("*.css", first=_WIDGETS / "css" / "base.css").encode()
_RUNTIME = st.components.v2.component(
    "runtime", js=_joined("*.js", first=_WIDGETS / "js" / "app.js"), isolate_styles=False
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
    _RUNTIME(key="runtime", data=_STYLES)


def show(
    html: Markup,
    *,
    key: str,
    kind: str = "static",
    on_action: Callable[[str], None] | None = None,
    **data: object,
) -> None:
    """Show rendered HTML. A click on `<button data-action="x">` calls `on_action("x")`.

    `kind` names the JavaScript behaviour that receives `data`. Plain strings are shown as text.
    """

    def act() -> None:
        action = st.session_state[key].get("action")
        if on_action and isinstance(action, str):
            on_action(action)

    # Bytes, because Streamlit imports pandas to inspect a dict.
    payload = json.dumps({"kind": kind, "html": Markup.escape(html), **data}).encode()
    _VIEW(key=key, data=payload, on_action_change=act if on_action else None)


def notice(text: str, *, key: str, tone: str = "unsure") -> None:
    """A message that may quote a visitor. `st.warning` would read it as Markdown."""
    show(macro("widgets/templates/parts.html", "notice")(text, tone), key=key)
