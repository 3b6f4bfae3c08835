"""Builds the floor's taps, ruling options and previews for a scored game."""

from collections.abc import Iterator, Mapping

from dealing.commands import Abandoned, AdjustScore, Command, Foul, Misdeal, PlayerMove, Void
from dealing.game import COMPLETE, ENDED
from dealing.phrases import Phrase, seats_named
from dealing.scored import rule_book
from dealing.scored.round import Round
from dealing.ui.ruling_options import Kind, Move, Option, Preview
from dealing.ui.taps import Ask, Tap, ask_for_reason, command_template

_MISDEAL, _ADJUST = Phrase("Misdeal"), Phrase("Adjust the score")
_WHY_MISDEAL = (Phrase("Wrong number of cards"), Phrase("A card was exposed"))
_WHY_ADJUST = (Phrase("Counted wrongly"), Phrase("A round was not recorded"))
_FOUL, _LEFT = Phrase("Foul the hand"), Phrase("Left in mid-hand")
_WHY_FOUL = (Phrase("The player left"), Phrase("Wrong number of cards"))
_IS_OUT = Phrase(rule_book.DEAD_HANDS.text)
_POINTS = Ask("points", "points", Phrase("By how much?"))

MISDEAL_TAP = Tap(
    "misdeal",
    "hand",
    _MISDEAL,
    [command_template(Misdeal())],
    asks=[ask_for_reason(*_WHY_MISDEAL)],
    consequence=Phrase("Nobody scores, the collection goes back, and the same player deals."),
    floor=True,
)
OVER_TAP = Tap(
    "over",
    "hand",
    Phrase("Play is over"),
    [{"type": "note", "text": "Play ended while the tablet was offline."}],
    ends=True,
)


def taps(round: Round) -> Iterator[Tap]:
    if round.phase not in ENDED and not round.plays:
        yield MISDEAL_TAP
    for seat in round.order:
        commands = [command_template(AdjustScore(seat, 1), "points")]
        asks = [_POINTS, ask_for_reason(*_WHY_ADJUST)]
        yield Tap("adjust_score", "seat", _ADJUST, commands, seat, asks, floor=True)
    for seat in () if round.phase in ENDED else round.live:
        yield Tap(
            "abandoned", "seat", _LEFT, [command_template(Abandoned(seat))], seat, (), _IS_OUT
        )
        why = [ask_for_reason(*_WHY_FOUL)]
        yield Tap("foul", "seat", _FOUL, [command_template(Foul(seat))], seat, why, _IS_OUT, True)


def options(round: Round, scores: Mapping[int, int]) -> Iterator[Option]:
    facts = [Phrase("Nobody has played, so a misdeal is in time.")]
    if round.plays or round.phase in ENDED:
        facts = [rule_book.TOO_LATE().sentence]
    yield Option("play_stands", Phrase("Play stands"), "misdeal", rule_book.MISDEAL, None, facts)
    if round.phase not in ENDED:
        misdeal = Misdeal(override=bool(round.plays))
        yield Option(
            "misdeal", _MISDEAL, "misdeal", rule_book.MISDEAL, misdeal, facts, reasons=_WHY_MISDEAL
        )
        fact = Phrase("Still in the round: {seats}.", seats=seats_named(*sorted(round.live)))
        for seat in sorted(round.live):
            rule, foul = rule_book.DEAD_HANDS, Foul(seat)
            yield Option("foul", _FOUL, "player_left", rule, foul, [fact], seat, reasons=_WHY_FOUL)
    for seat, score in scores.items():
        yield Option(
            "adjust_score",
            _ADJUST,
            "score",
            rule_book.SCORES,
            AdjustScore(seat, 1),
            [Phrase("Seat {seat}'s score stands at {score}.", seat=seat, score=score)],
            seat,
            ["points"],
            [_POINTS],
            _WHY_ADJUST,
        )


def ruling_kind(command: Command) -> Kind:
    match command:
        case Misdeal():
            return Kind(_MISDEAL, "misdeal", rule_book.MISDEAL)
        case Void():
            return Kind(Phrase("Void hand"), "fouled_deck", rule_book.CARDS)
        case Foul():
            return Kind(Phrase("Hand fouled"), "player_left", rule_book.DEAD_HANDS)
        case Abandoned():
            return Kind(_LEFT, "player_left", rule_book.DEAD_HANDS)
        case AdjustScore():
            return Kind(Phrase("Score adjusted"), "score", rule_book.SCORES)
        case PlayerMove(override=True):
            return Kind(Phrase("Move stands as played"), "illegal_move", rule_book.ILLEGAL_MOVES)
    return Kind(Phrase("Action entered by the floor"), "dispute", rule_book.TURNS)


def situation(round: Round) -> str:
    if round.phase in ENDED:
        return "ended"
    return "in play" if round.plays else "before the first play"


def preview(
    after: Round, old_scores: Mapping[int, int], scores: Mapping[int, int], prompt: Phrase
) -> Preview:
    refunds = sorted(after.fees.items()) if after.phase in ENDED - {COMPLETE} else []
    moves = [Move(fee, Phrase("back to seat {seat}", seat=seat)) for seat, fee in refunds if fee]
    changes = [
        Phrase("Seat {seat}: from {was} to {score}", seat=seat, was=old_scores[seat], score=score)
        for seat, score in scores.items()
        if score != old_scores[seat]
    ]
    live = [] if after.phase in ENDED or after.live == after.order else sorted(after.live)
    return Preview(live, moves, prompt, changes)
