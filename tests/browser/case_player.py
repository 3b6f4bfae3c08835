"""Plays a test case on the tablet's page with the fewest taps, and counts those taps."""

from itertools import takewhile

from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from tests.serving import send
from tests.support import accepted_commands

# This runs inside the page: a round trip to Playwright for each of 20,000 taps would take an hour.
TOUCH_SCRIPT = """async (steps) => {
  const find = (selector) => document.querySelector(`${selector}:not(:disabled, [inert] *)`);
  const until = async (selector) => {
    for (const began = Date.now(); !find(selector); await new Promise((go) => setTimeout(go, 2))) {
      if (Date.now() - began > 30000) throw new Error(`${selector} never came`);
    }
    return find(selector);
  };
  const synced = () => until('#app[aria-busy="false"]:not(:has(.offline))');
  let taps = 0;
  const touch = async (selector) => (await synced(), (await until(selector)).click(), taps++);
  for (const step of steps) {
    if (typeof step === "string") await touch(step);
    else if (find(`[data-tap="amount-${step}"]`)) await touch(`[data-tap="amount-${step}"]`);
    else for (const key of [...String(step / 100), "OK"]) await touch(`[data-key="${key}"]`);
  }
  await synced();
  return taps;
}"""


def seat_the_players(tablet, seats, button):
    seating = [{"type": "stand", "seat": seat["seat"]} for seat in tablet.view()["seats"]]
    seating += [{"type": "sit", **seat} for seat in seats]
    seating += [{"type": "move_button", "seat": button}]
    assert send(tablet.floor, tablet.table, {"commands": seating}).status_code == 200


def play_case(tablet, case):
    """Play and check `case`. Return the number of taps, counting the one that starts the hand."""
    seat_the_players(tablet, case["seats"], case["button"])
    taps = tablet.page.evaluate(TOUCH_SCRIPT, ['[data-tap="start_hand"]', *touches(case)])
    recorded = tablet.record()["commands"]
    assert [*map(_comparable, recorded)] == [*map(_comparable, accepted_commands(case))], case[
        "name"
    ]
    assert tablet.view()["hand"]["net"] == case["expect"]["net"], case["name"]
    return taps


def _comparable(command):
    """Reduce a command to what must match. An all-in may be entered as a call or as a bet."""
    kind = "wager" if command["type"] in ("bet", "call", "all_in") else command["type"]
    return kind, command.get("seat"), command.get("card")


def touches(case, start=0):
    """Yield the selectors to touch and the amounts to type, from the command at `start` on."""
    record = parse_record(case | {"commands": accepted_commands(case)})
    play, commands = HandRunner(record), list(record.commands[start:])
    for command in record.commands[:start]:
        play.apply(command)
    while commands:
        hand, command = play.state, commands[0]
        run = list(takewhile(lambda other, kind=command.type: other.type == kind, commands))
        if command.type in ("check", "call") and len(run) > 1 and _ends_the_round(play, run):
            yield f'[data-tap="{command.type}ed_round"]'
        else:
            run = [command]
            yield from _touches(hand, command, play)
        for taken in run:
            play.apply(taken)
        del commands[: len(run)]


def _ends_the_round(play, run):
    hand = play.state
    for command in run:
        hand = play.game.state_after(hand, command)
    return hand.phase != "betting"


def _touches(hand, command, play):
    kind, seat = command.type, getattr(command, "seat", None)
    if kind in ("deal", "turn_up", "show"):
        if kind == "turn_up" or seat != hand.to_act:
            yield f'[data-of="{seat}"][data-card="??"]'
        if command.card != "??":
            yield f'.grid [data-card="{command.card}"]'
    elif kind == "fold" and seat != hand.to_act:
        yield from (f'[data-seat="{seat}"]', '[data-tap="fold"]')
    elif kind == "bet" and not any(offer.command == command for offer in play.offers()):
        is_all_in = command.to == hand.seat(seat).most
        yield from ['[data-tap="all_in"]'] if is_all_in else ['[data-tap="bet_other"]', command.to]
    elif kind == "bet":
        yield f'[data-to="{command.to}"]'
    else:
        yield f'[data-tap="{kind}"]'
        if kind == "all_in" and hand.seat(seat).stack is None:
            yield command.to
