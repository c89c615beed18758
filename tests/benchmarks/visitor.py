"""A visitor with no browser, who speaks Streamlit's websocket protocol."""

import asyncio
import json
import secrets
import time
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx2
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

PATIENCE_SECONDS = 180


class PageError(Exception):
    pass


def trigger(view_id, action, intent=None):
    """What the browser's store sends for an action. A repeat has the same `intent`."""
    message = {"id": intent or secrets.token_hex(6), "action": action}
    events = json.dumps([{"event": "action", "value": message}])
    return WidgetState(id=f"$$STREAMLIT_INTERNAL_KEY_{view_id}__events", json_trigger_value=events)


class Visitor:
    def __init__(self, socket, link, url):
        self.socket, self.link, self.url = socket, urlsplit(link), url
        self.page_hash, self.session, self.joined_in = "", "", None
        self.ids, self.fragments = {}, {}  # by widget key
        self.views = {}  # the data of each view, by key
        self.cached = {}  # as a browser does, it keeps big messages and says which it has

    async def rerun(self, *states, fragment=""):
        """Ask for a rerun, and return the seconds until it has finished."""
        message = BackMsg()
        request = message.rerun_script
        request.query_string, request.fragment_id = self.link.query, fragment
        request.page_name, request.page_script_hash = self.link.path, self.page_hash
        request.cached_message_hashes.extend(self.cached)
        request.widget_states.widgets.extend(states)
        started = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        await self.run_finished()
        return time.perf_counter() - started

    async def follow(self, link):
        """Follow a link as the browser does: stamped, and with no new connection."""
        self.link = urlsplit(f"{link.removeprefix('./')}&_visit={time.monotonic_ns()}")
        self.page_hash, self.views = "", {}
        return await self.rerun()

    async def change(self, key, **value):
        return await self.rerun(
            WidgetState(id=self.ids[key], **value), fragment=self.fragments[key]
        )

    async def act(self, key, action):
        """Press a `data-action` button of a view."""
        return await self.rerun(trigger(self.ids[key], action), fragment=self.fragments[key])

    async def edit(self, row, name, value):
        """Change one field in a row of controls."""
        return await self.act(f"controls-{row}", {"name": name, "value": value})

    async def submit(self, box, text, button):
        typed = WidgetState(id=self.ids[box], string_value=text)
        pressed = WidgetState(id=self.ids[button], trigger_value=True)
        return await self.rerun(typed, pressed, fragment=self.fragments[box])

    async def upload(self, key, data):
        started, name = time.perf_counter(), secrets.token_hex(6)
        async with httpx2.AsyncClient(base_url=self.url, trust_env=False, timeout=None) as client:
            token = (await client.get("/_stcore/health")).cookies["_streamlit_xsrf"]
            path = f"/_stcore/upload_file/{self.session}/{name}"
            reply = await client.put(path, files={"file": data}, headers={"X-Xsrftoken": token})
            reply.raise_for_status()
        file = {"file_id": name, "name": name, "size": len(data)}
        await self.change(key, file_uploader_state_value={"uploaded_file_info": [file]})
        return time.perf_counter() - started

    async def run_finished(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._read(ForwardMsg.FromString(await self.socket.recv())):
                pass

    def _read(self, message):
        if message.metadata.cacheable:
            self.cached[message.hash] = message
        message = self.cached[message.ref_hash] if message.ref_hash else message
        match message.WhichOneof("type"):
            case "new_session":
                self.session = message.new_session.initialize.session_id
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                self._note(kind, getattr(message.delta.new_element, kind), message.delta)
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def _note(self, kind, element, delta):
        if kind == "exception":
            raise PageError(element.message)
        if name := getattr(element, "id", ""):
            key = name.split("-", 2)[-1]
            self.ids[key], self.fragments[key] = name, delta.fragment_id
            if kind == "bidi_component":
                self.views[key] = element.bytes


@asynccontextmanager
async def connected(server, link):
    """A visitor whose first page has finished drawing."""
    started = time.perf_counter()
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    options = {"max_size": None, "open_timeout": PATIENCE_SECONDS, "ping_interval": None}
    async with connect(address, subprotocols=["streamlit"], proxy=None, **options) as socket:
        visitor = Visitor(socket, link, server.url)
        await visitor.rerun()
        visitor.joined_in = time.perf_counter() - started
        yield visitor
