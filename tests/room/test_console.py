"""Test the floor console's routes, and how concurrent requests share one result."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

from api.v1.support.single_flight import SingleFlight
from tests.serving import eventually


def test_the_waiting_route_returns_a_subset_of_the_console(dealer, floor, table):
    call = dealer.post(f"tables/{table}/calls", {"reason": "dispute"}, 201)
    whole, part = floor.get("console"), floor.get(f"console/waiting?table={table}")
    assert [one["id"] for one in part["calls"]] == [call["id"]]
    assert (part["calls"], part["entry"]) == (whole["calls"], whole["tables"][0]["entry"])
    urgent = {"now", "calls", "approvals", "held", "exclusion_alerts"}
    assert set(floor.get("console/waiting?table=")) == urgent
    assert floor.request("GET", "console/waiting?table=999999").status_code == 404


def test_callers_who_arrive_during_a_computation_share_the_next_result():
    began, may_end, answers = Event(), Event(), count(1)

    def work():
        began.set()
        may_end.wait()
        return next(answers)

    shared = SingleFlight(work)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(shared.get)
        began.wait()
        later = [pool.submit(shared.get) for _ in range(3)]
        eventually(lambda: repr(shared._moments) == "count(5)")  # all four have called `get`
        may_end.set()
    assert [one.result() for one in (first, *later)] == [1, 2, 2, 2]
    assert shared.get() == 3
