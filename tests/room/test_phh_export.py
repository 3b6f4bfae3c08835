"""Tests the download of a hand as PHH."""

import tomllib

from tests.dealing.phh_hands import payoffs, pokerkit_state
from tests.support import WON


def test_an_ended_hand_is_a_download_that_pokerkit_pays_alike(dealer, floor, auditor, page):
    table = floor.open_table('The "Big" One', game="holdem", structure="no_limit")
    dealer.play(table, "take_table; sit 2 10000; sit 4 10000; sit 7 10000; start_hand")
    hand = dealer.play(table, "deal 2 Ac; deal_down; bet 7 600; fold 2; fold 4")["hand"]["id"]
    path = f"hands/{hand}/record.phh"

    running = auditor.request("GET", path)
    assert (running.status_code, running.json()["code"]) == (409, "hand_running")
    assert "PHH" not in page(auditor, f"/hands/{hand}")

    dealer.play(table, "push")
    response = auditor.get(path)
    fields = tomllib.loads(text := response.content.decode())
    assert response["Content-Disposition"].endswith('-hand-1-record.phh"')
    assert (fields["table"], fields["hand"], fields["seats"]) == ('The "Big" One', 1, [2, 4, 7])
    assert payoffs(pokerkit_state(text)) == [-100, -200, 300]
    assert auditor.get("journal")["results"][0]["body"]["file"].endswith(".phh")
    assert "PHH" in page(auditor, f"/hands/{hand}")
    assert dealer.request("GET", path).status_code == 403


def test_a_game_that_phh_lacks_is_refused_and_has_no_link(dealer, auditor, table, page):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    response = auditor.request("GET", f"hands/{hand}/record.phh")
    assert (response.status_code, response.json()["code"]) == (409, "not_exportable")
    assert "Mexican Poker" in response.json()["detail"]
    assert "PHH" not in page(auditor, f"/hands/{hand}")
