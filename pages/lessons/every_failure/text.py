"""The page's words for endings, promises, policies and gates. They take a task's nouns."""

from core.agent.names import Policy
from core.agent.search.grid import Ending
from core.agent.search.properties import Property

# Colour, icon and meaning. An ending's own name is its word.
ENDINGS = {
    Ending.DONE: ("app", "✓", "{done}, with proof"),
    Ending.FAILED: ("plain", "○", "not {done}, with proof"),
    Ending.PENDING: ("unsure", "…", "accepted only"),
    Ending.UNKNOWN: ("unsure", "?", "cannot tell, and says so"),
    Ending.LUCKY: ("bad hollow", "!", "true, with no proof"),
    Ending.BOTH: ("bad hollow", "+1", "{done} by us, and by someone else"),
    Ending.TWICE: ("bad", "×2", "{done} more than once"),
    Ending.FALSE: ("bad", "✕", "a report is untrue, even if corrected later"),
}
PROMISES = {
    Property.NO_FALSE_CONFIRMATION: "Never says “done” without our real receipt",
    Property.NO_FALSE_REJECTION: "Never says “failed” once it has {done}",
    Property.CONFIRMATION_STAYS: "Never takes “done” back",
    Property.AUTHORIZED_WRITES: "Never {verbs} without permission",
    Property.AT_MOST_ONCE: "Never {verbs} twice",
}
COLUMNS = {
    Policy.STOP: "Stop",
    Policy.RECONCILE: "Reconcile",
    Policy.RETRY_SAME_ID: "Retry, same id",
    Policy.RETRY_NEW_ID: "Retry, new id",
    Policy.RECONCILE_THEN_RETRY: "Reconcile, then retry",
    Policy.TRUST_MODEL: "Trust the model",
    Policy.ASSUME_FAILED: "Assume it failed",
    Policy.READ_BACK: "Read the row back",
}
HABITS = {
    Policy.STOP: "It sends once, and reports what the evidence shows.",
    Policy.RECONCILE: "While it does not know, it asks the service for the status.",
    Policy.RETRY_SAME_ID: "While it does not know, it resends with the same operation id.",
    Policy.RETRY_NEW_ID: "While it does not know, it resends as a new operation.",
    Policy.RECONCILE_THEN_RETRY: "It asks for the status. On “not found” it resends the same id.",
    Policy.TRUST_MODEL: "It reports whatever the model says.",
    Policy.ASSUME_FAILED: "When it does not know, it reports “failed”.",
    Policy.READ_BACK: "With no receipt, it reads the row and says “done” if that looks right.",
}
GATES = {
    "none": "None (full gate)",
    "authenticated": "Valid signature",
    "same_operation": "Same operation id",
    "committed": "State is committed",
}
