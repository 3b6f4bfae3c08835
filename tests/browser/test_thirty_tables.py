"""Tests a room of thirty tables on the floor's phones, the podium and a manager's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.forms import fill, follow, press, shows
from tests.browser.tablet import Phone, open_table
from tests.serving import Server, eventually, send
from tests.support import DEALT, WON, commands

pytestmark = pytest.mark.slow

PODIUM = (1920, 1080)
HOLDEM_TABLE = 9
LANGUAGES = pytest.mark.parametrize("locale", ["en-US", "es-MX"])
PAGES = (
    "/ /floor /calls /seating /seating/9 /rotation /rotation/strings /floor/hands /floor/log "
    "/floor/log?show=calls /floor/rules /audit /reports /journal /ledger /counts /slips /players "
    "/setup /setup/games /setup/games?game=other /setup/tables /setup/staff /tablets /hands/1"
)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Serve a demo room that no other module has added tables, lists or calls to."""
    server = Server(tmp_path_factory.mktemp("thirty"), "--demo")
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def no_calls_waiting(demo):
    manager = demo.client("manager1")
    for call in manager.get("/console/waiting").json()["calls"]:
        manager.post(f"/calls/{call['id']}/cancel").raise_for_status()
    for username in ("floor1", "floor2", "manager1"):
        demo.client(username).patch("/duty", json={"sections": [], "kinds": []})


def phone_of(new_tablet, username, **screen):
    """Return a console with its sound on, which counts how often it rings."""
    phone = new_tablet(Phone, username=username, **screen)
    phone.page.tap("h2")
    phone.page.evaluate(
        "() => { window.notes = 0; OscillatorNode.prototype.connect = () => (window.notes += 1) }"
    )
    return phone


def rings(phone):
    return phone.page.evaluate("window.notes / 3")


def waiting_calls(demo):
    return demo.client("floor2").get("/console/waiting").json()["calls"]


def call_from(demo, table, reason):
    """Call the floor as a table's dealer would, and return the call's id."""
    dealer = demo.client("dealer2")
    send(dealer, table, {"type": "take_table"}).raise_for_status()
    return dealer.post(f"/tables/{table}/calls", json={"reason": reason}).json()["id"]


def tile(call):
    return f'[data-call="{call}"]'


def overflow(page):
    return page.evaluate(
        "[document.documentElement.scrollWidth - innerWidth,"
        " document.documentElement.scrollHeight - innerHeight]"
    )


def test_a_manager_spreads_another_game_and_a_dealer_deals_it(new_tablet, demo):
    page = new_tablet(Phone, username="manager1", size=PODIUM).page
    page.goto(f"{demo.address}/setup/games")
    follow(page, "Other games")
    fill(page, name="Razz 5/10", rules__title="Razz", fees__per="From the pot, each hand")
    fill(page, fees__rates__0__amount="5", fees__rates__0__reduced="1")
    press(page, "Save")
    shows(page, "Razz, $5 from the pot")
    follow(page, "Tables")
    fill(page, name="Table 31", rule_set="Razz 5/10", section="Back")
    press(page, "Save")
    shows(page, "Back · Razz 5/10", ".rows")

    floor = demo.client("floor2")
    (table,) = (one["id"] for one in floor.get("/tables?name=Table 31").json()["results"])
    send(floor, table, {"commands": commands("; ".join(f"sit {n}" for n in range(1, 11)))})
    tablet = new_tablet().enroll(table, dealer="dealer1").shows("Drop $5", ".drops")
    assert tablet.layout_problems() == []
    tablet.seat(10).shows("seat 10 wins", ".latest").tap("call_floor", "why-misdeal")
    phone = new_tablet(Phone, username="floor1").answer(tablet)
    phone.tap("answer-1-1", "answer-2-0").rule("guided").record()
    assert tablet.view()["hand"]["house"] == 0

    page.on("dialog", lambda question: question.accept())
    page.goto(f"{demo.address}/seating/{table}")
    press(page, "Use it for a tournament")
    tablet.shows("Tournament · Razz, no collection", ".bar .about")
    press(page, "Close the table")
    shows(page, "Closed", "h1")
    rule_set = tablet.view()["rule_set"]["id"]
    demo.client("manager1").patch(f"/rule-sets/{rule_set}", json={"active": False})


def test_calls_ring_by_section_and_kind_and_a_service_call_is_one_touch(new_tablet, demo):
    main, front = (phone_of(new_tablet, name) for name in ("floor1", "floor2"))
    main.tap("duty", "sections-Main", "close").shows("My calls: Main", ".duty")
    front.tap("duty", "sections-Front", "close").shows("My calls: Front", ".duty")
    tablet = new_tablet().enroll(HOLDEM_TABLE, dealer="dealer1").tap("service", "service-chips")
    main.shows("Demo table 9", ".call.rings")
    front.shows("Chips", ".call:not(.rings)")
    assert (rings(main), rings(front)) == (1, 0)

    tablet.shows("Call the floor", ".call-floor").tap("call_floor", "why-conduct")
    tablet.synced().tap("call_floor").shows("Conduct", ".sheet")
    expect(tablet.page.locator('[data-tap="why-food"]')).to_have_count(0)  # it would replace it
    tablet.tap("close")
    main.shows("Conduct", ".call:nth-child(1)").touch("[data-done]")
    expect(tablet.page.locator(".service.called")).to_have_count(0)
    main.answer(tablet).shows("Warning", ".rulings.first").shows("Incident report", ".rest")
    main.rule("time_out-1").tap("choice-0").record().shows("dealt out for 10 min", ".ruled")
    tablet.shows("Held, 10 min", ".slot-1")


def test_a_call_that_is_canceled_and_made_again_offline_arrives_once(new_tablet, demo):
    tablet = new_tablet().enroll(HOLDEM_TABLE, dealer="dealer1").go_offline()
    tablet.tap("call_floor").shows("THE FLOOR WAS NOT CALLED", ".sheet").tap("close")
    tablet.tap("call_floor", "cancel_call", "call_floor")
    tablet.shows("THE FLOOR WAS NOT CALLED", ".sheet").tap("close", "call_floor", "why-misdeal")
    tablet.saved()
    tablet.page.reload()
    tablet.go_online()
    waiting = waiting_calls(demo)
    assert [call["reason"] for call in waiting] == ["misdeal"]


def test_a_call_that_became_a_service_call_offline_leaves_room_for_a_dispute(new_tablet, demo):
    tablet = new_tablet().enroll(HOLDEM_TABLE, dealer="dealer1").go_offline()
    tablet.tap("call_floor").shows("THE FLOOR WAS NOT CALLED", ".sheet").tap("close")
    tablet.tap("call_floor", "why-chips").shows("Call the floor", ".call-floor").tap("call_floor")
    tablet.shows("THE FLOOR WAS NOT CALLED", ".sheet").tap("close", "call_floor", "why-misdeal")
    tablet.go_online()
    waiting = waiting_calls(demo)
    assert sorted(call["reason"] for call in waiting) == ["chips", "misdeal"]


def test_an_offline_touch_for_a_canceled_dispute_leaves_the_call_for_chips(new_tablet, demo):
    tablet = new_tablet().enroll(HOLDEM_TABLE, dealer="dealer1")
    tablet.tap("service", "service-chips", "call_floor", "why-dispute").synced().go_offline()
    (dispute,) = (call for call in waiting_calls(demo) if call["reason"] == "dispute")
    demo.client("manager1").post(f"/calls/{dispute['id']}/cancel").raise_for_status()
    tablet.tap("call_floor", "why-misdeal").go_online()
    assert [call["reason"] for call in waiting_calls(demo)] == ["chips"]


def test_security_comes_first_and_a_slow_double_touch_ends_one_call(new_tablet, demo):
    calls = [call_from(demo, n, why) for n, why in enumerate(("food", "chips", "security"), 10)]
    phone = phone_of(new_tablet, "floor1").shows("Security", ".call.urgent:first-child")
    spot = phone.page.locator(f'[data-done="{calls[0]}"]').bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        phone.page.wait_for_timeout(350)
    expect(phone.page.locator(".call strong")).to_have_text(["Security", "Chips"])


def test_a_call_is_handed_on_and_back_and_only_a_manager_cancels_a_colleagues(new_tablet, demo):
    first, second = (phone_of(new_tablet, name) for name in ("floor1", "floor2"))
    call = call_from(demo, 10, "dispute")
    second.shows("Demo table 10", ".call.rings")
    first.touch(tile(call))
    second.shows("Demo floor 1 is coming", ".call").touch(tile(call))
    second.shows("already answering", ".fact")
    expect(second.page.locator('[data-tap="cancel_call"]')).to_have_count(0)
    second.touch(".back")

    first.tap("hand_on").shows("Anybody", ".sheet")
    expect(first.page.locator('[data-tap^="to-demo"]')).to_have_count(0)  # not signed in
    first.tap("to-floor2")
    second.shows("Handed to you", ".call.rings")
    before = rings(first)
    assert rings(second) == 2
    second.touch(tile(call)).tap("hand_on", "to-anybody")
    first.shows("Touch to answer", ".call.rings")
    assert rings(first) == before + 1


@LANGUAGES
def test_every_waiting_call_is_on_the_phones_first_screen(new_tablet, demo, locale):
    phone, floor = phone_of(new_tablet, "floor1", locale=locale), demo.client("floor2")
    assert overflow(phone.page)[1] < 844, "the quiet console is under two screens"
    for count in range(1, 31):
        reason = ("mucked_hand", "food", "dispute")[count % 3]
        floor.post(f"/tables/{count}/calls", json={"reason": reason}).raise_for_status()
        if count in (8, 26, 30):
            expect(phone.page.locator(".call")).to_have_count(count)
            last = phone.page.locator(".calls").bounding_box()
            assert (last["y"] + last["height"] <= 844, overflow(phone.page)[0]) == (True, 0), count


def test_the_map_is_filtered_by_section_and_game(new_tablet):
    page = new_tablet(Phone, username="floor1").page
    page.select_option('[data-filter="section"]', "High limit")
    expect(page.locator(".map .tile")).to_have_count(6)
    page.select_option('[data-filter="game"]', "Stud 10/20")
    page.reload()
    expect(page.locator(".map .tile")).to_have_text([re.compile("Stud 10/20.*Hands/hr")] * 2)


@pytest.fixture
def disputed(demo):
    """Open a table of named players. Return a function that plays at it as its dealer."""
    names = "; ".join(f'sit {n} 10000 player="Player{n}"' for n in (1, 2, 3))
    floor, dealer = demo.client("floor2"), demo.client("dealer1")
    table = open_table(floor, names)

    def play(script):
        return send(dealer, table, {"commands": commands(script)}).raise_for_status().json()

    play.table = table
    play.call = lambda why: dealer.post(f"/tables/{table}/calls", json={"reason": why}).json()["id"]
    play("take_table")
    yield play
    send(floor, table, {"type": "finish_as_summary"})
    floor.patch(f"/tables/{table}", json={"open": False})


def test_the_desk_leads_with_the_likely_ruling_and_keeps_what_was_typed(new_tablet, disputed):
    disputed(f"start_hand; {DEALT} bet 2 400; mucked 3")
    phone = new_tablet(Phone, username="floor1")
    phone.touch(tile(disputed.call("mucked_hand")))
    retrieve = phone.shows("Seat 3 · Player3", '[data-rule="retrieve-3"]').page.locator(".option")
    assert "Retrieve" in retrieve.first.inner_text()
    assert retrieve.first.bounding_box()["y"] < 300
    phone.rule("retrieve-3").page.fill("#reason", "Seat 1 saw it too")
    disputed("tip 1 amount=100")
    phone.tap("record").shows("The table has changed", ".sheet .note.bad")
    error, button = (phone.page.locator(one).bounding_box() for one in (".note.bad", ".confirm"))
    assert error["y"] + error["height"] <= button["y"]
    phone.page.reload()
    expect(phone.rule("retrieve-3").page.locator("#reason")).to_have_value("Seat 1 saw it too")
    disputed("tip 1 amount=100")
    phone.tap("record").shows("The table has changed", ".note.bad")
    phone.tap("record").shows("Seat 1 saw it too", ".ruled")


def test_looking_at_a_hands_rulings_leaves_no_call_and_a_refused_split_stays(
    new_tablet, disputed, demo
):
    disputed(f"start_hand; {WON}")
    floor = demo.client("floor2")
    hand = send(floor, disputed.table, {"type": "hold_pot", "reason": "Camera"}).json()["hand"][
        "id"
    ]
    phone = new_tablet(Phone, username="floor1").touch(f'[data-held="{hand}"]')
    phone.tap("rule").shows("Release by the cards", ".option").touch(".back").tap("rule")
    phone.rule("release_split").shows("Seat 2 · Player2", ".sheet").shows("$3", ".sheet .fact")
    phone.tap("seat-1").keys(9).ok().tap("done")
    phone.shows("that is held", ".note.bad").shows("$9", '.sheet [data-tap="seat-1"]')
    assert "amounts" not in phone.page.locator(".note.bad").inner_text()
    phone.tap("seat-1").keys(3).ok().tap("done", "reason-0", "record").shows(
        "Pot released", ".ruled"
    )
    assert floor.get(f"/calls?table={disputed.table}").json()["results"] == []


def test_an_adjustment_closes_its_call_and_is_reversed_on_appeal(new_tablet, disputed):
    disputed(f"start_hand; {WON} push; next_hand")
    phone = new_tablet(Phone, username="floor1")
    phone.touch(tile(disputed.call("dispute"))).shows("Hand 2", ".heading")
    phone.tap("earlier").shows("Hand 1", ".heading").tap("later").shows("Hand 2", ".heading")
    phone.tap("hand").shows("Make an adjustment", ".rulings")
    expect(phone.page.locator('[data-tap="video"]')).to_be_hidden()
    phone.page.go_back()
    phone.tap("earlier").shows("Hand 1", ".heading").tap("adjust", "choice-1", "choice-0")
    phone.keys(3).ok().shows("from Seat 2 · Player2 to Seat 1 · Player1", ".consequence").record()
    phone.tap("appeal", "reason-0", "record")

    podium = new_tablet(Phone, username="manager1", size=PODIUM)
    podium.shows("Appeal", ".call").touch(".call .about").rule("overturn").record()
    podium.tap("reverse", "reason-0", "record").shows("Overturned on appeal", ".rulings")
    expect(podium.page.locator('[data-tap="reverse"]')).to_have_count(0)


def test_whoever_follows_up_an_exception_is_warned_before_adjusting(new_tablet, disputed, demo):
    hand = disputed(f'start_hand; {WON} push paid={{"1":300}}')["hand"]["id"]
    auditor = demo.client("auditor1")
    (found,) = eventually(lambda: auditor.get(f"/exceptions?hand={hand}").json()["results"])
    auditor.post(f"/exceptions/{found['id']}/steps", json={"step": "assign", "to": "floor1"})
    phone = new_tablet(Phone, username="floor1")
    phone.page.goto(f"{demo.address}/floor#hand/{hand}")
    phone.tap("adjust").shows("somebody else must resolve it", ".consequence.bad")


def test_a_ruling_made_in_spanish_is_read_and_found_in_spanish(new_tablet, demo):
    phone = new_tablet(Phone, username="floor1", locale="es-MX")
    phone.touch(tile(call_from(demo, 11, "mucked_hand")))
    phone.tap("answer-1-1", "answer-2-1", "answer-3-0").rule("guided").tap("reason-2", "record")
    ruled = phone.shows("Mano recuperada", ".ruled").page.locator(".ruled").first.inner_text()
    assert not re.search(r"\b(the|Yes|Seen|hand)\b", ruled)
    phone.page.goto(f"{demo.address}/floor/log")
    fill(phone.page, words="camara identificar")
    press(phone.page, "Buscar")
    shows(phone.page, "Demo table 11 · Mano")
    phone.page.goto(f"{demo.address}/hands/1")
    shows(phone.page, "Se entrega el bote", ".paper")


@LANGUAGES
def test_the_lists_fit_the_podium_without_scrolling(new_tablet, demo, locale):
    page = new_tablet(Phone, username="floor1", size=PODIUM, locale=locale).page
    page.goto(f"{demo.address}/seating")
    assert page.locator(".lists > section").count() >= 6
    scrolling = page.locator(".lists, .lists > section").evaluate_all(
        "(all) => all.filter((one) => one.scrollHeight > one.clientHeight).map((one) => one.id)"
    )
    assert (scrolling, overflow(page)) == ([], [0, 0])


def test_a_host_joins_several_lists_and_seats_in_order(new_tablet, demo):
    demo.client("manager1").patch("/room", json={"public_board": True})
    page = new_tablet(Phone, username="floor1", size=PODIUM).page
    page.goto(f"{demo.address}/seating")
    fill(page, name="ZQ")
    press(page, "Add to the list")
    shows(page, "Choose at least one list.", ".toast")
    for game in ("Cassino", "Knights Templar"):
        page.get_by_label(game).check()
    press(page, "Add to the list")
    expect(page.locator(".who", has_text="ZQ")).to_have_count(2)
    expect(page.get_by_label("Cassino")).not_to_be_checked()
    page.goto(f"{demo.address}/board")
    shows(page, "Z.Q.")
    assert overflow(page) == [0, 0]

    table = open_table(demo.client("floor2"), "")
    page.goto(f"{demo.address}/seating/{table}")
    for seat in range(1, 5):
        expect(page.locator("form.box select[name=seat]")).to_have_value(str(seat))
        press(page, "Seat a player")
        page.locator(f"#seat-{seat}").wait_for()
    page.locator("#more-1 summary").click()
    offered = page.locator("#more-1 [name=to_seat] option", has_text=re.compile("^Table 7 "))
    expect(offered).to_have_text([f"Table 7 · Seat {seat}" for seat in (5, 6, 7)])
    page.select_option("#more-1 [name=to_seat]", label="Table 7 · Seat 6")
    press(page, "Move now")
    page.locator("#seat-6").wait_for()
    demo.client("floor2").patch(f"/tables/{table}", json={"open": False})


def test_an_older_tab_does_not_revert_the_stakes_and_the_journal_has_the_change(new_tablet, demo):
    old, new = (new_tablet(Phone, username="manager1", size=PODIUM).page for _ in range(2))
    for page in (old, new):
        page.goto(f"{demo.address}/setup/games?edit=1")
    fill(new, rules__small_bet="6", rules__big_bet="12")
    press(new, "Save")
    shows(new, "$6/$12")
    fill(old, rules__ante="2")
    press(old, "Save")
    shows(old, "Somebody has changed", ".toast")
    press(old, "Save")
    shows(old, "$6/$12 limit, ante $2")
    old.goto(f"{demo.address}/journal")
    fill(old, words="small bet →")
    press(old, "Search")
    shows(old, "Small bet $4 → $6")


def test_refused_house_wording_stays_in_its_field(new_tablet, demo):
    page = new_tablet(Phone, username="manager1").page
    page.goto(f"{demo.address}/floor/rules")
    rule = page.locator("#mexican_poker-misdeal")
    rule.locator("summary").click()
    rule.locator("[name=spanish]").fill("Solo en español")
    rule.locator("button").click()
    shows(page, "Give the English too", ".toast")
    page.context.clear_cookies(name="sessionid")
    rule.locator("button").click()
    shows(page, "You are signed out", ".toast")
    expect(rule.locator("[name=spanish]")).to_have_value("Solo en español")


def test_a_managers_home_is_the_review_of_the_demos_week(new_tablet, demo):
    page = new_tablet(Phone, username="manager1", size=PODIUM).page
    page.goto(demo.address)
    expect(page.locator(".headlines .box")).to_have_text([re.compile(r"%\s*Last week: ")] * 4)
    shows(page, "No-limit Hold'em 1/3", "#drop")
    shows(page, "-$25", "#to-look-into")
    assert max(bar.bounding_box()["height"] for bar in page.locator(".by-hour rect").all()) > 100


@LANGUAGES
@pytest.mark.parametrize("size", [(390, 844), PODIUM], ids=["phone", "podium"])
def test_no_page_is_wider_than_the_screen_or_uses_a_british_spelling(
    new_tablet, demo, size, locale
):
    page = new_tablet(Phone, username="manager1", size=size, locale=locale).page
    for path in PAGES.split():
        assert page.goto(demo.address + path).status == 200
        page.locator("main :is(h1, h2)").first.wait_for()
        assert overflow(page)[0] == 0, path
        assert not re.search(r"(?i)cancelled|licence|enrol\b|favour", page.inner_text("main")), path
