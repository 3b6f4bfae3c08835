"""Lists the poker rules that a refusal or a ruling can cite.

`COMMON` is the chapter that all variants share. `USUAL` has the rules that every variant needs and
that most word for themselves, under the same id.
"""

from dealing.poker.rules import PokerRules
from dealing.refusals import Rule

MATCHING = Rule("matching", "To stay in the hand, a player must match the highest bet.")
LIMITS = Rule("limits", "A bet or raise adds one bet of the street's size to the last full wager.")
NO_LIMIT = Rule(
    "no_limit",
    "A bet or raise adds at least the largest bet or raise of the street, and the least bet.",
)
POT_LIMIT = Rule(
    "pot_limit",
    "A bet or raise adds at least the largest one of the street, and the least bet. It adds at "
    "most what the pot would hold after a call.",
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
CARDS_SPEAK = Rule(
    "cards_speak", "Cards speak: at the showdown, a hand that is face up cannot fold or be mucked."
)
HIGH_LOW = Rule(
    "high_low",
    "Each pot is halved between the high hand and the low, and the high half gets an odd chip. A "
    "low is five different ranks, eight or under, compared from the top. The ace is low, and "
    "straights and flushes do not count against it. With no low, the high hand takes the pot.",
)
PLAYER_EXPOSED = Rule(
    "player_exposed", "A down card that its player exposes plays on as a down card."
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
SHOW_ONE = Rule(
    "show_one_show_all",
    "Cards shown to one player must be shown to all who ask, once the hand has a winner.",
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

COMMON = tuple(rule for rule in list(globals().values()) if isinstance(rule, Rule))

DECK = Rule("deck", "The deck has 52 cards, and no joker. A fouled deck voids the hand.")
RANKING = Rule(
    "ranking",
    "A player plays their best five cards. Hands rank: royal flush, straight flush, four of a "
    "kind, full house, flush, straight, three of a kind, two pair, one pair, high card. The ace is "
    "high or low, and no suit beats another.",
)
DEALING = Rule("dealing", "Cards go one at a time to every live seat, clockwise.")
OPENING = Rule("opening", "The forced bets open the betting on the first street.")
TURN = Rule("turn", "The best board acts first on later streets, and action goes clockwise.")
SHOWDOWN = Rule(
    "showdown",
    "The last to bet or raise on the last street shows first, else the first to act on it. "
    "The others follow clockwise. A hand must show all its cards to win.",
)
POTS = Rule(
    "pots",
    "The best hands share each pot that they paid into. "
    "Odd chips go clockwise from the button, and a bet that nobody called goes back.",
)
DEALER_EXPOSED = Rule("dealer_exposed", "A down card that the dealer exposes still plays.")
MISDEAL = Rule(
    "misdeal",
    "A wrong number of cards, a missed player or a wrong order of dealing is a misdeal until there "
    "is substantial action, and all money goes back. After that the deal stands, and a hand with "
    "the wrong number of cards is dead.",
)
GESTURES = Rule(
    "gestures",
    "A gesture binds a player if it caused action behind them. "
    "A call in turn binds and must be made up, unless the player was unaware of a raise.",
)
SUBSTANTIAL_ACTION = Rule(
    "substantial_action",
    "There is substantial action once two players have acted. A forced bet is not an action.",
)
WRONG_BUTTON = Rule(
    "wrong_button",
    "A wrong button or a wrong first seat is a misdeal until there is substantial action. After "
    "that the deal stands, and the button is corrected for the next hand.",
)
PREMATURE_CARD = Rule(
    "premature_card",
    "A card that is dealt before the betting is over does not play, even if the skipped player "
    "folds. It is set aside, and the betting is finished with every bet standing.",
)
BURN_ERROR = Rule(
    "burn_error",
    "If the dealer burned no card, or two, the cards are moved to the right seats, provided that "
    "nobody has acted on that street. After any action, the cards stand.",
)
SHORT_STUB = Rule(
    "short_stub",
    "Before the last street, the stub must hold the cards that are due and two more. If it does "
    "not, the burn cards are scrambled into it.",
)
USUAL = (
    *(DECK, RANKING, DEALING, OPENING, TURN, SHOWDOWN, POTS, DEALER_EXPOSED, MISDEAL),
    *(GESTURES, WRONG_BUTTON, PREMATURE_CARD, BURN_ERROR, SHORT_STUB),
)

_CAP_HEADS_UP = Rule("cap", "A street ends its raising at the table's cap, even heads-up.")
PREMATURE_CARD_RESHUFFLED = Rule(
    "premature_card",
    "A card that is dealt before the betting is over does not play, even if the skipped player "
    "folds. The betting is finished with every bet standing, and the card is shuffled into the "
    "stub.",
)
_TWO_WITH_CHIPS_OR_THREE = Rule(
    "substantial_action",
    "There is substantial action once two players have acted and one of them put in chips, or once "
    "three have acted. A forced bet is not an action.",
)
OUT_OF_TURN = Rule(
    "out_of_turn",
    "A check, call or raise out of turn binds its player, unless the bet goes up before their turn "
    "comes. A fold out of turn always binds.",
)
_OUT_OF_TURN_IF_ACTED_ON = Rule(
    "out_of_turn",
    "An action out of turn binds its player only if somebody acted behind it, and the bet does not "
    "go up before their turn comes.",
)
UNDERCALL = Rule(
    "undercall",
    "A player who calls with too few chips must make up the call. One who had missed a raise may "
    "take the chips back and choose again, unless somebody has acted behind.",
)
_UNDERCALL_BINDS = Rule(
    "undercall",
    "A player who calls with too few chips must make up the call if they are heads-up, or face the "
    "street's first bet. Otherwise one who had missed a raise may choose again, unless somebody "
    "has acted behind.",
)
_SHORT_FORCED_BET = Rule(
    "short_forced_bet",
    "If a player is all-in for less than their blind or bring-in, the others must still put in the "
    "full amount to call.",
)
_SHORT_FORCED_BET_AS_POSTED = Rule(
    "short_forced_bet",
    "If a player is all-in for less than their blind or bring-in, the others call only the highest "
    "bet that is out.",
)
TABLED_HAND = Rule(
    "tabled_hand",
    "A hand that was tabled with all its cards face up plays, even if it is then mucked, provided "
    "that its cards can be established. The dealer may not kill a winning hand.",
)


def standard_rules(rules: PokerRules) -> tuple[Rule, ...]:
    """Return the rules that follow from the options of `StandardRules`."""
    return (
        SUBSTANTIAL_ACTION
        if rules.substantial_action == "two_actions"
        else _TWO_WITH_CHIPS_OR_THREE,
        OUT_OF_TURN if rules.out_of_turn == "binds" else _OUT_OF_TURN_IF_ACTED_ON,
        UNDERCALL if rules.undercall == "withdrawn_if_unaware" else _UNDERCALL_BINDS,
        _SHORT_FORCED_BET
        if rules.short_forced_bet == "call_in_full"
        else _SHORT_FORCED_BET_AS_POSTED,
        TABLED_HAND,
    )


def common_rules(rules: PokerRules, *, has_low: bool) -> list[Rule]:
    """Return the part of the common chapter that a table plays by, worded to fit it."""
    by_structure = {"limit": (LIMITS, CAP), "pot_limit": (POT_LIMIT,), "no_limit": (NO_LIMIT,)}
    unused = {LIMITS, CAP, POT_LIMIT, NO_LIMIT} - set(by_structure[rules.structure])
    used = [rule for rule in COMMON if rule not in unused and (has_low or rule is not HIGH_LOW)]
    return [_CAP_HEADS_UP if rule is CAP and rules.heads_up_cap else rule for rule in used]
