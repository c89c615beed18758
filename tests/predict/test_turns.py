import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.predict.models import Busy
from core.predict.serving.queue import Queue


def test_visitors_are_served_in_order_and_one_too_many_is_turned_away():
    turns, served = Queue(waiting=3), []

    def visit(number):
        with turns.take():
            served.append(number)

    with ThreadPoolExecutor(3) as visitors, turns.take():
        for number in range(3):
            visitor = visitors.submit(visit, number)
            while turns.in_line < number + 2 and not visitor.done():
                time.sleep(0.001)
        with pytest.raises(Busy):
            visit(3)
        assert served == []
    assert served == [0, 1, 2]


def test_a_visitor_who_waits_too_long_leaves_the_line():
    turns = Queue(seconds=0)
    with turns.take():
        with pytest.raises(Busy, match="Try again"), turns.take():
            pass
        assert turns.in_line == 1


def test_a_failed_request_gives_up_its_turn():
    turns = Queue()
    with pytest.raises(KeyboardInterrupt), turns.take():
        raise KeyboardInterrupt
    assert turns.in_line == 0
