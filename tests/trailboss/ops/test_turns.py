from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from trailboss.ops import turns


def test_a_request_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 60)
    first_began, second_began = Event(), Event()

    def application(environ, start_response):
        environ["began"].set()
        return [environ["began"] is first_began and second_began.wait(0.05)]

    answer = turns.in_turn(application)
    with ThreadPoolExecutor(1) as pool:
        overlapped = pool.submit(answer, {"began": first_began}, None)
        first_began.wait()
        answer({"began": second_began}, None)
    assert overlapped.result() == [False]


def test_a_request_that_hangs_stops_no_other():
    began, other_done = Event(), Event()

    def application(environ, start_response):
        if environ.get("hangs"):
            began.set()
            return [other_done.wait(30)]
        return [other_done.set()]

    answer = turns.in_turn(application)
    with ThreadPoolExecutor(1) as pool:
        was_passed = pool.submit(answer, {"hangs": True}, None)
        began.wait()
        answer({}, None)
    assert was_passed.result() == [True]


def test_a_request_that_fails_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 3600)
    answer = turns.in_turn(lambda environ, start_response: [environ["body"]])
    with pytest.raises(KeyError):
        answer({}, None)
    assert answer({"body": b"ok"}, None) == [b"ok"]
