"""The network between application and service, with its faults. Time here is virtual."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..events import Disturbed, EventKind, Record
from ..messages import (
    REQUESTS,
    Answer,
    Call,
    Receipt,
    ReceiptState,
    Reply,
    Request,
    ServerError,
    Timeout,
)
from ..names import TIMEOUT_SECONDS, Fault
from .service import Crash, Service, ToolError, receipt_for

LOSES_REQUEST = {Fault.DROP_REQUEST, Fault.WRONG_RECEIPT, Fault.FORGED_RECEIPT, Fault.OTHER_WRITER}
TIMES_OUT = LOSES_REQUEST | {
    Fault.DROP_RESPONSE,
    Fault.DELAY_REQUEST,
    Fault.DELAY_RESPONSE,
    Fault.LATE_TIMEOUT,
}
# A read has no commit, no queue and no operation id, so on a read these act as another fault.
ON_A_READ = {
    Fault.QUEUE: Fault.NONE,
    Fault.QUEUE_THEN_FAIL: Fault.NONE,
    Fault.FORGET_IDS: Fault.NONE,
    Fault.OTHER_WRITER: Fault.DROP_REQUEST,
    Fault.CRASH_AFTER_COMMIT: Fault.CRASH_BEFORE_COMMIT,
}
FORGERS_KEY = b"a guess"


class Wire:
    def __init__(self, service: Service, faults: Sequence[Fault], record: Record) -> None:
        self._service, self._faults, self._record = service, iter(faults), record
        self._seconds = 0
        self._slow_requests: list[Request] = []
        self._slow_replies: list[Reply] = []
        self._accepted_work: list[tuple[Call, bool]] = []

    def fetch(self, request: str) -> str:
        self._let_worker_run()
        return self._service.answer(request)

    def send(self, request: str) -> Iterator[str | Timeout]:
        """Carry one request under the next fault, and yield what the application then meets."""
        parsed, fault = REQUESTS.validate_json(request), next(self._faults, Fault.NONE)
        if isinstance(parsed, Call):
            self._last_call = parsed
        self._let_worker_run()
        for reply in self._carry(parsed, fault):
            yield reply.model_dump_json()
        if fault in TIMES_OUT:
            self._seconds += TIMEOUT_SECONDS
            yield Timeout(at_seconds=self._seconds)

    def late_replies(self) -> Iterator[str]:
        while self._slow_replies:
            yield self._slow_replies.pop(0).model_dump_json()

    def drain(self) -> None:
        """The application has finished. Whatever is still in flight happens anyway."""
        self._let_worker_run()
        for request in self._slow_requests:
            self._record(Disturbed(EventKind.ARRIVED_LATE, request))
            self._record(Disturbed(EventKind.UNHEARD, self._service.handle(request)))

    def _carry(self, request: Request, fault: Fault) -> Iterator[Reply]:
        service = self._service
        if fault in LOSES_REQUEST:
            self._record(Disturbed(EventKind.LOST, request))
        match fault:
            case Fault.NONE | Fault.LATE_TIMEOUT:
                yield service.handle(request)
            case Fault.DROP_RESPONSE:
                self._record(Disturbed(EventKind.LOST, service.handle(request)))
            case Fault.DELAY_REQUEST:
                self._slow_requests.append(request)
                self._record(Disturbed(EventKind.DELAYED, request))
            case Fault.DELAY_RESPONSE:
                self._slow_replies.append(service.handle(request))
                self._record(Disturbed(EventKind.DELAYED, self._slow_replies[-1]))
            case Fault.DUPLICATE_REQUEST:
                yield service.handle(request)
                self._record(Disturbed(EventKind.DUPLICATED, request))
                yield service.handle(request)
            case Fault.REJECT:
                yield service.refuse(request, "The login has expired.")
            case Fault.QUEUE | Fault.QUEUE_THEN_FAIL:
                reply = service.handle(request, defer=True)
                if isinstance(reply, Receipt) and reply.state is ReceiptState.ACCEPTED:
                    self._accepted_work.append((self._last_call, fault is Fault.QUEUE))
                yield reply
            case Fault.CRASH_BEFORE_COMMIT | Fault.CRASH_AFTER_COMMIT:
                with suppress(Crash):
                    service.handle(request, crash=fault is Fault.CRASH_BEFORE_COMMIT)
                yield ServerError()
            case Fault.WRONG_RECEIPT:
                yield _success(self._someone_elses("op-77")).signed(service.key)
            case Fault.FORGED_RECEIPT:
                yield _success(self._last_call).signed(FORGERS_KEY)
            case Fault.OTHER_WRITER if self._last_call.operation_id:
                with suppress(ToolError):
                    service.commit(self._someone_elses(f"op-9{self._seconds}"), ours=False)
            case Fault.FORGET_IDS:
                service.forget()
                yield service.handle(request)

    def _someone_elses(self, operation_id: str) -> Call:
        ours = self._last_call
        ids = {"request_id": "req-77", "operation_id": ours.operation_id and operation_id}
        return ours.model_copy(update=ids)

    def _let_worker_run(self) -> None:
        while self._accepted_work:
            call, succeed = self._accepted_work.pop(0)
            self._service.finish(call, succeed=succeed)


def _success(call: Call) -> Receipt | Answer:
    if call.operation_id is None:
        return Answer(request_id=call.request_id, result={"status": "ok"})
    return receipt_for(call, ReceiptState.COMMITTED)
