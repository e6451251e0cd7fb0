import multiprocessing
import os
import time
from functools import partial
from itertools import count, islice

import pytest

from corpus_tools.document import InputError
from corpus_tools.runs.parallel import ordered_map


def square(number):
    if number == 3:
        raise InputError("3: unreadable")
    return 1 // (number - 5) * 0 + number**2


def crash_on_seven(number):
    return os._exit(1) if number == 7 else number


def large_result(number):
    return bytes(10**7 + number)


def crash_once(marker, number):
    if number == 7 and not marker.exists():
        marker.touch()
        os._exit(1)
    return number


@pytest.mark.parametrize("jobs", [None, 1, 2])
def test_results_keep_their_order_and_errors_cost_one_item(jobs):
    results = dict(ordered_map(square, range(80), jobs=jobs))
    assert list(results) == list(range(80))
    assert str(results.pop(3)) == "3: unreadable"
    assert str(results.pop(5)).startswith("5: ZeroDivisionError")
    assert all(result == number**2 for number, result in results.items())


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_item_that_kills_its_worker_costs_only_itself(jobs):
    results = [result for _, result in ordered_map(crash_on_seven, range(80), jobs=jobs)]
    assert "7: it crashed the worker" in str(results.pop(7))
    assert results == [number for number in range(80) if number != 7]


def test_a_worker_that_dies_by_chance_costs_nothing(tmp_path):
    results = ordered_map(partial(crash_once, tmp_path / "crashed"), range(50), jobs=2)
    assert [result for _, result in results] == list(range(50))
    assert (tmp_path / "crashed").exists()


def test_a_worker_killed_while_sending_a_result_costs_nothing():
    def numbers():
        yield 0
        # Nobody is reading, so the worker is stuck halfway through its large result.
        time.sleep(0.3)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        yield 1

    others = set(multiprocessing.active_children())
    results = ordered_map(large_result, numbers(), jobs=1)
    assert [len(result) for _, result in results] == [10**7, 10**7 + 1]


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    results = ordered_map(abs, numbers, jobs=2)
    assert len(list(islice(results, 100))) == 100
    results.close()
    assert next(numbers) < 140


def test_recalled_items_are_not_run():
    results = ordered_map(square, [2, 3, 4], recall={3: "known"}.get)
    assert [result for _, result in results] == [4, "known", 16]
