"""Times `floorcall replay` against PokerKit, on no-limit five-card stud that both can play."""

import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from pokerkit import Automation, BettingStructure, Deck, Opening, StandardHighHand, State, Street

from dealing.fields import parse
from dealing.hand_record import command_union, parse_record
from dealing.hand_runner import HandRunner
from dealing.mexican_poker.ranking import DECK
from tests.benchmarks.measuring import measured
from tests.support import CASES, FLOORCALL

HANDS, REPEATS, ROUNDS = 500, 100, 5
# PokerKit runs before, between and after floorcall's runs, because a machine's speed drifts.
POKERKIT_REPEATS = 2
ANTE, LEAST_BET, STACK = 100, 400, 100_000
AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)
STREETS = tuple(
    Street(False, faces, 0, False, Opening.HIGH_HAND, LEAST_BET, None)
    for faces in [(False, True), (True,), (True,), (True,)]
)


def pokerkit_net(record):
    """Play the record in PokerKit. Down cards are named in it, so no card is drawn at random."""
    seats = len(record["seats"])
    state = State(
        AUTOMATIC, Deck.STANDARD, (StandardHighHand,), STREETS, BettingStructure.NO_LIMIT,
        True, ANTE, 0, 0, STACK, seats,
    )  # fmt: skip
    for command in record["commands"]:
        player = command.get("seat", 0) - 1
        match command["type"]:
            case "deal":
                state.deal_hole(command["card"], player)
            case "show":
                state.show_or_muck_hole_cards(True, player)
            case "bet":
                state.complete_bet_or_raise_to(command["to"])
            case "check" | "call":
                state.check_or_call()
            case "fold":
                state.fold()
    return {str(player + 1): stack - STACK for player, stack in enumerate(state.stacks)}


def random_hand(rng):
    seats = rng.randint(2, 7)
    record = {
        "game": "mexican_poker",
        "rules": {"structure": "no_limit", "small_bet": LEAST_BET, "ante": ANTE},
        "button": seats,
        "seats": [{"seat": seat + 1, "stack": STACK} for seat in range(seats)],
        "commands": [],
    }
    runner, stub = (
        HandRunner(parse_record(record)),
        rng.sample([str(card) for card in DECK.cards[:-1]], 40),
    )
    while not runner.has_ended:
        hand, seat = runner.state, runner.state.to_act
        if hand.phase == "dealing":
            command = {"type": "deal", "seat": seat, "card": stub.pop()}
        elif hand.phase == "showdown":
            command = {"type": "show", "seat": seat, "card": str(hand.seat(seat).cards[0])}
        elif hand.phase == "settling":
            command = {"type": "push"}
        else:
            offers = {offer.command.type: offer.command for offer in runner.offers()}
            odds = {"check": 6, "call": 6, "bet": 2, "fold": 2 * ("call" in offers)}
            kinds = [kind for kind in odds if kind in offers]
            (kind,) = rng.choices(kinds, [odds[kind] for kind in kinds])
            command = {"type": kind, "seat": seat}
            if kind == "bet":
                command["to"] = offers[kind].to
        runner.apply(parse(command, command_union(runner.game)))
        record["commands"].append(command)
    return record, runner.result()["net"]


def hands_that_both_can_play():
    """Return random hands on which the engines agree. They rank a few hands differently."""
    rng, records, tried = random.Random(1), [], 0
    while len(records) < HANDS:
        record, net = random_hand(rng)
        tried += 1
        with suppress(ValueError):
            if pokerkit_net(record) == net:
                records.append(record)
    print(f"the two engines agree on {HANDS} of {tried} random hands")
    return records


def floorcall(path, *more):
    """Measure the whole command, including its startup."""
    usual = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    usual["PYTHONPYCACHEPREFIX"] = str(path.parent)  # compiled once, as when it is installed
    return measured([FLOORCALL, "replay", path, "--json", *more], usual, subprocess.DEVNULL)


def pokerkit(lines):
    """Return the seconds that PokerKit takes to play these records, without its startup."""
    began = time.perf_counter()
    for line in lines:
        pokerkit_net(json.loads(line))
    return time.perf_counter() - began


def main():
    records = hands_that_both_can_play()
    lines = [json.dumps(record) + "\n" for record in records]
    commands = statistics.mean(len(record["commands"]) for record in records)
    print(f"{HANDS} hands of {commands:.0f} commands on average; {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.jsonl")
        path.write_text("".join(lines) * REPEATS)
        floorcall(path)
        ways = {"as it comes": [], "in one process": ["--processes", "1"]}
        ours, theirs = {way: [] for way in ways}, []
        for _ in range(ROUNDS):
            seconds = pokerkit(lines * POKERKIT_REPEATS)
            for way, more in ways.items():
                ours[way].append(HANDS * REPEATS / floorcall(path, *more).seconds)
                seconds += pokerkit(lines * POKERKIT_REPEATS)
            theirs.append(HANDS * POKERKIT_REPEATS * (1 + len(ways)) / seconds)
        print(f"PokerKit: {statistics.median(theirs):,.0f} hands a second")
        for way, rates in ours.items():
            ratios = [a / b for a, b in zip(rates, theirs, strict=True)]
            print(
                f"floorcall replay, {way}: {statistics.median(rates):,.0f} hands a second; "
                f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
            )

        cases, peaks = (CASES / "mexican-poker-play.jsonl").read_text(), []
        for times in (10, 100):
            path.write_text(cases * times)
            seconds, peak, _ = floorcall(path, "--processes", "1")
            hands = cases.count("\n") * times
            print(f"{hands:,} Mexican Poker hands: {hands / seconds:,.0f} a second, {peak:.1f} MiB")
            peaks.append(peak)
        print(f"memory at ten times the hands: {peaks[1] / peaks[0]:.2f}")
