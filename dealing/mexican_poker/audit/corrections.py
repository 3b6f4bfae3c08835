"""Asks who could have gained from a correction, or from learning a down card."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dealing.findings import Case, Entered, Fault, Json, standing, summary_winners
from dealing.mexican_poker.audit import payout, readings
from dealing.mexican_poker.audit.tally import ACTIONS, Tally
from dealing.phrases import Money, Phrase, all_of, seats_named

_CORRECTIONS = ("undo", "retract", "correct_card", "replace_card")


class Moment(NamedTuple):
    """A moment is the hand as it stood just before one entry."""

    tally: Tally
    standing: Entered


def outlasts_retraction(setup: Json, earlier: Entered, command: Json) -> bool:
    if command["type"] == "read_showdown":
        return False
    return command["type"] != "demand_show" or Tally(setup, earlier).has_winner


def suspect_corrections(case: Case) -> Iterator[Fault]:
    if case.cards_tried or any(command["type"] == "retract" for _, command in case.entered):
        yield from _down_cards_learned(case)
    yield from readings.changed_winners(case)
    suspects = [at for at in range(len(case.entered)) if _corrects_a_showdown(case, at)]
    rulings = [at for at, (entry, _) in enumerate(case.entered) if entry in case.rulings]
    for at in suspects:
        # What a later suspect or ruling changed is not this one's doing.
        ends = sorted(end for end in (*suspects, *rulings, len(case.entered)) if end > at)
        if change := _change_in_payout(case, at, ends):
            sentence = Phrase(
                "With cards shown and no ruling, it changed the payout: {change}.", change=change
            )
            yield Fault(case.entered[at][0], sentence)


def _hand_before(case: Case, at: int) -> Moment:
    """Return the hand as it stood before the command at this position."""
    commands = standing(case.setup, case.entered[:at], outlasts_retraction)
    return Moment(Tally(case.setup, commands), commands)


def _down_cards_learned(case: Case) -> Iterator[Fault]:
    """Yield a fault wherever somebody could learn a down card that the table had not seen."""
    # An entry that was undone or corrected is still there to be read.
    face_down = [
        (at, one["card"])
        for at, (_, one) in enumerate(case.entered)
        if _names_a_hidden_card(case, at)
    ]

    def has_unseen_card(at: int) -> bool:
        seen = {
            card
            for player in _hand_before(case, at).tally.players.values()
            for street, card in player.cards.items()
            if street != player.down or player.is_tabled
        }
        return any(earlier < at and card not in seen for earlier, card in face_down)

    for at, (entry, command) in enumerate(case.entered):
        if command["type"] == "retract" and has_unseen_card(at):
            was_played_on = any(later["type"] in ACTIONS for _, later in case.entered[at:])
            if was_played_on or not _hand_before(case, at).tally.has_winner:
                yield Fault(
                    entry, Phrase("The hand's end let staff read its down cards, and play went on.")
                )
    for entry in case.cards_tried:
        if has_unseen_card(sum(earlier < entry for earlier, _ in case.entered)):
            yield Fault(
                entry, Phrase("A request that failed had tried a card against the down cards.")
            )


def _names_a_hidden_card(case: Case, at: int) -> bool:
    """Return whether the command at this position names a card that then lay face down, unseen."""
    _, command = case.entered[at]
    if command["type"] not in ("deal", "correct_card") or command["card"] == "??":
        return False
    player = _hand_before(case, at + 1).tally.players[command["seat"]]
    return not player.is_tabled and player.cards[player.down or 0] == command["card"]


def _corrects_a_showdown(case: Case, at: int) -> bool:
    """Return whether this command is a correction that was made with cards shown, and no ruling."""
    entry, command = case.entered[at]
    if command["type"] not in _CORRECTIONS or entry in case.rulings:
        return False
    tally = (moment := _hand_before(case, at)).tally
    is_face_up = tally.is_at_showdown and all(player.is_tabled for player in tally.live)
    return (tally.was_shown or is_face_up) and not _retypes_the_first_show(case, at, moment)


def _change_in_payout(case: Case, at: int, ends: list[int]) -> object:
    """Return who gained between this position and the first of `ends` that has a known payout."""
    moment, final = _hand_before(case, at), Tally(case.setup, case.standing)
    if (before := _net_by_seat(moment, final)) is None:
        return None
    if "summary" in case.result and any(one["type"] == "push" for _, one in moment.standing):
        return Phrase("a summary replaced the push")
    for end in ends:
        if (after := _net_by_seat(_hand_before(case, end), final)) is not None:
            gains = sorted((after - before).items())
            return gains and all_of(
                *(
                    Phrase("seat {seat} gained {amount}", seat=seat, amount=Money(n))
                    for seat, n in gains
                )
            )
    losers = [seat for seat in summary_winners(case.result) if before[seat] < 0]
    return Phrase("a summary names {seats}", seats=seats_named(*losers)) if losers else None


def _retypes_the_first_show(case: Case, at: int, moment: Moment) -> bool:
    """Return whether this correction only replaces the card just shown, with no other hand seen.

    Nobody can know yet whom that would favor.
    """
    shown = {one["seat"] for _, one in case.entered[:at] if one["type"] == "show"}
    shown |= {player.seat for player in moment.tally.live if player.is_tabled}
    if len(shown) != 1 or moment.standing[-1][1]["type"] != "show":
        return False
    correction, *following = (command for _, command in case.entered[at : at + 2])
    if correction["type"] == "correct_card":
        player = moment.tally.players[shown.pop()]
        return (correction["seat"], correction["position"]) == (player.seat, max(player.due_down))
    goes_on = any(command["type"] in ("show", "fold") for command in following)
    return correction.get("count", 1) == 1 and goes_on


def _net_by_seat(moment: Moment, final: Tally) -> Counter[int] | None:
    """Return what each seat would have won or lost from this moment, or None if that is unknown.

    The cards still to come, and whether each seat shows or gives up, are taken from the hand's end.
    """
    tally = moment.tally
    if not (tally.is_at_showdown or tally.has_winner or tally.betting_is_over):
        return None
    for player in tally.live:
        in_the_end = final.players[player.seat]
        if player.down and in_the_end.died_as and len(tally.live) > 1:
            tally.kill(player)
            continue
        unknown = {*range(player.dealt + 1, 6), *([] if player.is_tabled else [player.down or 0])}
        player.cards |= {street: in_the_end.cards.get(street, "??") for street in sorted(unknown)}
        player.due_down |= in_the_end.due_down & unknown
    cards = [card for player in tally.live for card in player.cards.values()]
    # A card that is now at two seats was first entered for the wrong one.
    everywhere = [card for one in tally.players.values() for card in one.cards.values()]
    if len(tally.live) > 1 and ("??" in cards or any(everywhere.count(c) > 1 for c in cards)):
        return None
    players = list(tally.players.values())
    net = payout.shares(payout.layers(players, tally.gathered), tally.rules["chip"])
    for _, command in moment.standing:
        if command["type"] == "push" and "paid" in command:
            net = Counter({int(seat): amount for seat, amount in command["paid"].items()})
    net.update(payout.going_back(players))
    net.subtract({player.seat: player.paid + player.gathered for player in players})
    return net
