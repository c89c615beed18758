"""A bad network between a browser and one of our own servers."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, server):
        self.lag = 0.0  # seconds for a round trip
        self.url = ""
        self._target = urlsplit(server.url).port
        self._loop = asyncio.new_event_loop()
        self._writers, self._refusing, self._losing = set(), False, set()

    def lose(self, *directions):
        """Swallow what goes "up" or "down". Neither end can tell, until the cut."""
        self._losing = set(directions)

    def cut(self):
        self._refusing = True
        self._run(self._drop_connections())

    def mend(self):
        self._refusing, self._losing = False, set()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(10)

    async def _drop_connections(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    async def _listen(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    async def _stop(self):
        self._listener.close()
        await self._drop_connections()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, from_browser, to_browser):
        with suppress(OSError):
            if not self._refusing:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
                self._writers |= {to_browser, to_server}
                await asyncio.gather(
                    self._carry(from_browser, to_server, "up"),
                    self._carry(from_server, to_browser, "down"),
                )
        to_browser.close()

    async def _carry(self, reader, writer, direction):
        on_the_way = asyncio.Queue()

        async def deliver():
            while parcel := await on_the_way.get():
                await asyncio.sleep(parcel[0] - time.monotonic())
                if not writer.is_closing():
                    writer.write(parcel[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if direction not in self._losing:
                    on_the_way.put_nowait((time.monotonic() + self.lag / 2, data))
        on_the_way.put_nowait(None)
        await delivering


@contextmanager
def proxied(server):
    proxy = Proxy(server)
    thread = threading.Thread(target=proxy._loop.run_forever)
    thread.start()
    try:
        proxy._run(proxy._listen())
        yield proxy
        proxy._run(proxy._stop())
    finally:
        proxy._loop.call_soon_threadsafe(proxy._loop.stop)
        thread.join()
        proxy._loop.close()
