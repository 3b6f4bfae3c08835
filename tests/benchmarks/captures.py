"""Times the hardest captures of Cassino against an ordinary one."""

import random
import time
from contextlib import suppress
from statistics import median

from dealing.cassino.commands import Capture
from dealing.cassino.round import DECK, loose, number_of
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.refusals import Refusal
from tests.support import scored_record

TRIES = 50_000


def seconds(runner, card, cards):
    """Return the CPU time to decide a capture of `cards`, with only those cards on the table."""
    round = runner.state
    round.table = tuple(map(loose, cards))
    began = time.process_time()
    with suppress(Refusal):
        runner.game.apply(round, Capture(1, card, tuple(cards)))
    return time.process_time() - began


def main():
    rng, runner = (
        random.Random(1),
        HandRunner.from_record(parse_record(scored_record("cassino", "layout 2c,3c,4c,5c"))),
    )
    tried = []
    while len(tried) < TRIES:
        card = rng.choice([one for one in DECK if number_of(one) >= 7])
        lower = [one for one in DECK if one != card and 0 < number_of(one) <= number_of(card)]
        cards = rng.sample(lower, rng.randint(12, len(lower)))
        if not sum(map(number_of, cards)) % number_of(card):  # any other is refused at a glance
            tried.append((seconds(runner, card, cards), card, cards))
    slowest = max(
        (median(seconds(runner, card, cards) for _ in range(9)), len(cards))
        for _, card, cards in sorted(tried)[-200:]
    )
    ordinary = median(seconds(runner, DECK[4], [DECK[1], DECK[2]]) for _ in range(999))
    print(f"an ordinary capture: {1000 * ordinary:.3f} ms")
    print(f"the slowest of {TRIES:,}, with {slowest[1]} cards: {1000 * slowest[0]:.2f} ms")
    print(f"the ratio: {slowest[0] / ordinary:.0f}")
