"""Tests what must hold in every poker game after any sequence of commands."""

import json
import random
from collections import Counter

import pytest
from msgspec.structs import astuple

from dealing import replay
from dealing.cards import UNSEEN
from dealing.commands import FinishAsSummary, Foul, Misdeal, SetStack, Undo, Void
from dealing.fields import serialize
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.mexican_poker.out_of_sequence import OutOfSequence
from dealing.mexican_poker.turning_up import TurnUp
from dealing.poker import commands as c
from dealing.poker.engine.cards import spare_card
from dealing.poker.engine.hand import DEALING
from dealing.poker.engine.turn import advance
from dealing.poker.ranking import ranks_of
from dealing.records.narration import narrate_commands, narrate_hand
from tests.dealing.poker_moments import SEEDS, last_moments, moments, positions
from tests.dealing.random_poker import (
    complete_offer,
    parse_command,
    random_routine_command,
)
from tests.dealing.states import comparable

seeds = pytest.mark.parametrize("seed", SEEDS)


@seeds
def test_chips_are_conserved(seed):
    ended = 0
    for record, runner, _ in positions(seed):
        result, fee = runner.result(), record["rules"]["collection"]
        recounted = {s.command.seat for s in runner.standing() if isinstance(s.command, SetStack)}
        for entrant in record["seats"]:
            seat, after = entrant["seat"], result["stacks"][str(entrant["seat"])]
            assert after is None or after >= 0
            if after is not None and seat not in recounted:
                gone = runner.state.seat(seat).paid + fee
                gain = result["net"][str(seat)] if runner.has_ended else -gone
                assert after == entrant["stack"] + gain
        if runner.has_ended:
            ended += 1
            assert sum(result["net"].values()) + result["house"] + result.get("held", 0) == 0
            assert all(gain % 100 == 0 for gain in result["net"].values())
        else:
            view = runner.game.view(runner.state)
            on_the_table = [pot["amount"] for pot in view["pots"]] + [*view["uncalled"].values()]
            on_the_table += [seat["bet"] for seat in view["seats"]]
            assert sum(on_the_table) == sum(seat["paid"] for seat in view["seats"])
    assert ended


@seeds
def test_no_card_is_in_two_places(seed):
    for _, runner, _ in positions(seed):
        held = Counter(card for seat in runner.state.seats for card in seat.cards if card != UNSEEN)
        held.update(runner.state.board)
        assert set(held.values()) <= {1}
        assert all(UNSEEN not in seat.up_cards for seat in runner.state.seats)


@seeds
def test_a_refusal_changes_nothing(seed):
    refusals = 0
    for _, runner, command in moments(seed):
        tried, before = runner.copy(), (comparable(runner.state), runner.result())
        if refusal := tried.try_apply(command):
            refusals += 1
            assert (comparable(tried.state), tried.result()) == before
            assert refusal.rule.text
            assert str(refusal).endswith(".")
    assert refusals


@seeds
def test_undo_restores_the_state(seed):
    for _, runner, command in moments(seed):
        tried, before = runner.copy(), runner.state
        if command.type in ("undo", "retract") or tried.try_apply(command) or tried.has_ended:
            continue
        tried.apply(Undo())
        assert comparable(tried.state) == comparable(before)


@seeds
def test_all_that_is_allowed_is_accepted(seed):
    rng = random.Random(seed)
    for _, runner, _ in moments(seed, share=0.25):
        for offer in runner.offers():
            command = complete_offer(rng, runner, offer.as_json)
            assert runner.copy().try_apply(parse_command(runner, command)) is None, command


@seeds
def test_every_plain_action_that_is_accepted_is_allowed(seed):
    for _, runner, command in moments(seed):
        if not (command.as_played or command.override) and runner.allows(command):
            offered = {(o.command.type, getattr(o.command, "seat", None)) for o in runner.offers()}
            if command.type not in ("set_stack", "retract", "next_hand", "bet", "out_of_sequence"):
                assert (command.type, getattr(command, "seat", None)) in offered


@seeds
def test_out_of_turn_just_what_the_rules_accept_is_offered(seed):
    def kind(command):
        return command.type, getattr(command, "seat", None), getattr(command, "street", None)

    for _, runner, _ in positions(seed, share=0.3):
        hand, tried = runner.state, [Undo(), Void(), FinishAsSummary(), Misdeal(), c.HoldPot()]
        tried += [
            one
            for seat in hand.seats
            for one in out_of_turn(hand, seat)
            if isinstance(one, runner.game.commands)
        ]
        accepted = {kind(one) for one in tried if runner.allows(one)}
        offered = {kind(offer.command) for offer in runner.offers()}
        assert offered & {*map(kind, tried)} == accepted


def out_of_turn(hand, seat):
    number, spare = seat.number, spare_card(hand)
    down = next((card for card in seat.down_cards if card != UNSEEN), spare)
    yield from (kind(number, down) for kind in (TurnUp, c.Show, c.DealerExposed, c.PlayerExposed))
    yield from (kind(number) for kind in (c.Fold, c.DeclareAllIn, c.Mucked, Foul, c.Retrieve))
    yield from (c.Flashed(number), c.DemandShow(number), c.Indicated(number, "call"))
    yield from (c.CorrectCard(number, spare, position=1), OutOfSequence(2, missed=()))
    yield from (OutOfSequence(street, cards={number: spare}) for street in (3, 4, 5))


@seeds
def test_the_hand_can_always_be_played_out(seed):
    rng = random.Random(seed)
    for _, runner, _ in moments(seed, share=0.03):
        if not runner.has_ended:
            tried = runner.copy()
            for _ in range(200):
                allowed = [offer.as_json for offer in tried.offers()]
                tried.apply(parse_command(tried, random_routine_command(rng, tried, allowed)))
                if tried.has_ended:
                    break
            assert tried.state.phase == "complete"


@seeds
def test_the_turn_does_not_depend_on_the_phase_that_the_hand_was_in(seed):
    for _, runner, _ in positions(seed):
        if not runner.has_ended:
            hand = runner.state
            hand.phase, hand.to_act = DEALING, None
            advance(hand)
            assert hand == runner.state
            assert hand.live_count == len(hand.live)


@seeds
def test_a_command_changes_no_state_but_its_runners_draft(seed):
    for _, runner, command in moments(seed):
        state = runner.state
        before = field_values(state)
        runner.copy().try_apply(command)
        assert runner.state == state
        runner.try_apply(command)
        assert field_values(state) == before


def field_values(hand):
    return [astuple(part) for part in (hand, hand.round, *hand.seats)]


@seeds
def test_looking_at_a_hand_does_not_change_it(seed):
    for _, runner, command in moments(seed, share=0.05):
        game, state = runner.game, runner.state
        for look in (game.offers, game.result, game.view, game.screen):
            look(state)
        list(game.rulings(state, 0))
        if isinstance(command, game.commands):
            game.expand(state, command)
        assert state == runner.state


@seeds
def test_each_step_is_replayed_to_the_state_that_it_had(seed):
    states = {}
    for record, runner, _ in moments(seed):
        states[runner.step.index] = runner.state
        if runner.count % 10 == 9:
            replayed = [*HandRunner.from_record(parse_record(record)).standing()]
            assert [(s.index, s.command) for s in replayed] == [
                (s.index, s.command) for s in runner.standing()
            ]
            # A retraction applies the commands that followed the end again, to another state.
            for step in replayed:
                if step.command.type not in ("flashed", "demand_show"):
                    assert comparable(step.state) == comparable(states[step.index])


@seeds
def test_what_a_seat_is_showing_is_its_board(seed):
    for _, runner, _ in positions(seed):
        assert all(seat.showing == ranks_of(seat.up_cards) for seat in runner.state.seats)


@seeds
def test_no_down_card_can_be_seen_while_the_hand_runs(seed):
    for record, runner, _ in moments(seed, share=0.2):
        if runner.has_ended:
            continue
        down = [card for seat in runner.state.seats for card in seat.down_cards]
        seen = [
            runner.game.view(runner.state),
            runner.result(),
            [one.as_json for one in runner.offers()],
        ]
        seen += [exhibit.rows for exhibit in runner.game.exhibits(runner.state, secrets=False)]
        shown = json.dumps(seen, default=str)
        assert [card for card in down if card != UNSEEN and f'"{card}"' in shown] == []
        lines, refused = narrate_commands(parse_record(record)), dict(runner.refused)
        states = [HandRunner(parse_record(record | {"commands": []})).state]
        states += [line.after for line in lines]
        for index, line in enumerate(lines):
            state, sent = states[index], record["commands"][index]
            if line.command.type == "deal_down":
                assert line.command.cards == ()
                assert " of " not in str(line.words) or index in refused
            if line.command.type == "deal" and index not in refused:
                was_down = state.is_due_down(state.seat(line.command.seat))
                undone_and_down_now = line.taken_back and sent.get("card") in down
                assert (line.command.card == UNSEEN) == (was_down or undone_and_down_now)


@seeds
def test_every_hand_can_be_written_narrated_and_replayed(seed):
    for record, runner, _ in last_moments(seed):
        written = json.loads(json.dumps(serialize(parse_record(record))))
        assert replay(written).items() >= runner.result().items()
        assert len([str(line) for line in narrate_hand(parse_record(record))]) > len(
            record["commands"]
        )


@seeds
def test_every_tap_on_the_screen_is_accepted(seed):
    rng = random.Random(seed)
    for _, runner, _ in moments(seed, share=0.15):
        taps, grid = runner.game.screen(runner.state).taps, runner.copy()
        assert runner.has_ended or any(tap.place in ("pad", "grid") for tap in taps)
        for tap in (tap for tap in taps if tap.place in ("grid", "pad") and not tap.asks):
            tried = grid if tap.place == "grid" else runner.copy()  # grid taps come in a row
            stand_in = {"card": "2c"} if tap.place == "grid" else {}
            *down, _ = tried.game.expand(
                tried.state, parse_command(tried, tap.commands[0] | stand_in)
            )
            before = tried.state
            for deal in down:
                tried.apply(deal)
            dealt = {
                s.number: len(s.cards) - len(before.seat(s.number).cards) for s in tried.state.live
            }
            assert Counter(tap.down) == Counter(dealt)
            assert [deal.seat for deal in down if deal.type == "deal"] in ([], list(tap.down))
            for command in tap.commands:
                whole = complete_offer(rng, tried, command | {"hints": {"needs": list(stand_in)}})
                tried.apply(parse_command(tried, whole))


@seeds
def test_every_ruling_is_accepted_and_its_preview_places_every_dollar(seed):
    for record, runner, _ in positions(seed, share=0.07):
        hand, fees = runner.state, record["rules"]["collection"] * len(record["seats"])
        for option in runner.game.rulings(hand, runner.result().get("held", 0)):
            tried = runner.copy()
            for command in tried.expand(option.command) if option.command else ():
                tried.apply(command)
            if not runner.has_ended:
                moves = runner.game.preview(hand, tried.state).moves
                # A ruling can also put chips in, as one that makes a string raise a call does.
                paid = sum(max(s.paid, tried.state.seat(s.number).paid) for s in hand.seats)
                assert sum(move.amount for move in moves) == paid + fees
