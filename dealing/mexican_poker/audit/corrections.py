"""Asks who could have gained from each undo, retraction and corrected card."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dealing.findings import Case, Entered, Fault, Json, standing
from dealing.mexican_poker.audit import payout
from dealing.mexican_poker.audit.tally import ACTIONS, Tally
from dealing.phrases import Money, all_of

_CORRECTIONS = ("undo", "retract", "correct_card")


class Moment(NamedTuple):
    """A moment is the hand as it stood just before one entry."""

    tally: Tally
    standing: Entered


def outlasts_retraction(setup: Json, earlier: Entered, command: Json) -> bool:
    return command["type"] != "demand_show" or Tally(setup, earlier).has_winner


def suspect_corrections(case: Case) -> Iterator[Fault]:
    for at, (entry, command) in enumerate(case.entered):
        if command["type"] == "retract" and _could_read_down_cards(case, at):
            sentence = "The hand's end let staff read its down cards, and then play went on."
            yield Fault(entry, sentence)
    suspects = [at for at in range(len(case.entered)) if _corrects_a_showdown(case, at)]
    rulings = [at for at, (entry, _) in enumerate(case.entered) if entry in case.rulings]
    for at in suspects:
        # What a later suspect or ruling changed is not this one's doing.
        ends = sorted(end for end in (*suspects, *rulings, len(case.entered)) if end > at)
        if change := _change_in_payout(case, at, ends):
            sentence = f"With cards shown and no ruling, it changed the payout: {change}."
            yield Fault(case.entered[at][0], sentence)


def _moment(case: Case, at: int) -> Moment:
    """Return the hand as it stood before the command at this position."""
    commands = standing(case.setup, case.entered[:at], outlasts_retraction)
    return Moment(Tally(case.setup, commands), commands)


def _could_read_down_cards(case: Case, at: int) -> bool:
    """Return whether this retraction let play go on after unseen cards had become readable."""
    tally = _moment(case, at).tally
    has_unseen_card = any(
        one.down and one.cards[one.down] != "??" and one.down not in one.exposed
        for one in tally.players.values()
    )
    was_played_on = any(command["type"] in ACTIONS for _, command in case.entered[at:])
    return has_unseen_card and (was_played_on or not tally.has_winner)


def _corrects_a_showdown(case: Case, at: int) -> bool:
    """Return whether this command is a correction that was made with cards shown, and no ruling."""
    entry, command = case.entered[at]
    if command["type"] not in _CORRECTIONS or entry in case.rulings:
        return False
    moment = _moment(case, at)
    is_face_up = moment.tally.has_winner and len(moment.tally.live) > 1
    commands = [one for _, one in case.entered[at : at + 2]]
    return (moment.tally.was_shown or is_face_up) and not _retypes_the_first_show(moment, commands)


def _change_in_payout(case: Case, at: int, ends: list[int]) -> object:
    """Return who gained between this position and the first of `ends` that has a known payout."""
    final = Tally(case.setup, case.standing)
    if (before := _net(_moment(case, at), final)) is None:
        return None
    for end in ends:
        if (after := _net(_moment(case, end), final)) is not None:
            gains = [
                f"seat {seat} gained {Money(n)}" for seat, n in sorted((after - before).items())
            ]
            return all_of(*gains) if gains else None
    winner = case.result.get("summary", {}).get("winner")
    return f"a summary names seat {winner}" if winner and before[winner] < 0 else None


def _retypes_the_first_show(moment: Moment, commands: list[Json]) -> bool:
    """Return whether these commands only replace the card just shown, while no other hand is up.

    Nobody can know yet whom that would favor.
    """
    face_up = [player for player in moment.tally.live if not player.down]
    if len(face_up) != 1 or moment.standing[-1][1]["type"] != "show":
        return False
    correction, *following = commands
    if correction["type"] == "correct_card":
        (shown,) = face_up
        return (correction["seat"], correction["position"]) == (shown.seat, max(shown.due_down))
    goes_on = any(command["type"] in ("show", "fold") for command in following)
    return correction.get("count", 1) == 1 and goes_on


def _net(moment: Moment, final: Tally) -> Counter[int] | None:
    """Return what each seat would have won or lost from this moment, or None if that is unknown.

    A seat that has yet to show is taken to do what it did in the end: show that card, or give up.
    """
    tally = moment.tally
    if not (tally.is_at_showdown or tally.has_winner):
        return None
    for player in tally.live:
        in_the_end = final.players[player.seat]
        if player.down and in_the_end.died_as and len(tally.live) > 1:
            tally.kill(player)
        elif player.down:
            player.cards[player.down] = in_the_end.cards.get(player.down, "??")
    cards = [card for player in tally.live for card in player.cards.values()]
    # A card that is now at two seats was first entered for the wrong one.
    everywhere = [card for one in tally.players.values() for card in one.cards.values()]
    if len(tally.live) > 1 and ("??" in cards or any(everywhere.count(c) > 1 for c in cards)):
        return None
    players = list(tally.players.values())
    net = payout.shares(payout.layers(players), tally.rules["chip"])
    for _, command in moment.standing:
        if command["type"] == "push" and "paid" in command:
            net = Counter({int(seat): amount for seat, amount in command["paid"].items()})
    net.update(payout.going_back(players))
    net.subtract({player.seat: player.paid for player in players})
    return net
