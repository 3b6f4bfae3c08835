"""Implements the `Game` interface for a game of which only the hands and the money are recorded."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dealing.commands import Command, Misdeal, Void
from dealing.game import (
    COMPLETE,
    ENDED,
    MISDEAL,
    VOID,
    Entrant,
    Exhibit,
    Game,
    Offer,
    PotFee,
    Setting,
)
from dealing.other import hand as play
from dealing.other.audit import NoPlayToCheck
from dealing.other.hand import PLAYING, Hand, OtherGameRules
from dealing.other.rule_book import DECK, GUIDE, MISDEALS, RULE_BOOK
from dealing.phrases import Phrase
from dealing.ui.ruling_options import Kind, Move, Option, Preview
from dealing.ui.taps import Screen, Tap, ask_for_reason, command_template

_MISDEAL = Kind(Phrase("Misdeal"), "misdeal", MISDEALS)
_VOID = Kind(Phrase("Void hand"), "fouled_deck", DECK)
_ANY_OTHER = Kind(Phrase("Action entered by the floor"), "dispute", MISDEALS)
_WHY_MISDEAL = (Phrase("Wrong number of cards"), Phrase("A card was exposed"))
_MISDEAL_TAP = Tap(
    "misdeal",
    "hand",
    _MISDEAL.title,
    [command_template(Misdeal())],
    asks=[ask_for_reason(*_WHY_MISDEAL)],
    consequence=Phrase("All money goes back, and the button stays."),
    floor=True,
)
_PROMPTS = {
    PLAYING: Phrase("Finish the hand as a summary"),
    COMPLETE: Phrase("The hand is over"),
    MISDEAL: _MISDEAL.title,
    VOID: _VOID.title,
}


class OtherGame(Game[OtherGameRules, Hand]):
    name = "other"
    title = Phrase("Other games")
    engine = 1
    is_refereed = False
    players = table_sizes = range(2, 11)
    deck = ()
    rule_book = RULE_BOOK
    guide = GUIDE
    commands = (Misdeal,)
    offline_taps = ()
    examination = NoPlayToCheck
    topics = ("dispute", *GUIDE, "conduct")
    settings = (Setting("title", Phrase("Name of the game"), "text"),)
    streets = range(1, 3)  # a hand ends early, for the modified drop, or it does not
    rules_type = OtherGameRules

    apply = staticmethod(play.apply)
    result = staticmethod(play.result)

    def title_for(self, rules: OtherGameRules, /) -> Phrase:
        return Phrase("{title}", title=rules.title)

    def describe(self, rules: OtherGameRules, /) -> Phrase:
        return self.title_for(rules)

    def chip(self, rules: OtherGameRules, /) -> int:
        return 1

    def collection(self, rules: OtherGameRules, /) -> int:
        return rules.collection

    def start(
        self, rules: OtherGameRules, seats: Sequence[Entrant], pot_fee: PotFee | None, /
    ) -> Hand:
        return Hand(rules, tuple(seats), pot_fee)

    def offers(self, hand: Hand, /) -> list[Offer]:
        return [] if hand.phase in ENDED else [Offer(Misdeal())]

    def staked(self, hand: Hand, /) -> Mapping[int, int]:
        return hand.fees

    def prompt(self, hand: Hand, /) -> Phrase:
        return _PROMPTS[hand.phase]

    def view(self, hand: Hand, /) -> dict[str, Any]:
        seats = [{"seat": seat, "live": True} for seat in sorted(hand.fees)]
        return {"seats": seats, "prompt": self.prompt(hand)}

    def conceal(self, before: Hand, command: Command, now: Hand, /, *, undone: bool) -> Command:
        return command

    def narrate(self, before: Hand, command: Command, after: Hand, /) -> Phrase:
        return Phrase("It is a misdeal, and all money goes back.")

    def exhibits(self, hand: Hand, /, *, secrets: bool) -> Iterable[Exhibit]:
        return ()

    def screen(self, hand: Hand, /) -> Screen:
        return Screen(self.prompt(hand), None, (), [] if hand.phase in ENDED else [_MISDEAL_TAP])

    def unlogged_taps(self, rules: OtherGameRules, /) -> list[Tap]:
        return [_MISDEAL_TAP]

    def expand(self, hand: Hand, command: Command, /) -> list[Command]:
        return [command]

    def rulings(self, hand: Hand, held: int, /) -> Iterable[Option]:
        if hand.phase not in ENDED:
            yield Option("misdeal", *_MISDEAL, Misdeal(), reasons=_WHY_MISDEAL)

    def ruling_kind(self, command: Command, /) -> Kind:
        return {Misdeal: _MISDEAL, Void: _VOID}.get(type(command), _ANY_OTHER)

    def situation(self, hand: Hand, /) -> str:
        return "no cards"

    def preview(self, before: Hand, after: Hand, /) -> Preview:
        refunds = sorted(after.fees.items()) if after.phase in (MISDEAL, VOID) else []
        moves = [
            Move(fee, Phrase("back to seat {seat}", seat=seat)) for seat, fee in refunds if fee
        ]
        return Preview([], moves, self.prompt(after))
