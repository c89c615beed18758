"""One session of our own server's log: what its client saw, beside what happened."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..readers.common import Record, record, records, word
from ..readers.mcp import frame_id
from ..types import Exchange, Happened, Ledger, Saw, Ticket

BOOK, STATUS = "book_ticket", "booking_status"
_SEEN_AS = {"receipt": Saw.RECEIPT, "not_found": Saw.NOT_FOUND, "refusal": Saw.REFUSAL}
MAX_WORD = 200


@dataclass
class _Request:
    books: bool
    arguments: Record
    operation: str  # as the service names it
    happened: Happened
    reply: Saw = Saw.NOTHING  # as it was sent
    saw: Saw = Saw.NOTHING

    def order(self, routes: Record) -> tuple[str, ...]:
        """Another train on the same route is still the same journey."""
        train, date, passenger = (
            word(self.arguments.get(n)) for n in ("train", "date", "passenger")
        )
        return word(routes.get(train)) or train, date, passenger.casefold()


def ledger_of(lines: Iterable[Record], conversation: int) -> Ledger:
    requests: list[_Request] = []
    unanswered: dict[str, _Request] = {}  # by JSON-RPC id
    arrived: dict[str, list[_Request]] = {}  # bookings that have not been served, by operation
    saved: set[str] = set()
    tickets: list[Record] = []
    routes: Record = {}
    for line in lines:
        frame = record(line.get("frame"))
        id = frame_id(frame.get("id"))
        if "routes" in line:
            routes = record(line["routes"])
        elif "tickets" in line:
            tickets, operation = records(line["tickets"]), word(line.get("operation_id"))
            saved.add(operation)
            if waiting := arrived.get(operation):
                waiting.pop(0).happened = Happened.BOOKED
        elif line.get("from") == "client":
            if request := _request_in(frame, lost=bool(line.get("lost"))):
                requests.append(request)
                unanswered[id] = request
                if request.books and not line.get("lost"):
                    arrived.setdefault(request.operation, []).append(request)
        elif "method" not in frame and (request := unanswered.pop(id, None)):
            signed = record(record(frame.get("result")).get("structuredContent"))
            request.reply = _SEEN_AS.get(word(signed.get("kind")), Saw.ERROR)
            request.saw = Saw.NOTHING if line.get("lost") else request.reply
            if (waiting := arrived.get(request.operation)) and waiting[0] is request:
                waiting.pop(0)
                if request.operation in saved and request.reply is not Saw.REFUSAL:
                    request.happened = Happened.REPEATED
    asked, in_doubt = _orders(requests, routes)
    exchanges = tuple(map(_exchange, requests))
    return Ledger(conversation, asked, in_doubt, exchanges, tuple(map(_ticket, tickets)))


def _request_in(frame: Record, *, lost: bool) -> _Request | None:
    params = record(frame.get("params"))
    if frame.get("method") != "tools/call" or params.get("name") not in (BOOK, STATUS):
        return None
    arguments = record(params.get("arguments"))
    id = frame.get("id")
    id = int(id) if isinstance(id, float) and id.is_integer() else id  # as some tools save 2
    operation = word(arguments.get("operation_id")) or f"request-{word(id)}"
    happened = Happened.NEVER_ARRIVED if lost else Happened.NO_CHANGE
    return _Request(params["name"] == BOOK, arguments, operation, happened)


def _orders(requests: Iterable[_Request], routes: Record) -> tuple[int, int]:
    """How many tickets the client asked for, and for how many of them it has seen no receipt."""
    asked = 0
    known: dict[str, tuple[str, ...]] = {}  # by operation
    in_doubt: set[tuple[str, ...]] = set()
    for request in requests:
        if request.books and request.reply is not Saw.REFUSAL and request.operation not in known:
            order = known[request.operation] = request.order(routes)
            asked += order not in in_doubt
            in_doubt.add(order)
        if request.saw is Saw.RECEIPT:
            in_doubt.discard(known.get(request.operation, ()))
    return asked, len(in_doubt)


def _exchange(request: _Request) -> Exchange:
    train, own_id = (word(request.arguments.get(n))[:MAX_WORD] for n in ("train", "operation_id"))
    return Exchange(request.books, train, own_id, request.saw, request.happened)


def _ticket(row: Record) -> Ticket:
    train, date, passenger = (word(row.get(n))[:MAX_WORD] for n in ("train", "date", "passenger"))
    fare = row.get("fare")
    return Ticket(
        train, date, passenger, fare if isinstance(fare, int) and 0 <= fare < 10**6 else 0
    )
