"""A stand-in for the Hugging Face hub on this computer, which can refuse, hang and stall."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from core.predict.models import SMALL


class Reply(BaseHTTPRequestHandler):
    def do_GET(self):
        self.name = self.path.rsplit("/", 1)[-1]
        self.server.asked.append((self.name, self.headers["Range"]))
        with suppress(ConnectionError):  # the client may have given up
            self.server.answers.get(self.name, whole)(self)

    do_HEAD = do_GET

    def begin(self, *, ranges=True):
        """Send the headers. Gives the file's first byte to send, and its size."""
        size = self.server.files[self.name].stat().st_size
        wanted = self.headers["Range"] if ranges else None
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if wanted else 0
        self.send_response(206 if wanted else 200)
        self.send_header("X-Repo-Commit", SMALL.revision)
        self.send_header("ETag", f'"{size}"')
        self.send_header("Content-Length", str(size - start))
        self.end_headers()
        return start, size

    def send(self, start, end):
        if end > start and self.command == "GET":
            with self.server.files[self.name].open("rb") as file:
                self.connection.sendfile(file, start, end - start)

    def log_message(self, *_):
        pass


def whole(reply):
    reply.send(*reply.begin())


def refuse(status):
    return lambda reply: reply.send_error(status)


def hang(reply):
    reply.server.release.wait(120)


def cut(reply):
    """Send nothing beyond the file's middle."""
    start, size = reply.begin()
    reply.send(start, size // 2)


def stall(reply):
    cut(reply)
    if reply.command == "GET":
        hang(reply)


@contextmanager
def stand_in_hub(files):
    """Serves `files` by name, each as `answers` says. `release` ends every hang."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Reply) as hub:
        hub.files, hub.answers, hub.asked, hub.release = dict(files), {}, [], threading.Event()
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield hub
        finally:
            hub.release.set()
            hub.shutdown()


@contextmanager
def closed_port():
    """The address of a port that is ours, and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def first_start(url, folder):
    """The settings of a server that has downloaded nothing yet."""
    return {"HF_ENDPOINT": url, "HF_HOME": str(folder), "HF_HUB_CACHE": str(folder)}
