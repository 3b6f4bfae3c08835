"""Builds seeded poker tables and random commands for them, whether legal or not."""

import json
import random

from dealing.commands import COMMON_COMMANDS
from dealing.games import GAMES
from dealing.hand_record import command_parser, parse_record
from dealing.hand_runner import HandRunner
from dealing.poker.engine.down_cards import due_down

ROUTINE = {"deal": 12, "turn_up": 1, "show": 4, "check": 5, "call": 8, "bet": 3, "fold": 1}
ROUTINE |= {"all_in": 1, "push": 1, "deal_down": 6, "deal_board": 1, "bring_in": 8, "straddle": 5}
NEW_GAMES = ("holdem", "omaha", "seven_card_stud")


def deck_of(runner):
    return [*map(str, runner.game.deck)]


def any_card(rng, runner):
    """Return a card of the deck, or one that is unseen or is not of this deck."""
    foreign = "9c" if "Jk" in runner.game.deck else "Jk"
    return rng.choice([*deck_of(runner), "??", "??", foreign])


def random_table(seed, game="mexican_poker"):
    rng = random.Random(seed)
    seats = sorted(rng.sample(range(1, 10), rng.choice([2, 2, 3, 3, 4, 5, 6, 7, 8])))
    stacks = [None, 200, 300, 700, 1500, 2600, 9000, 30_000]
    rules = mexican_rules(rng) if game == "mexican_poker" else standard_rules(rng, game)
    record = {
        "game": game,
        "rules": rules,
        "button": rng.randint(1, 9),
        "seats": [{"seat": seat, "stack": rng.choice(stacks)} for seat in seats],
        "commands": [],
    }
    if "big_blind" in rules and len(seats) > 3 and rng.random() < 0.3:
        *_, on_the_button = sorted(record["seats"], key=lambda s: s["seat"] <= record["button"])
        on_the_button |= rng.choice([{"dead": 100}, {"post": 400}, {"post": 400, "dead": 200}])
    return rng, record


def mexican_rules(rng):
    return {
        "structure": rng.choice(["limit", "limit", "no_limit"]),
        "small_bet": 400,
        "big_bet": rng.choice([400, 600, 800]),
        "street_limits": [rng.choice(["either", "small", "big"]) for _ in range(4)],
        "max_raises": rng.randint(0, 3),
        "ante": rng.choice([0, 100, 300]),
        "collection": rng.choice([0, 100]),
        "first_card": rng.choice(["down", "up"]),
        "turn_up": rng.choice(["before_street", "in_turn"]),
        "heads_up_cap": rng.random() < 0.5,
        "max_players": 8,
        "premature_card": rng.choice(["out_of_play", "reshuffled"]),
    }


def standard_rules(rng, game):
    """Return rules with a random choice for every option that the game's form offers."""
    settings = GAMES[game].settings
    rules = {one.name: rng.choice(one.choices)[0] for one in settings if one.choices}
    rules |= {"max_players": 8, "max_raises": rng.randint(0, 3), "collection": rng.choice([0, 100])}
    if game == "seven_card_stud":
        return rules | {"small_bet": 400, "bring_in": rng.choice([100, 200, 300]), "ante": 100}
    blinds = {"small_blind": rng.choice([100, 200, 400]), "big_blind": 400}
    return rules | blinds | {"ante": rng.choice([0, 0, 100])}


def parse_command(runner, command):
    return command_parser(runner.game)(command)


def complete_offer(rng, runner, allowed):
    """Complete an item of `allowed` as a client would, from its hints and the real cards."""
    hand, command = runner.state, dict(allowed)
    hints = command.pop("hints", {})
    named = {c for s in hand.seats for c in (*s.cards, *dict(s.missed_cards).values())}
    named |= {*hand.out_of_play, *hand.board}
    fresh = rng.choice([card for card in deck_of(runner) if card not in named] or deck_of(runner))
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
        command["card"] = str(seat.down_cards[0]).replace("??", fresh)
    elif command["type"] == "deal_down" and rng.random() < 0.3:
        unused = [card for card in deck_of(runner) if card not in named]
        command["cards"] = rng.sample(unused, min(len(unused), len(due_down(hand)[0])))
    elif command["type"] == "deal" and rng.random() < 0.5:
        command["card"] = fresh
    return command


def random_routine_command(rng, runner, allowed):
    """Return one of the allowed commands of ordinary play."""
    choices = [entry for entry in allowed if entry["type"] in ROUTINE]
    (chosen,) = rng.choices(choices, [ROUTINE[entry["type"]] for entry in choices])
    return complete_offer(rng, runner, chosen)


def as_it_lies(game, state, kind):
    """Return the commands that enter what anybody at the table can see, and count the stacks."""
    view = game.view(state)
    seats = {
        str(one["seat"]): {key: one[key] for key in ("cards", "bet", "all_in", "wild")}
        | {"out": not one["live"]}
        for one in view["seats"]
        if one["live"] or one["bet"]
    }
    pots = view["pots"]
    table = {
        "type": kind,
        "street": state.street_number,
        "pots": [{"amount": pot["amount"], "seats": pot["seats"]} for pot in pots],
        "seats": seats,
        **({"board": list(state.board)} if state.board else {}),
    }
    if state.phase == "betting":
        checked = [seat.number for seat in state.live if seat.acted_at == 0]
        table |= {"to_act": state.to_act, "checked": checked}
    elif len(state.board) == state.board_due and all(
        len(seat.cards) == state.cards_due for seat in state.live
    ):
        table["betting_over"] = True
    counts = [seat for seat in state.live if seat.stack]
    return [table, *({"type": "set_stack", "seat": s.number, "stack": s.stack} for s in counts)]


def random_command(rng, runner):
    """Return any command at all, which the rules will often refuse."""
    seats = [*runner.state.places, 10]
    seat, card, to = rng.choice(seats), any_card(rng, runner), rng.randrange(0, 3000, 50)
    street, some = rng.randint(3, 5), rng.sample(seats, rng.randint(1, 2))
    with_a_card = ["deal", "deal", "turn_up", "show", "dealer_exposed", "player_exposed"]
    with_a_seat = ["check", "call", "fold", "all_in", "mucked", "foul", "retrieve", "retrieve"]
    with_a_seat += ["declare_all_in", "flashed", "demand_show"]
    with_a_seat += ["string_raise", "large_chip", "abandoned"]
    choices = [
        *({"type": kind, "seat": seat, "card": card} for kind in with_a_card),
        *({"type": kind, "seat": seat} for kind in with_a_seat),
        *({"type": kind, "seat": seat, "to": to} for kind in ("bet", "bet", "bet", "all_in")),
        {"type": "correct_card", "seat": seat, "position": rng.randint(1, 5), "card": card},
        {"type": "indicated", "seat": seat, "action": rng.choice(["check", "call", "bet", "fold"])}
        | {"action_behind": True},
        {"type": "out_of_sequence", "street": street}
        | {"cards": {str(one): any_card(rng, runner) for one in some}},
        {"type": "set_stack", "seat": seat, "stack": rng.choice([None, 0, to])},
        {"type": "push", "paid": {str(seat): to}},
        {"type": "undo", "count": rng.randint(1, 3)},
        {"type": "retract"},
        {"type": "found_chips", "seat": seat, "played": rng.random() < 0.7},
        {"type": "burn_error", "burned": rng.choice([0, 2])},
        {"type": "hold_pot"},
    ]
    if len(runner.state.seats) + len(runner.state.strays) < 8:  # more could use up the deck
        why = rng.choice(["premature", "boxed", "extra", "wrong_seat"])
        choices += [{"type": "stray_card", "why": why, "card": card}]
    if rng.random() < 0.1:
        endings = ("misdeal", "void", "finish_as_summary", "next_hand", "wrong_button")
        choices += [{"type": kind} for kind in endings]
        choices += [{"type": "out_of_sequence", "street": 2, "missed": some}]
    choices += [{"type": "deal_board", "card": card}, {"type": "deal_down"}]
    choices += [{"type": kind, "seat": seat} for kind in ("bring_in", "straddle")]
    known = {kind.__struct_config__.tag for kind in (*runner.game.commands, *COMMON_COMMANDS)}
    choices = [one for one in choices if one["type"] in known]
    return rng.choice(choices) | {"as_played": rng.random() < 0.6, "override": rng.random() < 0.5}


def random_correction_of_the_table(rng, runner):
    """Return a command that replaces a card, or enters the table with more in its pot."""
    hand = runner.state
    if (up := hand.up_cards) and rng.random() < 0.5:
        return {"type": "replace_card", "was": str(rng.choice(up)), "card": any_card(rng, runner)}
    table, *_ = as_it_lies(runner.game, hand, "catch_up" if hand.moves else "pick_up")
    pots = [*table["pots"], {"amount": rng.choice([0, 500])}]
    table["pots"] = [pot | {"amount": min(pot["amount"], 10**6)} for pot in pots]
    return json.loads(json.dumps(table)) | {"as_played": True}


def random_rewinding_command(rng, runner):
    """Return a command that ends, reopens, recounts or corrects the hand, or may follow its end."""
    seat, hand = rng.choice([*runner.state.places]), runner.state
    offered = [offer.as_json for offer in runner.offers() if offer.command.type != "stray_card"]
    if offered and rng.random() < 0.3:
        rare = [one for one in offered if one["type"] in ("found_chips", "declare_all_in")]
        return complete_offer(rng, runner, rng.choice(rare or offered))
    if not hand.settlement and rng.random() < 0.15:
        return random_correction_of_the_table(rng, runner)
    if hand.settlement and rng.random() < 0.2:
        deck, size = deck_of(runner), runner.game.cards_in_a_hand
        board = deck[size:][: hand.variant.board_counts[-1]]
        hands = [{"seat": seat, "cards": deck[:size]}]
        return {"type": "read_showdown", "hands": hands, "board": board}
    if hand.settlement:
        kinds = ["retract", "retract", "flashed", "demand_show"]
        return {"type": (kind := rng.choice(kinds))} | ({} if kind == "retract" else {"seat": seat})
    return rng.choice(
        [
            {"type": "set_stack", "seat": seat, "stack": rng.choice([None, 0, 500, 3000])},
            {"type": "set_stack", "seat": seat, "stack": 500},
            {"type": "retrieve", "seat": seat, "override": True},
            {"type": "undo", "count": rng.randint(1, 3)},
            {"type": "flashed", "seat": seat},
            {"type": "finish_as_summary"},
        ]
    )


def random_walk(seed, game="mexican_poker"):
    """Return the record and the runner of an ended hand, reached through every kind of command."""
    rng, record = random_table(seed, game)
    runner, disorder = HandRunner(parse_record(record)), rng.choice([0.05, 0.2, 0.4])
    steps = rng.randint(10, 160)
    while runner.count < steps or not runner.has_ended:
        is_late = runner.state.phase in ("showdown", "settling")
        if runner.has_ended or (runner.count < steps and rng.random() < disorder + is_late * 0.5):
            pick = random_rewinding_command if rng.random() < 0.6 else random_command
            command = pick(rng, runner)
        else:
            command = random_routine_command(rng, runner, [o.as_json for o in runner.offers()])
        record["commands"].append(command)
        runner.try_apply(parse_command(runner, command))
    return record, runner
