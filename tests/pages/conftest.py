import html
import json
import re
import sys
from functools import cache
from itertools import count
from urllib.parse import parse_qsl, urlsplit

import pytest
from streamlit.components.v2 import manifest_scanner
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest, app_test, local_script_runner

from pages.widgets.course import LESSONS
from tests.benchmarks.visitor import trigger
from tests.tools.server import ROOT

_STAMPS = count()
# A server does these once. AppTest would read every installed package's metadata for each visitor,
# and compile the scripts for each run.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)
app_test.ScriptCache = local_script_runner.ScriptCache = cache(ScriptCache)


def _words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup.replace("<wbr>", ""))).split())


class Opened:
    """A page run without a browser."""

    def __init__(self, link):
        self.app = AppTest.from_file(ROOT / "app.py", default_timeout=120).run()
        self.follow(link)

    def follow(self, link):
        """Arrive at a link, as the same visitor."""
        parts, stamp = urlsplit(link.removeprefix("./")), str(next(_STAMPS))
        self.app.switch_page(LESSONS[parts.path].script.relative_to(ROOT).as_posix())
        self.app.query_params = dict(parse_qsl(parts.query, keep_blank_values=True), _visit=stamp)
        self.app.run()
        return self

    def act(self, key, action, intent=None):
        """Send a view an action, as the browser's store does."""
        (view,) = (e for e in self.app.get("bidi_component") if e.proto.id.endswith(f"-{key}"))
        self.app._run(WidgetStates(widgets=[trigger(view.proto.id, action, intent)]))
        return self

    def set(self, name, value):
        """Edit the control with this name."""
        return self.act(self._row_of(name)["key"], {"name": name, "value": value})

    def value(self, name):
        return self._row_of(name)["fields"][name]["value"]

    def _row_of(self, name):
        (row,) = (view for view in self.views if name in view.get("fields", ()))
        return row

    @property
    def views(self):
        assert not self.app.exception
        sent = (element.proto for element in self.app.get("bidi_component"))
        return [json.loads(view.bytes) for view in sent if view.component_name == "view"]

    @property
    def parameters(self):
        """Those of the link that the browser would write."""
        return self.views[-1]["place"]["parameters"]

    @property
    def html(self):
        """What is on the page on arrival, with a stepper at its first step shown."""
        parts = [view["html"] + "".join(view.get("parts", {}).values()) for view in self.views]
        parts += [" ".join(v["frames"][v["start"] - 1]) for v in self.views if "frames" in v]
        parts += [v["details"][self._step - 1] for v in self.views if "details" in v]
        for view in self.views:
            if "screens" in view:
                screen = view["screens"][view["start"]]
                parts += [screen["board"], screen["words"], screen["choices"]]
        return "\n".join([*parts, self.stage])

    @property
    def _step(self):
        return next((view["start"] for view in self.views if "frames" in view), 1)

    @property
    def stage(self):
        """The pieces that stand on the stage, once it has come to rest."""
        for view in self.views:
            if "reels" in view:
                start = view.get("start", 0)
                reel = view["reels"][
                    list(view["screens"]).index(start) if "screens" in view else start
                ]
                return " ".join(view["pieces"][place] for scene in reel[-1:] for place in scene)
        return ""

    @property
    def text(self):
        """All but the choices inside closed menus."""
        return _words(re.sub(r"<select.*?</select>", "", self.html, flags=re.DOTALL))

    @property
    def panel(self):
        """The text of the open tab: all that stands between the row of tabs and the limits."""
        below_the_tabs = self.html.split('data-testid="tab"')[-1].split("</section>", 1)[1]
        return _words(below_the_tabs.split('<section class="card limits">')[0])

    @property
    def links(self):
        return [html.unescape(link) for link in re.findall(r'href="(\./[^"]*)"', self.html)]

    def shown(self, testid):
        """The text that follows each element with this test id, up to its first closing tag."""
        pattern = rf'data-testid="{testid}"[^>]*>\s*(?:<b aria-hidden.*?</b>)?(.*?)</'
        found = re.findall(pattern, self.html, re.DOTALL)
        return [_words(re.sub(r"<[^>]*>", "", text)) for text in found]


@pytest.fixture
def open_page(monkeypatch):
    # Streamlit leaves its last script there, and Hypothesis would draw on its constants.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    return Opened
