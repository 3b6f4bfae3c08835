"""Tests that a finger which bounces on every touch records the same history as a steady one."""

import random
import time

import pytest

from tests.browser.case_player import touches
from tests.browser.tablet import Tablet, open_table
from tests.browser.test_scored_games import play_out
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.support import cases, commands


class BouncingTablet(Tablet):
    """Touches each spot twice, 120 to 220 ms apart, whatever is there the second time."""

    def touch(self, selector):
        if "data-key" in selector and "OK" not in selector:
            return super().touch(selector)  # a digit may be repeated on purpose
        target = self.page.locator(f"{selector}:not([inert] *)")
        target.tap(trial=True)
        box, first = target.bounding_box(), time.time()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session = self.context.new_cdp_session(self.page)
        self.taps += 1
        # Each touch carries its own time, as on a real screen, so a busy machine changes nothing.
        for at in (first, first + random.Random(self.taps).uniform(0.12, 0.22)):
            time.sleep(max(0, at - time.time()))
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": at}
                session.send("Input.dispatchTouchEvent", event)
        return self


@pytest.fixture
def histories(new_tablet):
    """Return a function that plays with a steady and a bouncing finger, and gives each history."""

    def play_both(play, seating, **table):
        tablets = [new_tablet(kind) for kind in (Tablet, BouncingTablet)]
        for tablet in tablets:
            tablet.enroll(open_table(tablet.floor, seating, **table), dealer="dealer1")
            play(tablet)
            tablet.synced()
        steady, bouncing = ([event["command"] for event in one.events()] for one in tablets)
        assert len(steady) > len(seating) + 2
        return steady, bouncing

    return play_both


def with_a_showdown_and_a_called_round():
    for case in cases("mexican-poker-play"):
        if "hands" in case["expect"] and not case["expect"]["refused"]:
            steps = list(touches(case))
            if '[data-tap="called_round"]' in steps and all(isinstance(s, str) for s in steps):
                yield case, steps


@pytest.mark.parametrize("which", [0, 1, 2])
@pytest.mark.slow
def test_mexican_poker(histories, which):
    generated = with_a_showdown_and_a_called_round()
    case, steps = [next(generated) for _ in range(which + 1)][-1]

    def play(tablet):
        for step in ['[data-tap="start_hand"]', *steps]:
            tablet.synced().touch(step)

    seating = [{"type": "sit", **seat} for seat in case["seats"]]
    seating.append({"type": "move_button", "seat": case["button"]})
    steady, bouncing = histories(play, seating, **case["rules"])
    assert bouncing == steady
    assert steady[-1] == {"type": "push"}


@pytest.mark.parametrize(
    ("game", "kind"), [("cassino", Cassino), ("knights_templar", KnightsTemplar)]
)
@pytest.mark.slow
def test_the_scored_games(histories, game, kind):
    def play(tablet):
        play_out(tablet.tap("start_hand").synced(), kind(3, seats=[1, 2], button=2))

    steady, bouncing = histories(play, commands("sit 1; sit 2; move_button 2"), game=game)
    assert bouncing == steady


@pytest.mark.slow
def test_the_one_touch_table_and_its_menus(histories):
    def play(tablet):
        tablet.tap("table", "change_deck", "choice-0").seat(1).tap("split-2").seat(3)
        tablet.tap("table", "fill").keys(500).ok().synced().tap("undo").synced()

    seating = commands("sit 1; sit 2; sit 3; sit 4; sit 5; sit 6; sit 7")
    steady, bouncing = histories(play, seating, recording="summary")
    assert bouncing == steady


@pytest.mark.slow
def test_two_calls_that_are_meant_both_count(signed_in_tablet):
    tablet = signed_in_tablet("sit 1; sit 2; sit 3; sit 4; move_button 4")
    tablet.tap("start_hand").cards("Kd 7c Qh 2s").touch('[data-to="400"]').synced()
    box = tablet.shows("Seat 2 to act").page.locator('[data-tap="call"]').bounding_box()
    for _ in range(2):
        tablet.page.touchscreen.tap(box["x"] + 50, box["y"] + 50)
        tablet.page.locator(".touched").last.wait_for(state="detached")
    tablet.shows("Seat 4 to act")
