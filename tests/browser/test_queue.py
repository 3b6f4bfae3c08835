"""Unit tests of the tablet's queue. Its modules run in Chromium, against a scripted server."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow

HARNESS = Path(__file__).with_name("queue_harness.js")


@pytest.fixture
def run(browser):
    """Return a function that runs JavaScript with the harness as `q`, and gives what it returns."""

    def serve(route):
        path = urlsplit(route.request.url).path
        if path.endswith(".js"):
            return route.fulfill(path=HARNESS if path == "/harness.js" else ROOT / f"api{path}")
        return route.fulfill(body="<!DOCTYPE html>", content_type="text/html")

    def evaluate(script):
        return page.evaluate(
            f"""Promise.race([
              import("/harness.js").then((it) => it.start()).then(async (q) => {{ {script} }}),
              new Promise((_, fail) => setTimeout(() => fail("It never finished"), 20000)),
            ])"""
        )

    with browser.new_context() as context:
        context.route("**", serve)
        (page := context.new_page()).goto("http://localhost/")
        yield evaluate


def test_taps_are_sent_in_order_and_learn_the_id_of_their_hand(run):
    assert run("""
        q.offline(["start_hand", "check", "push", "start_hand", "fold"]);
        await q.sent();
        return q.server.received.map(({ name, hand, offline }) => [name, hand, offline]);
    """) == [
        ["start_hand", None, True], ["check", 1, True], ["push", 1, True],
        ["start_hand", None, True], ["fold", 2, True],
    ]  # fmt: skip


def test_a_tap_keeps_its_key_through_every_retry(run):
    queued, received = run("""
        let tries = 0;
        q.offline(["fill"], () => (++tries < 5 ? "silence" : null));
        const { key } = q.saved.queue[0];
        await q.sent();
        return [[key], q.server.received.map((tap) => tap.key)];
    """)
    assert queued == received


def test_a_tap_that_always_gets_a_500_is_set_aside_and_a_floor_call_goes_first(run):
    assert run("""
        q.offline(["fill", "next_hand"], (name) => (name === "fill" ? 500 : null));
        q.enqueueCall("open");
        await q.sent();
        return [q.names(), q.server.received[2].commands[0].entries[0].commands];
    """) == [["open", "unapplied", "unapplied", "next_hand"], [{"type": "fill"}]]


def test_nothing_is_set_aside_while_the_server_can_record_nothing(run):
    assert run("""
        let failures = 0;
        q.offline(["fill", "next_hand"], (name) => (name && ++failures < 30 ? 500 : null));
        await q.sent();
        return [q.names().filter((name) => name !== "unapplied"), q.saved.notices];
    """) == [["fill", "next_hand"], []]


def test_a_restored_server_is_believed(run):
    assert run("""
        q.server.entry = 4;
        q.enqueue([{ type: "fill" }]);
        await q.sent();
        return [q.saved.state.entry, q.saved.notices];
    """) == [5, [{"restored": True}]]


def test_an_answer_that_was_overtaken_is_ignored(run):
    assert run("""
        const [slow, quick] = [q.stateReceiver(), q.stateReceiver()];
        quick({ ...q.saved.state, entry: 12 });
        slow({ ...q.saved.state, entry: 11 });
        return [q.saved.state.entry, q.saved.notices];
    """) == [12, []]


REFUSED_BET = """
    const refuses = (name) => (name === "bet" ? "not_your_turn" : null);
    q.offline(["start_hand", "bet", "call", "push", "next_hand"], refuses);
    q.enqueueCall("open");
    await q.sent();
"""


def test_a_refused_tap_holds_all_but_the_floor_call_until_it_is_mended(run):
    assert run(f"""{REFUSED_BET}
        q.server.answer = () => null;
        q.enqueue([{{ type: "check" }}], {{ ofHand: true }});
        q.releaseHeld();
        await q.sent();
        return q.names();
    """) == ["start_hand", "open", "check", "bet", "call", "push", "next_hand"]


@pytest.mark.parametrize("why", ["q.saved.held.since -= 3600000", "q.server.hand.ended_at = 'now'"])
def test_held_taps_do_not_wait_for_ever(run, why):
    names, kept = run(f"""{REFUSED_BET}
        {why};
        q.refresh();
        await q.until(() => !q.saved.held && !q.saved.queue.length);
        return [q.names(), q.server.received[2].commands[0].entries.length];
    """)
    assert (names, kept) == (["start_hand", "open", "unapplied", "next_hand"], 3)


def test_a_hand_left_running_is_finished_before_the_next_begins(run):
    assert run("""
        const isRunning = () => q.server.hand && !q.server.hand.ended_at;
        const refuses = (name) => (name === "start_hand" && isRunning() ? "hand_running" : null);
        q.offline(["start_hand", "check", "start_hand", "fold"], refuses);
        await q.sent();
        return q.server.received.slice(2).map(({ name, hand }) => [name, hand]);
    """) == [["finish_as_summary", 1], ["start_hand", None], ["fold", 2]]


def test_an_offline_undo_keeps_the_tap_in_the_history_as_unapplied(run):
    assert run("""
        q.offline(["next_hand", "fill"], () => "silence");
        q.undoOffline();
        q.undoOffline();
        q.server.answer = () => null;
        await q.sent();
        return q.names();
    """) == ["next_hand", "unapplied", "undo_tap"]


def test_a_player_who_may_have_been_recorded_as_leaving_the_hand_is_not_undone_offline(run):
    assert run("""
        q.offline(["stand"], () => "silence");
        const betweenHands = Boolean(q.undoableTap());
        q.saved.state.table.hand = { id: 1, ended_at: null };
        return [betweenHands, Boolean(q.undoableTap())];
    """) == [True, False]


def test_a_saved_queue_that_could_not_be_read_is_not_written_over(run):
    assert run("""
        const { read, write } = await import("/static/tablet/database.js");
        await write("floorcall.tablet.1", { queue: [{ key: "waiting" }] });
        const { get } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.get = () => { throw new Error("The disk is busy"); };
        await q.load();
        IDBObjectStore.prototype.get = get;
        await q.save({ language: "es" });
        return [(await read("floorcall.tablet.1")).queue, q.ui.cannotSave];
    """) == [[{"key": "waiting"}], True]
