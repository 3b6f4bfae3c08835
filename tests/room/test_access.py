"""Test what each role may do, and that no live view shows a down card."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from api.v1.urls import urlpatterns
from dealing import replay
from floor.accounts import tokens
from floor.models import Token
from tests.room.conftest import Caller
from tests.support import DEALT, pdf_text

EVERYONE = {"dealer", "floor", "auditor", "cage", "host", "service", "manager"}
SERVING = {"floor", "cage", "host", "service", "manager"}
HOSTING = {"host", "floor", "manager"}
NOT_DEALERS, AUDITING = {"floor", "auditor", "manager"}, {"auditor", "manager"}
AT_A_TABLE, THE_FLOOR = {"dealer", "floor", "manager"}, {"floor", "manager"}
GRANTED = {
    "GET tables": EVERYONE,
    "POST tables": {"floor", "manager"},
    "GET tables/<int:id>": EVERYONE,
    "POST tables/<int:id>/commands": AT_A_TABLE,
    "GET tables/<int:id>/events": NOT_DEALERS,
    "GET hands": EVERYONE,
    "GET hands/<int:id>": EVERYONE,
    "GET hands/<int:id>/record": NOT_DEALERS,
    "GET hands/<int:id>/record.phh": NOT_DEALERS,
    "GET hands/<int:id>/audit": NOT_DEALERS,
    "GET hands/<int:id>/audits": NOT_DEALERS,
    **{
        f"GET {of}report.{ending}": NOT_DEALERS
        for of in ("hands/<int:id>/", "")
        for ending in ("pdf", "csv", "xlsx")
    },
    "GET hands/<int:id>/bundle.zip": NOT_DEALERS,
    "GET exceptions": NOT_DEALERS,
    "GET exceptions/<int:id>": NOT_DEALERS,
    "POST exceptions/<int:id>/steps": NOT_DEALERS,
    "GET backlog": NOT_DEALERS,
    "GET report": NOT_DEALERS,
    "GET jobs": NOT_DEALERS,
    "POST jobs": NOT_DEALERS,
    "GET jobs/<int:id>": NOT_DEALERS,
    "GET jobs/<int:id>/file": NOT_DEALERS,
    "GET closes": NOT_DEALERS,
    "GET closes/<int:id>": NOT_DEALERS,
    "POST closes": AUDITING,
    "GET journal": AUDITING,
    "POST tables/<int:id>/drops": {"cage", "manager"},
    "POST count-sheets": {"cage", "manager"},
    "GET drops": AUDITING | {"cage"},
    "GET drops/<int:id>": AUDITING | {"cage"},
    "POST drops/<int:id>/withdraw": {"cage", "manager"},
    "GET ledger": AUDITING,
    "GET owed": NOT_DEALERS | {"cage"},
    "POST settlements": THE_FLOOR | {"cage"},
    "GET funds": EVERYONE,
    "POST funds": {"manager"},
    "GET funds/<int:id>": EVERYONE,
    "PUT funds/<int:id>": {"manager"},
    "POST hands/<int:id>/jackpots": THE_FLOOR,
    "GET jackpots": NOT_DEALERS | {"cage"},
    "GET jackpots/<int:id>": NOT_DEALERS | {"cage"},
    "POST jackpots/<int:id>/shares": THE_FLOOR,
    "POST jackpots/<int:id>/approve": THE_FLOOR,
    "POST jackpots/<int:id>/decline": THE_FLOOR,
    "GET jackpots/<int:id>/packet.pdf": NOT_DEALERS,
    "GET hands/<int:id>/players": NOT_DEALERS,
    "GET hands/<int:id>/steps": NOT_DEALERS,
    "GET hands/<int:id>/adjustments": NOT_DEALERS,
    "POST hands/<int:id>/adjustments": THE_FLOOR,
    "GET adjustments/<int:id>": NOT_DEALERS,
    "POST adjustments/<int:id>/decision": {"manager"},
    "POST tables/<int:id>/calls": AT_A_TABLE,
    "GET calls": NOT_DEALERS,
    "GET calls/<int:id>": EVERYONE,
    "PATCH calls/<int:id>": AT_A_TABLE,
    "POST calls/<int:id>/claim": THE_FLOOR,
    "POST calls/<int:id>/hand-on": THE_FLOOR,
    "POST calls/<int:id>/cancel": AT_A_TABLE,
    "POST calls/<int:id>/preview": THE_FLOOR,
    "POST calls/<int:id>/ruling": THE_FLOOR,
    "GET rulings": NOT_DEALERS,
    "GET rulings/<int:id>": NOT_DEALERS,
    "POST rulings/<int:id>/appeal": AT_A_TABLE,
    "PATCH tables/<int:id>": THE_FLOOR,
    "POST tables/<int:id>/break": THE_FLOOR,
    "GET hands/<int:id>/reconstructions": THE_FLOOR,
    "POST hands/<int:id>/reconstructions": THE_FLOOR,
    "GET rule-sets": EVERYONE,
    "POST rule-sets": {"manager"},
    "GET rule-sets/<int:id>": EVERYONE,
    "PATCH rule-sets/<int:id>": {"manager"},
    "GET seating": EVERYONE,
    "POST waits": HOSTING,
    "GET waits/<int:id>": HOSTING,
    "POST waits/<int:id>/steps": HOSTING,
    "POST tables/<int:id>/seat-calls": HOSTING,
    "POST tables/<int:id>/change-requests": HOSTING,
    "POST tables/<int:id>/moves": HOSTING,
    "POST tables/<int:id>/seats": HOSTING,
    "GET players": HOSTING | {"auditor"},
    "POST players": HOSTING,
    "PATCH players/<int:id>": HOSTING,
    "GET players/<int:id>": HOSTING | {"auditor"},
    "GET players/matches": HOSTING | {"auditor"},
    "POST players/<int:id>/merges": THE_FLOOR,
    "GET players/<int:id>/bundle.zip": AUDITING,
    **{
        f"GET {name}.{ending}": NOT_DEALERS
        for name in ("players/hours", "timecards")
        for ending in ("pdf", "csv", "xlsx")
    },
    "POST tables/<int:id>/seated-players": HOSTING,
    "GET exclusion-alerts": NOT_DEALERS,
    "GET exclusion-alerts/<int:id>": NOT_DEALERS,
    "POST exclusion-alerts/<int:id>/answer": THE_FLOOR,
    "GET timecards": AT_A_TABLE | {"auditor"},
    "GET timecards/<int:id>": AT_A_TABLE | {"auditor"},
    "PATCH timecards/<int:id>": THE_FLOOR,
    "POST me/credentials": EVERYONE,
    "POST me/second-factor": AUDITING,
    "POST me/second-factor/confirmation": AUDITING,
    "POST me/second-factor/removal": EVERYONE,
    "DELETE staff/<int:id>/lockout": {"manager"},
    "DELETE staff/<int:id>/second-factor": {"manager"},
    "GET rotation": EVERYONE,
    "POST timecards": AT_A_TABLE,
    "POST sendings": THE_FLOOR,
    "GET strings": EVERYONE,
    "POST strings": THE_FLOOR,
    "GET strings/<int:id>": EVERYONE,
    "PUT strings/<int:id>": THE_FLOOR,
    "GET slips": NOT_DEALERS,
    "GET slips/<int:id>": NOT_DEALERS,
    "POST slips/<int:id>/cancel": THE_FLOOR,
    "GET promotion": NOT_DEALERS,
    "GET console": THE_FLOOR,
    "GET console/waiting": THE_FLOOR,
    "GET console/service": SERVING,
    "GET duty": SERVING,
    "PATCH duty": SERVING,
    "POST calls/<int:id>/done": SERVING,
    "GET hands/<int:id>/desk": THE_FLOOR,
    "POST hands/<int:id>/preview": THE_FLOOR,
    "POST hands/<int:id>/ruling": THE_FLOOR,
    "POST adjustments/<int:id>/reversal": THE_FLOOR,
    "POST waits/several": HOSTING,
    "GET room": EVERYONE,
    "PATCH room": {"manager"},
    "GET wordings": {"manager"},
    "POST wordings": {"manager"},
    "GET house-rules": {"manager"},
    "POST house-rules": {"manager"},
    "GET games": EVERYONE,
    "POST showdowns": EVERYONE,
    "GET me": EVERYONE,
    "GET staff": {"manager"},
    "POST staff": {"manager"},
    "GET staff/<int:id>": {"manager"},
    "PATCH staff/<int:id>": {"manager"},
    "POST imports/staff": {"manager"},
    "POST imports/players": {"manager"},
    "GET tokens": EVERYONE,
    "GET tokens/<int:id>": EVERYONE,
    "DELETE tokens/<int:id>": EVERYONE,
    "GET events": AUDITING,
    **{
        f"{method} {rows}{one}": roles
        for rows, roles in (("keys", {"manager"}), ("webhooks", {"manager"}), ("phones", SERVING))
        for method, one in (
            ("GET", ""),
            ("POST", ""),
            ("GET", "/<int:id>"),
            ("DELETE", "/<int:id>"),
        )
    },
    "GET webhooks/<int:id>/deliveries": {"manager"},
    "POST webhooks/<int:id>/replays": {"manager"},
    "GET health": {"manager"},
    "POST enrolments": {"manager"},
    "GET enrolments/<int:id>": {"manager"},
    "GET tablets": {"manager"},
    "GET tablets/<int:id>": {"manager"},
    "DELETE tablets/<int:id>": {"manager"},
}


@pytest.mark.slow
def test_each_route_admits_exactly_its_roles(db):
    callers = {role: Caller(role, role) for role in EVERYONE}
    granted, stranger = {}, Client()
    for url in urlpatterns:
        route = str(url.pattern)
        if route == "tablet/enrol":
            continue  # its code is the credential
        if route == "tablet/version":
            continue  # a tablet asks for it before it is enrolled
        path = route.replace("<int:id>", "999999")
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
            assert stranger.generic(method, f"/api/v1/{path}").json()["code"] == "unauthenticated"
            for role, caller in callers.items():
                if caller.request(method, path).status_code not in (401, 403, 405):
                    granted.setdefault(f"{method} {route}", set()).add(role)
    assert granted == GRANTED


def test_only_the_tables_dealer_and_the_floor_send_commands(relief, floor, manager, table):
    assert relief.refused(table, "sit 4") == (403, "forbidden")
    assert (
        floor.play(table, "sit 4")["dealer"] == manager.play(table, "sit 5")["dealer"] == "dealer1"
    )


@pytest.mark.parametrize(
    "ruling", ["misdeal", "void", "foul 1", "retrieve 3", "out_of_sequence 2 missed=[1]"]
)
def test_a_ruling_needs_the_floor_and_a_reason(dealer, floor, table, ruling):
    dealer.play(table, f"start_hand; {DEALT} mucked 3")
    assert dealer.refused(table, f'{ruling} reason="seen"') == (403, "forbidden")
    assert floor.refused(table, ruling) == (400, "invalid")
    assert floor.send(table, f'{ruling} reason="seen"').status_code == 200


def test_only_the_floor_undoes_a_ruling(dealer, floor, table):
    dealer.play(table, f"start_hand; {DEALT}")
    floor.play(table, 'foul 1 reason="seen"')
    dealer.play(table, "bet 2 400")
    assert dealer.refused(table, "undo 2") == (403, "forbidden")
    dealer.play(table, "undo")
    assert dealer.refused(table, "undo") == (403, "forbidden")
    assert floor.play(table, "undo")["hand"]["live"] == [1, 2, 3]


def test_nobody_rules_on_a_hand_that_they_dealt(dealer, floor, table):
    both = Caller("both", "dealer", "floor")
    both.play(table, "take_table; start_hand")
    dealer.play(table, "take_table")
    assert both.refused(table, 'void reason="mine"') == (403, "forbidden")
    dealer.play(table, "finish_as_summary; start_hand")
    assert both.play(table, 'void reason="another"')["hand"]["phase"] == "void"


def test_whoever_holds_the_table_when_a_hand_is_reopened_deals_it(dealer, floor, table):
    dealer.play(table, "start_hand; finish_as_summary")
    assert floor.play(table, "take_table; retract")["hand"]["dealers"] == ["dealer1", "floor1"]
    assert floor.refused(table, 'void reason="mine"') == (403, "forbidden")


def test_a_token_is_stored_hashed(dealer):
    assert dealer.token[3:] not in json.dumps(list(Token.objects.values()), default=str)


def test_a_token_expires(dealer):
    dealer.token = tokens.issue(dealer.person, timedelta(seconds=-1))
    response = dealer.request("GET", "me")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_is_revoked_by_its_holder_or_a_manager(dealer, floor, manager):
    (theirs,) = dealer.get("tokens")["results"]
    assert floor.request("DELETE", f"tokens/{theirs['id']}").status_code == 404
    assert manager.request("DELETE", f"tokens/{theirs['id']}").status_code == 204
    (own,) = floor.get("tokens")["results"]
    assert floor.request("DELETE", f"tokens/{own['id']}").status_code == 204
    assert {one.request("GET", "me").status_code for one in (dealer, floor)} == {401}


def test_a_manager_adds_and_deactivates_staff(dealer, manager):
    new = {"username": "New.Dealer", "name": "New dealer", "roles": ["dealer"]}
    assert (
        manager.request("POST", "staff", new | {"password": "short"}).json()["field"] == "password"
    )
    assert manager.request("POST", "staff", new).json()["username"] == "new.dealer"
    assert manager.request("POST", "staff", new).json()["field"] == "username"
    for active in (False, True):
        manager.request("PATCH", f"staff/{dealer.person.pk}", {"active": active})
        assert dealer.request("GET", "me").status_code == 401


def test_the_last_manager_cannot_be_deactivated_or_demoted(manager):
    for change in ({"active": False}, {"roles": ["floor"]}):
        assert manager.request("PATCH", f"staff/{manager.person.pk}", change).status_code == 400
    assert manager.get("me")["roles"] == ["manager"]


SECRET_HAND = (
    "start_hand; deal 1 As; deal 2 ??; deal 3 ??; deal 1 Ks; undo 3;"
    " deal 2 Js; deal 3 ??; deal 1 7c; deal 2 Kd; deal 3 Qh;"
    "correct_card 2 1 Ks; player_exposed 3 Qs; bet 2 400; call 3; call 1; turn_up 1 As; undo;"
)
SECRETS = {
    "As": "ace of spades",
    "Js": "jack of spades",
    "Ks": "king of spades",
    "Qs": "queen of spades",
}


def leaks(caller, path):
    """Return the secret cards that appear in the response to a GET of `path`."""
    answer = caller.get(path)
    text = json.dumps(answer) if isinstance(answer, dict) else pdf_text(answer.content)
    return [card for card, words in SECRETS.items() if f'"{card}"' in text or words in text]


def test_down_cards_appear_only_in_the_records_of_a_hand_that_has_ended(dealer, manager, table):
    hand = dealer.play(table, SECRET_HAND)["hand"]["id"]
    views = ["tables", f"tables/{table}", "hands", f"hands/{hand}", f"hands/{hand}/audit"]
    call = dealer.request("POST", f"tables/{table}/calls", {"reason": "dispute"}).json()["id"]
    views += [f"hands/{hand}/steps", f"calls/{call}", "console"]
    records = [f"tables/{table}/events", f"hands/{hand}/record", f"hands/{hand}/report.pdf"]
    assert [path for path in views + records if leaks(manager, path)] == []
    assert replay(manager.get(records[1]))["refused"] == []
    for guess in ("deal 1 Ks", "turn_up 1 Ah"):
        assert not any(card in dealer.send(table, guess).content.decode() for card in SECRETS)

    dealer.play(table, "mucked 1; mucked 3; push")
    assert [path for path in views if leaks(manager, path)] == []
    assert [leaks(manager, path) for path in records] == [list(SECRETS)] * 3

    dealer.play(table, "retract")
    assert [path for path in views + records if leaks(manager, path)] == []
