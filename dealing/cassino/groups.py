"""Decides whether numbers can be split into groups that each have the same sum."""

from collections.abc import Sequence
from functools import cache


def fall_into_groups(numbers: Sequence[int], each: int) -> bool:
    """Return whether the numbers can be split into groups that each add up to `each`.

    The search works on how many there are of each number, so equal cards are tried only once.
    """
    if sum(numbers) % each or not all(0 < number <= each for number in numbers):
        return False

    @cache
    def can_finish(counts: tuple[int, ...], short_by: int) -> bool:
        left = [number for number in range(each, 0, -1) if counts[number]]
        if not short_by:  # the highest number has to be in some group
            return not left or can_finish(_without(counts, left[0]), each - left[0])
        if counts[short_by]:  # whatever else would fill this gap can take this card's place
            return can_finish(_without(counts, short_by), 0)
        return any(can_finish(_without(counts, n), short_by - n) for n in left if n < short_by)

    return can_finish(tuple(map(numbers.count, range(each + 1))), 0)


def _without(counts: tuple[int, ...], number: int) -> tuple[int, ...]:
    return (*counts[:number], counts[number] - 1, *counts[number + 1 :])
