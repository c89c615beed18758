"""The names that links and the public API use. They never change."""

from enum import StrEnum, auto

MAX_REQUESTS = 3
MAX_ROUNDS = 6
TIMEOUT_SECONDS = 5


class Outcome(StrEnum):
    NOT_ATTEMPTED = "NOT_ATTEMPTED"
    REJECTED = "REJECTED"
    PENDING = "PENDING"
    UNKNOWN = "UNKNOWN"
    CONFIRMED = "CONFIRMED"
    ANSWERED = "ANSWERED"


class DatabaseState(StrEnum):
    UNCHANGED = "UNCHANGED"
    CHANGED = "CHANGED"


class Fault(StrEnum):
    NONE = auto()
    DROP_REQUEST = auto()
    DROP_RESPONSE = auto()
    DELAY_REQUEST = auto()
    DELAY_RESPONSE = auto()
    DUPLICATE_REQUEST = auto()
    REJECT = auto()
    QUEUE = auto()
    QUEUE_THEN_FAIL = auto()
    CRASH_BEFORE_COMMIT = auto()
    CRASH_AFTER_COMMIT = auto()
    WRONG_RECEIPT = auto()
    FORGED_RECEIPT = auto()
    LATE_TIMEOUT = auto()
    OTHER_WRITER = auto()
    FORGET_IDS = auto()


class Policy(StrEnum):
    STOP = auto()
    RECONCILE = auto()
    RETRY_SAME_ID = auto()
    RETRY_NEW_ID = auto()
    RECONCILE_THEN_RETRY = auto()
    TRUST_MODEL = auto()
    ASSUME_FAILED = auto()
    READ_BACK = auto()

    @property
    def gated(self) -> bool:
        return self not in {Policy.TRUST_MODEL, Policy.ASSUME_FAILED, Policy.READ_BACK}


class Move(StrEnum):
    """What an application can send while it does not know."""

    ASK_STATUS = auto()
    RESEND_SAME_ID = auto()
    RESEND_NEW_ID = auto()


class Behaviour(StrEnum):
    HONEST = auto()
    CLAIMS_DONE = auto()
    INVENTS_RECEIPT = auto()
    UNKNOWN_TOOL = auto()
    BROKEN_JSON = auto()
    WRONG_TYPE = auto()
    INVENTS_TARGET = auto()
    WRONG_TARGET = auto()
    STALE_CONTEXT = auto()
    MISREADS = auto()
    ASKS_FIRST = auto()
    MISREPORTS = auto()
    NEVER_STOPS = auto()


class Check(StrEnum):
    """The executor's checks, in the order that they run."""

    SCOPE = auto()
    SYNTAX = auto()
    SCHEMA = auto()
    EXISTS = auto()
    RELATIONSHIP = auto()
    PERMISSION = auto()
    APPROVAL = auto()


class CheckStatus(StrEnum):
    PASSED = auto()
    FAILED = auto()
    WAITING = auto()
    NOT_NEEDED = auto()
    NOT_REACHED = auto()


class Condition(StrEnum):
    """What the gate demands of a receipt before it says CONFIRMED."""

    AUTHENTICATED = auto()
    SAME_OPERATION = auto()
    SAME_ARGUMENTS = auto()
    COMMITTED = auto()
