"""Asks who could have gained from a correction, or from learning a down card."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from dealing.findings import Case, Entered, Fault, Json, standing, summary_winners
from dealing.phrases import Money, Phrase, all_of, seats_named
from dealing.poker.audit import payout, readings
from dealing.poker.audit.betting import ACTIONS
from dealing.poker.audit.tally import Tally

_CORRECTIONS = ("undo", "retract", "correct_card", "replace_card")


class Moment(NamedTuple):
    """A moment is the hand as it stood just before one entry."""

    tally: Tally
    standing: Entered


def outlasts_retraction(
    tally_type: type[Tally], setup: Json, earlier: Entered, command: Json
) -> bool:
    if command["type"] == "read_showdown":
        return False
    return command["type"] != "demand_show" or tally_type(setup, earlier).has_winner


class Review:
    """Goes back over a hand's corrections, counting the hand again as it stood before each."""

    def __init__(self, case: Case, tally_type: type[Tally]) -> None:
        self.case, self.tally_type = case, tally_type
        self.outlasts = partial(outlasts_retraction, tally_type)

    @cached_property
    def final(self) -> Tally:
        return self.tally_type(self.case.setup, self.case.standing)

    def suspect_corrections(self) -> Iterator[Fault]:
        if self.case.cards_tried or any(
            command["type"] == "retract" for _, command in self.case.entered
        ):
            yield from self._down_cards_learned()
        yield from readings.changed_winners(self.case, self.final.values)
        suspects = [at for at in range(len(self.case.entered)) if self._corrects_a_showdown(at)]
        rulings = [
            at for at, (entry, _) in enumerate(self.case.entered) if entry in self.case.rulings
        ]
        for at in suspects:
            # What a later suspect or ruling changed is not this one's doing.
            ends = sorted(end for end in (*suspects, *rulings, len(self.case.entered)) if end > at)
            if change := self._change_in_payout(at, ends):
                sentence = Phrase(
                    "With cards shown and no ruling, it changed the payout: {change}.",
                    change=change,
                )
                yield Fault(self.case.entered[at][0], sentence)

    def hand_before(self, at: int) -> Moment:
        """Return the hand as it stood before the command at this position."""
        commands = standing(self.case.setup, self.case.entered[:at], self.outlasts)
        return Moment(self.tally_type(self.case.setup, commands), commands)

    def _down_cards_learned(self) -> Iterator[Fault]:
        """Yield a fault wherever somebody could learn a down card that the table had not seen."""
        # An entry that was undone or corrected is still there to be read.
        face_down = [
            (at, card) for at in range(len(self.case.entered)) for card in self._hidden_cards(at)
        ]

        def has_unseen_card(at: int) -> bool:
            seen = {
                card
                for player in self.hand_before(at).tally.players.values()
                for position, card in player.cards.items()
                if position not in player.down - player.exposed
            }
            return any(earlier < at and card not in seen for earlier, card in face_down)

        for at, (entry, command) in enumerate(self.case.entered):
            if command["type"] == "retract" and has_unseen_card(at):
                was_played_on = any(later["type"] in ACTIONS for _, later in self.case.entered[at:])
                if was_played_on or not self.hand_before(at).tally.has_winner:
                    yield Fault(
                        entry,
                        Phrase("The hand's end let staff read its down cards, and play went on."),
                    )
        for entry in self.case.cards_tried:
            if has_unseen_card(sum(earlier < entry for earlier, _ in self.case.entered)):
                yield Fault(
                    entry, Phrase("A request that failed had tried a card against the down cards.")
                )

    def _hidden_cards(self, at: int) -> list[str]:
        """Return the cards that this command names, and that then lay face down, unseen."""
        _, command = self.case.entered[at]
        if command["type"] == "deal_down":
            return [card for card in command.get("cards", ()) if card != "??"]
        if command["type"] not in ("deal", "correct_card") or command["card"] == "??":
            return []
        player = self.hand_before(at + 1).tally.players[command["seat"]]
        hidden = [player.cards[position] for position in player.down - player.exposed]
        return [command["card"]] if command["card"] in hidden else []

    def _corrects_a_showdown(self, at: int) -> bool:
        """Return whether this command is a correction made with cards shown, and no ruling."""
        entry, command = self.case.entered[at]
        if command["type"] not in _CORRECTIONS or entry in self.case.rulings:
            return False
        tally = (moment := self.hand_before(at)).tally
        is_face_up = tally.is_at_showdown and all(player.is_tabled for player in tally.live)
        return (tally.was_shown or is_face_up) and not self._retypes_the_first_show(at, moment)

    def _change_in_payout(self, at: int, ends: list[int]) -> object:
        """Return who gained between this position and the first of `ends` with a known payout."""
        moment, final = self.hand_before(at), self.final
        if (before := _net_by_seat(moment, final)) is None:
            return None
        if "summary" in self.case.result and any(
            one["type"] == "push" for _, one in moment.standing
        ):
            return Phrase("a summary replaced the push")
        for end in ends:
            if (after := _net_by_seat(self.hand_before(end), final)) is not None:
                gains = sorted((after - before).items())
                return gains and all_of(
                    *(
                        Phrase("seat {seat} gained {amount}", seat=seat, amount=Money(n))
                        for seat, n in gains
                    )
                )
        losers = [seat for seat in summary_winners(self.case.result) if before[seat] < 0]
        return Phrase("a summary names {seats}", seats=seats_named(*losers)) if losers else None

    def _retypes_the_first_show(self, at: int, moment: Moment) -> bool:
        """Return whether this only replaces the card just shown, with no other hand seen.

        Nobody can know yet whom that would favor.
        """
        shown = {one["seat"] for _, one in self.case.entered[:at] if one["type"] == "show"}
        shown |= {player.seat for player in moment.tally.live if player.is_tabled}
        if len(shown) != 1 or moment.standing[-1][1]["type"] != "show":
            return False
        correction, *following = (command for _, command in self.case.entered[at : at + 2])
        if correction["type"] == "correct_card":
            player = moment.tally.players[shown.pop()]
            return (correction["seat"], correction["position"]) == (player.seat, player.last_shown)
        goes_on = any(command["type"] in ("show", "fold") for command in following)
        return correction.get("count", 1) == 1 and goes_on


def _net_by_seat(moment: Moment, final: Tally) -> Counter[int] | None:
    """Return what each seat would have won or lost from this moment, or None if that is unknown.

    The cards still to come, and whether each seat shows or gives up, are taken from the hand's end.
    """
    tally = moment.tally
    if not (tally.is_at_showdown or tally.has_winner or tally.betting_is_over):
        return None
    most_cards, most_board = final.cards_at_the_end
    tally.board += [*final.board, *["??"] * most_board][len(tally.board) : most_board]
    for player in tally.live:
        in_the_end = final.players[player.seat]
        if player.down and in_the_end.died_as and len(tally.live) > 1:
            tally.kill(player)
            continue
        unknown = {*range(player.dealt + 1, most_cards + 1), *(player.down - player.exposed)}
        player.cards |= {at: in_the_end.cards.get(at, "??") for at in sorted(unknown)}
        player.due_down |= in_the_end.due_down & unknown
    cards = [*tally.board, *(card for player in tally.live for card in player.cards.values())]
    # A card that is now at two seats was first entered for the wrong one.
    everywhere = [card for one in tally.players.values() for card in one.cards.values()]
    everywhere += tally.board
    if len(tally.live) > 1 and ("??" in cards or any(everywhere.count(c) > 1 for c in cards)):
        return None
    players = list(tally.players.values())
    net = tally.shares(payout.layers(players, tally.gathered))
    for _, command in moment.standing:
        if command["type"] == "push" and "paid" in command:
            net = Counter({int(seat): amount for seat, amount in command["paid"].items()})
    net.update(payout.going_back(players))
    net.subtract({player.seat: player.paid + player.gathered for player in players})
    return net
