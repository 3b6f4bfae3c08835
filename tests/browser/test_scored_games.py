"""Tests Cassino and Knights Templar by touch, from the first card to the report."""

import pytest

from tests.browser.tablet import Phone
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.serving import eventually, send
from tests.support import commands

SCREENS = [{"size": (1024, 768), "locale": "es-MX"}, {"size": (768, 1024), "locale": "es-MX"}]


def touch_table_cards(tablet, cards):
    """Touch these cards on the table. A build is touched once, on its first card."""
    for card in cards:
        if tablet.page.locator(selector := f'.piles > [data-card="{card}"]').count():
            tablet.touch(selector)
    return tablet


def enter(tablet, command):
    kind, cards = command["type"], command.get("cards", ())
    if kind in ("layout", "play"):
        tablet.cards(" ".join(cards))
        if "clan" in command:
            tablet.tap(f"clan_{command['clan']}")
        elif kind == "play" and cards[0][:-1] == "10":
            tablet.tap("play")
    else:
        touch_table_cards(tablet.cards(command.get("card", "")), cards)
        tablet.tap(f"build_{command['value']}" if kind == "build" else kind)


def play_out(tablet, game):
    seq = tablet.view()["seq"]
    for count, command in enumerate(game.moves(), start=1):
        enter(tablet, command)
        eventually(lambda due=seq + count: tablet.saved()["state"]["table"]["seq"] == due)
    assert [in_any_order(one) for one in tablet.record()["commands"]] == [
        in_any_order(one) for one in game.record["commands"]
    ]


def in_any_order(command):
    return command | {"cards": sorted(command.get("cards", ()))}


def open_report(new_tablet, tablet):
    hand, phone = tablet.view()["hand"]["id"], new_tablet(Phone, username="floor1")
    eventually(lambda: tablet.floor.get(f"/hands/{hand}/audit").json()["status"] != "pending")
    phone.touch(f'a[href="#hand/{hand}"]').touch(f'a[href="/hands/{hand}"]')
    return phone.shows("Clean", ".verdict")


@pytest.mark.slow
def test_cassino_to_its_winner_and_its_report(signed_in_tablet, new_tablet):
    tablet = signed_in_tablet("sit 1 score=19; sit 2 score=17", game="cassino")
    tablet.tap("start_hand").shows("Seat 2 deals")
    play_out(tablet, Cassino(1, seats=[1, 2], button=2))
    hand = tablet.view()["hand"]
    best = max(hand["scores"].values())
    tablet.shows(won := f"Seat {hand['winner']} wins the game with {best}")
    tablet.shows(str(best), ".score-sheet tr:last-child")
    assert tablet.layout_problems() == []
    open_report(new_tablet, tablet).shows(won, ".paper")


@pytest.mark.slow
def test_knights_templar_to_its_winner_and_its_report(signed_in_tablet, new_tablet):
    tablet = signed_in_tablet("sit 1; sit 2; sit 3", game="knights_templar")
    button = tablet.tap("start_hand").shows("Touch the starting card").view()["button"]

    def has_every_power(seed):
        played = KnightsTemplar(seed, seats=[1, 2, 3], button=button).play_out()
        on_top = {one["cards"][-1][:-1] for one in played[1:-1] if "cards" in one}
        has_a_run = any(len(one.get("cards", ())) > 1 for one in played)
        return len(played) < 25 and has_a_run and on_top >= {"1", "2", "7"}

    seed = next(filter(has_every_power, range(1000)))
    play_out(tablet, KnightsTemplar(seed, seats=[1, 2, 3], button=button))
    tablet.shows(f"Seat {tablet.view()['hand']['winner']} wins the game").shows("★ 1", ".seat.wins")
    open_report(new_tablet, tablet).shows("is drawn at random to deal", ".paper")


@pytest.mark.slow
def test_a_wrong_capture_goes_to_the_floor_and_a_score_is_adjusted(signed_in_tablet, new_tablet):
    tablet = signed_in_tablet("sit 1; sit 2; start_hand; layout 2c,3d,Kc,Qc", game="cassino")
    touch_table_cards(tablet.cards("9s"), ["2c", "3d"]).shows(
        "These cards do not make groups of 9."
    )
    tablet.tap("capture", "call_about")
    phone = new_tablet(Phone, username="floor1").answer(tablet)
    phone.shows("Seat 1 takes the two of clubs", ".option").rule("let_stand").record()
    tablet.shows("Seat 2 to play").seat(1).tap("adjust_score", "more", "more", "done", "choice-0")
    tablet.badge_and_pin("floor1").shows("★ 2", '[data-seat="1"]')


@pytest.mark.slow
def test_on_a_slow_network_no_touch_is_lost(signed_in_tablet):
    seating = "sit 1; sit 2; sit 3; move_button 3; start_hand; layout 3o"
    tablet = signed_in_tablet(seating, game="knights_templar")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    tablet.context.new_cdp_session(tablet.page).send("Network.emulateNetworkConditions", slow)
    tablet.cards("4o 5o").tap("draw").cards("10o 6o").tap("play").shows("Seat 2 to play: Grand")
    eventually(lambda: len(tablet.record()["commands"]) == 5)
    assert tablet.record()["commands"][1:] == commands(
        "play 1 4o; play 2 5o; draw 3; play 1 10o,6o"
    )


@pytest.mark.slow
def test_offline_a_game_goes_on_to_its_end(signed_in_tablet):
    seating = "sit 1; sit 2; move_button 2; start_hand"
    tablet = signed_in_tablet(seating, game="knights_templar").go_offline()
    tablet.tap("layout").cards("3o").seat(1).tap("draw")
    tablet.seat(2).tap("play").cards("10o 4o 5o 6o").tap("done", "choice-0", "over")
    tablet.tap("next_hand", "without").go_online()
    hands = tablet.floor.get(f"/hands?table={tablet.table}").json()["results"]
    assert [(hand["status"], hand["recording"]) for hand in hands] == [
        ("complete", "summary"),
        ("complete", "full"),
    ]
    assert [seat["score"] for seat in tablet.view()["seats"]] == [0, 1]


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_everything_fits_in_spanish(signed_in_tablet, screen):
    seats = "".join(f"sit {n} 100000;" for n in range(1, 9))
    seating = f"{seats} move_button 8; start_hand; layout 3o"
    tablet = signed_in_tablet(seating, screen, game="knights_templar", pack=48)
    assert tablet.cards("7c").shows("La carta debe ser").layout_problems() == []

    tablet = signed_in_tablet("sit 1 100000; sit 2; start_hand", screen, game="cassino")
    trails = [
        f"trail {at % 2 + 1} {r}{s};"
        for at, (r, s) in enumerate(zip("456789JQK" * 2, "c" * 9 + "d" * 9, strict=True))
    ]
    script = "layout 2c,3d,Ac,Ad;" + "".join(trails) + "build 1 5h 2c,3d 5; build 2 2h Ac 3"
    assert send(tablet.floor, tablet.table, {"commands": commands(script)}).status_code == 200
    tablet.shows("múltiple", ".build")
    assert (
        touch_table_cards(tablet.cards("9s"), ["5c", "Kc"]).shows("Ni toma").layout_problems() == []
    )


@pytest.mark.slow
def test_unpicking_a_ten_does_not_play_the_card_behind_it(signed_in_tablet):
    seating = "sit 1; sit 2; sit 3; move_button 3; start_hand; layout 3o"
    tablet = signed_in_tablet(seating, game="knights_templar")
    tablet.cards("10o 6o").shows("then Play").cards("10o").shows("Seat 1 plays")
    assert len(tablet.record()["commands"]) == 1


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_taken_and_sweeps_do_not_overprint(signed_in_tablet, screen):
    seating = (
        "sit 1; sit 2; move_button 2; start_hand; layout 2c,3d,Ac,4d; capture 1 Th 2c,3d,Ac,4d"
    )
    tablet = signed_in_tablet(seating, screen, game="cassino", sweep_points=1)
    texts = tablet.shows("1", ".taken .tag").page.locator(".slot-1 .taken > span")
    assert texts.evaluate_all("(all) => all.map((one) => one.scrollWidth - one.clientWidth)") == [
        0,
        0,
    ]
    assert tablet.layout_problems() == []
