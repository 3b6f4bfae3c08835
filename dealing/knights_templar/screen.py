"""Builds the offers and taps of Knights Templar.

A card is played with one touch. A 7 then needs its clan, and a 10 waits for what follows.
"""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from dealing.cards import Card
from dealing.game import Offer
from dealing.knights_templar.cards import CLANS, Clan, ClanCard
from dealing.knights_templar.commands import Draw, Layout, Play
from dealing.knights_templar.moves import faults
from dealing.knights_templar.narration import prompt
from dealing.knights_templar.round import NAMES_A_CLAN, RUNS, TemplarRound
from dealing.phrases import Phrase
from dealing.scored.rulings import OVER_TAP
from dealing.ui.taps import Ask, Choice, Meaning, Tap, command_template

_PLAY, _LAYOUT = Phrase("Play"), Phrase("The starting card")
_CARDS = Ask("cards", "cards", Phrase("Which cards, in order?"))
_CLAN = Ask(
    "choice",
    "clan",
    Phrase("Which clan was named?"),
    [
        Choice(Phrase("None: it was no 7"), {}),
        *(Choice(name, {"clan": clan}) for clan, name in CLANS.items()),
    ],
)

OFFLINE_TAPS = (
    Tap("play", "seat", _PLAY, [{"type": "play"}], asks=[_CARDS, _CLAN]),
    Tap("draw", "seat", Phrase("Draw"), [{"type": "draw"}]),
    Tap("layout", "hand", _LAYOUT, [{"type": "layout"}], asks=[replace(_CARDS, min=1, max=1)]),
    OVER_TAP,
)


def next_moves(round: TemplarRound) -> Iterator[Offer]:
    if (seat := round.to_act) is None:
        yield Offer(Layout(round.pack[:1]), ("cards",), {"count": 1})
        return
    unseen = (card for card in round.pack if card not in round.pile)
    if fitting := [card for card in unseen if not any(faults(round, Play(seat, (card,))))]:
        placeholder = Play(seat, (fitting[0],), "o")
        yield Offer(placeholder, ("cards", "clan"), {"first": [str(card) for card in fitting]})
    yield Offer(Draw(seat), hints={"count": round.due_to_draw})


def pad(round: TemplarRound) -> Iterator[Tap]:
    if (seat := round.to_act) is not None:
        label = Phrase("Draw {count}", count=round.due_to_draw)
        if round.must_reshuffle:
            label = Phrase("Reshuffle and draw {count}", count=round.due_to_draw)
        yield Tap("draw", "pad", label, [command_template(Draw(seat))], seat)


def interpret_cards(round: TemplarRound, played: list[Card], lying: list[Card]) -> Meaning:
    cards = tuple(map(ClanCard, played))
    if not cards:
        return Meaning(prompt(round))
    if (seat := round.to_act) is None:
        tap = Tap("layout", "pad", _LAYOUT, [command_template(Layout(cards[-1:]))])
        return Meaning(_LAYOUT, cards[-1:], [tap], at_once=True)
    if cards[0].number != RUNS:
        cards = cards[-1:]  # the dealer has replaced a 7 that was touched by mistake
    refusal = next(faults(round, Play(seat, cards)), None)

    def play(name: str, label: Phrase, clan: Clan | None = None) -> Tap:
        commands = [command_template(Play(seat, cards, clan))]
        return Tap(name, "pad", label, commands, seat, illegal=bool(refusal))

    words = Phrase("Seat {seat} plays {card}", seat=seat, card=cards[-1].in_words)
    taps = [play("play", _PLAY)]
    has_more = len(cards) < round.counts[seat]
    if has_more and cards[-1].number == NAMES_A_CLAN:
        words = Phrase("Which clan does seat {seat} name?", seat=seat)
        taps = [play(f"clan_{clan}", CLANS[clan], clan) for clan in get_args(Clan)]
    elif has_more and cards[0].number == RUNS:
        words = Phrase("Touch what follows the 10, then Play")
    is_plain = len(taps) == 1 and cards[0].number != RUNS
    return Meaning(refusal.sentence if refusal else words, cards, taps, at_once=is_plain)
