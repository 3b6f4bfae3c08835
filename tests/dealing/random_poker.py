"""Builds seeded poker tables and random commands for them, whether legal or not."""

import random

from dealing.hand_record import command_parser
from dealing.mexican_poker.ranking import DECK

DECK_CODES = [*map(str, DECK)]
CARDS = [*DECK_CODES, "??", "??", "9c"]
ROUTINE = {"deal": 12, "turn_up": 1, "show": 4, "check": 5, "call": 8, "bet": 3, "fold": 1}
ROUTINE |= {"all_in": 1, "push": 1}


def random_table(seed):
    rng = random.Random(seed)
    seats = sorted(rng.sample(range(1, 10), rng.randint(2, 7)))
    stacks = [None, 200, 300, 700, 1500, 2600, 9000, 30_000]
    rules = {
        "structure": rng.choice(["limit", "limit", "no_limit"]),
        "small_bet": 400,
        "big_bet": rng.choice([400, 600, 800]),
        "street_limits": [rng.choice(["either", "small", "big"]) for _ in range(4)],
        "max_raises": rng.randint(0, 3),
        "ante": rng.choice([0, 100, 300]),
        "collection": rng.choice([0, 100]),
        "first_card": rng.choice(["down", "up"]),
    }
    return rng, {
        "game": "mexican_poker",
        "rules": rules,
        "button": rng.randint(1, 9),
        "seats": [{"seat": seat, "stack": rng.choice(stacks)} for seat in seats],
        "commands": [],
    }


def parse_command(runner, command):
    return command_parser(runner.game)(command)


def complete_offer(rng, runner, allowed):
    """Complete an item of `allowed` as a client would, from its hints and the real cards."""
    hand, command = runner.state, dict(allowed)
    hints = command.pop("hints", {})
    named = {c for s in hand.seats for c in (*s.cards, *dict(s.strays).values())}
    fresh = rng.choice([card for card in DECK_CODES if card not in named])
    for need in hints.get("needs", ()):
        command[need] = {
            "reason": "seen by the floor",
            "card": fresh,
            "position": rng.randint(1, hints.get("positions", 1)),
            "action": rng.choice(hints.get("actions", [None])),
            "missed": [],
            "cards": {str(rng.choice(hints.get("seats", [None]))): fresh},
        }.get(need)
    if "min" in hints:
        highest = rng.choice([hints["max"], min(hints["max"], hints["min"] + 2000)])
        command["to"] = rng.choice([hints["min"], highest])
    if command["type"] in ("turn_up", "show", "dealer_exposed", "player_exposed"):
        seat = hand.seat(command["seat"])
        command["card"] = str(seat.cards[seat.down]).replace("??", fresh)
    elif command["type"] == "deal" and rng.random() < 0.5:
        command["card"] = fresh
    return command


def random_routine_command(rng, runner, allowed):
    """Return one of the allowed commands of ordinary play."""
    choices = [entry for entry in allowed if entry["type"] in ROUTINE]
    (chosen,) = rng.choices(choices, [ROUTINE[entry["type"]] for entry in choices])
    return complete_offer(rng, runner, chosen)


def random_command(rng, runner):
    """Return any command at all, which the rules will often refuse."""
    seats = [*runner.state.places, 10]
    seat, card, to = rng.choice(seats), rng.choice(CARDS), rng.randrange(0, 3000, 50)
    street, some = rng.randint(3, 5), rng.sample(seats, rng.randint(1, 2))
    with_a_card = ["deal", "deal", "turn_up", "show", "dealer_exposed", "player_exposed"]
    with_a_seat = ["check", "call", "fold", "all_in", "mucked", "foul", "retrieve", "retrieve"]
    with_a_seat += ["declare_all_in", "flashed", "demand_show"]
    choices = [
        *({"type": kind, "seat": seat, "card": card} for kind in with_a_card),
        *({"type": kind, "seat": seat} for kind in with_a_seat),
        *({"type": kind, "seat": seat, "to": to} for kind in ("bet", "bet", "bet", "all_in")),
        {"type": "correct_card", "seat": seat, "position": rng.randint(1, 5), "card": card},
        {"type": "indicated", "seat": seat, "action": rng.choice(["check", "call", "bet", "fold"])}
        | {"action_behind": True},
        {"type": "out_of_sequence", "street": street}
        | {"cards": {str(one): rng.choice(CARDS) for one in some}},
        {"type": "set_stack", "seat": seat, "stack": rng.choice([None, 0, to])},
        {"type": "push", "paid": {str(seat): to}},
        {"type": "undo", "count": rng.randint(1, 3)},
        {"type": "retract"},
        {"type": "hold_pot"},
    ]
    if rng.random() < 0.1:
        choices += [
            {"type": kind} for kind in ("misdeal", "void", "finish_as_summary", "next_hand")
        ]
        choices += [{"type": "out_of_sequence", "street": 2, "missed": some}]
    return rng.choice(choices) | {"as_played": rng.random() < 0.6, "override": rng.random() < 0.5}
