"""Test that money stays whole where players move, leave, run short or play offline."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F

from floor.audit.audits import catch_up
from floor.proof.verification import check_database
from tables.models import FundDay, Line, Posting
from tests.room.conftest import Tablet, balances, ledger
from tests.room.tampering import drop_triggers
from tests.support import DEALT, RULES, SHOWDOWN, WON, commands, pdf_text

SEATED = 'take_table; sit 1 10000 player="Ana"; sit 2 10000 player="Bo"; sit 3 10000 player="Cy"'
TIME = {"per": "half_hour", "rates": [{"players": 2, "amount": 700}]}
POT = {"per": "pot", "rates": [{"players": 2, "amount": 500, "reduced": 200, "promo": 100}]}


@pytest.fixture
def open_table(clock, dealer, floor):
    def open_one(fees=None, seating=SEATED, **more):
        rules = RULES if fees else RULES | {"collection": 100}
        new = {"name": "T", "game": "mexican_poker", "rules": rules, "fees": fees, **more}
        table = floor.post("tables", new, 201)["id"]
        if seating:
            dealer.play(table, seating)
        return table

    return open_one


@pytest.fixture
def table(request, open_table):
    yield open_table(getattr(request, "param", None))
    assert list(check_database()) == []


@pytest.fixture
def other(open_table, table):
    return open_table(seating="", name="Other")


def move(floor, table, seat, to_table, to_seat):
    body = {"seat": seat, "to_table": to_table, "to_seat": to_seat}
    assert floor.request("POST", f"tables/{table}/moves", body).status_code < 300


def stacks(caller, *tables):
    seats = [seat for table in tables for seat in caller.get(f"tables/{table}")["seats"]]
    return {seat["player"]: seat["stack"] for seat in seats}


def adjust(by, hand, **amounts):
    amounts = {name.removeprefix("seat"): amount for name, amount in amounts.items()}
    by.post(f"hands/{hand}/adjustments", {"reason": "On camera", "amounts": amounts}, 201)


def money_exceptions(auditor):
    found = auditor.get("exceptions")["results"]
    return [(one["status"], one["failures"][-1]["detail"]) for one in found if not one["hand"]]


def test_a_hand_posts_its_bets_and_then_its_pot(dealer, auditor, table):
    dealer.play(table, f"start_hand; {WON} push; stand 1")
    lines = ledger(auditor)
    ana, bo, cy = (line["postings"][0]["account"] for line in lines[:3])
    assert [
        (line["kind"], {one["account"]: one["amount"] for one in line["postings"]})
        for line in lines[2:]
    ] == [
        ("sit", {cy: 10000, "cage": -10000}),
        ("bets", {ana: -200, cy: -200, f"pot:{table}": 400}),
        ("hand", {f"pot:{table}": -400, bo: 100, f"box:{table}": 300}),
        ("stand", {ana: -9800, "cage": 9800}),
    ]
    assert (lines[3]["day"], lines[3]["shift"]) == ("2026-06-10", 1)


def test_the_ledger_is_filtered_and_paged(clock, dealer, auditor, table, other):
    clock.wait(hours=1)
    dealer.play(table, "fill amount=500; next_hand")

    def kinds(query):
        return [line["kind"] for line in ledger(auditor, query)]

    assert kinds(f"account=box:{table}") == kinds("account=box") == ["hand"]
    assert kinds("since=2026-06-10T12:30") == ["fill", "hand"]
    assert kinds("until=2026-06-10T12:30") == ["sit"] * 3
    assert kinds(f"table={other}") == kinds("account=nothing") == []
    assert auditor.get(auditor.get("ledger?limit=4")["next"])["results"][0]["kind"] == "hand"


def test_a_retraction_follows_the_winner_to_another_table(dealer, floor, auditor, table, other):
    dealer.play(table, f"start_hand; {WON} push")
    move(floor, table, 2, other, 5)
    dealer.play(table, 'retract; push paid={"1":300}')
    assert stacks(floor, table, other) == {"Ana": 10100, "Bo": 9800, "Cy": 9800}
    assert {account.partition(":")[0] for account in balances(auditor)} == {"visit", "cage", "box"}
    assert money_exceptions(auditor) == []


def test_a_retraction_after_the_winner_left_is_a_debt(dealer, floor, auditor, cage, table):
    dealer.play(table, f"start_hand; {WON} push; stand 2; stand 3")
    dealer.play(table, 'retract; push paid={"1":300}')
    (debt,) = cage.get("owed")["results"]
    assert (debt["name"], debt["amount"]) == ("Bo", -300)
    assert money_exceptions(auditor) == [("open", "Bo, last in seat 2 of T, owes $3.")]

    paid = {"visit": debt["visit"], "amount": -300, "reason": "Paid at the window"}
    assert cage.post("settlements", paid, 201)["results"] == []
    assert cage.post("settlements", paid, 409)["code"] == "nothing_owed"
    assert [status for status, _ in money_exceptions(auditor)] == ["resolved"]
    assert "unrecorded" not in balances(auditor)


@pytest.mark.parametrize("stack", ["10000", "null"])
@pytest.mark.parametrize(("ending", "owed"), [("fold 3; push", []), ('void reason="Deck"', [200])])
def test_a_player_who_leaves_during_a_hand_is_owed_only_what_comes_back(
    dealer, floor, auditor, table, stack, ending, owed
):
    dealer.play(
        table, f"set_stack 1 {stack}; start_hand; {DEALT} bet 2 400; call 3; fold 1; stand 1"
    )
    dealer.play(table, "deal 2 3c; deal 3 4c; bet 2 400")
    floor.play(table, ending)
    assert [one["amount"] for one in floor.get("owed")["results"]] == owed
    assert f"pot:{table}" not in balances(auditor)


@pytest.mark.parametrize("to_other", [False, True])
def test_an_adjustment_follows_the_payer(dealer, floor, manager, table, other, to_other):
    hand = dealer.play(table, f"add_chips 1 50000; start_hand; {WON} push")["hand"]["id"]
    move(floor, table, 1, other if to_other else table, 6)
    dealer.play(table, 'sit 1 7000 player="Stranger"')
    adjust(manager, hand, seat1=-45000, seat3=45000)
    assert stacks(floor, table, other) == {"Ana": 14800, "Bo": 10100, "Cy": 54800, "Stranger": 7000}


def test_what_a_stack_cannot_give_is_shown_and_collected_later(
    dealer, floor, manager, auditor, table, other
):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    adjust(manager, hand, seat1=-45000, seat3=45000)
    assert Tablet(table, dealer, manager).screen["notes"][0] == "Seat 1 owes $352."
    assert dealer.refused(table, "settle 1") == (409, "bad_amount")
    move(floor, table, 1, other, 1)
    (seat,) = floor.play(other, "add_chips 1 40000")["seats"]
    assert (seat["stack"], seat["owed"]) == (40000, -35200)
    (seat,) = floor.play(other, "settle 1")["seats"]
    assert (seat["stack"], seat["owed"]) == (4800, 0)
    assert [status for status, _ in money_exceptions(auditor)] == ["resolved"]


def test_a_charge_during_a_hand_that_is_then_bet_becomes_a_debt(dealer, floor, auditor, open_table):
    table = open_table(TIME, "take_table; sit 1 900; sit 2 10000; start_hand")
    assert [seat["added"] for seat in dealer.play(table, "time_charge")["seats"]] == [-700, -700]
    script = "deal 1 ??; deal 2 ??; deal 1 7c; deal 2 Kd; bet 2 400; call 1; deal 1 2c; deal 2 3c;"
    view = dealer.play(table, f"{script} bet 2 400; fold 1; push")
    assert [(seat["stack"], seat["owed"]) for seat in view["seats"]] == [(0, -300), (9800, 0)]
    assert "unrecorded" not in balances(auditor)
    dealer.play(table, "add_chips 1 5000; settle 1; start_hand")
    hand = floor.play(table, 'void reason="Deck"')["hand"]["id"]
    catch_up(table)
    assert "fail" not in {one["result"] for one in auditor.get(f"hands/{hand}/audit")["checks"]}


def test_the_dealer_is_told_who_cannot_pay_for_time(dealer, manager, auditor, open_table):
    table = open_table(TIME, "take_table; sit 1 0; sit 2 500; sit 3 10000")
    tablet = Tablet(table, dealer, manager)
    due = tablet.screen["time_charge"]
    assert (due["amount"], due["cannot_pay"]) == (700, "Too few chips to pay: seats 1 and 2.")
    seats = dealer.play(table, "time_charge")["seats"]
    assert [(seat["stack"], seat["unpaid"]) for seat in seats] == [(0, 700), (500, 700), (9300, 0)]
    assert tablet.screen["notes"] == ["Could not pay the time charge: seats 1 and 2."]
    assert dealer.refused(table, "time_charge") == (409, "bad_amount")

    dealer.play(table, "add_chips 2 1000")
    due = tablet.screen["time_charge"]
    assert (due["paid_until"], due["only_from"]) == (None, "Only from seat 2.")
    assert [seat["stack"] for seat in dealer.play(table, "time_charge")["seats"]] == [0, 800, 9300]
    takings = auditor.get("report")["collection"][str(table)]
    assert (takings["expected"], takings["recorded"]) == (2100, 1400)


def test_a_canceled_charge_goes_back_to_a_player_who_has_moved(dealer, floor, auditor, open_table):
    table, other = open_table(TIME), open_table(seating="", name="Other")
    dealer.play(table, "time_charge; tip 1 amount=200")
    move(floor, table, 1, other, 1)
    for slip in floor.get("slips")["results"]:
        floor.post(f"slips/{slip['id']}/cancel", {"reason": "A mistake"})
    assert set(stacks(floor, table, other).values()) == {10000}
    assert {account.partition(":")[0] for account in balances(auditor)} == {"visit", "cage"}
    assert list(check_database()) == []


def test_a_held_pot_goes_to_its_player_and_not_to_the_seat(dealer, floor, auditor, table):
    dealer.play(table, f"start_hand; {SHOWDOWN}")
    hand = floor.play(table, 'hold_pot reason="Dispute"')["hand"]["id"]
    assert balances(auditor)[f"held:{hand}"] == 1500
    dealer.play(table, 'stand 3; sit 3 5000 player="Stranger"')
    call = floor.post(f"tables/{table}/calls", {"reason": "dispute"}, 201)["id"]
    options = floor.post(f"calls/{call}/claim")["options"]
    (release,) = [one for one in options if (one["name"], one["seat"]) == ("release_to", 3)]
    named = "Seat 3 was Cy (has left). The money is theirs, not the seat's."
    assert named in release["facts"]
    ruled = floor.post(f"calls/{call}/ruling", {"reason": "Camera", "command": release["command"]})
    assert ruled["ruling"]["facts"] == [named]
    assert floor.get(f"hands/{hand}/players")["results"][2]["whereabouts"] == "has left"
    assert stacks(floor, table)["Stranger"] == 5000
    assert [(one["name"], one["amount"]) for one in auditor.get("report")["owed"]] == [("Cy", 1500)]
    assert f"held:{hand}" not in balances(auditor)


def test_goodwill_comes_from_the_cage_and_leaves_the_box_right(dealer, floor, auditor, cage, table):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    adjust(floor, hand, house=-2000, seat1=2000)
    cage.post(f"tables/{table}/drops", {"day": "2026-06-10", "shift": 1, "amount": 300}, 201)
    report = auditor.get("report")
    assert report["collection"][str(table)]["over"] == 0
    assert [(line["hand"], line["amount"]) for line in report["cage"]] == [(hand, -2000)]


def test_tips_keep_the_stack_true(dealer, auditor, table):
    view = dealer.play(table, f"start_hand; tip 1 amount=100; {WON} push; tip 2 amount=200")
    assert [seat["stack"] for seat in view["seats"]] == [9700, 9900, 9800]
    assert dealer.refused(table, "tip 3 amount=9900") == (409, "bad_amount")
    assert auditor.get("report")["tips"] == {"Test dealer1 (dealer1)": 300}


def test_the_dealer_is_told_when_stacks_stop_being_counted(dealer, manager, auditor, table):
    tablet = Tablet(table, dealer, manager)
    dealer.play(table, "start_hand; finish_as_summary; set_stack 2 9000")
    assert tablet.screen["notes"] == ["No longer counted: seats 1 and 3."]
    assert balances(auditor)["unrecorded"] == 30000 - 9000 - 300


@pytest.mark.parametrize(
    ("fees", "drops", "house", "waived"),
    [
        (POT, ["$3 + $1 jackpot", "$0 + $1 jackpot"], [300, 0], 400),
        ({"per": "seat", "rates": [{"players": 2, "amount": 300}]}, ["$3"], [300, 300], 1200),
    ],
)
def test_part_of_a_collection_is_waived(
    dealer, floor, manager, auditor, open_table, fees, drops, house, waived
):
    table = open_table(fees, recording="summary")
    floor.play(table, 'waive amount=200 times=2 reason="Short"')
    assert Tablet(table, dealer, manager).screen["drops"] == drops
    hands = [dealer.play(table, one)["hand"] for one in ("next_hand", "next_hand reduced=true")]
    assert [hand["house"] for hand in hands] == house
    catch_up(table)
    report = auditor.get("report")
    takings = report["collection"][str(table)]
    assert (takings["waived"], takings["expected"], report["room"]["partial"]) == (
        waived,
        sum(house),
        2,
    )


def test_a_fee_from_the_pot_is_full_or_modified(dealer, manager, auditor, open_table):
    table = open_table(POT)
    early = dealer.play(table, f"start_hand; {WON} push")["hand"]
    assert (early["house"], early["promo"], early["net"]["2"]) == (200, 100, -100)
    manager.patch(f"tables/{table}", {"recording": "summary"})
    screen = Tablet(table, dealer, manager).screen
    assert [tap["label"] for tap in screen["taps"] if tap["place"] == "pad"] == ["Full", "Modified"]
    assert screen["drops"] == ["$5 + $1 jackpot", "$2 + $1 jackpot"]
    dealer.play(table, "next_hand; next_hand reduced=true")
    catch_up(table)
    report = auditor.get("report")
    assert [(box["box"], box["recorded"]) for box in report["boxes"]] == [
        ("collection", 900),
        ("jackpot", 300),
    ]
    assert (report["room"]["clean"], report["room"]["partial"]) == (1, 2)


@pytest.mark.parametrize(("reduced", "status"), [("true", "clean"), ("false", "exceptions")])
def test_the_video_checks_which_drop_was_due(dealer, floor, open_table, reduced, status):
    table = open_table(POT, recording="summary")
    summary = dealer.play(table, f"next_hand pot=1100 reduced={reduced}")["hand"]["id"]
    video = floor.post(f"hands/{summary}/reconstructions", status=201)["table"]
    floor.play(video, f"{DEALT} bet 2 400; bet 3 800; fold 1; fold 2; push")
    catch_up(video)
    assert floor.get("hands")["results"][0]["audit"] == status
    assert not Line.objects.filter(table=video).exists()


class TestOffline:
    @pytest.fixture
    def tablet(self, clock, dealer, manager, table):
        tablet = Tablet(table, dealer, manager)
        clock.set("2026-06-10T13:50-07:00")
        tablet.went_offline = clock.now
        clock.set("2026-06-10T14:05-07:00")
        return tablet

    def recorded(self, auditor):
        return [(box["span"][:7], box["recorded"]) for box in auditor.get("report")["boxes"]]

    def test_hands_belong_to_the_shift_in_which_they_were_tapped(self, auditor, tablet):
        for minutes in (1, 4, 8, 12):
            assert tablet.send_queued("next_hand", tablet.went_offline + timedelta(minutes=minutes))
        assert self.recorded(auditor) == [("shift 1", 900), ("shift 2", 300)]
        assert auditor.get("report?shift=1")["room"]["hands"] == 3
        assert money_exceptions(auditor) == []

    @pytest.mark.parametrize(
        "change",
        ["stand 1", "stand 1; stand 2", {"open": False}, "other stakes"],
    )
    def test_the_drop_is_recorded_however_the_table_changed(
        self, floor, manager, auditor, table, tablet, change
    ):
        if change == "other stakes":
            dearer = {"name": "8/16", "game": "mexican_poker", "rules": RULES | {"collection": 200}}
            change = {"rule_set": manager.post("rule-sets", dearer, 201)["id"]}
        if isinstance(change, str):
            floor.play(table, change)
        else:
            floor.patch(f"tables/{table}", change)
        for _ in range(2):
            tablet.send_queued("next_hand", tablet.went_offline)
        assert self.recorded(auditor) == [("shift 1", 600)]
        assert [status for status, _ in money_exceptions(auditor)] == ["open"]

    def test_the_floor_can_cancel_a_drop_that_was_not_made(self, floor, auditor, table, tablet):
        floor.play(table, "stand 1; stand 2")
        assert not tablet.send_queued("next_hand", tablet.went_offline)
        (slip,) = floor.get("slips")["results"]
        floor.post(f"slips/{slip['id']}/cancel", {"reason": "Touched twice"})
        assert self.recorded(auditor) == []

    def test_chips_that_no_seat_can_take_are_an_exception(self, floor, auditor, table, tablet):
        floor.play(table, "stand 1")
        assert not tablet.send_queued("add_chips 1 4000", tablet.went_offline)
        ((_, detail),) = money_exceptions(auditor)
        assert detail.endswith("These are in no total: Seat 1 adds chips ($40).")

    @pytest.mark.parametrize(
        "tap", ["add_chips 1 4000", "tip 1 amount=300", "set_stack 1 900", "stand 1"]
    )
    def test_a_tap_does_not_reach_the_next_player_in_the_seat(self, floor, table, tablet, tap):
        floor.play(table, 'stand 1; sit 1 5000 player="Di"')
        assert not tablet.send_queued(tap, tablet.went_offline)
        assert stacks(floor, table)["Di"] == 5000

    def test_a_slow_clock_does_not_refuse_the_tablets_own_new_player(self, floor, table, tablet):
        sent = {"badge": tablet.badge, "device_at": tablet.went_offline.isoformat()}
        sent["commands"] = commands('stand 1; sit 1 5000 player="Di"')
        assert tablet.request("POST", "tablet/taps", sent, "online").status_code == 200
        assert tablet.send_queued("add_chips 1 4000", tablet.went_offline)
        assert stacks(floor, table)["Di"] == 9000

    def test_a_hand_that_is_taken_back_takes_its_slip_with_it(self, floor, auditor, table, tablet):
        floor.play(table, "stand 1")
        for tap in ("next_hand", "next_hand", "undo_tap"):
            assert tablet.send_queued(tap, tablet.went_offline)
        assert self.recorded(auditor) == [("shift 1", 300)]
        catch_up(table)
        assert [hand["audit"] for hand in floor.get("hands")["results"]] == ["partial", "partial"]

    @pytest.mark.parametrize("table", [TIME], indirect=True)
    def test_time_is_not_taken_from_a_player_who_sat_down_later(
        self, floor, auditor, table, tablet
    ):
        floor.play(table, 'stand 1; sit 1 5000 player="Di"')
        assert tablet.send_queued("time_charge", tablet.went_offline)
        assert stacks(floor, table) == {"Di": 5000, "Bo": 9300, "Cy": 9300}
        assert self.recorded(auditor) == [("shift 1", 2100)]

    @pytest.mark.parametrize("table", [TIME], indirect=True)
    def test_time_counts_once_though_a_later_half_hour_came_first(
        self, floor, auditor, table, tablet
    ):
        floor.play(table, "time_charge")
        for tap in ("time_charge", "time_charge", "next_hand"):
            tablet.send_queued(tap, tablet.went_offline)
        assert self.recorded(auditor) == [("shift 1", 2100), ("shift 2", 2100)]
        assert auditor.get("report")["collection"][str(table)]["expected"] == 4200


@pytest.mark.parametrize(
    ("amount", "sentence"),
    [
        (0, "Debe ser mayor que cero"),
        (-100, "Debe ser mayor que cero"),
        (1.5, "Debe ser un número entero"),
        ("5", "Debe ser un número entero"),
        (10**30, "No debe ser más de"),
    ],
)
@pytest.mark.parametrize("kind", ["tip", "add_chips"])
def test_a_bad_amount_gets_a_sentence_and_posts_nothing(dealer, table, kind, amount, sentence):
    lines = Line.objects.count()
    body = {"type": kind, "seat": 1, "amount": amount}
    answer = dealer.request(
        "POST", f"tables/{table}/commands", body, "key", **{"Accept-Language": "es"}
    )
    assert (answer.status_code, Line.objects.count()) == (400, lines)
    assert sentence in answer.json()["detail"]


@pytest.mark.parametrize(
    "alter",
    [
        lambda: Posting.objects.filter(kind="box").update(amount=1),
        lambda: Posting.objects.filter(kind="box").update(at=F("at") - timedelta(hours=8)),
        lambda: Posting.objects.filter(kind="box").delete(),
        lambda: Line.objects.filter(kind="hand").update(kind="drop"),
        lambda: Line.objects.create(
            table_id=Line.objects.first().table_id, entry=1, kind="x", at="2026-06-10T00:00Z"
        ),
        lambda: FundDay.objects.update(amount=1),
    ],
)
def test_verify_rebuilds_the_ledger(dealer, open_table, alter):
    dealer.play(open_table(POT), f"start_hand; {WON} push")
    assert list(check_database()) == []
    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic():
        Posting.objects.update(amount=0)
    drop_triggers()
    alter()
    (problem,) = check_database()
    assert "ledger" in problem


@pytest.mark.parametrize("script", [WON, f"{WON} push"])
def test_a_pot_that_the_fee_empties_can_be_shown(
    dealer, floor, manager, auditor, open_table, script
):
    table = open_table(POT)
    hand = dealer.play(table, f"start_hand; {script}")["hand"]["id"]
    assert Tablet(table, dealer, manager).screen["taps"]
    call = dealer.post(f"tables/{table}/calls", {}, 201)["id"]
    assert floor.post(f"calls/{call}/claim")["status"] == "claimed"
    assert "nothing to anybody" in pdf_text(auditor.get(f"hands/{hand}/report.pdf").content)


def test_a_modified_drop_is_reported_and_previewed_to_the_cent(dealer, floor, auditor, open_table):
    table = open_table(POT)
    hand = dealer.play(table, f"start_hand; {DEALT} bet 2 400; bet 3 800; fold 1; fold 2")["hand"]
    assert "Drop $3 the house" in pdf_text(auditor.get(f"hands/{hand['id']}/report.pdf").content)
    call = dealer.post(f"tables/{table}/calls", {}, 201)["id"]
    options = floor.post(f"calls/{call}/claim")["options"]
    moves = [move for one in options if one["preview"] for move in one["preview"]["moves"]]
    assert {move["amount"] for move in moves if "to the house" in move["where"]} == {300}


def test_a_modified_drop_of_nothing_is_not_asked_for(dealer, open_table):
    table = open_table({"per": "pot", "rates": [{"players": 2, "amount": 500, "reduced": 0}]})
    assert "Drop" not in dealer.play(table, f"start_hand; {WON}")["hand"]["prompt"]


def test_the_ledgers_page_leads_to_older_lines(client, dealer, auditor, table):
    dealer.play(table, "fill amount=500;" * 48)
    client.force_login(auditor.person)
    newest = client.get("/ledger")
    before = newest.context["older_than"]
    assert f'href="?before={before}"' in newest.text
    (oldest,) = client.get(f"/ledger?before={before}").context["rows"]
    assert (oldest["what"], oldest["table"]) == ("Buy-in", "T")
    assert {name for _, name in oldest["postings"]} == {"Stack · Ana", "Cage"}
