"""The first visitor's script changes how files are sent, while others are still loading theirs."""

import asyncio
import inspect

from starlette.responses import FileResponse
from streamlit.runtime import app_session

from pages.widgets.internals import lighten_streamlit

KB = 1024


def pieces_sent(path, on_start=lambda: None):
    pieces = []

    async def send(message):
        if message["type"] == "http.response.start":
            asyncio.get_running_loop().call_soon(on_start)  # runs during the first read
        else:
            pieces.append(len(message["body"]))

    scope = {"type": "http", "method": "GET", "headers": []}
    asyncio.run(FileResponse(path)(scope, asyncio.Event().wait, send))
    return pieces


def test_a_file_under_way_arrives_whole_and_the_next_in_larger_pieces(tmp_path, monkeypatch):
    # As in a fresh process, whatever other tests have run.
    monkeypatch.setattr(FileResponse, "chunk_size", 64 * KB)
    for owner, name in ((FileResponse, "__init__"), (app_session, "_populate_theme_msg")):
        monkeypatch.setattr(owner, name, inspect.unwrap(getattr(owner, name)))
    (script := tmp_path / "index.js").write_bytes(bytes(300 * KB))
    assert sum(pieces_sent(script, on_start=lighten_streamlit.__wrapped__)) == 300 * KB
    assert pieces_sent(script) == [256 * KB, 44 * KB]
