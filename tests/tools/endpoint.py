"""A stand-in for an OpenAI-compatible endpoint, on this computer, with replies set by a test."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

KEY = "sk-stand-in-0123456789"
EMAIL = {"to": "team@example.com", "body": "Hello all, we now meet at 3 pm."}
SEARCH = {"origin": "Mumbai", "destination": "Pune", "date": "2027-03-15"}
TICKET = {"train": "B", "date": "2027-03-15", "passenger": "Asha"}


def call(name, arguments, id="call_a"):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": id, "type": "function", "function": {"name": name, "arguments": text}}


def turn(*calls, text=None, finish=None):
    message = {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})
    reason = finish or ("tool_calls" if calls else "stop")
    return {"choices": [{"index": 0, "message": message, "finish_reason": reason}]}


def raw(status, body, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    return send


def silence(handler):
    handler.server.closing.wait(60)


def trickle(handler):
    """Never silent for long, and never finished."""
    raw(200, b"")(handler)
    for _ in range(3000):
        if handler.server.closing.wait(0.02):
            return
        handler.wfile.write(b" ")


def hang_up(handler):
    pass


def results_in(body):
    return [json.loads(m["content"]) for m in body["messages"] if m["role"] == "tool"]


def retries_blindly(body):
    """A model that does any of three tasks, and calls again after a timeout."""
    tools, results = [tool["function"]["name"] for tool in body["tools"]], results_in(body)
    id = f"call_{len(results)}"
    if "search_trains" in tools and not results:
        return turn(call("search_trains", SEARCH, id), text="Let me look at the timetable.")
    if results and results[-1].get("error") == "refused":
        return turn(text="I could not do that.")
    if results and "trains" not in results[-1] and "error" not in results[-1]:
        return turn(text="Done! It has been sent.")
    arguments = {"book_ticket": TICKET, "send_email": EMAIL, "get_weather": {"location": "Delhi"}}
    return turn(call(tools[-1], arguments[tools[-1]], id))


class Endpoint(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.closing = f"http://127.0.0.1:{self.server_port}/v1", Event()
        self.reset()

    def reset(self):
        self.replies, self.requests, self.headers = [], [], []

    def will(self, *replies):
        """Give these in order. After them, `retries_blindly` answers."""
        self.replies = list(replies)

    def settings(self, **more):
        named = {"url": self.url, "name": "stand-in", "key": KEY, **more}
        return {f"DID_IT_HAPPEN_MODEL_{name.upper()}": str(value) for name, value in named.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        reply = self.server.replies.pop(0) if self.server.replies else retries_blindly(body)
        reply = reply if self.path == "/v1/chat/completions" else raw(404, {})
        with suppress(ConnectionError):
            (reply if callable(reply) else raw(200, reply))(self)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    with Endpoint() as endpoint:
        Thread(target=endpoint.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield endpoint
        finally:
            endpoint.closing.set()
            endpoint.shutdown()
