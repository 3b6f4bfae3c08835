"""Lists the rules of hold'em and Omaha, and those that they word otherwise than usual."""

from dealing.poker.flop.rules import HoldemRules
from dealing.poker.rule_book import standard_rules
from dealing.refusals import Rule

TWO_HOLE_CARDS = Rule(
    "dealing",
    "Each player gets two down cards, one at a time, clockwise from the button. The board is three "
    "cards, the flop, and then the turn and the river, with a card burned before each.",
)
FOUR_HOLE_CARDS = Rule(
    "dealing",
    "Each player gets four down cards, one at a time, clockwise from the button. The board is "
    "three cards, the flop, and then the turn and the river, with a card burned before each.",
)
EXACTLY_TWO = Rule(
    "ranking",
    "A hand is exactly two of the player's cards and three of the board's. Hands rank: royal "
    "flush, straight flush, four of a kind, full house, flush, straight, three of a kind, two "
    "pair, one pair, high card. The ace is high or low, and no suit beats another.",
)
OPENING = Rule(
    "opening",
    "The two players after the button post the small and the big blind, and the next player acts "
    "first. The big blind may raise when the action comes around. Heads-up, the button posts the "
    "small blind and acts first before the flop.",
)
TURN = Rule(
    "turn", "From the flop on, the first live player after the button acts first, then clockwise."
)
DEAD_BUTTON = Rule(
    "dead_button",
    "In this game the button follows the blinds. The big blind moves on by one player each hand. "
    "The small blind goes where the big blind was, and the button where the small blind was, even "
    "if that seat is now empty. A player between the button and the small blind, or who has just "
    "come to the small blind's seat, waits for the button to pass.",
)
MISSED_BLINDS = Rule(
    "missed_blinds",
    "A player who missed the big blind waits for it, or posts both blinds: the big one is live, "
    "and the small one is dead. One who missed only the small blind posts it dead.",
)
_NEW_PLAYERS = {
    "dealt_in": Rule("new_players", "A new player is dealt in without posting."),
    "post": Rule("new_players", "A new player waits for the big blind, or posts one, live."),
}
_STRADDLE = {
    "none": Rule("straddle", "There is no straddle."),
    "under_the_gun": Rule(
        "straddle",
        "Before the deal, the player after the big blind may straddle for twice that blind. The "
        "straddle is live, acts last before the flop, and does not count toward the cap.",
    ),
    "any_seat": Rule(
        "straddle",
        "Before the deal, one player who is not a blind may straddle for twice the big blind. The "
        "straddle is live, acts last before the flop, and does not count toward the cap.",
    ),
}
DEALER_EXPOSED = Rule(
    "dealer_exposed",
    "A hole card that the dealer exposes on the deal is replaced once the deal is finished, and "
    "becomes the first burn card. It is a misdeal if it was the hand's first or second card, or if "
    "two are exposed. After substantial action, an exposed card plays.",
)
_EARLY_BOARD = {
    "next_card_first": Rule(
        "premature_card",
        "A board card that comes before the betting is over does not play, and the betting is "
        "finished. An early flop or river is shuffled into the stub, and dealt again with no new "
        "burn. For an early turn, the dealer burns and deals the next card as the turn; the early "
        "card is then shuffled into the stub for the river, which has no burn.",
    ),
    "reshuffled_at_once": Rule(
        "premature_card",
        "A board card that comes before the betting is over does not play, and the betting is "
        "finished. The burn card stays. The early cards are shuffled into the stub, and that "
        "street is dealt again with no new burn.",
    ),
}
BURN_ERROR = Rule(
    "burn_error",
    "If the dealer burned no card, or two, the right cards are put on the board, provided that "
    "nobody has acted on that street. If they cannot be told, the street is shuffled into the stub "
    "and dealt again. After any action, the board stands.",
)
_FOUR_CARD_FLOP = {
    "reshuffled": Rule(
        "four_card_flop",
        "A flop with too many cards is shuffled into the stub. The burn card stays, and a new flop "
        "is dealt with no new burn.",
    ),
    "floor_picks_the_burn": Rule(
        "four_card_flop",
        "A flop of four cards is mixed face down. The floor picks one as the next burn card, and "
        "the other three are the flop.",
    ),
}
FOUR_CARD_FLOP = _FOUR_CARD_FLOP["reshuffled"]


def own_rules(rules: HoldemRules) -> tuple[Rule, ...]:
    """Return the rules that both games have, as they read at a table with these options."""
    return (
        *(OPENING, TURN, DEAD_BUTTON, MISSED_BLINDS, DEALER_EXPOSED, BURN_ERROR),
        _NEW_PLAYERS[rules.new_players],
        _STRADDLE[rules.straddle],
        _EARLY_BOARD[rules.early_board],
        _FOUR_CARD_FLOP[rules.four_card_flop],
        *standard_rules(rules),
    )
