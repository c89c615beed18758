"""Each search runs once per process, on a thread that belongs to no visitor.

Streamlit stops a visitor's script when they leave or press something. A search inside that script
would be thrown away, and begun again by the next visitor.
"""

from concurrent.futures import Future, wait
from threading import Lock, Thread

from core.agent.names import Policy
from core.agent.search.explore import Exploration, search

from .settings import Waive, setup_of


class Search:
    def __init__(self, policy: Policy, waive: Waive) -> None:
        self.share = 0.0
        self.future: Future[Exploration] = Future()
        Thread(target=self._work, args=(policy, waive), name="search", daemon=True).start()

    def finishes_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)

    @property
    def failed(self) -> bool:
        return self.future.done() and self.future.exception() is not None

    def _work(self, policy: Policy, waive: Waive) -> None:
        try:
            self.future.set_result(search(setup_of(policy, waive), self._advance))
        except Exception as error:
            self.future.set_exception(error)

    def _advance(self, share: float) -> None:
        self.share = share


_SEARCHES: dict[tuple[Policy, Waive], Search] = {}  # at most eight policies times four gates
_LOCK = Lock()


def shared_search(policy: Policy, waive: Waive) -> Search:
    """The one search for these settings, started now if nobody has asked before."""
    with _LOCK:
        known = _SEARCHES.get((policy, waive))
        if known is None or known.failed:
            known = _SEARCHES[policy, waive] = Search(policy, waive)
        return known
