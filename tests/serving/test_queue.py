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
def threads():
    with ThreadPoolExecutor(8) as pool:
        yield pool


def test_visitors_hear_their_place_and_move_up_by_themselves(threads):
    queue = Queue()
    first, second, third = (Visitor(threads, queue) for _ in range(3))
    assert [each.places[-1] for each in (first, second, third)] == [0, 1, 2]
    first.finish.set()
    assert second.reaches(0)
    assert third.reaches(1)
    second.finish.set()
    third.finish.set()
    third.work.result(60)
    assert (list(dict.fromkeys(third.places)), queue.in_line) == ([2, 1, 0], 0)


def test_one_too_many_is_turned_away_and_takes_no_place(threads):
    queue = Queue(places=2)
    admitted = [Visitor(threads, queue) for _ in range(2)]
    with pytest.raises(QueueFull, match="Try again"):
        Visitor(threads, queue).work.result(60)
    assert queue.in_line == 2
    for each in admitted:
        each.finish.set()


def test_a_visitor_who_has_left_is_dropped_and_never_served(threads):
    queue = Queue()
    first, leaver, last = (Visitor(threads, queue) for _ in range(3))
    leaver.has_left = True
    assert last.reaches(1)
    assert isinstance(leaver.work.exception(60), Left)
    assert 0 not in leaver.places
    first.finish.set()
    last.finish.set()


def test_small_shares_are_served_together_but_never_overtake(threads):
    queue = Queue()
    visitors = [Visitor(threads, queue, share) for share in (0.25, 0.25, 1, 0.25)]
    assert [each.places[-1] for each in visitors] == [0, 0, 1, 2]
    for each in visitors:
        each.finish.set()


def test_a_turn_joins_the_line_only_when_needed_and_is_then_kept(threads):
    queue = Queue()
    with queue.turn() as turn:
        assert queue.in_line == 0
        turn.wait()
        other = Visitor(threads, queue)
        turn.wait(0.5)
        assert other.places[-1] == 1
    other.finish.set()
