"""Sets up the next hand: who is dealt in, with what stack and fee, and where the button is."""

import secrets
from datetime import datetime
from typing import Any

from dealing import hand_record
from dealing.fields import serialize
from dealing.game import AnyGame, Drop, Lineup, Seating
from dealing.phrases import Money
from dealing.refusals import HAND_RUNNING
from tables import refusals
from tables.entries import Began
from tables.policy.charges import hand_charges, pot_fee, time_charges_due
from tables.state.stay import Stay
from tables.state.table_state import TableState


def ready_to_play(state: TableState, game: AnyGame, rules: Any, drawn_button: int = 0) -> Lineup:
    """Return the next hand's lineup, or raise `Refusal` if no hand can start."""
    if state.running_hand:
        raise HAND_RUNNING()
    lineup = next_lineup(state, game, rules, drawn_button)
    ready = _players(state, lineup)
    players = game.players_for(rules)
    if len(ready) < players[0]:
        raise refusals.NOT_ENOUGH_PLAYERS(least=players[0], count=len(ready))
    if len(ready) > players[-1]:
        raise refusals.TOO_MANY_PLAYERS(most=players[-1], count=len(ready))
    for seat, stay in ready.items():
        if (stay.stack or 0) % game.chip(rules):
            raise refusals.ODD_STACK(seat=seat, chip=Money(game.chip(rules)))
    return lineup


def set_up_hand(state: TableState, game: AnyGame, rules: Any, at: datetime) -> Began:
    """Return the setup of a hand that starts now, or raise `Refusal`."""
    drawn_from: list[int] = []
    record: dict[str, Any]
    if state.reconstructs:
        record = state.reconstructs.record | {"reconstructs": state.reconstructs.hand}
    else:
        if state.button is None and game.draws_first_button:
            drawn_from = list(ready_to_play(state, game, rules).seats)
        drawn_button = secrets.choice(drawn_from) if drawn_from else 0
        record = _record(state, game, rules, ready_to_play(state, game, rules, drawn_button))
    usual = game.collection(rules)
    return Began(
        number=state.hands_begun + 1,
        engine=game.engine,
        dealer=state.dealer,
        record=record,
        due=sum(entrant.get("collection", usual) for entrant in record["seats"]),
        recording=state.effective_recording,
        drawn_from=drawn_from,
        time_due=sum(time_charges_due(state, at).values()),
    )


def next_drop(state: TableState, game: AnyGame, rules: Any, lineup: Lineup) -> list[Drop]:
    """Return what the next hand drops, and then its modified drop if that differs."""
    if not (ready := _players(state, lineup)):
        return []
    button = lineup.button
    charges = hand_charges(state.effective_fees, game.collection(rules), ready, button).values()
    if fee := pot_fee(state.effective_fees, game, len(ready), sum(one.waived for one in charges)):
        full, modified = (fee.drop(None, reduced=reduced) for reduced in (False, True))
        return [full] if full.house == modified.house else [full, modified]
    return [Drop(sum(one.collection for one in charges), sum(one.promo for one in charges))]


def next_lineup(state: TableState, game: AnyGame, rules: Any, drawn_button: int = 0) -> Lineup:
    """Return the game's lineup of those who are sitting in and can pay, however few they are."""
    stays = dict(sorted(state.stays.items()))
    visits = {seat: stay.visit for seat, stay in stays.items()}
    ready = [seat for seat, stay in stays.items() if not stay.sitting_out]
    button, is_logged = drawn_button or state.button, state.effective_recording == "full"
    # Leaving a player out can change the rate and who pays it, so the others are checked again.
    while ready:
        lineup = game.line_up(rules, Seating(visits, ready, button, state.blinds, is_logged))
        if not (short := _cannot_pay(state, game, rules, lineup)):
            return lineup
        ready.remove(short)
    return Lineup(0, {})


def _players(state: TableState, lineup: Lineup) -> dict[int, Stay]:
    return {seat: state.stays[seat] for seat in lineup.seats}


def _cannot_pay(state: TableState, game: AnyGame, rules: Any, lineup: Lineup) -> int | None:
    """Return the seat with the shortest stack that the fees would use up, if there is one."""
    ready = _players(state, lineup)
    due = hand_charges(state.effective_fees, game.collection(rules), ready, lineup.button)
    short = [
        (stay.stack, seat)
        for seat, stay in ready.items()
        if stay.stack is not None and stay.stack <= due[seat].collection + due[seat].promo
    ]
    return min(short)[1] if short else None


def _record(state: TableState, game: AnyGame, rules: Any, lineup: Lineup) -> dict[str, Any]:
    """Return the hand's record without its commands.

    Replay reads only what each seat and the pot pay. The rest is for the audit and the ledger.
    """
    fees, ready, button = state.effective_fees, _players(state, lineup), lineup.button
    due = hand_charges(fees, game.collection(rules), ready, button)
    seats = []
    for seat, stay in ready.items():
        entrant = {"seat": seat, "stack": stay.stack, "stay": stay.id, "player": stay.player}
        if game.keeps_score:
            entrant["score"] = 0 if state.game_is_won else stay.score
        if fees or due[seat].waived:
            entrant |= {"collection": due[seat].collection, "promo": due[seat].promo}
        seats.append({**entrant, **lineup.seats[seat]})
    # A hand uses up the waiver of each seat that is dealt in, even one that owed nothing.
    by_time = fees and fees.per == "half_hour"
    waived = {stay.id: due[s].waived for s, stay in ready.items() if stay.waived and not by_time}
    optional = {
        "pot_fee": serialize(pot_fee(fees, game, len(ready), sum(waived.values()))),
        "fees": serialize(fees),
        "tournament": state.tournament,
        "funds": state.fund_percents(),
        "waived": waived,
        "rule_set": serialize(state.rule_set),
        "blinds": serialize(lineup.blinds),
        "blinds_before": lineup.blinds and serialize(state.blinds),
    }
    return {
        "version": hand_record.VERSION,
        "game": state.game,
        "rules": state.rules,
        "button": button,
        "seats": seats,
        **{key: value for key, value in optional.items() if value},
    }
