"""Counts the touches at a one-touch table that reads a hand in five and picks up one in twenty."""

import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from playwright.sync_api import sync_playwright

from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from tests.browser.case_player import TOUCH_SCRIPT, seat_the_players, touches
from tests.browser.tablet import CHROMIUM, CHROMIUM_ARGS, Tablet, open_table
from tests.serving import Server, eventually
from tests.support import accepted_commands, cases

MOST_HANDS_SHOWN = 3


def views_of(case):
    """Return the table as it lay before each of the case's accepted commands, and at the end."""
    record = parse_record(case | {"commands": accepted_commands(case)})
    runner, views = HandRunner(record), []
    for command in (*record.commands, None):
        views.append(runner.game.view(runner.state) | runner.result())
        if command:
            runner.apply(command)
    return views


def tap(name):
    return f'[data-tap="{name}"]'


def cards_of(seat):
    joker = ".grid .came-down" if seat["wild"] else ".grid .came-up"
    up = [card for card in seat["cards"] if card != "??"]
    return [joker if card == "Jk" else f'.grid [data-card="{card}"]' for card in up]


def name_the_winners(views):
    last, *others = winners_of(views[-1])
    return [*(tap(f"split-{seat}") for seat in others), f'[data-seat="{last}"]']


def read_the_showdown(views):
    steps = [tap("read_showdown")]
    for seat in views[-1]["seats"]:
        steps += [tap(f"seat-{seat['seat']}"), *cards_of(seat)] if seat["live"] else []
    return [*steps, tap("record_hand")]


def pick_up(case, views, rng):
    cut = rng.choice([at for at, view in enumerate(views) if view["phase"] == "betting"])
    view, steps = views[cut], [tap("pick_up")]
    for seat in (seat for seat in view["seats"] if seat["live"] or seat["bet"]):
        steps += [tap(f"seat-{seat['seat']}"), *(cards_of(seat) if seat["live"] else ())]
        steps += [tap("bet"), seat["bet"]] if seat["bet"] else []
        steps += [tap("to_act")] if seat["seat"] == view["to_act"] else []
        steps += [tap("no_down_card")] if seat["live"] and "??" not in seat["cards"] else []
    return [*steps, tap("done"), view["pots"][0]["amount"], *touches(case, cut)]


def winners_of(hand):
    if summary := hand.get("summary"):
        return sorted([summary["winner"], *summary.get("split", ())])
    return sorted({int(seat) for pot in hand["pots"] for seat in pot["won"]})


def limit_hands():
    """Return the generated limit hands that have no all-in, with their views."""
    every = [case for case in cases("mexican-poker-play") if "big_bet" in case["rules"]]
    played = [(case, views_of(case)) for case in every]
    played = [one for one in played if winners_of(one[1][-1])]
    return [one for one in played if not any(seat["all_in"] for seat in one[1][-1]["seats"])]


def play(tablet, count):
    """Play this many hands, check each one's winners, and return the touches of each by kind."""
    rng, hands, counted = random.Random(1), limit_hands(), defaultdict(list)
    shown = [one for one in hands if 1 < len(one[1][-1].get("hands", ())) <= MOST_HANDS_SHOWN]
    for number in range(count):
        kind = "read" if number % 5 == 0 else "picked up" if number % 20 == 1 else "one touch"
        case, views = rng.choice(shown if kind == "read" else hands)
        tablet.enroll(open_table(tablet.floor, None, "summary", **case["rules"]), dealer="dealer1")
        seat_the_players(tablet, [{"seat": seat["seat"]} for seat in case["seats"]], case["button"])
        tablet.shows("Touch the seat that won")
        if kind == "picked up":
            steps = pick_up(case, views, rng)
        else:
            steps = read_the_showdown(views) if kind == "read" else name_the_winners(views)
        counted[kind].append(tablet.page.evaluate(TOUCH_SCRIPT, steps))
        hand = eventually(lambda: (hand := tablet.view()["hand"]) and hand["ended_at"] and hand)
        assert winners_of(hand) == winners_of(views[-1]), case["name"]
    return counted


def main(count=200):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), "--demo")
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGS)
            counted = play(Tablet(browser, server), int(count))
        finally:
            server.stop()
    counted["all"] = [touches for of_a_kind in counted.values() for touches in of_a_kind]
    for kind, each in counted.items():
        print(f"{kind}: {len(each)} hands, {mean(each):.2f} touches a hand, at most {max(each)}")
