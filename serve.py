"""The app with a faster first visit. Start it with `streamlit run serve.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from web import first_page
from web.compression import CompressedFiles
from web.internals import STATIC, open_the_browser


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    open_the_browser()
    yield


base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
app = st.App(
    "app.py",
    lifespan=lifespan,
    routes=first_page.routes(base),
    middleware=[Middleware(CompressedFiles, folder=STATIC, at=f"{base}/static")],
)
