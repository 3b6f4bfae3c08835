"""What holds after any sequence of commands."""

import json
from collections import Counter

import pytest

from dealing import replay
from dealing.cards import UNSEEN
from dealing.commands import FinishAsSummary, Misdeal, SetStack, Undo, Void
from dealing.fields import serialize
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.offers import spare_card
from dealing.mexican_poker.ranking import ranks_of
from dealing.mexican_poker.turn import advance
from dealing.records.narration import narrate_commands, narrate_hand
from tests.dealing.random_poker import (
    complete_offer,
    parse_command,
    random_command,
    random_routine_command,
    random_table,
)

HANDS_PER_SEED = 25
seeds = pytest.mark.parametrize("seed", range(8))


def moments(seed):
    """Yields before each command of each hand, with the command that is about to be tried."""
    for number in range(HANDS_PER_SEED):
        rng, record = random_table(seed * HANDS_PER_SEED + number)
        play, disorder = HandRunner(parse_record(record)), rng.choice([0.1, 0.4, 0.7])
        for _ in range(rng.randint(20, 140)):
            if play.has_ended or rng.random() < disorder:
                command = random_command(rng, play)
            else:
                command = random_routine_command(
                    rng, play, [offer.as_json for offer in play.offers()]
                )
            yield rng, record, play, parse_command(play, command)
            record["commands"].append(command)
            play.try_apply(parse_command(play, command))


@seeds
def test_chips_are_conserved(seed):
    ended = 0
    for _, record, play, _ in moments(seed):
        result, fee = play.result(), record["rules"]["collection"]
        recounted = {s.command.seat for s in play.standing() if isinstance(s.command, SetStack)}
        for entrant in record["seats"]:
            seat, after = entrant["seat"], result["stacks"][str(entrant["seat"])]
            assert after is None or after >= 0
            if after is not None and seat not in recounted:
                gone = play.state.seat(seat).paid + fee
                gain = result["net"][str(seat)] if play.has_ended else -gone
                assert after == entrant["stack"] + gain
        if play.has_ended:
            ended += 1
            assert sum(result["net"].values()) + result["house"] + result.get("held", 0) == 0
            assert all(gain % 100 == 0 for gain in result["net"].values())
        else:
            view = play.game.view(play.state)
            on_the_table = [pot["amount"] for pot in view["pots"]] + [*view["uncalled"].values()]
            on_the_table += [seat["bet"] for seat in view["seats"]]
            assert sum(on_the_table) == sum(seat["paid"] for seat in view["seats"])
    assert ended


@seeds
def test_no_card_is_in_two_places(seed):
    for _, _, play, _ in moments(seed):
        held = Counter(card for seat in play.state.seats for card in seat.cards if card != UNSEEN)
        assert set(held.values()) <= {1}
        assert all(UNSEEN not in seat.board for seat in play.state.seats)


@seeds
def test_a_refusal_changes_nothing(seed):
    refusals = 0
    for _, _, play, command in moments(seed):
        tried, before = play.copy(), (repr(play.state), play.result())
        if refusal := tried.try_apply(command):
            refusals += 1
            assert (repr(tried.state), tried.result()) == before
            assert refusal.rule.text
            assert str(refusal).endswith(".")
    assert refusals


@seeds
def test_undo_restores_the_state(seed):
    for _, _, play, command in moments(seed):
        tried, before = play.copy(), repr(play.state)
        if command.type in ("undo", "retract") or tried.try_apply(command) or tried.has_ended:
            continue
        tried.apply(Undo())
        assert repr(tried.state) == before


@seeds
def test_all_that_is_allowed_is_accepted(seed):
    for rng, _, play, _ in moments(seed):
        if rng.random() < 0.25:
            for offer in play.offers():
                command = complete_offer(rng, play, offer.as_json)
                assert play.copy().try_apply(parse_command(play, command)) is None, command


@seeds
def test_every_plain_action_that_is_accepted_is_allowed(seed):
    for _, _, play, command in moments(seed):
        if not (command.as_played or command.override) and play.allows(command):
            offered = {(o.command.type, getattr(o.command, "seat", None)) for o in play.offers()}
            if command.type not in ("set_stack", "retract", "next_hand", "bet", "out_of_sequence"):
                assert (command.type, getattr(command, "seat", None)) in offered


@seeds
def test_out_of_turn_just_what_the_referee_accepts_is_offered(seed):
    def kind(command):
        return command.type, getattr(command, "seat", None), getattr(command, "street", None)

    for rng, _, play, _ in moments(seed):
        if rng.random() < 0.3:
            hand, tried = play.state, [Undo(), Void(), FinishAsSummary(), Misdeal(), c.HoldPot()]
            tried += [one for seat in hand.seats for one in out_of_turn(hand, seat)]
            accepted = {kind(one) for one in tried if play.allows(one)}
            offered = {kind(offer.command) for offer in play.offers()}
            assert offered & {*map(kind, tried)} == accepted


def out_of_turn(hand, seat):
    number, spare = seat.number, spare_card(hand)
    down = spare if seat.down is None or seat.cards[seat.down] == UNSEEN else seat.cards[seat.down]
    yield from (kind(number, down) for kind in (c.TurnUp, c.Show, c.DealerExposed, c.PlayerExposed))
    yield from (kind(number) for kind in (c.Fold, c.DeclareAllIn, c.Mucked, c.Foul, c.Retrieve))
    yield from (c.Flashed(number), c.DemandShow(number), c.Indicated(number, "call"))
    yield from (c.CorrectCard(number, spare, position=1), c.OutOfSequence(2, missed=()))
    yield from (c.OutOfSequence(street, cards={number: spare}) for street in (3, 4, 5))


@seeds
def test_the_hand_can_always_be_played_out(seed):
    for rng, _, play, _ in moments(seed):
        if rng.random() < 0.03 and not play.has_ended:
            tried = play.copy()
            for _ in range(200):
                allowed = [offer.as_json for offer in tried.offers()]
                tried.apply(parse_command(tried, random_routine_command(rng, tried, allowed)))
                if tried.has_ended:
                    break
            assert tried.state.phase == "complete"


@seeds
def test_a_shortened_queue_is_the_one_that_the_rules_give(seed):
    for _, _, play, _ in moments(seed):
        assert play.has_ended or advance(play.state.draft()) == play.state


@seeds
def test_no_command_changes_the_state_that_it_met(seed):
    for _, _, play, command in moments(seed):
        before = repr(play.state)
        play.copy().try_apply(command)
        play.game.leap(play.state, [command])
        assert repr(play.state) == before


@seeds
def test_a_leap_lands_where_single_steps_do(seed):
    for _, _, play, command in moments(seed):
        tried, (state, taken) = play.copy(), play.game.leap(play.state, [command])
        if taken:
            tried.apply(command)
        assert repr(state) == repr(tried.state)


@seeds
def test_the_steps_that_were_leapt_can_be_looked_back_at(seed):
    def steps(play):
        return [(step.index, step.command, step.state.seats) for step in play.standing()]

    for rng, record, play, _ in moments(seed):
        if rng.random() < 0.1:
            assert steps(HandRunner.from_record(parse_record(record))) == steps(play)


@seeds
def test_what_a_seat_is_showing_is_its_board(seed):
    for _, _, play, _ in moments(seed):
        assert all(seat.showing == ranks_of(seat.board) for seat in play.state.seats)


@seeds
def test_no_down_card_can_be_seen_while_the_hand_runs(seed):
    for rng, record, play, _ in moments(seed):
        if play.has_ended or rng.random() < 0.8:
            continue
        down = [seat.cards[seat.down] for seat in play.state.seats if seat.down is not None]
        seen = [play.game.view(play.state), play.result(), [one.as_json for one in play.offers()]]
        seen += [exhibit.rows for exhibit in play.game.exhibits(play.state, secrets=False)]
        told = json.dumps(seen, default=str)
        assert [card for card in down if card != UNSEEN and f'"{card}"' in told] == []
        before = HandRunner(parse_record(record))
        for line in narrate_commands(parse_record(record)):
            state, sent = before.state, record["commands"][before.count]
            was_refused = before.try_apply(parse_command(before, sent))
            if line.command.type == "deal" and not was_refused:
                was_down = state.is_due_down(state.seat(line.command.seat))
                undone_and_down_now = line.taken_back and sent.get("card") in down
                assert (line.command.card == UNSEEN) == (was_down or undone_and_down_now)


@seeds
def test_every_hand_can_be_written_told_and_replayed(seed):
    for record, play in {
        id(record): (record, play) for _, record, play, _ in moments(seed)
    }.values():
        written = json.loads(json.dumps(serialize(parse_record(record))))
        assert replay(written).items() >= play.result().items()
        assert len([str(line) for line in narrate_hand(parse_record(record))]) > len(
            record["commands"]
        )


@seeds
def test_every_tap_on_the_screen_is_accepted(seed):
    for rng, _, play, _ in moments(seed):
        if rng.random() < 0.85:
            continue
        taps, grid = play.game.screen(play.state).taps, play.copy()
        assert play.has_ended or any(tap.place in ("pad", "grid") for tap in taps)
        for tap in (tap for tap in taps if tap.place in ("grid", "pad") and not tap.asks):
            tried = grid if tap.place == "grid" else play.copy()  # the grid's follow each other
            stand_in = {"card": "2c"} if tap.place == "grid" else {}
            *down, _ = tried.game.expand(
                tried.state, parse_command(tried, tap.commands[0] | stand_in)
            )
            assert [deal.seat for deal in down] == list(tap.down)
            for deal in down:
                tried.apply(deal)
            for command in tap.commands:
                whole = complete_offer(rng, tried, command | {"hints": {"needs": list(stand_in)}})
                tried.apply(parse_command(tried, whole))


@seeds
def test_every_ruling_is_accepted_and_its_preview_places_every_dollar(seed):
    for rng, record, play, _ in moments(seed):
        if rng.random() < 0.93:
            continue
        hand, fees = play.state, record["rules"]["collection"] * len(record["seats"])
        for option in play.game.rulings(hand, play.result().get("held", 0)):
            tried = play.copy()
            for command in tried.expand(option.command) if option.command else ():
                tried.apply(command)
            if not play.has_ended:
                moves = play.game.preview(hand, tried.state).moves
                assert sum(move.amount for move in moves) == sum(s.paid for s in hand.seats) + fees
