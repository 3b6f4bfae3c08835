"""Gives each irregularity its title, its topic for a floor call, and its rule."""

from dealing.commands import Abandoned, Command, Foul, Misdeal, Void
from dealing.phrases import Phrase
from dealing.poker import commands as c
from dealing.poker import rule_book as rule
from dealing.poker.engine.own_commands import OwnCommand
from dealing.refusals import HELD_POTS
from dealing.ui.ruling_options import Kind

KINDS: dict[type[Command], Kind] = {
    Misdeal: Kind(Phrase("Misdeal"), "misdeal", rule.MISDEAL),
    c.Retrieve: Kind(Phrase("Hand retrieved"), "mucked_hand", rule.RETRIEVAL),
    Foul: Kind(Phrase("Hand fouled"), "mucked_hand", rule.DEAD_HANDS),
    c.Mucked: Kind(Phrase("Mucked hand"), "mucked_hand", rule.DEAD_HANDS),
    c.DealerExposed: Kind(Phrase("Dealer exposed a card"), "exposed_card", rule.DEALER_EXPOSED),
    c.DeclareAllIn: Kind(Phrase("Declares all-in"), "exposed_card", rule.DEALER_EXPOSED),
    c.PlayerExposed: Kind(Phrase("Player exposed a card"), "exposed_card", rule.PLAYER_EXPOSED),
    c.Flashed: Kind(Phrase("Showed another player"), "exposed_card", rule.SHOW_ONE),
    c.DemandShow: Kind(Phrase("Show one, show all"), "exposed_card", rule.SHOW_ONE),
    c.Indicated: Kind(Phrase("Gesture or short chips"), "dispute", rule.GESTURES),
    c.CorrectCard: Kind(Phrase("Correct a card"), "dispute", rule.CORRECTIONS),
    c.HoldPot: Kind(Phrase("Pot held"), "dispute", HELD_POTS),
    c.Push: Kind(Phrase("Push the pot"), "chips", rule.POTS),
    c.WrongButton: Kind(Phrase("Wrong button"), "wrong_button", rule.WRONG_BUTTON),
    c.BurnError: Kind(Phrase("No burn, or two"), "burn_error", rule.BURN_ERROR),
    c.StringRaise: Kind(Phrase("String raise"), "unclear_bet", rule.STRING_RAISE),
    c.LargeChip: Kind(Phrase("One large chip"), "unclear_bet", rule.LARGE_CHIP),
    Abandoned: Kind(Phrase("Left in mid-hand"), "player_left", rule.ABANDONED),
    c.FoundChips: Kind(Phrase("Chips found behind"), "chips", rule.FOUND_CHIPS),
    Void: Kind(Phrase("Void hand"), "fouled_deck", rule.DECK),
}
STRAY_KINDS: dict[c.WhyStray, Kind] = {
    "premature": Kind(Phrase("Card dealt too early"), "stray_card", rule.PREMATURE_CARD),
    "boxed": Kind(Phrase("Boxed card"), "stray_card", rule.BOXED_CARD),
    "extra": Kind(Phrase("Extra card"), "stray_card", rule.EXTRA_CARD),
    "wrong_seat": Kind(Phrase("Card to an empty seat"), "stray_card", rule.WRONG_SEAT),
}
_SHORT_STUB = Kind(Phrase("Short stub"), "burn_error", rule.SHORT_STUB)
RULE_KINDS = {
    kind.rule.id: kind
    for kind in (*STRAY_KINDS.values(), KINDS[c.StringRaise], KINDS[c.LargeChip], _SHORT_STUB)
}
_ORDINARY_PLAY = Kind(Phrase("Action entered by the floor"), "dispute", rule.TURN)


def ruling_kind(command: Command) -> Kind:
    if isinstance(command, OwnCommand) and command.kind:
        return command.kind
    if isinstance(command, c.StrayCard):
        return STRAY_KINDS[command.why]
    return KINDS.get(type(command), _ORDINARY_PLAY)
