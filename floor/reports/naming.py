"""Names a hand in a report's title, and the files in which reports are downloaded."""

from django.utils.text import slugify

from dealing.phrases import Phrase
from tables.models import Hand, Table


def hand_name(hand: Hand) -> Phrase:
    """Name a hand by its table and its number there. One from video is named for its summary."""
    dealt = hand.as_dealt
    name = Phrase("{table_name}, hand {number}", table_name=dealt.table.name, number=dealt.number)
    return name if dealt is hand else Phrase("{hand}, from video", hand=name)


def hand_file_name(hand: Hand, kind: str) -> str:
    """Return the name, without an extension, of a hand's file of this kind, such as "report"."""
    dealt = hand.as_dealt
    name = f"{table_slug(dealt.table)}-hand-{dealt.number}"
    if dealt is not hand:
        attempt = Hand.objects.filter(table__reconstructs=dealt.pk, pk__lte=hand.pk).count()
        name += f"-from-video{_copy_number(attempt)}"
    return f"{name}-{kind}"


def table_slug(table: Table) -> str:
    """Return a table's name as part of a file name, which differs from every other table's."""
    slug = _slug(table.name)
    earlier = Table.objects.real().filter(pk__lt=table.pk).values_list("name", flat=True)
    return slug + _copy_number(1 + sum(_slug(name) == slug for name in earlier))


def _slug(name: str) -> str:
    return slugify(name, allow_unicode=True) or "table"


def _copy_number(number: int) -> str:
    return f"({number})" if number > 1 else ""
