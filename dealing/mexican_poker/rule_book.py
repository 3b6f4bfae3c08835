"""Lists Mexican Poker's own rules, and those that it words otherwise than usual."""

from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.poker.rule_book import PREMATURE_CARD, PREMATURE_CARD_RESHUFFLED
from dealing.refusals import Rule

DECK = Rule(
    "deck",
    "The deck has 41 cards: 2 to 7, jack, queen, king and ace in four suits, and one joker. "
    "A fouled deck voids the hand.",
)
RANKING = Rule(
    "ranking",
    "Hands rank: five of a kind, royal flush, straight flush, four of a kind, flush, full house, "
    "straight, three of a kind, two pair, one pair, high card. The jack follows the seven, the "
    "ace is high or low, and suits never rank.",
)
JOKER = Rule(
    "joker",
    "A joker that was due face down is any card. One that was due face up is an ace, or the card "
    "that completes a straight or a flush.",
)
DEALING = Rule(
    "dealing",
    "Cards go one at a time to every live seat, clockwise from the button. "
    "A card comes face down exactly when its seat has no down card.",
)
TURNING_UP = Rule(
    "turning_up",
    "Once the betting on a street is over, and before the next card is dealt, "
    "a player may turn the down card up to get the next one down.",
)
OPENING = Rule(
    "opening",
    "The highest up card must open the betting on second street. "
    "If that seat is all-in, each next seat must bet or fold until one opens.",
)
SHOWDOWN = Rule(
    "showdown",
    "The last to bet or raise on fifth street shows first, else the first to check, else the best "
    "board. The others follow clockwise.",
)
DEALER_EXPOSED = Rule(
    "dealer_exposed",
    "A down card that the dealer exposes plays as an up card, and the next one comes down. "
    "Until their next action, its player may declare all-in.",
)
MISDEAL = Rule(
    "misdeal",
    "A misdeal can be declared on second street, until two players have acted apart from the "
    "opening bet. Bets, antes and the collection go back.",
)
OUT_OF_SEQUENCE = Rule(
    "out_of_sequence",
    "Cards out of sequence on second street are a misdeal; after two actions the deal stands and "
    "the missed hands are fouled. On later streets the cards go face up to their seats, "
    "the street's bets go back, and nobody bets on it.",
)
WRONG_BUTTON = Rule(
    "wrong_button",
    "A wrong button or a wrong first seat is a misdeal, until two players have acted apart from "
    "the opening bet. After that the deal stands, and the button is corrected for the next hand.",
)
SHORT_STUB = Rule(
    "short_stub",
    "Before fifth street, the stub must hold a card for each live player and two more. If it does "
    "not, the burn cards are scrambled into it. If the cards still run out, the hand is void.",
)
_TURNING_UP_IN_TURN = Rule(
    "turning_up",
    "On third, fourth and fifth street, the dealer asks each player in turn: up or down? "
    "Until their own card comes, a player may turn the down card up to get that one down.",
)


def own_rules(rules: MexicanPokerRules) -> tuple[Rule, ...]:
    """Return the rules as they read at a table with these house options."""
    return (
        *(DECK, RANKING, JOKER, DEALING, OPENING, SHOWDOWN, DEALER_EXPOSED, MISDEAL),
        *(OUT_OF_SEQUENCE, WRONG_BUTTON, SHORT_STUB),
        _TURNING_UP_IN_TURN if rules.turn_up == "in_turn" else TURNING_UP,
        PREMATURE_CARD_RESHUFFLED if rules.premature_card == "reshuffled" else PREMATURE_CARD,
    )
