"""Checks a hand's play against a second count, and against what replay flags or refuses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from dealing.findings import (
    Case,
    Entered,
    Fault,
    Finding,
    Json,
    Violation,
    finding_from,
    summary_winners,
)
from dealing.phrases import Money, Phrase, all_of, in_english, seats_named, separated
from dealing.poker.audit import corrections, payout, readings
from dealing.poker.audit.betting import ACTIONS
from dealing.poker.audit.picking_up import PICK_UPS
from dealing.poker.audit.player import Player
from dealing.poker.audit.tally import Tally

_CARDS = (
    *("deal", "deal_down", "deal_board", "turn_up", "show", "dealer_exposed", "player_exposed"),
    *("correct_card", "replace_card", *PICK_UPS),
)
_DEALS = ("deal", "deal_down", "deal_board", "turn_up")
_IRREGULAR = (
    *("dealer_exposed", "player_exposed", "declare_all_in", "misdeal", "out_of_sequence"),
    *("mucked", "foul", "retrieve", "indicated", "flashed", "demand_show", "void"),
    *("stray_card", "wrong_button", "burn_error", "string_raise", "large_chip", "abandoned"),
    "found_chips",
)
_NO_POT = Finding("not_applicable", Phrase("The hand did not stand, so no pot was paid."))
_UNRECORDED = Finding("not_verifiable", Phrase("No pot was recorded."))


class Examination:
    """Holds the audit's checks of a hand of poker."""

    checks: ClassVar[Sequence[str]] = (
        "deck",
        "deal",
        "opening",
        "betting",
        "winner",
        "pots",
        "irregularities",
    )
    tally_type: ClassVar[type[Tally]] = Tally

    def __init__(self, case: Case) -> None:
        self.case = case
        self.result = case.result

    def deck(self) -> Finding:
        entries, ending = self.case.entries(*_CARDS, "out_of_sequence", "stray_card"), self._ending
        named = Counter(card for one in self._players for card in one.cards.values())
        named.update(stray.get("card", "??") for stray in self._tally.set_aside)
        named.update([*self._tally.board, *self._tally.replaced])
        del named["??"]
        faults = [*self._faults("deck")]
        for card, count in named.items():
            if count > 1 or card not in self._tally.variant["deck"]:
                naming = [entry for entry, one in self.case.standing if one.get("card") == card]
                sentence = (
                    Phrase("That card is in the hand twice.")
                    if count > 1
                    else Phrase("That card is not of this deck.")
                )
                faults.append(Fault(max(naming, default=ending), sentence))
        if not faults and self.case.entries("void"):
            return Finding(
                "not_verifiable", Phrase("The floor voided the hand: examine its deck."), [ending]
            )
        return finding_from(
            faults,
            Phrase("The {count} cards seen are distinct, and of this deck.", count=len(named)),
            entries,
        )

    def deal(self) -> Finding:
        sentence = Phrase("Each card went to the seat that was due it, up or down as due.")
        entries = self.case.entries(*_DEALS)
        return self._if_all_was_seen(finding_from(self._faults("deal"), sentence, entries))

    def opening(self) -> Finding:
        if (entry := self._tally.opened_at) is None and not [*self._faults("opening")]:
            return Finding("not_applicable", Phrase("Nobody acted."))
        if entry in self.case.entries(*PICK_UPS) and not [*self._faults("opening")]:
            return Finding("not_verifiable", Phrase("The opening was not logged."), [entry])
        return finding_from(
            self._faults("opening"), Phrase("The right seat opened, and legally."), [entry or 0]
        )

    def betting(self) -> Finding:
        sentence = Phrase("Every action was in turn, of a legal size, and within the cap.")
        entries = self.case.entries(*ACTIONS)
        return self._if_all_was_seen(finding_from(self._faults("betting"), sentence, entries))

    def winner(self) -> Finding:
        named = summary_winners(self.result)
        is_decided = named and self._tally.has_winner and self._computed
        if is_decided and (wrong := set(named) - self._computed.keys()):
            sentence = Phrase(
                "The summary names {seats}, and the play gives the pot to another.",
                seats=_seats(wrong),
            )
            return finding_from([Fault(self._ending, sentence)], "")
        if instead := readings.winner(self.case, self._tally.values) or self._why_unpaid():
            return instead
        computed, paid = set(self._computed), set(self._paid)
        sentence = Phrase(
            "The pot went to {seats}, and the cards give it to {other}.",
            seats=_seats(paid),
            other=_seats(computed),
        )
        faults = [Fault(self._ending, sentence)] if paid != computed else []
        return finding_from(
            faults,
            Phrase("The cards give the pot to {seats}, as paid.", seats=_seats(computed)),
            [self._ending],
        )

    def pots(self) -> Finding:
        if (unpaid := self._why_unpaid()) and not self.result.get("held"):
            return unpaid
        counted = [(pot.amount, sorted(p.seat for p in pot.contenders)) for pot in self._layers]
        recorded = [(pot["amount"], pot["seats"]) for pot in self.result["pots"]]
        total = sum(amount for amount, _ in counted)
        faults = []
        if counted != recorded:
            faults.append(
                Phrase(
                    "The bets make {counted}, and the record has {recorded}.",
                    counted=_pots(counted),
                    recorded=_pots(recorded),
                )
            )
        elif unpaid:
            if (held := self.result["held"]) != total:
                faults.append(
                    Phrase(
                        "{held} was held, of pots of {total}.", held=Money(held), total=Money(total)
                    )
                )
        elif self._paid != self._computed and (
            set(self._paid) == set(self._computed) or sum(self._paid.values()) != total
        ):
            faults.append(
                Phrase(
                    "Paid: {paid}. Due: {computed}.",
                    paid=_shares(self._paid),
                    computed=_shares(self._computed),
                )
            )
        sentences = [Phrase("Counted again, the bets make {counted}.", counted=_pots(counted))]
        if unseen := self._tally.unseen:
            sentences.append(
                Phrase("Of that, {unseen} is taken as it was entered.", unseen=Money(unseen))
            )
        return finding_from(
            (Fault(self._ending, fault) for fault in faults), in_english(*sentences), [self._ending]
        )

    def irregularities(self) -> Finding:
        entries = self.case.entries(*_IRREGULAR)
        faults = [
            *self._faults("irregularities"),
            *self._shown_and_killed(),
            *self._missing_rulings(),
        ]
        if not (entries or faults):
            return Finding("not_applicable", Phrase("None was recorded."))
        return finding_from(
            faults,
            Phrase("Each had the rule's remedy. Recorded: {count}.", count=len(entries)),
            entries,
        )

    @classmethod
    def outlasts_retraction(cls, setup: Json, earlier: Entered, command: Json) -> bool:
        return corrections.outlasts_retraction(cls.tally_type, setup, earlier, command)

    def suspect_corrections(self) -> Iterator[Fault]:
        return self._review.suspect_corrections()

    @cached_property
    def _review(self) -> corrections.Review:
        return corrections.Review(self.case, self.tally_type)

    @cached_property
    def _tally(self) -> Tally:
        return self.tally_type(self.case.setup, self.case.standing, self.case.bought)

    @cached_property
    def _players(self) -> list[Player]:
        return list(self._tally.players.values())

    @cached_property
    def _ending(self) -> int:
        endings = self.case.entries("push", "hold_pot", "void", "misdeal")
        return max(endings or [entry for entry, _ in self.case.standing], default=0)

    @cached_property
    def _layers(self) -> list[payout.Layer]:
        pots = payout.layers(self._players, self._tally.gathered)
        if (fee := self.case.setup.get("pot_fee")) and pots:
            pots[0] = payout.less_the_fee(pots[0], fee, self._tally.street.number)
        return pots

    @cached_property
    def _computed(self) -> dict[int, int]:
        return dict(self._tally.shares(self._layers))

    @cached_property
    def _paid(self) -> dict[int, int]:
        """Return what the recorded result paid out of the pots. A held pot counts once released."""
        back = payout.going_back(self._players)
        paid = Counter(
            {
                p.seat: self.result["net"][str(p.seat)] + p.paid + p.gathered + p.fee - back[p.seat]
                for p in self._players
            }
        )
        for _, command in self.case.standing:
            if command["type"] == "adjust" and command["amounts"].get("held"):
                paid.update({int(s): n for s, n in command["amounts"].items() if s.isdigit()})
        return {seat: amount for seat, amount in paid.items() if amount}

    def _if_all_was_seen(self, finding: Finding) -> Finding:
        """Return the finding, unless it would pass a hand of which a part was not logged."""
        if finding.result == "fail" or not (pick_ups := self.case.entries(*PICK_UPS)):
            return finding
        detail = Phrase(
            "What was logged has no fault. Play before entry {entry} was not all seen.",
            entry=pick_ups[-1],
        )
        return Finding("not_verifiable", detail, pick_ups)

    def _shown_and_killed(self) -> Iterator[Fault]:
        """Yield a fault for a hand that was shown, had that entry undone, and was then killed.

        Cards speak even if their entry is undone. A card that was first entered for the wrong seat
        is only a typing mistake.
        """
        named = {command.get("card") for _, command in self.case.standing}
        shown_at = {
            command["seat"]: entry
            for at, (entry, command) in reversed(list(enumerate(self.case.entered)))
            if command["type"] == "show" and command["card"] not in named
            if not self._review.hand_before(at + 1).tally.players[command["seat"]].down
        }
        for entry, command in self.case.standing:
            if self._kills_its_hand(command) and entry > shown_at.get(command["seat"], entry):
                yield Fault(entry, Phrase("This hand was shown, and that entry was taken back."))

    def _kills_its_hand(self, command: Json) -> bool:
        if command["type"] == "abandoned":  # an all-in hand plays on without its player
            return bool(self._tally.players[command["seat"]].died_as)
        return command["type"] in ("fold", "mucked")

    def _missing_rulings(self) -> Iterator[Fault]:
        """Yield a fault for each thing that needed the floor, in a hand that went on without it."""
        if self.result["phase"] != "complete":
            return
        yield from self._tally.should_end
        live = self._tally.live
        for player in live if len(live) > 1 and not self.result.get("held") else ():
            if player.found_at and player.all_in and player.stack:
                sentence = Phrase(
                    "Chips were found behind seat {seat}, and the floor did not rule.",
                    seat=player.seat,
                )
                yield Fault(player.found_at, sentence)

    def _why_unpaid(self) -> Finding | None:
        if self.result["phase"] != "complete":
            return _NO_POT
        if "summary" in self.result:
            return _UNRECORDED
        if self.result.get("held", 0) + self.result.get("adjusted", {}).get("held", 0):
            return Finding(
                "not_verifiable", Phrase("The floor still holds the pot."), [self._ending]
            )
        live = [player for player in self._players if not player.died_as]
        if self.result.get("held") and len(live) > 1 and any(player.down for player in live):
            return Finding("not_verifiable", Phrase("A live hand was never shown."), [self._ending])
        return None

    def _faults(self, check: str) -> Iterator[Fault]:
        yield from (one.fault for one in self.case.broken if self._check_of(one) == check)
        yield from self._tally.faults[check]

    def _check_of(self, broken: Violation) -> str:
        if broken.code == "paid_differs":
            return "winner"  # that check finds a wrong payout by its own count
        if broken.rule in ("deck", "corrections"):
            return "deck"
        if broken.type in _DEALS or (broken.type, broken.code) in _CUT_THE_DEAL_SHORT:
            return "deal"
        is_forced = broken.code == "must_open" or broken.type == "straddle"
        if is_forced or broken.entry == self._tally.opened_at:
            return "opening"
        is_play = broken.type in (*ACTIONS, "show", "push") and broken.code != "held_to_action"
        return "betting" if is_play else "irregularities"


_CUT_THE_DEAL_SHORT = (("bet", "wrong_phase"), ("all_in", "wrong_phase"))


def _seats(seats: set[int]) -> object:
    return seats_named(*sorted(seats)) if seats else Phrase("nobody")


def _pots(pots: list[tuple[int, list[int]]]) -> object:
    parts = [
        Phrase("{amount} for {seats}", amount=Money(amount), seats=seats_named(*seats))
        for amount, seats in pots
    ]
    return separated(*parts) if parts else Phrase("no pot")


def _shares(shares: Mapping[int, int]) -> object:
    parts = [
        Phrase("{amount} to seat {seat}", amount=Money(amount), seat=seat)
        for seat, amount in sorted(shares.items())
    ]
    return all_of(*parts) if parts else Phrase("nothing")
