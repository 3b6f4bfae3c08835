"""Who is dealt into the next hand, with what, and where its button is."""

import secrets
from typing import Any

from dealing import records
from dealing.game import AnyGame
from dealing.refusals import HAND_RUNNING
from tables import grounds
from tables.entries import Began
from tables.present import Present, Stay


def ready_to_play(present: Present, game: AnyGame, rules: Any) -> dict[int, Stay]:
    """Raises `Refusal` if no hand can begin."""
    if present.running_hand:
        raise HAND_RUNNING()
    fee, players = game.collection(rules), game.players
    ready = {
        seat: stay
        for seat, stay in sorted(present.stays.items())
        if not stay.sitting_out and (stay.stack is None or stay.stack > fee)
    }
    if len(ready) < players[0]:
        raise grounds.NOT_ENOUGH_PLAYERS(least=players[0], count=len(ready))
    if len(ready) > players[-1]:
        raise grounds.TOO_MANY_PLAYERS(most=players[-1], count=len(ready))
    return ready


def beginning(present: Present, game: AnyGame, rules: Any) -> Began:
    ready = ready_to_play(present, game, rules)
    eligible = list(ready if game.button_deals else present.stays)
    is_drawn = present.button is None and game.draws_first_button
    button = secrets.choice(eligible) if is_drawn else present.button or max(eligible)
    seats: list[dict[str, Any]] = [
        {"seat": seat, "stack": stay.stack, "stay": stay.id, "player": stay.player}
        for seat, stay in ready.items()
    ]
    for entrant in seats if game.keeps_score else ():
        entrant["score"] = 0 if present.game_is_won else ready[entrant["seat"]].score
    record = {
        "version": records.VERSION,
        "game": present.game,
        "rules": present.rules,
        "button": first_from(button, eligible),
        "seats": seats,
    }
    return Began(
        number=present.hand.number + 1 if present.hand else 1,
        engine=game.engine,
        dealer=present.dealer,
        record=record,
        due=game.collection(rules) * len(seats),
        recording=present.recording,
        drawn_from=eligible if is_drawn else [],
    )


def first_from(seat: int, seats: list[int]) -> int:
    """That seat if it is among them, else the next one clockwise."""
    return min(seats, key=lambda other: (other < seat, other))
