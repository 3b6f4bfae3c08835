"""Decides which hands win a jackpot, and how its prize is shared."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, NamedTuple

import msgspec

from dealing.fields import Unreadable
from dealing.game import AnyGame
from dealing.phrases import Phrase
from dealing.ui.showdowns import ShownHand

Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
QualifierKind = Literal["beaten", "high_hand"]
Part = Literal["loser", "winner", "table"]


class Qualifier(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """In this game, a hand of `at_least` this kind hits the jackpot if it is beaten, or wins.

    With `both_cards_play`, each of the hands that hit must use two of its player's own cards.
    """

    game: str
    kind: QualifierKind
    at_least: str
    both_cards_play: bool = False


class Split(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The percentages of a prize for the loser, the winner, and the others who were dealt in."""

    loser: Percent = 50
    winner: Percent = 25
    table: Percent = 25

    def __post_init__(self) -> None:
        if self.loser + self.winner + self.table != 100:
            raise Unreadable(Phrase("The shares must come to 100%"))


class Share(NamedTuple):
    seat: int
    part: Part
    amount: int


def check_qualifier(qualifier: Qualifier, game: AnyGame) -> None:
    """Raise `Unreadable` unless the qualifier names one of its game's kinds of hand."""
    if qualifier.at_least not in game.hand_kinds:
        raise Unreadable(Phrase("Is not a kind of hand in that game"), "at_least")


def in_words(qualifier: Qualifier, game: AnyGame) -> Phrase:
    hand = game.hand_kinds[qualifier.at_least]
    words = Phrase("{hand} or better", hand=hand)
    if qualifier.kind == "beaten":
        words = Phrase("{hand} or better, beaten", hand=hand)
    if qualifier.both_cards_play:
        return Phrase("{words}, with both hole cards", words=words)
    return words


def qualifying(
    qualifier: Qualifier, game: AnyGame, hands: Mapping[int, ShownHand]
) -> dict[int, Part]:
    """Return the winning seats and the best beaten ones, or nothing if the hands do not qualify."""
    winners = _best(hands)
    losers = _best({seat: hand for seat, hand in hands.items() if seat not in winners})
    if qualifier.kind == "high_hand":
        losers, judged = [], winners
    else:
        judged = losers
    kinds = list(game.hand_kinds)
    if not judged or kinds.index(hands[judged[0]].kind) < kinds.index(qualifier.at_least):
        return {}
    if qualifier.both_cards_play and any(hands[s].needs_the_board for s in (*winners, *losers)):
        return {}
    return {**dict.fromkeys(losers, "loser"), **dict.fromkeys(winners, "winner")}


def shares(
    prize: int, split: Split, parts: Mapping[int, Part], dealt_in: Collection[int]
) -> list[Share]:
    """Return each seat's share. A high hand has no loser, so it takes that share as well.

    Odd cents are left over, and so is the table's share if nobody else was dealt in.
    """
    percents = msgspec.structs.asdict(split)
    if "loser" not in parts.values():
        percents["winner"] += split.loser
    everyone: dict[int, Part] = {
        **parts,
        **{seat: "table" for seat in dealt_in if seat not in parts},
    }
    sharing = Counter(everyone.values())
    return [
        Share(seat, part, amount)
        for seat, part in everyone.items()
        if (amount := prize * percents[part] // 100 // sharing[part])
    ]


def _best(hands: Mapping[int, ShownHand]) -> list[int]:
    top = max((hand.strength for hand in hands.values()), default=None)
    return [seat for seat, hand in hands.items() if hand.strength == top]
