"""What a visitor can do to one message of a run. No fork changes a step before that message."""

from core.agent.names import Fault
from core.agent.world.wire import LOSES_REQUEST

from .settings import LabSettings

_OUTBOUND = {
    "Drop it": Fault.DROP_REQUEST,
    "Delay it": Fault.DELAY_REQUEST,
    "Deliver it": Fault.NONE,
}
_INBOUND = {
    "Drop it": Fault.DROP_RESPONSE,
    "Delay it": Fault.DELAY_RESPONSE,
    "Deliver it": Fault.NONE,
}


def forks(settings: LabSettings, request: int, outbound: bool) -> dict[str, tuple[Fault, ...]]:
    """The schedule behind each choice for this request, or for its reply."""
    fault = settings.fault_on(request)
    if outbound:
        choices = _OUTBOUND
        fate = Fault.DROP_REQUEST if fault in LOSES_REQUEST else fault
        fate = fate if fate in choices.values() else Fault.NONE
    else:
        choices, fate = _INBOUND, Fault.NONE if fault is Fault.LATE_TIMEOUT else fault
        if fate not in choices.values():
            return {}  # the fault made this reply, and a request meets only one fault
    earlier = tuple(settings.fault_on(number) for number in range(1, request))
    return {label: (*earlier, other) for label, other in choices.items() if other is not fate}
