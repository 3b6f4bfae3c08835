"""Generates seeded hands in PokerKit and in our own engine, and pays PHH text in both."""

import random
import warnings
from decimal import Decimal

from pokerkit import Automation, ChipsPushing, HandHistory, Mode

from dealing.fields import parse
from dealing.hand_record import command_union, parse_record
from dealing.hand_runner import HandRunner
from dealing.records.phh.files import Section
from dealing.records.phh.runner import PhhRunner
from dealing.records.phh.toml import decode_section
from dealing.records.phh.variants import VARIANTS
from tests.support import ROOT

AUTOMATIC = tuple(set(Automation) - {Automation.HOLE_CARDS_SHOWING_OR_MUCKING})
PLURIBUS = ROOT.parent / "shared" / "cases" / "pluribus.phhs.gz"
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
HOLDEM = {
    "variant": "'NT'",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [1, 2, 0],
    "min_bet": 2,
    "starting_stacks": [100, 100, 100],
}
DEALT = "d dh p1 AcAd; d dh p2 KcKd; d dh p3 7h2s"
WON = f"{DEALT}; p3 cbr 6; p1 f; p2 f"


def play(text):
    return PhhRunner(decode_section(Section(1, text)))


def phh(actions, **changes):
    """Return a hand as PHH. `actions` has semicolons between them, and `changes` are TOML."""
    fields = HOLDEM | {"actions": [one.strip() for one in actions.split(";")]} | changes
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def pokerkit_state(text):
    """Return PokerKit's last state. It mends a hand as it reads, so check that it did not."""
    history = HandHistory.loads(text)
    with warnings.catch_warnings(action="ignore"):
        _, *steps = history.state_actions
    state = steps[-1][0]
    assert [action for _, action in steps] == history.actions
    assert not state.status
    return state


def payoffs(state):
    return [100 * payoff for payoff in state.payoffs]


def splits_a_low_half_without_a_low(state):
    """Return whether PokerKit paid a side pot's low half to players who have no low."""
    lows = [op for op in state.operations if isinstance(op, ChipsPushing) and op.hand_type_index]
    paid = {player for push in lows for player, amount in enumerate(push.amounts) if amount}
    return any(state.get_hand(player, 0, 1) is None for player in paid)


def pokerkit_hand(code, seed, players=None, folds=True):
    """Return a random hand as PHH, and its last state. Decimals make PokerKit split exactly."""
    rng, variant = random.Random(f"{code} {seed}"), VARIANTS[code]
    random.seed(rng.random())  # PokerKit shuffles with the global generator
    players = players or rng.randint(2, min(9, variant.max_players))
    unit = Decimal(rng.choice(["1.00", "0.25", "10.50"]))
    antes = rng.choice([[0] * players, [1] * players, [2] * players])
    is_trimmed = rng.random() < 0.5
    if rng.random() < 0.2:
        antes, is_trimmed = [rng.choice([0, 0, 1, 4]) for _ in range(players)], False
    blinds = [rng.choice([2, 2, 2, 0, 4]), 4, *[0] * (players - 2)]
    if players > 2 and rng.random() < 0.3:
        blinds[rng.choice([2, players - 1])] = rng.choice([8, 8, -4])
    sizes = [4 * unit, 8 * unit] if variant.structure == "limit" else [4 * unit]
    forced = [blind * unit for blind in blinds] if variant.has_blinds else rng.randint(1, 2) * unit
    game = HandHistory.game_types[code](
        AUTOMATIC, is_trimmed, [ante * unit for ante in antes], forced, *sizes, mode=Mode.CASH_GAME
    )
    depths = rng.choice([[6, 30, 200], [30, 200], [200]])
    stacks = [rng.randint(1, rng.choice(depths)) * unit for _ in range(players)]
    with warnings.catch_warnings(action="ignore"):
        state = game(stacks, players)
        caution = rng.choice([0.05, 0.2, 0.5]) if folds else 0
        while state.status:
            _act(state, rng, unit, caution, is_limit=variant.structure == "limit")
    return HandHistory.from_game_state(game, state, ante_trimming_status=is_trimmed).dumps(), state


def _act(state, rng, unit, caution, is_limit):
    # PokerKit deals FO/8 as pot-limit, with no cap, so the limits are kept here.
    is_capped = is_limit and state.completion_betting_or_raising_count >= 4
    if state.actor_index is None:
        state.show_or_muck_hole_cards(True if rng.random() < 0.5 else None)
    elif state.can_complete_bet_or_raise_to() and not is_capped and rng.random() < 0.25:
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        between = least + rng.randint(0, int((most - least) / unit)) * unit
        state.complete_bet_or_raise_to(least if is_limit else rng.choice([least, between, most]))
    elif state.can_post_bring_in():
        state.post_bring_in()
    elif state.checking_or_calling_amount and rng.random() < caution:
        state.fold()
    else:
        state.check_or_call()


def own_hand(code, seed):
    """Return the record of a random hand that our engine played by its own rules."""
    rng, variant = random.Random(f"{code} {seed}"), VARIANTS[code]
    numbers = sorted(rng.sample(range(1, 11), rng.randint(2, 8)))
    rules = {"structure": variant.structure, "chip": 1, "ante": rng.choice([0, 0, 100])}
    rules |= {"collection": rng.choice([0, 50])} | ({"high_low": True} if variant.high_low else {})
    if variant.has_blinds:
        rules |= {"small_blind": 200, "big_blind": 400, "straddle": "any_seat"}
    else:
        rules |= {"bring_in": 100, "small_bet": 400}
    depths = rng.choice([[6, 30, 200], [200]])
    seats = [{"seat": n, "stack": 50 + 100 * rng.randint(1, rng.choice(depths))} for n in numbers]
    if rng.random() < 0.2:
        rng.choice(seats)["stack"] = None
    if variant.has_blinds and rng.random() < 0.2:
        seats[-1] |= {"post": 400, "dead": rng.choice([0, 200])}
    record = {"game": variant.game, "rules": rules, "button": rng.choice(numbers), "seats": seats}
    runner = HandRunner(parse_record(record | {"commands": []}))
    stub, commands = rng.sample(DECK, len(DECK)), []
    while not runner.has_ended:
        command = _own_command(runner, rng, stub)
        if not runner.try_apply(parse(command, command_union(runner.game))):
            commands.append(command)
    return record | {"commands": commands}


def _own_command(runner, rng, stub):
    hand, seat = runner.state, runner.state.to_act
    if hand.phase == "settling":
        return {"type": "push"}
    if hand.phase == "showdown":
        if rng.random() < 0.05:
            return {"type": "fold", "seat": seat}
        card = hand.seat(seat).down_cards[0]
        return {"type": "show", "seat": seat, "card": stub.pop() if card == "??" else str(card)}
    if hand.phase == "dealing" and seat is None:
        return {"type": "deal_board", "card": stub.pop()}
    if hand.phase == "dealing":
        if not hand.moves and hand.rules.big_blind and rng.random() < 0.2:
            return {"type": "straddle", "seat": rng.choice(hand.seats).number}
        is_unseen = hand.is_down_card_due and seat % 2
        return {"type": "deal", "seat": seat, "card": "??" if is_unseen else stub.pop()}
    odds = {"check": 8, "call": 8, "bring_in": 8, "bet": 3, "all_in": 0.5, "fold": 2}
    offers = [offer for offer in runner.offers() if offer.command.type in odds]
    (offer,) = rng.choices(offers, [odds[offer.command.type] for offer in offers])
    to = {"to": offer.command.to} if getattr(offer.command, "to", None) else {}
    return {"type": offer.command.type, "seat": seat} | to
