"""Names a hand as a dealer would, and says why one hand beats another."""

from collections.abc import Mapping

from dealing import cards
from dealing.phrases import Capitalized, Phrase, seats_named
from dealing.poker.ranking import RANKS, Strength

KIND_WORDS = {
    "high_card": Phrase("High card"),
    "one_pair": Phrase("One pair"),
    "two_pair": Phrase("Two pair"),
    "three_of_a_kind": Phrase("Three of a kind"),
    "straight": Phrase("Straight"),
    "full_house": Phrase("Full house"),
    "flush": Phrase("Flush"),
    "four_of_a_kind": Phrase("Four of a kind"),
    "straight_flush": Phrase("Straight flush"),
    "royal_flush": Phrase("Royal flush"),
    "five_of_a_kind": Phrase("Five of a kind"),
}
# Each kind has its words in a sentence, and the name of one such hand.
_WORDS = {
    "high_card": (Phrase("high card"), Phrase("{rank} high")),
    "one_pair": (Phrase("a pair"), Phrase("pair of {ranks}")),
    "two_pair": (Phrase("two pair"), Phrase("{ranks} and {others}")),
    "three_of_a_kind": (Phrase("three of a kind"), Phrase("three {ranks}")),
    "straight": (Phrase("a straight"), Phrase("{rank}-high straight")),
    "full_house": (Phrase("a full house"), Phrase("{ranks} full of {others}")),
    "flush": (Phrase("a flush"), Phrase("{rank}-high flush")),
    "four_of_a_kind": (Phrase("four of a kind"), Phrase("four {ranks}")),
    "straight_flush": (Phrase("a straight flush"), Phrase("{rank}-high straight flush")),
    "royal_flush": (Phrase("a royal flush"), Phrase("royal flush")),
    "five_of_a_kind": (Phrase("five of a kind"), Phrase("five {ranks}")),
}
_RANK_WORDS = {
    "2": (Phrase("deuce"), Phrase("deuces")),
    "3": (Phrase("three"), Phrase("threes")),
    "4": (Phrase("four"), Phrase("fours")),
    "5": (Phrase("five"), Phrase("fives")),
    "6": (Phrase("six"), Phrase("sixes")),
    "7": (Phrase("seven"), Phrase("sevens")),
    "8": (Phrase("eight"), Phrase("eights")),
    "9": (Phrase("nine"), Phrase("nines")),
    "T": (Phrase("ten"), Phrase("tens")),
    "J": (Phrase("jack"), Phrase("jacks")),
    "Q": (Phrase("queen"), Phrase("queens")),
    "K": (Phrase("king"), Phrase("kings")),
    "A": (Phrase("ace"), Phrase("aces")),
}
_NAMED_BY_TWO_RANKS = ("two_pair", "full_house")
_PLURAL = (*_NAMED_BY_TWO_RANKS, "three_of_a_kind", "four_of_a_kind", "five_of_a_kind")


def full_name(hand: Strength) -> Phrase:
    """Return a name such as "Kings full of sevens"."""
    return Capitalized(_name(hand))


def best_seats(hands: Mapping[int, Strength]) -> list[int]:
    best = max(hands.values())
    return sorted(seat for seat, hand in hands.items() if hand == best)


def verdict(hands: Mapping[int, Strength]) -> Phrase:
    """Say which of these hands wins, and what decides it against the next best."""
    winners = best_seats(hands)
    best, seats = hands[winners[0]], Capitalized(seats_named(*winners))
    if len(winners) > 1:
        return Phrase("{seats} split: {hand} each", seats=seats, hand=_name(best))
    if len(hands) == 1:
        return Phrase("{seats}: {hand}", seats=seats, hand=_name(best))
    next_best = max(hand for hand in hands.values() if hand != best)
    return Phrase("{seats} wins: {why}", seats=seats, why=_why(best, next_best))


def _why(best: Strength, beaten: Strength) -> Phrase:
    if best.kind == "low":
        return Phrase("{best} beats {other}", best=_name(best), other=_name(beaten))
    if best.kind != beaten.kind:
        return Phrase(
            "{best} beats {other}", best=_WORDS[best.kind][0], other=_WORDS[beaten.kind][0]
        )
    if _naming_ranks(best) == _naming_ranks(beaten):
        pairs = zip(best.ranks, beaten.ranks, strict=True)
        high, low = (cards.RANKS[RANKS[rank]] for rank in next(p for p in pairs if p[0] != p[1]))
        kicker = Phrase("{best} beats {other}", best=high, other=low)
        return Phrase("{hand} each, and {kicker}", hand=_name(best), kicker=kicker)
    if best.kind in _PLURAL:
        return Phrase("{best} beat {other}", best=_name(best), other=_name(beaten))
    return Phrase("{best} beats {other}", best=_name(best), other=_name(beaten))


def _naming_ranks(hand: Strength) -> list[int]:
    return list(dict.fromkeys(hand.ranks))[: 2 if hand.kind in _NAMED_BY_TWO_RANKS else 1]


def _name(hand: Strength) -> Phrase:
    if hand.kind == "low":
        return Phrase("{ranks} low", ranks="-".join(RANKS[rank] for rank in hand.ranks))
    words = [_RANK_WORDS[RANKS[rank]] for rank in _naming_ranks(hand)]
    template = _WORDS[hand.kind][1].template
    return Phrase(template, rank=words[0][0], ranks=words[0][1], others=words[-1][1])
