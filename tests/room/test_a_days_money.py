"""Simulate a gaming day, and compare the room's money with a tally that the test keeps itself."""

import random
from collections import Counter
from datetime import timedelta

import pytest

from floor.proof.verification import check_database
from tests.room.conftest import Caller, Tablet, balances
from tests.room.test_jackpots import BAD_BEAT, HANDS
from tests.support import RULES

DAY = "2026-06-10"
ANTE, BET, FEE, TIME, FULL, MODIFIED, PROMO = 100, 400, 100, 700, 500, 200, 100
FEES = {
    "seat": {"amount": FEE, "promo": PROMO},
    "half_hour": {"amount": TIME},
    "pot": {"amount": FULL, "reduced": MODIFIED, "promo": PROMO},
}
LOW_CARDS = [rank + suit for rank in "234" for suit in "cdhs"]


class Day:
    """Three logged tables with counted stacks, and a one-touch table whose tablet goes offline."""

    def __init__(self, seed, clock, floor, manager, auditor, cage):
        self.random, self.clock, self.began = random.Random(seed), clock, clock.now
        self.floor, self.manager, self.auditor, self.cage = floor, manager, auditor, cage
        self.worth = (
            Counter()
        )  # by player: their chips, less their debt, or plus what they are owed
        self.boxes, self.tips = Counter(), 0
        self.fund = manager.post("funds", BAD_BEAT | {"percent": 100, "opening": 100000}, 201)["id"]
        self.in_the_fund = 100000
        self.rule_sets = {per: self.add_rule_set(per) for per in FEES}
        self.seats, self.per, self.dealers, self.visits, self.hands = {}, {}, {}, {}, []
        self.logged = [self.open_table(per) for per in ("seat", "seat", "half_hour")]
        self.one_touch = self.open_table("pot", recording="summary")
        self.tablet = Tablet(self.one_touch, self.dealers[self.one_touch], manager)
        for name in ("Ana", "Bo", "Cy"):
            manager.post("players", {"name": name}, 201)
        self.play(self.one_touch, 'sit 1 player="Ana"; sit 2 player="Bo"; sit 3 player="Cy"')

    def add_rule_set(self, per):
        fees = {"per": per, "rates": [{"players": 2, **FEES[per]}]}
        new = {"name": per, "game": "mexican_poker", "rules": RULES, "fees": fees}
        return self.manager.post("rule-sets", new, 201)["id"]

    def open_table(self, per, **more):
        new = {"name": f"T{len(self.seats)}", "rule_set": self.rule_sets[per], **more}
        table = self.manager.post("tables", new, 201)["id"]
        self.seats[table], self.per[table] = {}, per
        self.dealers[table] = Caller(f"dealer{table}", "dealer")
        self.play(table, "take_table")
        return table

    def play(self, table, script):
        return self.dealers[table].play(table, script)

    def drop(self, table, house, promo=0, at=None):
        shift = ((at or self.clock.now) - self.began) // timedelta(hours=8) + 1
        self.boxes.update({(table, "collection", shift): house, (table, "jackpot", shift): promo})
        self.in_the_fund += promo

    def free_seat(self, table):
        return next((seat for seat in range(1, 9) if seat not in self.seats[table]), None)

    def arrive(self, table):
        if seat := self.free_seat(table):
            name, chips = f"Guest{len(self.visits)}", self.random.choice([500, 2000, 10000])
            view = self.play(table, f'sit {seat} {chips} player="{name}"')
            self.visits[name] = next(one["visit"] for one in view["seats"] if one["seat"] == seat)
            self.seats[table][seat], self.worth[name] = name, chips

    def leave(self, table, seat=None):
        seat = seat or self.random.choice(list(self.seats[table]))
        self.play(table, f"stand {seat}")
        name = self.seats[table].pop(seat)
        self.worth[name] = min(0, self.worth[name])

    def move(self, table, seat=None):
        seat, to_table = (
            seat or self.random.choice(list(self.seats[table])),
            self.random.choice(self.logged),
        )
        if to_seat := self.free_seat(to_table):
            body = {"seat": seat, "to_table": to_table, "to_seat": to_seat}
            assert self.floor.request("POST", f"tables/{table}/moves", body).status_code < 300
            self.seats[to_table][to_seat] = self.seats[table].pop(seat)

    def tip(self, table):
        seat, name = self.random.choice(list(self.seats[table].items()))
        if self.worth[name] >= 100:
            self.play(table, f"tip {seat} amount=100")
            self.worth[name] -= 100
            self.tips += 100

    def hand(self, table, meanwhile=None):
        """Play a hand that one player opens and the next wins with a raise. Return both seats."""
        seats = self.seats[table]
        for seat, name in seats.items():
            if self.worth[name] < 1500:
                self.play(table, f"add_chips {seat} {5000 - min(0, self.worth[name])}")
                self.worth[name] = max(0, self.worth[name]) + 5000
        self.collect_debts()
        hand = self.play(table, "start_hand")["hand"]
        order = sorted(seats, key=lambda seat: (seat <= hand["button"], seat))
        opener, winner, *others = order
        if meanwhile:
            meanwhile(table)
        script = [f"deal {seat} ??" for seat in order]
        script += [
            f"deal {seat} {card}" for seat, card in zip(order, ["Kd", *LOW_CARDS], strict=False)
        ]
        script += [f"bet {opener} {BET}", f"bet {winner} {2 * BET}"]
        self.play(
            table, ";".join([*script, *(f"fold {seat}" for seat in (*others, opener)), "push"])
        )
        fee = FEE if self.per[table] == "seat" else 0
        for seat, name in seats.items():
            self.worth[name] -= ANTE + fee + (BET if seat in (opener, winner) else 0)
        if fee:
            self.worth[seats[order[-1]]] -= PROMO
            self.drop(table, fee * len(seats), PROMO)
        self.worth[seats[winner]] += ANTE * len(seats) + 2 * BET
        self.hands.append((hand["id"], dict(seats)))
        return opener, winner

    def adjust_during_a_hand(self, table):
        def adjust_a_little(table):
            hand, players = self.random.choice(self.hands)
            self.adjust_hand(hand, players, self.random.choice([300, 1200]))

        self.hand(table, adjust_a_little if self.hands else None)

    def retract(self, table):
        opener, winner = self.hand(table)
        players, pot = dict(self.seats[table]), ANTE * len(self.seats[table]) + 2 * BET
        self.random.choice([self.move, self.move, self.leave])(table, winner)
        self.play(table, f'retract; push paid={{"{opener}":{pot}}}')
        self.worth.update({players[opener]: pot, players[winner]: -pot})

    def adjust(self, table):
        if self.hands:
            self.adjust_hand(*self.random.choice(self.hands), self.random.choice([500, 45000]))

    def adjust_hand(self, hand, players, amount):
        payer, payee = self.random.sample(["house", *players], 2)
        body = {"reason": "On camera", "amounts": {str(payer): -amount, str(payee): amount}}
        self.manager.post(f"hands/{hand}/adjustments", body, 201)
        for seat, gain in ((payer, -amount), (payee, amount)):
            if seat != "house":
                self.worth[players[seat]] += gain

    def charge_time(self):
        table = self.logged[-1]
        paying = [name for name in self.seats[table].values() if self.worth[name] >= TIME]
        self.play(table, "time_charge")
        self.worth.subtract(dict.fromkeys(paying, TIME))
        self.drop(table, TIME * len(paying))

    def break_up(self):
        """Break a table, and seat its players from the list at a new one."""
        broken, self.logged[0] = self.logged[0], self.open_table("seat")
        self.floor.post(f"tables/{broken}/break")
        for _ in self.seats.pop(broken):
            called = self.floor.post(f"tables/{self.logged[0]}/seat-calls", status=201)
            self.floor.post(f"waits/{called['id']}/steps", {"step": "seat"})
            self.seats[self.logged[0]][called["seat"]] = called["name"]

    def outage(self):
        """Send an hour of hands that the tablet queued. A player may have left meanwhile."""
        leaves = self.random.random() < 0.5
        if leaves:
            self.floor.play(self.one_touch, "stand 2; stand 3")
        for minutes in (55, 40, 25, 10):
            at, is_modified = (
                self.clock.now - timedelta(minutes=minutes),
                self.random.random() < 0.4,
            )
            self.tablet.send_queued(f"next_hand reduced={str(is_modified).lower()}", at)
            self.drop(self.one_touch, MODIFIED if is_modified else FULL, PROMO, at)
        if leaves:
            self.floor.play(self.one_touch, 'sit 2 player="Bo"; sit 3 player="Cy"')

    def jackpot(self):
        hand = self.play(self.one_touch, "next_hand")["hand"]["id"]
        self.drop(self.one_touch, FULL, PROMO)
        hit = self.floor.post(f"hands/{hand}/jackpots", {"fund": self.fund, "hands": HANDS}, 201)
        proposal = self.floor.post(f"jackpots/{hit['id']}/shares", {})["proposal"]
        paid = self.manager.post(f"jackpots/{hit['id']}/approve", {"proposal": proposal})
        prize = self.in_the_fund - BAD_BEAT["reserve"]
        shares = {"Ana": prize // 2, "Bo": prize // 4, "Cy": prize // 4}
        assert {share["name"]: share["amount"] for share in paid["shares"]} == shares
        self.in_the_fund -= sum(shares.values())

    def collect_debts(self):
        for table in self.logged:
            for seat in self.floor.get(f"tables/{table}")["seats"]:
                assert seat["stack"] is not None
                if seat["owed"] and seat["stack"]:
                    self.play(table, f"settle {seat['seat']}")

    def run(self):
        logged = (
            self.hand,
            self.retract,
            self.adjust,
            self.adjust_during_a_hand,
            self.move,
            self.leave,
            self.tip,
        )
        for half_hour in range(48):
            self.clock.now = self.began + timedelta(minutes=30 * half_hour + 20)
            for table in self.logged:
                while len(self.seats[table]) < 3:
                    self.arrive(table)
            self.charge_time()
            event = self.random.choice(logged) if half_hour >= len(logged) else logged[half_hour]
            event(self.random.choice(self.logged))
            if half_hour in (16, 32):  # twenty minutes into a shift
                self.outage()
            if half_hour in (10, 40):
                self.break_up()
            if half_hour == 36:
                self.jackpot()
            self.collect_debts()

    def count(self):
        """Count every box. One comes out short and stays so, and another is recounted."""
        self.clock.now = self.began + timedelta(hours=25)
        boxes = +self.boxes
        short, recounted = self.random.sample(sorted(boxes), 2)
        for shift in (1, 2, 3):
            counts = [
                {
                    "table": key[0],
                    "box": key[1],
                    "amount": amount - 100 * (key in (short, recounted)),
                }
                for key, amount in boxes.items()
                if key[2] == shift
            ]
            sheet = {"day": DAY, "shift": shift, "second_counter": "floor1", "counts": counts}
            self.cage.post("count-sheets", sheet, 201)
        table, box, shift = recounted
        again = {
            "day": DAY,
            "shift": shift,
            "box": box,
            "amount": boxes[recounted],
            "reason": "Stuck",
        }
        self.cage.post(f"tables/{table}/drops", again, 201)
        return short, recounted


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_a_day_agrees_to_the_cent(clock, floor, manager, auditor, cage, seed):
    clock.set(f"{DAY}T06:00-07:00")
    day = Day(seed, clock, floor, manager, auditor, cage)
    day.run()
    short, recounted = day.count()

    seated = {name for seats in day.seats.values() for name in seats.values()}
    stacks = {name: max(0, day.worth[name]) for name in seated}
    owed = {name: day.worth[name] - stacks.get(name, 0) for name in day.visits}
    views = [floor.get(f"tables/{table}") for table in day.logged]
    assert {seat["player"]: seat["stack"] for view in views for seat in view["seats"]} == stacks
    accounts = balances(auditor)
    for name, visit in day.visits.items():
        posted = accounts.get(f"visit:{visit}", 0), accounts.get(f"owed:{visit}", 0)
        assert posted == (stacks.get(name, 0), owed[name]), name

    report = auditor.get(f"report?day={DAY}")
    boxes = {(box["table"], box["box"], int(box["span"][6])): box for box in report["boxes"]}
    assert {key: box["recorded"] for key, box in boxes.items()} == +day.boxes
    assert {key: box["over"] for key, box in boxes.items() if box["over"]} == {short: -100}
    assert [key for key, box in boxes.items() if box["earlier"]] == [recounted]
    assert {one["name"]: one["amount"] for one in report["owed"]} == {
        n: c for n, c in owed.items() if c
    }
    assert (report["funds"][0]["after"], sum(report["tips"].values())) == (
        day.in_the_fund,
        day.tips,
    )
    # Only the one-touch table's pots, which nobody logs, came from nowhere.
    from_its_pots = sum(amount for key, amount in day.boxes.items() if key[0] == day.one_touch)
    assert accounts["unrecorded"] == -from_its_pots
    assert not any(account.startswith("pot") for account in accounts)
    assert list(check_database()) == []
