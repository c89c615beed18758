"""The service: a real SQLite database that remembers operation ids and signs its replies."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from ..events import Committed, EventKind, Handled, Record, Snapshot, Table
from ..messages import (
    REQUESTS,
    Answer,
    Arguments,
    Call,
    Json,
    NotFound,
    Receipt,
    ReceiptState,
    Refusal,
    Reply,
    Request,
    StatusQuery,
    is_for,
)

Database = sqlite3.Connection


class ToolError(Exception):
    """The service cannot do what was asked, and has changed nothing."""


class Crash(Exception):
    """The service died part-way through."""


class Store(Protocol):
    """A scenario's tables, and the SQL behind its tools."""

    @property
    def watch(self) -> str: ...

    def create(self, db: Database) -> None: ...

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json: ...

    def write(self, db: Database, arguments: Arguments) -> None: ...


def select(db: Database, query: str, parameters: Arguments | None = None) -> Table:
    cursor = db.execute(query, parameters or {})
    return Table(tuple([column[0] for column in cursor.description]), tuple(cursor))


@dataclass(frozen=True)
class Template:
    """A scenario's database before any write. A search builds it once, and each run copies it."""

    image: bytes  # empty where SQLite is too old to make one
    rows: Snapshot
    answers: dict[str, str] = field(default_factory=dict)  # to reads of those rows, as JSON


def template_of(store: Store) -> Template:
    with closing(_new_database(store)) as db:
        tables = [name for (name,) in db.execute(_TABLE_NAMES)]
        image = db.serialize() if hasattr(db, "serialize") else b""
        return Template(image, _snapshot(db, store, tables))


def look_up(store: Store, tool: str, arguments: Arguments) -> Json | None:
    """The true answer to a read, whether or not anyone asked. None if there is none."""
    with closing(_new_database(store)) as db:
        try:
            return store.read(db, tool, arguments)
        except ToolError:
            return None


def _new_database(store: Store, image: bytes = b"") -> Database:
    db = sqlite3.connect(":memory:", isolation_level=None)
    if image:
        db.deserialize(image)
    else:
        store.create(db)
        db.execute("CREATE TABLE operations (id TEXT PRIMARY KEY, receipt TEXT NOT NULL)")
    return db


def _snapshot(db: Database, store: Store, tables: Iterable[str]) -> Snapshot:
    rows = {name: select(db, f"SELECT * FROM {name}") for name in tables}
    return Snapshot(rows, select(db, store.watch))


@contextmanager
def open_service(
    store: Store, key: bytes, record: Record, template: Template | None = None
) -> Iterator["Service"]:
    """A service on a new in-memory database, which no other run can reach."""
    template = template or template_of(store)
    with closing(_new_database(store, template.image)) as db:
        yield Service(db, store, key, record, template)


class Service:
    def __init__(
        self, db: Database, store: Store, key: bytes, record: Record, template: Template
    ) -> None:
        self.db, self.store, self.key, self.record = db, store, key, record
        self._rows, self._answers = template.rows, template.answers
        self._changes_at_start = self._changes_seen = db.total_changes

    def snapshot(self) -> Snapshot:
        """The rows are read again only if SQLite has counted a change."""
        if self._changes_seen != self.db.total_changes:
            self._rows = _snapshot(self.db, self.store, self._rows.tables)
            self._changes_seen = self.db.total_changes
        return self._rows

    def answer(self, read: str) -> str:
        """JSON in and out. Until the first write, all copies of a template answer alike."""
        known = self._answers if self.db.total_changes == self._changes_at_start else {}
        if read not in known:
            known[read] = self.handle(REQUESTS.validate_json(read)).model_dump_json()
        return known[read]

    def handle(self, request: Request, *, defer: bool = False, crash: bool = False) -> Reply:
        """Answer one request. A stored record always wins, so a repeat never writes twice."""
        if isinstance(request, StatusQuery):
            return self.stored(request.operation_id) or NotFound(operation_id=request.operation_id)
        try:
            if request.operation_id is None:
                result = self.store.read(self.db, request.tool, _storable(request.arguments))
                return Answer(request_id=request.request_id, result=result).signed(self.key)
            if known := self.stored(request.operation_id):
                if not is_for(known, request):
                    raise ToolError(f"{known.operation_id} was used with other arguments.")
                self.record(Handled(EventKind.REPLAY, known.operation_id))
                return known
            if defer:
                self.record(Handled(EventKind.QUEUED, request.operation_id))
                return self.remember(request, ReceiptState.ACCEPTED)
            return self.commit(request, crash=crash)
        except ToolError as error:
            return self.refuse(request, str(error))

    def commit(self, call: Call, *, ours: bool = True, crash: bool = False) -> Receipt:
        """The write and its operation id go into one transaction: both are kept, or neither."""
        self.db.execute("BEGIN")
        try:
            self.store.write(self.db, _storable(call.arguments))
            receipt = self.remember(call, ReceiptState.COMMITTED)
            if crash:
                raise Crash
        except Exception:
            self.db.execute("ROLLBACK")
            self.record(Handled(EventKind.ROLLBACK, call.operation_id or ""))
            raise
        self.db.execute("COMMIT")
        self.record(Committed(receipt, ours, self.snapshot()))
        return receipt

    def finish(self, call: Call, *, succeed: bool) -> None:
        """The worker takes up accepted work."""
        try:
            if not succeed:
                raise ToolError
            self.commit(call)
        except ToolError:
            failure = self.remember(call, ReceiptState.FAILED)
            self.record(Handled(EventKind.WORK_FAILED, failure.operation_id))

    def refuse(self, request: Request, reason: str) -> Refusal:
        return Refusal(request_id=request.request_id, reason=reason).signed(self.key)

    def forget(self) -> None:
        self.db.execute("DELETE FROM operations")
        self.record(Handled(EventKind.FORGOT))

    def stored(self, operation_id: str) -> Receipt | None:
        query = "SELECT receipt FROM operations WHERE id = ?"
        row = self.db.execute(query, (operation_id,)).fetchone()
        return Receipt.model_validate_json(row[0]) if row else None

    def remember(self, call: Call, state: ReceiptState) -> Receipt:
        receipt = receipt_for(call, state).signed(self.key)
        row = (receipt.operation_id, receipt.model_dump_json())
        self.db.execute("INSERT OR REPLACE INTO operations VALUES (?, ?)", row)
        return receipt


def _storable(arguments: Arguments) -> Arguments:
    """JSON has integers that SQLite has not."""
    for name, value in arguments.items():
        if isinstance(value, int) and abs(value) >= 2**63:
            raise ToolError(f"{name} is too large.")
    return arguments


def receipt_for(call: Call, state: ReceiptState) -> Receipt:
    """Unsigned, and so worth nothing yet."""
    return Receipt(
        state=state, operation_id=call.operation_id or "", tool=call.tool, arguments=call.arguments
    )


_TABLE_NAMES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'operations'"
