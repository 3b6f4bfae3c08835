"""Play eight hours with 12 tables and 16 dealers, and compare the reports with a plain tally."""

import random
from collections import Counter, defaultdict

import pytest

from floor import table_commands
from floor.audit.audits import catch_up
from floor.proof.verification import check_database
from tables.command_request import CommandRequest
from tests.room.conftest import Caller
from tests.support import RULES, pdf_text

SCHEDULES = {
    "seat": {2: (100, 0), 5: (200, 100)},
    "hand": {2: (200, 0), 4: (400, 100), 6: (600, 200)},
    "half_hour": {2: (500, 0), 6: (700, 100)},
}
BEGINS, DAY_BEGINS = "2026-06-10T02:00-07:00", 4 * 60
MONEY = ("expected", "recorded", "waived", "promo", "paid_out", "fills", "credits", "deck_changes")


class Table:
    """The test's own record of a table: its rates, its seats and its waived hands."""

    def __init__(self, id, per, rule_set):
        self.id, self.per, self.rule_set, self.rates = id, per, rule_set, dict(SCHEDULES[per])
        self.seats, self.away, self.free_hands, self.dealer = set(), set(), 0, None

    def rate(self, players):
        return self.rates[max(least for least in self.rates if least <= players)]


class Shift:
    """A seeded shift, which tallies what the reports should say while it plays."""

    def __init__(self, clock, manager, floor, host):
        self.rng, self.clock, self.minute = random.Random(7), clock, 0
        self.manager, self.floor, self.host = manager, floor, host
        self.tally = [defaultdict(Counter), defaultdict(Counter)]  # the shift spans two gaming days
        self.promo = 0
        manager.patch("room", {"time_zone": "America/Los_Angeles"})
        self.tables, rule_sets = {}, {per: self.add_rule_set(per) for per in SCHEDULES}
        for at, per in enumerate([*SCHEDULES] * 4):
            new = {"name": f"Table {at + 1}", "rule_set": rule_sets[per], "recording": "summary"}
            id = manager.post("tables", new, 201)["id"]
            self.tables[id] = Table(id, per, rule_sets[per])
        for at in range(0, 12, 3):
            floor.post(
                "strings", {"name": f"{at}", "stops": [*[*self.tables][at : at + 3], None]}, 201
            )
        self.dealers = {f"d{n:02}": Caller(f"d{n:02}", "dealer") for n in range(16)}
        for dealer in self.dealers.values():
            dealer.post("timecards", {"punch": "in"})

    def add_rule_set(self, per):
        new = {
            "name": per,
            "game": "mexican_poker",
            "rules": RULES,
            "fees": as_fees(per, SCHEDULES[per]),
        }
        return self.manager.post("rule-sets", new, 201)["id"]

    def count(self, of, **amounts):
        self.tally[self.minute >= DAY_BEGINS][of].update(amounts)

    def send(self, table, *commands, by=None):
        author = table_commands.author((by or table.dealer).person, "test")
        sent = table_commands.send(
            table.id, CommandRequest.from_body({"commands": [*commands]}), author=author
        )
        assert not sent.refusal, sent.refusal

    def push(self):
        """Send each dealer who is due to the table that the rotation names, until none is due."""
        now = self.clock.now.isoformat().replace("+00:00", "Z")
        while due := [
            place
            for place in self.floor.get("rotation")["dealers"]
            if place["doing"] != "dealing" and place["next_table"] and place["next_at"] <= now
        ]:
            for place in due:
                table, dealer = self.tables[place["next_table_id"]], self.dealers[place["username"]]
                table.dealer = dealer
                self.send(table, {"type": "take_table"})
                self.count(("dealer", dealer.person.pk), downs=1)

    def seat_somebody(self, table):
        self.host.post("waits", {"rule_set": table.rule_set, "name": "Demo player"}, 201)
        called = self.host.post(f"tables/{table.id}/seat-calls", status=201)
        self.host.post(f"waits/{called['id']}/steps", {"step": "seat"})
        table.seats.add(called["seat"])

    def change_seating(self, table):
        roll, playing = self.rng.random(), sorted(table.seats - table.away)
        if roll < 0.04 and len(playing) > 3 and not table.free_hands:
            seat, leaves = self.rng.choice(playing), roll < 0.025
            self.send(table, {"type": "stand" if leaves else "hold", "seat": seat})
            table.seats.remove(seat) if leaves else table.away.add(seat)
        elif roll < 0.08 and table.away:
            self.send(table, {"type": "sit_in", "seat": table.away.pop()})
        elif roll < 0.11 and len(table.seats) < 7 and not table.free_hands:
            self.seat_somebody(table)

    def slips(self, table):
        roll, amount = self.rng.random(), self.rng.randrange(100, 2000, 100)
        if roll < 0.02 and not table.away:
            table.free_hands = 2
            self.send(table, {"type": "waive", "times": 2, "reason": "Short"}, by=self.floor)
        elif roll < 0.04 and amount <= self.promo:
            paid = {"type": "promo_payout", "seat": min(table.seats), "amount": amount}
            self.send(table, paid | {"reason": "High hand"}, by=self.floor)
            self.count(table.id, paid_out=amount)
            self.promo -= amount
        elif roll < 0.05:
            trays = [{"type": "fill", "amount": amount}, {"type": "credit", "amount": 100}]
            self.send(table, *trays, {"type": "change_deck"})
            self.count(table.id, fills=amount, credits=100, deck_changes=1)

    def charge(self, table, due):
        waived = due if table.free_hands else 0
        table.free_hands -= bool(waived)
        self.count(table.id, expected=due - waived, recorded=due - waived, waived=waived)

    def time_charge(self, table):
        due = table.rate(len(table.seats))[0] * len(table.seats)
        if self.rng.random() < 0.1 and not table.free_hands:  # the dealer forgets
            self.count(table.id, expected=due)
        else:
            self.send(table, {"type": "time_charge"})
            self.charge(table, due)

    def hand(self, table):
        players = len(table.seats - table.away)
        self.count(table.id, hands=1)
        self.count(("dealer", table.dealer.person.pk), hands=1)
        if self.rng.random() < 0.02:
            self.send(table, {"type": "next_hand"}, {"type": "retract"})
            return self.count(table.id, called_off=1)
        self.send(table, {"type": "next_hand"})
        amount, promo = table.rate(players)
        if table.per != "half_hour":
            self.charge(table, amount * (players if table.per == "seat" else 1))
        self.promo += promo
        return self.count(table.id, promo=promo)

    def raise_the_fee(self):
        rates = SCHEDULES["hand"] | {4: (500, 100)}
        for table in (one for one in self.tables.values() if one.per == "hand"):
            self.manager.patch(f"rule-sets/{table.rule_set}", {"fees": as_fees("hand", rates)})
            table.rates = rates

    def run(self):
        self.push()
        for table in [*self.tables.values()] * 5:
            self.seat_somebody(table)
        for self.minute in range(0, 8 * 60, 5):
            if self.minute % 30 == 0:
                self.push()
                assert self.floor.get("rotation")["warnings"] == []
            if self.minute == 150:
                self.raise_the_fee()
            for table in self.tables.values():
                if table.per == "half_hour" and self.minute % 30 == 0:
                    self.time_charge(table)
                self.hand(table)
                self.change_seating(table)
                self.slips(table)
            self.clock.wait(minutes=5)


def as_fees(per, rates):
    return {
        "per": per,
        "rates": [{"players": n, "amount": a, "promo": p} for n, (a, p) in rates.items()],
    }


@pytest.mark.slow
def test_the_reports_agree_with_the_tally_to_the_cent_and_the_hand(clock, manager, floor, host):
    clock.set(BEGINS)
    shift = Shift(clock, manager, floor, host)
    shift.run()
    for table in shift.tables:
        catch_up(table)
    night, morning = shift.tally
    whole = {of: night[of] + morning[of] for of in {*night, *morning}}
    span = f"since={BEGINS}&until=2026-06-10T10:00-07:00"
    for period, tally in {
        "day=2026-06-09&shift=3": night,
        "day=2026-06-10&shift=1": morning,
        span: whole,
    }.items():
        report = manager.get(f"report?{period}")
        for table in shift.tables:
            reported = report["collection"][str(table)] | report["tables"][str(table)]
            keys = (*MONEY, "hands", "called_off")
            assert {k: reported[k] for k in keys} == {k: tally[table][k] for k in keys}, period
        for dealer in (one.person.pk for one in shift.dealers.values()):
            reported = report["work"][str(dealer)]["downs"], report["dealers"][str(dealer)]["hands"]
            assert reported == (tally["dealer", dealer]["downs"], tally["dealer", dealer]["hands"])
    assert (report["room"]["partial"], report["room"]["pace"]) == (12 * 96, 12)
    assert {
        (one["downs"], one["minutes_dealing"], one["minutes_clocked"])
        for one in report["work"].values()
    } == {(12, 360, 480)}
    assert report["promotion"] == {"before": 0, "after": shift.promo}
    totals = sum((whole[table] for table in shift.tables), Counter())
    assert all(totals[key] for key in MONEY)
    assert totals["expected"] > totals["recorded"]
    assert f"${totals['recorded'] // 100:,}" in pdf_text(manager.get(f"report.pdf?{span}").content)
    assert [*check_database()] == []
