"""Streamlit sends its scripts uncompressed, because it would compress them for each request."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response, StreamingResponse
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TYPES = {".js": "application/javascript", ".css": "text/css"}
LEVEL = 6  # 9 saves another 0.4%, and keeps the first visitor waiting
CHUNK_BYTES = 64 * 1024
_GZIP = re.compile(r"(^|,)\s*gzip\s*(,|$|;\s*q=0?\.?0*[1-9])", re.IGNORECASE)
_is_not_modified = StaticFiles().is_not_modified


class CompressedFiles:
    """Answers for the scripts and styles in `folder`, whose names must change with their content.

    They are listed at the start, so no request can add to what is kept.
    """

    def __init__(self, app: ASGIApp, folder: Path, at: str) -> None:
        self._app = app
        self._files = {
            f"{at}/{path.relative_to(folder).as_posix()}": _File(path)
            for path in folder.rglob("*")
            if path.suffix in TYPES
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = self._files.get(scope["path"]) if scope.get("method") in {"GET", "HEAD"} else None
        if file is None:
            await self._app(scope, receive, send)
            return

        async def send_varying(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).add_vary_header("Accept-Encoding")
            await send(message)

        asked = Headers(scope=scope)
        wants_gzip = _GZIP.search(asked.get("Accept-Encoding", "")) and "Range" not in asked
        answer = await file.response(asked) if wants_gzip else self._app
        await answer(scope, receive, send_varying)


class _File:
    def __init__(self, path: Path) -> None:
        self._path, self._lock, self._gzipped = path, asyncio.Lock(), b""

    async def response(self, asked: Headers) -> Response:
        headers = {
            "Cache-Control": "public, immutable, max-age=31536000",
            "ETag": f'"{self._path.name}.gz"',
        }
        if _is_not_modified(Headers(headers), asked):
            return NotModifiedResponse(Headers(headers))
        async with self._lock:
            self._gzipped = self._gzipped or await run_in_threadpool(self._compress)
        headers |= {"Content-Encoding": "gzip", "Content-Length": str(len(self._gzipped))}
        return StreamingResponse(self._chunks(), 200, headers, TYPES[self._path.suffix])

    def _compress(self) -> bytes:
        return gzip.compress(self._path.read_bytes(), LEVEL, mtime=0)

    async def _chunks(self) -> AsyncIterator[bytes]:
        """Sent whole, the file would be copied into each slow phone's buffer."""
        for start in range(0, len(self._gzipped), CHUNK_BYTES):
            yield self._gzipped[start : start + CHUNK_BYTES]
