"""Who is dealt into the next hand, with what, and where its button is."""

import secrets
from datetime import datetime
from typing import Any

from dealing import hand_record
from dealing.fields import plain
from dealing.game import AnyGame
from dealing.phrases import Money
from dealing.refusals import HAND_RUNNING
from tables import refusals
from tables.entries import Began
from tables.policy.charges import charges, for_time
from tables.state.table_state import Present, Stay


def ready_to_play(present: Present, game: AnyGame, rules: Any, lot: int = 0) -> dict[int, Stay]:
    """Raises `Refusal` if no hand can begin. `lot` is the button, if it was drawn."""
    if present.running_hand:
        raise HAND_RUNNING()
    ready = {seat: stay for seat, stay in sorted(present.stays.items()) if not stay.sitting_out}
    # Without one player the rate can change, and the next may be the one to pay it.
    while ready and (short := _cannot_pay(present, game, rules, ready, lot)):
        del ready[short]
    if len(ready) < game.players[0]:
        raise refusals.NOT_ENOUGH_PLAYERS(least=game.players[0], count=len(ready))
    if len(ready) > game.players[-1]:
        raise refusals.TOO_MANY_PLAYERS(most=game.players[-1], count=len(ready))
    for seat, stay in ready.items():
        if (stay.stack or 0) % game.chip(rules):
            raise refusals.ODD_STACK(seat=seat, chip=Money(game.chip(rules)))
    return ready


def beginning(present: Present, game: AnyGame, rules: Any, at: datetime) -> Began:
    drawn_from: list[int] = []
    record: dict[str, Any]
    if present.reconstructs:
        record = present.reconstructs.record | {"reconstructs": present.reconstructs.hand}
    else:
        if present.button is None and game.draws_first_button:
            drawn_from = list(ready_to_play(present, game, rules))
        lot = secrets.choice(drawn_from) if drawn_from else 0
        ready = ready_to_play(present, game, rules, lot)
        record = _record(present, game, rules, ready, _button(present, game, ready, lot))
    usual = game.collection(rules)
    return Began(
        number=present.hand.number + 1 if present.hand else 1,
        engine=game.engine,
        dealer=present.dealer,
        record=record,
        due=sum(entrant.get("collection", usual) for entrant in record["seats"]),
        recording=present.level,
        drawn_from=drawn_from,
        time_due=sum(for_time(present, at).values()),
    )


def _button(present: Present, game: AnyGame, ready: dict[int, Stay], lot: int) -> int:
    eligible = list(ready if game.button_deals else present.stays)
    return first_from(lot or present.button or max(eligible), eligible)


def _cannot_pay(
    present: Present, game: AnyGame, rules: Any, ready: dict[int, Stay], lot: int
) -> int | None:
    """The shortest stack that would have nothing left to play with."""
    due = charges(present.fees, game.collection(rules), ready, _button(present, game, ready, lot))
    short = [
        (stay.stack, seat)
        for seat, stay in ready.items()
        if stay.stack is not None and stay.stack <= due[seat].collection + due[seat].promo
    ]
    return min(short)[1] if short else None


def _record(
    present: Present, game: AnyGame, rules: Any, ready: dict[int, Stay], button: int
) -> dict[str, Any]:
    """Without commands. Replay reads what each seat paid; the rest says why, for the audit."""
    due, seats = charges(present.fees, game.collection(rules), ready, button), []
    for seat, stay in ready.items():
        entrant = {"seat": seat, "stack": stay.stack, "stay": stay.id, "player": stay.player}
        if game.keeps_score:
            entrant["score"] = 0 if present.game_is_won else stay.score
        if present.fees or due[seat].waived:
            entrant |= {"collection": due[seat].collection, "promo": due[seat].promo}
        seats.append(entrant)
    # A hand uses up the waiver of each seat that is dealt in, also of one that had nothing to pay.
    by_time = present.fees and present.fees.per == "half_hour"
    waived = {stay.id: due[s].waived for s, stay in ready.items() if stay.waived and not by_time}
    why = {"fees": plain(present.fees), "waived": waived, "rule_set": plain(present.rule_set)}
    return {
        "version": hand_record.VERSION,
        "game": present.game,
        "rules": present.rules,
        "button": button,
        "seats": seats,
        **{key: value for key, value in why.items() if value},
    }


def first_from(seat: int, seats: list[int]) -> int:
    """That seat if it is among them, else the next one clockwise."""
    return min(seats, key=lambda other: (other < seat, other))
