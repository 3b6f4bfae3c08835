"""Lists the rules of stud, and those that it words otherwise than usual."""

from dealing.poker import rule_book as usual
from dealing.poker.stud.rules import SevenCardStudRules, StudRules
from dealing.refusals import Rule

OPENING = Rule(
    "opening",
    "The lowest up card opens, for the bring-in or a full bet. The ace is high, and suits break a "
    "tie: clubs are lowest, then diamonds, hearts and spades. Completing the bring-in to a full "
    "bet is no raise. If the low card is all-in, each next player must open or fold.",
)
WRONG_FIRST_SEAT = Rule(
    "wrong_button",
    "The deal begins at the dealer's left. A wrong first seat is a misdeal until there is "
    "substantial action. After that the deal stands.",
)
_DEALING = Rule(
    "dealing",
    "Each player gets two cards down and one up, then three more up and a last one down. Cards go "
    "one at a time from the dealer's left, with a card burned before each later street.",
)
_TURN = {
    "position": Rule(
        "turn",
        "The best board acts first on later streets, and action goes clockwise. Of equal boards, "
        "the first from the dealer's left acts first.",
    ),
    "suit": Rule(
        "turn",
        "The best board acts first on later streets, and action goes clockwise. Of equal boards, "
        "the one with the highest card by suit acts first.",
    ),
}
OPEN_PAIR = Rule(
    "open_pair",
    "If a pair shows on fourth street, any player may bet the small or the big bet. Once a big bet "
    "is made, every raise is big.",
)
_NO_OPEN_PAIR = Rule("open_pair", "Fourth street has the small bet, even if a pair shows.")
_POTS = {
    "position": Rule(
        "pots",
        "The best hands share each pot that they paid into. Odd chips go clockwise from the "
        "dealer's left, and a bet that nobody called goes back.",
    ),
    "suit": Rule(
        "pots",
        "The best hands share each pot that they paid into, and a bet that nobody called goes "
        "back. An odd chip goes to the highest card by suit or, in a low half, to the lowest.",
    ),
}
_DEALER_EXPOSED = {
    "plays_up_or_all_in": Rule(
        "dealer_exposed",
        "A first or second card that the dealer exposes is the player's up card, and the next one "
        "comes down. A last card that the dealer exposes plays up, and until their next action its "
        "player may declare all-in. A card that is exposed in between plays on.",
    ),
    "replaced": Rule(
        "dealer_exposed",
        "A first or second card that the dealer exposes is the player's up card, and the next one "
        "comes down. A last card that the dealer exposes is replaced, until there is substantial "
        "action. A card that is exposed at any other time plays on.",
    ),
}
_SHORT_STUB = {
    "community_card": Rule(
        "short_stub",
        "Before seventh street, the stub must hold a card for each live player and two more. If it "
        "does not, the burn cards are scrambled into it. If that is still too few, one community "
        "card is dealt face up, and the best board of sixth street acts first.",
    ),
    "discards": Rule(
        "short_stub",
        "Before seventh street, the stub must hold a card for each live player and two more. If it "
        "does not, the burn cards and the discards are scrambled into it. If that is still too "
        "few, one community card is dealt face up.",
    ),
}


def stud_rules(rules: StudRules) -> tuple[Rule, ...]:
    """Return the rules of any stud game with a bring-in, as they read with these options."""
    is_reshuffled = rules.premature_card == "reshuffled"
    premature = usual.PREMATURE_CARD_RESHUFFLED if is_reshuffled else usual.PREMATURE_CARD
    pots = _POTS["position"]
    return OPENING, WRONG_FIRST_SEAT, premature, pots, *usual.standard_rules(rules)


def seven_card_rules(rules: SevenCardStudRules) -> tuple[Rule, ...]:
    """Return the rules of seven-card stud, as they read with these options."""
    own = (
        _DEALING,
        _TURN[rules.tied_boards],
        OPEN_PAIR if rules.has_open_pair else _NO_OPEN_PAIR,
        _POTS[rules.odd_chip],
        _DEALER_EXPOSED[rules.exposed_last_card],
        _SHORT_STUB[rules.short_stub],
    )
    return tuple({rule.id: rule for rule in (*stud_rules(rules), *own)}.values())
