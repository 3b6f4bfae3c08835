"""Test tables that log no cards: guided rulings, the live-cards switch and entry from video."""

import pytest

from dealing.games import GAMES
from floor.audit.audits import catch_up
from floor.models import Ruling
from floor.proof.verification import check_database
from tests.room.conftest import Caller
from tests.support import DEALT, WON, pdf_text


@pytest.fixture
def table(dealer, floor):
    table = floor.open_table(recording="summary", collection=100)
    dealer.play(table, "take_table; sit 1; sit 2; sit 3")
    return table


def claimed_call(dealer, floor, table, reason):
    call = dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)["id"]
    return floor.post(f"calls/{call}/claim")


def rule(floor, call, *labels):
    step = call["guide"]
    for answer in step["start"]:
        step = step["answers"][answer]
    for label in labels:
        (step,) = [answer for answer in step["answers"] if answer["label"] == label]
    body = {"reason": "As the rule says", "command": step["option"]["command"]}
    return floor.post(f"calls/{call['id']}/ruling", body)["ruling"]


@pytest.mark.parametrize(
    ("answers", "label", "hands"),
    [
        (["Yes", "Yes"], "Too late for a misdeal: play stands", ["complete"]),
        (["Yes", "No", "Yes"], "Misdeal", ["void"]),
        (["Yes", "No", "No"], "Misdeal", ["misdeal", "complete"]),
    ],
)
def test_the_rule_book_asks_what_decides_a_misdeal(dealer, floor, table, answers, label, hands):
    dealer.play(table, "next_hand")
    ruling = rule(floor, claimed_call(dealer, floor, table, "misdeal"), *answers)
    assert (ruling["label"], ruling["rule"]) == (label, "misdeal")
    assert ruling["facts"][0] == "Is it still second street? Yes."
    catch_up(table)
    found = floor.get("hands")["results"]
    assert [(hand["status"], hand["audit"]) for hand in found] == [
        (one, "partial") for one in hands
    ]
    assert ruling["facts"][1] in pdf_text(floor.get(f"hands/{ruling['hand']}/report.pdf").content)
    later = claimed_call(dealer, floor, table, "misdeal")
    assert [one["id"] for one in later["precedents"]] == [ruling["id"]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_answer_of_every_guide_leads_to_a_ruling(dealer, floor, game):
    def final_options(step):
        if "option" in step:
            yield step["option"]
        for answer in step.get("answers", ()):
            yield from final_options(answer)

    table = floor.open_table(recording="summary", game=game)
    dealer.play(table, "take_table; sit 1; sit 2; next_hand")
    for option in final_options(claimed_call(dealer, floor, table, "conduct")["guide"]):
        seq, call = (
            dealer.play(table, "next_hand")["seq"],
            claimed_call(dealer, floor, table, "conduct"),
        )
        body = {"reason": "x", "command": option["command"] | {"after": seq}}
        assert floor.post(f"calls/{call['id']}/ruling", body)["ruling"]["label"] == option["label"]
        # SQLite would store a longer title, which PostgreSQL refuses.
        assert len(option["label"]) <= Ruling._meta.get_field("title").max_length


@pytest.mark.parametrize("answers", [[], [0], [0, 1, 0], [-1], [99], "x", None])
def test_guide_answers_that_reach_no_ruling_are_refused(dealer, floor, table, answers):
    body = {"reason": "x", "command": {"type": "guided", "answers": answers}}
    floor.post(f"calls/{claimed_call(dealer, floor, table, 'misdeal')['id']}/ruling", body, 400)


def test_the_switch_forbids_cards_at_every_table_at_once(dealer, floor, manager):
    table = floor.open_table()
    dealer.play(
        table, f"take_table; sit 1; sit 2; sit 3; start_hand; {DEALT} bet 2 400; call 3; call 1"
    )
    manager.patch("room", {"cards_live": False})
    assert dealer.refused(table, "deal 1 2c") == (409, "cards_forbidden")
    assert dealer.play(table, "finish_as_summary; next_hand")["recording"] == "summary"
    later = floor.open_table()
    floor.play(later, "sit 1; sit 2; start_hand")
    assert floor.refused(later, "deal 1 Kd") == (409, "cards_forbidden")
    manager.patch("room", {"cards_live": True})
    assert floor.play(later, "deal 1 Kd")["recording"] == "full"


@pytest.mark.parametrize(("winner", "status"), [(2, "clean"), (1, "exceptions")])
def test_a_hand_from_video_is_linked_marked_and_counted_once(dealer, floor, table, winner, status):
    summary = dealer.play(table, f"next_hand winner={winner} pot=300")["hand"]["id"]
    video = floor.post(f"hands/{summary}/reconstructions", status=201)
    floor.play(video["table"], DEALT)
    assert floor.post(f"hands/{summary}/reconstructions", status=201)["hand"] == video["hand"]
    hand = floor.play(video["table"], WON.removeprefix(DEALT) + "push")["hand"]
    assert (hand["recording"], hand["reconstructs"], hand["house"]) == (
        "reconstructed",
        summary,
        300,
    )
    for command in ("start_hand", "next_hand", "sit 5", "take_table", "fill amount=1"):
        assert floor.refused(video["table"], command) == (409, "video_only")
    moved = {"reason": "x", "amounts": {"1": 100, "2": -100}}
    floor.post(f"hands/{hand['id']}/adjustments", moved, 409)
    for one in (table, video["table"]):
        catch_up(one)
    assert [one["audit"] for one in floor.get("hands")["results"]] == [status, "partial"]
    texts = [pdf_text(floor.get(f"hands/{n}/report.pdf").content) for n in (summary, hand["id"])]
    assert "Reconstructed from video, with a report of its own" in texts[0]
    assert f"Reconstructed: {status}" in texts[1]
    report = floor.get("report")
    assert (report["room"]["hands"], [*report["collection"]]) == (1, [str(table)])
    assert ([one["id"] for one in floor.get("tables")["results"]], [*check_database()]) == (
        [table],
        [],
    )


def test_video_entry_needs_an_ended_summary_hand_that_somebody_else_dealt(
    clock, dealer, floor, manager, table
):
    def begin(caller, hand):
        return (
            caller.request("POST", f"hands/{hand['hand']['id']}/reconstructions").json().get("code")
        )

    assert begin(floor, dealer.play(table, f"start_hand; {WON} push")) == "not_a_summary"
    both = Caller("both", "dealer", "floor")
    hand = both.play(table, "take_table; next_hand")
    assert begin(both, hand) == "forbidden"
    manager.patch("room", {"cards_live": False})
    assert begin(floor, hand) == "hand_running"
    clock.wait(minutes=15)
    assert begin(floor, hand) is None


@pytest.mark.parametrize(
    ("while_waiting", "answers", "recorded", "fee_stays"),
    [
        ("next_hand", ["Yes"], 300, False),
        ("next_hand", ["No"], 600, False),
        ("next_hand", ["Yes, and for the next hand too"], 600, True),
        ("next_hand; next_hand", [], 900, True),
        ("start_hand; finish_as_summary", ["Yes"], 600, True),
    ],
)
def test_a_guided_misdeal_returns_the_fee_or_says_why_not(
    dealer, floor, table, while_waiting, answers, recorded, fee_stays
):
    dealer.play(table, "next_hand")
    call = claimed_call(dealer, floor, table, "misdeal")
    dealer.play(table, while_waiting)
    ruling = rule(floor, floor.get(f"calls/{call['id']}"), "Yes", "No", *answers)
    assert floor.get("report")["collection"][str(table)]["recorded"] == recorded
    assert ruling["facts"][-1].startswith("The fee stays, because") == fee_stays
