"""Works out which moves the cards that the dealer has touched could make."""

from msgspec.structs import replace

from dealing.cards import Card
from dealing.cassino.commands import Build, Capture, Layout, Merge, Trail
from dealing.cassino.moves import MOVES
from dealing.cassino.round import HIGHEST_BUILD, CassinoRound
from dealing.commands import PlayerMove
from dealing.phrases import Phrase
from dealing.refusals import Refusal
from dealing.scored.rulings import OVER_TAP
from dealing.ui.taps import Ask, Choice, Meaning, Tap, command_template

_VALUES = range(1, HIGHEST_BUILD + 1)
_CAPTURE, _BUILD = Phrase("Capture"), Phrase("Build")
_MERGE, _TRAIL = Phrase("Merge"), Phrase("Trail")
_LAYOUT = Phrase("The four table cards")

_PLAYED = Ask("card", "card", Phrase("Which card is played?"))
_LYING = Ask("cards", "cards", Phrase("Which table cards?"))
_VALUE = Ask(
    "choice",
    "value",
    Phrase("What is the build worth?"),
    [Choice(Phrase("{number}", number=value), {"value": value}) for value in _VALUES],
)

OFFLINE_TAPS = (
    Tap("capture", "seat", _CAPTURE, [{"type": "capture"}], asks=[_PLAYED, _LYING]),
    Tap("build", "seat", _BUILD, [{"type": "build"}], asks=[_PLAYED, _LYING, _VALUE]),
    Tap("merge", "seat", _MERGE, [{"type": "merge"}], asks=[_LYING]),
    Tap("trail", "seat", _TRAIL, [{"type": "trail"}], asks=[_PLAYED]),
    Tap("layout", "hand", _LAYOUT, [{"type": "layout"}], asks=[replace(_LYING, min=4, max=4)]),
    OVER_TAP,
)


def interpret_cards(round: CassinoRound, played: list[Card], lying: list[Card]) -> Meaning:
    """Return the moves that use exactly the touched cards. No other move is ever suggested."""
    if (seat := round.to_act) is None:
        return _layout(played)
    cards = tuple(lying)
    if not played:
        merge = _tap(round, Merge(seat, cards), _MERGE)
        words = Phrase("Seat {seat}: touch the card played", seat=seat)
        return Meaning(words, taps=[] if merge.illegal else [merge])
    card = played[-1]
    words = Phrase("Seat {seat} plays {card}", seat=seat, card=card.in_words)
    if not cards:
        trail = Trail(seat, card)
        return Meaning(_why_not(round, trail) or words, [card], [_tap(round, trail, _TRAIL)])
    capture = Capture(seat, card, cards)
    taps = [_tap(round, capture, _CAPTURE)]
    for value in _VALUES:
        label = Phrase("Build {value}", value=value)
        taps.append(_tap(round, Build(seat, card, cards, value), label, f"build_{value}"))
    if legal := [tap for tap in taps if not tap.illegal]:
        if taps[0].illegal and any(p.just_merged and p.cards[0] in cards for p in round.table):
            return Meaning(_why_not(round, capture) or words, [card], [taps[0], *legal])
        return Meaning(words, [card], legal)
    any_build = [command_template(Build(seat, card, cards, 1), "value")]
    illegal_taps = [taps[0], Tap("build", "pad", _BUILD, any_build, seat, [_VALUE], illegal=True)]
    words = Phrase("No capture and no build. {why}", why=_why_not(round, capture))
    return Meaning(words, [card], illegal_taps)


def _layout(cards: list[Card]) -> Meaning:
    if len(cards) < 4:
        return Meaning(Phrase("Table cards: {count} of 4", count=len(cards)), cards)
    tap = Tap("layout", "pad", _LAYOUT, [command_template(Layout(tuple(cards[:4])))])
    return Meaning(_LAYOUT, cards, [tap], at_once=True)


def _why_not(round: CassinoRound, move: PlayerMove) -> Phrase | None:
    try:
        MOVES[type(move)](round.copy(), move)
    except Refusal as refusal:
        return refusal.sentence
    return None


def _tap(round: CassinoRound, move: PlayerMove, label: Phrase, name: str = "") -> Tap:
    is_illegal = _why_not(round, move) is not None
    return Tap(
        name or move.type, "pad", label, [command_template(move)], move.seat, illegal=is_illegal
    )
