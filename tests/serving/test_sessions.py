"""A session leaves nothing behind, and its reruns share one theme."""

import asyncio
import sys
import weakref
from functools import partial

import pytest
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session

from core.serving.job import Job
from core.transcripts.example import EXAMPLE
from pages.lessons.audit.held import SHORT
from pages.widgets.internals import lighten_streamlit
from tests.benchmarks.visitor import connected
from tests.tools.server import serve
from tests.tools.until import until

# The real server, with no collector to come to the rescue.
WATCHED = """
import gc, sys
from streamlit.web import cli
from pages.lessons.audit import held

class Transcript(str):
    def __reduce__(self):
        return str, (str(self),)

    def __del__(self):
        print("freed", len(self), flush=True)

def advance(mine, advance=held.Held.advance):
    if type(mine.given) is str:
        mine.given = Transcript(mine.given)
    advance(mine)

gc.disable()
held.Held.advance = advance
cli.main(["run", "app.py", "--server.disconnectedSessionTTL=1", *sys.argv[1:]])
"""


@pytest.fixture(scope="module")
def server():
    with serve((sys.executable, "-c", WATCHED)) as running:
        yield running


@pytest.mark.parametrize(
    "text", [EXAMPLE, EXAMPLE + " " * SHORT, "Hello " * SHORT], ids=["short", "long", "unreadable"]
)
def test_a_transcript_is_freed_when_its_session_ends(server, text):
    def is_freed():
        return f"freed {len(text)}\n" in server.log.read_text()

    async def paste():
        async with connected(server, "audit?source=paste") as visitor:
            await visitor.submit("audit-paste-0", text, "FormSubmitter:audit-paste-Audit it")
            assert not is_freed()

    async def pass_by():
        """Streamlit clears out ended sessions only when another one ends."""
        async with connected(server, "recap"):
            pass

    asyncio.run(paste())
    assert until(lambda: asyncio.run(pass_by()) or is_freed())


def test_a_job_that_fails_lets_go_of_its_input():
    def fail(given, go_on):
        raise ValueError

    given = {"a transcript"}
    job, alive = Job(partial(fail, given)), weakref.ref(given)
    del given
    assert isinstance(job.future.exception(60), ValueError)
    assert until(lambda: alive() is None)


def test_the_theme_that_is_kept_is_the_one_that_streamlit_would_send():
    def sent(populate):
        theme = CustomThemeConfig()
        populate(theme)
        for section in ("light", "dark", "sidebar"):
            populate(getattr(theme, section), f"theme.{section}")
        return theme

    lighten_streamlit()
    kept = app_session._populate_theme_msg
    assert sent(kept) == sent(kept) == sent(kept.__wrapped__)
    assert sent(kept).dark.primary_color == "#9a84ff"
