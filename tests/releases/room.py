"""Play a room through the API, as its staff would, until every model has rows."""

from ipaddress import ip_network

from django.test import override_settings

from floor.accounts import credentials, lockout
from floor.audit import backlog
from floor.audit.audits import catch_up
from floor.devices import tablets
from floor.feed import delivery
from floor.jobs import long_jobs
from floor.models import Person, Pulse
from floor.proof import closes
from tables.models import Table
from tests.dealing.test_poker_games import BROUGHT_IN, QUARTERED
from tests.receivers import PushedPhone, Receiver
from tests.room.conftest import Caller, enter_case
from tests.room.test_jackpots import BAD_BEAT, HANDS
from tests.room.test_referee_on_demand import PICK_UP, READING, START
from tests.support import DEALT, RULES, SHOWDOWN, WON, cases

FEES = {"per": "seat", "rates": [{"players": 2, "amount": 100}]}
POT_FEE = {"per": "pot", "rates": [{"players": 2, "amount": 500, "reduced": 200, "promo": 100}]}
AWKWARD = 'Peña said "sí" \\ =1+1 🂡'


class Room:
    def __init__(self, clock):
        self.clock = clock
        self.dealer, self.relief = Caller("dealer1", "dealer"), Caller("dealer2", "dealer")
        self.floor, self.manager = Caller("floor1", "floor"), Caller("manager1", "manager")
        self.auditor, self.host = Caller("auditor1", "auditor"), Caller("host1", "host")

    def play(self):
        scenes = (self.set_up, self.seat, self.summary, self.scored, self.desk)
        for scene in (
            *scenes,
            self.table_events,
            self.money,
            self.on_demand,
            self.other_poker,
            self.floor_work,
            self.people,
            self.day_end,
            self.other_systems,
        ):
            scene()
            self.clock.wait(minutes=20, microseconds=123_457)

    def set_up(self):
        manager = self.manager
        manager.patch("room", {"name": "Demo room", "time_zone": "America/Los_Angeles"})
        new = {"name": "4/8", "game": "mexican_poker", "rules": RULES, "fees": FEES}
        self.stakes = manager.post("rule-sets", new, 201)["id"]
        new = {"name": "Table 1", "rule_set": self.stakes, "recording": "summary"}
        self.table = manager.post("tables", new, 201)["id"]
        words = {"english": "Bring a new deck.", "spanish": "Traiga otra baraja."}
        manager.post("wordings", {"chapter": "mexican_poker", "rule": "misdeal", **words}, 201)
        self.floor.post("strings", {"name": "Demo string", "stops": [self.table, None]}, 201)
        self.relief.post("timecards", {"punch": "in"})
        self.relief.play(self.table, "take_table")
        invited = tablets.create_enrollment(table=Table.objects.get(), by=manager.person)
        tablets.enroll(code=tablets.code_of(invited), address="demo", key=None)
        lockout.count_attempt({"demo": 5})
        Person.objects.filter(username="dealer1").update(licence_expires="2099-12-31")

    def seat(self):
        host = self.host
        self.manager.post("players", {"name": "Demo Peña", "number": "007"}, 201)
        for number in range(1, 5):
            host.post("waits", {"rule_set": self.stakes, "name": f"Demo player {number}"}, 201)
        for _ in range(3):
            called = host.post(f"tables/{self.table}/seat-calls", status=201)
            host.post(f"waits/{called['id']}/steps", {"step": "seat"})

    def summary(self):
        """Record a summary hand and some slips, then enter the same hand from video."""
        hand = self.relief.play(self.table, "move_button 3; next_hand")["hand"]["id"]
        self.relief.play(self.table, "fill amount=5000; change_deck")
        video = self.floor.post(f"hands/{hand}/reconstructions", status=201)["table"]
        self.floor.play(video, f"{WON} push")

    def scored(self):
        for game in ("cassino", "knights-templar"):
            case = next(one for one in cases(game) if one["expect"]["phase"] == "complete")
            enter_case(case | {"name": f"Demo {game}"}, self.dealer, self.floor)

    def desk(self):
        dealer, floor = self.dealer, self.floor
        table = floor.open_table("Table 2", collection=100)
        dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 10000")
        hand = dealer.play(table, f'start_hand; {WON} push paid={{"1":300}}')["hand"]["id"]
        catch_up(table)
        (exception,) = self.auditor.get("exceptions")["results"]
        self.auditor.post(f"exceptions/{exception['id']}/steps", {"step": "note", "note": AWKWARD})
        repaid = {"reason": "Paid to the wrong seat", "amounts": {"1": -300, "2": 300}}
        floor.post(f"hands/{hand}/adjustments", repaid, 201)

        floor.play(table, "move_button 3")
        dealer.play(table, f"start_hand; {DEALT}")
        call = dealer.post(f"tables/{table}/calls", {"reason": "mucked_hand"}, 201)
        ruling = _rule(floor, call, "foul", 1)
        appeal = floor.post(f"rulings/{ruling}/appeal", {"reason": "It never left the felt"}, 201)
        _rule(self.manager, appeal, "take_back", None)
        dealer.play(table, f"{SHOWDOWN.removeprefix(DEALT)} fold 1; fold 3; push")

    def table_events(self):
        """Play a hand under house options, with a stray card, a tried card and a house rule."""
        dealer, floor = self.dealer, self.floor
        own = {"chapter": "room", "english": "One player to a hand."}
        self.manager.post("house-rules", own, 201)
        table = floor.open_table(
            "Table 3", turn_up="in_turn", min_buy_in=4000, approval_number="DEMO"
        )
        dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 2000 as_played; start_hand")
        dealer.play(table, f"{DEALT.replace('1 ??', '1 As')} stray_card extra 5d")
        assert dealer.refused(table, "player_exposed 1 Ks") == (409, "card_mismatch")
        _rule(floor, dealer.post(f"tables/{table}/calls", {}, 201), "house_1", None)
        dealer.play(table, "bet 2 400; string_raise 3; abandoned 1; mucked 3; push")

    def money(self):
        """Take a fee from the pot and a tip, leave a debt, pay a jackpot and withdraw a count."""
        dealer, floor, manager = self.dealer, self.floor, self.manager
        fund = manager.post("funds", BAD_BEAT | {"name": "Demo jackpot", "opening": 120000}, 201)
        new = {"name": "Table 4", "game": "mexican_poker", "rules": RULES, "fees": POT_FEE}
        table = floor.post("tables", new, 201)["id"]
        dealer.play(table, 'take_table; sit 1 10000 player="007"; sit 2 10000; sit 3 10000')
        hand = dealer.play(table, f"start_hand; {WON} push; tip 2 amount=100; stand 3")["hand"]
        goodwill = {"reason": "Goodwill", "amounts": {"house": -500, "3": 500}}
        floor.post(f"hands/{hand['id']}/adjustments", goodwill, 201)
        hand = dealer.play(table, "next_hand reduced=true")["hand"]
        hit = floor.post(f"hands/{hand['id']}/jackpots", {"fund": fund["id"], "hands": HANDS}, 201)
        named = floor.post(
            f"jackpots/{hit['id']}/shares", {"payees": [{"seat": 2, "unpaid": True}]}
        )
        manager.post(f"jackpots/{hit['id']}/approve", {"proposal": named["proposal"]})
        count = {"day": "2026-06-10", "box": "jackpot", "amount": 900}
        wrong = manager.post(f"tables/{table}/drops", count, 201)
        manager.post(f"drops/{wrong['id']}/withdraw", {"reason": "Another box"}, 201)

    def on_demand(self):
        """Read a showdown, pick a hand up, and undo a fill, a hand's start and the push before."""
        dealer = self.dealer
        table = self.floor.open_table("Table 5", recording="summary")
        dealer.play(table, "take_table; sit 1 10000; sit 2 10000; sit 3 10000; next_hand winner=1")
        dealer.play(table, [READING, START, PICK_UP])
        for step in ("fold 3", "push", "fill amount=900", "start_hand", *["undo_tap"] * 3, "push"):
            dealer.play(table, step)

    def other_poker(self):
        """Log a hand of Omaha high-low and of stud, and leave a player owing the blinds."""
        seated = "take_table; sit 1 5000; sit 2 5000; sit 3 400; start_hand;"
        omaha = self.floor.open_table("Omaha", game="omaha", high_low=True)
        self.dealer.play(omaha, f"{seated} {QUARTERED}; sit 4 5000; sit_out 3; next_hand")
        stud = self.floor.open_table("Stud", game="seven_card_stud")
        self.dealer.play(stud, f"{seated} {BROUGHT_IN} finish_as_summary")

    def floor_work(self):
        """Deal another game in a section, answer a service call and a conduct call, and list."""
        dealer, floor, manager = self.dealer, self.floor, self.manager
        new = {"name": "Hold'em", "game": "other", "rules": {"title": "Hold'em"}, "fees": POT_FEE}
        stakes = manager.post("rule-sets", new, 201)["id"]
        new = {"name": "Table 6", "rule_set": stakes, "section": "Main"}
        table = floor.post("tables", new, 201)["id"]
        floor.patch("duty", {"sections": ["Main"]})
        hand = dealer.play(table, "take_table; sit 1; sit 10; next_hand winner=10")["hand"]["id"]
        chips, conduct, dispute = (
            dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)
            for reason in ("chips", "conduct", "dispute")
        )
        floor.post(f"calls/{chips['id']}/done")
        _rule(floor, conduct, "warning", 1)
        goodwill = {"reason": "Goodwill", "amounts": {"house": -100, "1": 100}}
        made = floor.post(f"hands/{hand}/adjustments", goodwill | {"call": dispute["id"]}, 201)
        floor.post(f"adjustments/{made['id']}/reversal", {"reason": AWKWARD}, 201)
        self.host.post("waits/several", {"rule_sets": [stakes, self.stakes], "name": "JR"}, 201)
        floor.patch(f"tables/{table}", {"tournament": True})
        dealer.play(table, "next_hand")

    def people(self):
        """Merge a duplicate, refuse a near match, correct a timecard and begin a second factor."""
        floor = self.floor
        barred = {"name": "Demo Barred", "number": "0042", "excluded": True, "why_excluded": "Demo"}
        player, duplicate = (
            floor.post("players", new, 201)["id"] for new in ({"name": "Demo Barred"}, barred)
        )
        floor.post(f"players/{player}/merges", {"duplicate": duplicate, "reason": AWKWARD})
        self.host.post("waits", {"rule_set": self.stakes, "name": "Demo X. Barred"}, 409)
        (alert,) = floor.get("exclusion-alerts")["results"]
        floor.post(f"exclusion-alerts/{alert['id']}/answer", {"answer": "somebody_else"})
        card = floor.get("timecards")["results"][0]["id"]
        floor.patch(f"timecards/{card}", {"in_at": "2026-06-10T11:00", "reason": AWKWARD})
        credentials.begin_second_factor(self.auditor.person)

    def day_end(self):
        count = {"day": "2026-06-10", "amount": 300}
        self.manager.post(f"tables/{self.table}/drops", count, 201)
        for table in backlog.pending_hands_by_table():
            catch_up(table)
        Pulse.record(Pulse.Kind.WORKER)
        self.auditor.post("jobs", {"kind": "hands", "format": "xlsx", "day": "2026-06-10"}, 202)
        long_jobs.run_due_jobs()
        closes.close(by=self.auditor.person)

    def other_systems(self):
        """Make a key, send a webhook the whole feed, and subscribe a phone."""
        manager = self.manager
        manager.post("keys", {"name": "Demo signs", "scopes": ["events:read"]}, 201)
        with Receiver() as receiver, override_settings(ALLOWED_NETWORKS=[ip_network("127.0.0.1")]):
            self.floor.post("phones", PushedPhone(receiver, "demo").subscription)
            new = {"url": receiver.url, "types": ["ruling.made"]}
            webhook = manager.post("webhooks", new, 201)["id"]
            manager.post(f"webhooks/{webhook}/replays", {"after": 0})
            delivery.deliver(*delivery.due())
        manager.request("DELETE", f"webhooks/{webhook}")


def _rule(by, call, name, seat):
    call = by.post(f"calls/{call['id']}/claim")
    options = (*call["options"], *call["discretion"])
    command = next(o["command"] for o in options if o["name"] == name and seat in (None, o["seat"]))
    body = {"reason": AWKWARD, "command": command}
    return by.post(f"calls/{call['id']}/ruling", body)["ruling"]["id"]
