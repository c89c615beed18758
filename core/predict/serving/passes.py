"""One thread makes every pass over the weights, for all who want a token at that moment.

Being the only one, it also keeps the large arrays in one of the allocator's pools.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from ..network.together import forward_together
from ..network.transformer import Cache, Weights, forward
from ..softmax import Floats

Result = TypeVar("Result")
STRAGGLER_SECONDS = 0.02


class _Step(NamedTuple):
    token_id: int
    cache: Cache
    logits: Future[Floats]


class Passes:
    def __init__(self, expected: Callable[[], int]) -> None:
        """`expected` says how many visitors may be about to ask."""
        self._expected = expected
        self._thread = ThreadPoolExecutor(1, "model")
        self._steps: list[_Step] = []
        self._asked = threading.Condition()

    def alone(self, work: Callable[[], Result]) -> Result:
        return self._thread.submit(work).result()

    def forward(self, weights: Weights, ids: Sequence[int], cache: Cache) -> Floats:
        if len(ids) > 1:  # a prompt is mostly arithmetic, of which there is none to share
            return self.alone(lambda: forward(weights, ids, cache))
        step = _Step(ids[0], cache, Future())
        with self._asked:
            self._steps.append(step)
            self._asked.notify()
            if len(self._steps) == 1:
                self._thread.submit(self._take_steps, weights)
        return step.logits.result()

    def _take_steps(self, weights: Weights) -> None:
        with self._asked:
            self._asked.wait_for(lambda: len(self._steps) >= self._expected(), STRAGGLER_SECONDS)
            steps, self._steps = self._steps, []
        ids, caches, answers = zip(*steps, strict=True)
        try:
            rows = forward_together(weights, ids, caches)
        except Exception as error:  # or the visitors would wait for ever
            for answer in answers:
                answer.set_exception(error)
        else:
            for answer, row in zip(answers, rows, strict=True):
                answer.set_result(row)
