from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from core.serving.queue import Queue, QueueFull
from tests.tools.until import until


class Left(BaseException):
    """As Streamlit stops a script."""


class Visitor:
    """Waits, and then holds the turn until told to finish."""

    def __init__(self, threads, queue, share=1.0):
        self.places, self.finish, self.has_left = [], Event(), False
        self.work = threads.submit(self._visit, queue, share)
        until(lambda: self.places or self.work.done())

    def _visit(self, queue, share):
        with queue.turn(self._watch) as turn:
            turn.wait(share)
            assert self.finish.wait(60)

    def _watch(self, place):
        if self.has_left:
            raise Left
        self.places.append(place)

    def reaches(self, place):
        return until(lambda: self.places[-1] == place)


@pytest.fixture
def arrive():
    """Everybody goes at the end, so that a test that fails does not hang."""
    visitors = []
    with ThreadPoolExecutor(8) as threads:
        yield lambda *where: visitors.append(Visitor(threads, *where)) or visitors[-1]
        for each in visitors:
            each.has_left = True
            each.finish.set()


def test_visitors_hear_their_place_and_move_up_by_themselves(arrive):
    queue = Queue()
    first, second, third = (arrive(queue) for _ in range(3))
    assert [each.places[-1] for each in (first, second, third)] == [0, 1, 2]
    first.finish.set()
    assert second.reaches(0)
    assert third.reaches(1)
    second.finish.set()
    third.finish.set()
    third.work.result(60)
    assert (list(dict.fromkeys(third.places)), queue.in_line) == ([2, 1, 0], 0)


def test_one_too_many_is_turned_away_and_takes_no_place(arrive):
    queue = Queue(places=2)
    arrive(queue)
    arrive(queue)
    with pytest.raises(QueueFull, match="Try again"):
        arrive(queue).work.result(60)
    assert queue.in_line == 2


def test_a_visitor_who_has_left_is_dropped_and_never_served(arrive):
    queue = Queue()
    _, leaver, last = (arrive(queue) for _ in range(3))
    leaver.has_left = True
    assert last.reaches(1)
    assert isinstance(leaver.work.exception(60), Left)
    assert 0 not in leaver.places


def test_small_shares_are_served_together_but_never_overtake(arrive):
    queue = Queue()
    visitors = [arrive(queue, share) for share in (0.25, 0.25, 1, 0.25)]
    assert [each.places[-1] for each in visitors] == [0, 0, 1, 2]


def test_a_turn_joins_the_line_only_when_needed_and_is_then_kept(arrive):
    queue = Queue()
    with queue.turn() as turn:
        assert queue.in_line == 0
        turn.wait()
        other = arrive(queue)
        turn.wait(0.5)
        assert other.places[-1] == 1
