"""Lists the house rules that a refusal or a ruling can cite."""

from dealing.mexican_poker.rules import MexicanPokerRules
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
TURN = Rule("turn", "The best board acts first on later streets, and action goes clockwise.")
MATCHING = Rule("matching", "To stay in the hand, a player must match the highest bet.")
LIMITS = Rule("limits", "A bet or raise adds one bet of the street's size to the last full wager.")
NO_LIMIT = Rule(
    "no_limit",
    "A bet or raise adds at least the largest bet or raise of the street, and the least bet.",
)
TABLE_STAKES = Rule(
    "table_stakes", "A player bets in whole chips, and only those that are on the table."
)
CAP = Rule(
    "cap", "With three or more players able to act, a street ends its raising at the table's cap."
)
REOPENING = Rule(
    "reopening",
    "A player who has acted may raise again only if the bet has since grown by half a bet in "
    "limit, or by a full raise in no-limit.",
)
SHOWDOWN = Rule(
    "showdown",
    "The last to bet or raise on fifth street shows first, else the first to check, else the best "
    "board. The others follow clockwise.",
)
CARDS_SPEAK = Rule(
    "cards_speak", "Cards speak: at the showdown, a hand that is face up cannot fold or be mucked."
)
POTS = Rule(
    "pots",
    "The best hands share each pot that they paid into. "
    "Odd chips go clockwise from the button, and a bet that nobody called goes back.",
)
DEALER_EXPOSED = Rule(
    "dealer_exposed",
    "A down card that the dealer exposes plays as an up card, and the next one comes down. "
    "Until their next action, its player may declare all-in.",
)
PLAYER_EXPOSED = Rule(
    "player_exposed", "A down card that its player exposes plays on as a down card."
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
DEAD_HANDS = Rule(
    "dead_hands",
    "A hand is dead once it is folded, touches the muck or is fouled by the floor. "
    "The last live hand cannot be killed.",
)
RETRIEVAL = Rule(
    "retrieval",
    "The floor may make a dead hand live again until a card is dealt, moved, turned up or shown.",
)
GESTURES = Rule(
    "gestures",
    "A gesture binds a player if it caused action behind them. "
    "A call in turn binds and must be made up, unless the player was unaware of a raise.",
)
SHOW_ONE = Rule(
    "show_one_show_all",
    "Cards shown to one player must be shown to all who ask, once the hand has a winner.",
)
PREMATURE_CARD = Rule(
    "premature_card",
    "A card that is dealt before the betting is over does not play, even if the skipped player "
    "folds. It is set aside, and the betting is finished with every bet standing.",
)
BOXED_CARD = Rule(
    "boxed_card",
    "A card that is found face up in the deck does not play, and the next card replaces it. "
    "A second one among the cards that the hand needs voids the hand.",
)
EXTRA_CARD = Rule(
    "extra_card",
    "One card too many on the deal does not play, and becomes the burn card. "
    "More than one is a wrong number of cards, which is a misdeal while there is time for one.",
)
WRONG_SEAT = Rule(
    "wrong_seat",
    "A card that is dealt to an empty seat, or to a player who is not in the hand, does not play. "
    "It is set aside, and the deal goes on.",
)
WRONG_BUTTON = Rule(
    "wrong_button",
    "A wrong button or a wrong first seat is a misdeal, until two players have acted apart from "
    "the opening bet. After that the deal stands, and the button is corrected for the next hand.",
)
BURN_ERROR = Rule(
    "burn_error",
    "If the dealer burned no card, or two, the cards are moved to the right seats, provided that "
    "nobody has acted on that street. After any action, the cards stand.",
)
SHORT_STUB = Rule(
    "short_stub",
    "Before fifth street, the stub must hold a card for each live player and two more. If it does "
    "not, the burn cards are scrambled into it. If the cards still run out, the hand is void.",
)
STRING_RAISE = Rule(
    "string_raise",
    "A raise is announced, or is made in one motion. A player who goes back for more chips "
    "without a word has only called.",
)
LARGE_CHIP = Rule(
    "large_chip",
    "One large chip that is put out against a bet, without a word, is a call. "
    "The player gets change.",
)
ABANDONED = Rule(
    "abandoned",
    "A player who leaves in mid-hand gives up the hand, and their bets stay in the pot. "
    "A hand still plays if it is all-in, face up at the showdown, or the last one live.",
)
FOUND_CHIPS = Rule(
    "found_chips",
    "Once a card is shown, or the cards have been run out to the showdown, the betting is over. "
    "Chips that are then found behind an all-in player play only if the floor says so.",
)
PICKING_UP = Rule(
    "picking_up",
    "A hand may be logged from any point, by entering the table as it lies. What came before is "
    "taken as entered, and is not checked.",
    for_staff=True,
)
RABBIT_HUNTING = Rule("rabbit_hunting", "Nobody may look at the discards or the stub.")
CORRECTIONS = Rule(
    "corrections",
    "A mistyped card is mended by a new entry. Actions already taken stand.",
    for_staff=True,
)

RULE_BOOK = tuple(rule for rule in list(globals().values()) if isinstance(rule, Rule))

# These reword rules of the book, so they come after the line that collects it.
_TURNING_UP_IN_TURN = Rule(
    "turning_up",
    "On third, fourth and fifth street, the dealer asks each player in turn: up or down? "
    "Until their own card comes, a player may turn the down card up to get that one down.",
)
_CAP_HEADS_UP = Rule("cap", "A street ends its raising at the table's cap, even heads-up.")
_PREMATURE_CARD_RESHUFFLED = Rule(
    "premature_card",
    "A card that is dealt before the betting is over does not play, even if the skipped player "
    "folds. The betting is finished with every bet standing, and the card is shuffled into the "
    "stub.",
)


def as_applied(rule: Rule, rules: MexicanPokerRules) -> Rule:
    """Return the rule as it reads at a table with these house options."""
    if rule is TURNING_UP and rules.turn_up == "in_turn":
        return _TURNING_UP_IN_TURN
    if rule is CAP and rules.heads_up_cap:
        return _CAP_HEADS_UP
    if rule is PREMATURE_CARD and rules.premature_card == "reshuffled":
        return _PREMATURE_CARD_RESHUFFLED
    return rule
