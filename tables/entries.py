"""The format of an entry, which docs/history.md describes. What is stored must stay readable."""

import hashlib
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from dealing.game import Standings

FORMAT = 1
NO_HASH = "0" * 64

OPENED, CHANGED, COMMAND = "opened", "changed", "command"
DEALER_MOVED, CARRIED, REFUNDED, RULING = "dealer_moved", "carried", "time_refunded", "ruling"


class Author(NamedTuple):
    person: int | None
    """None for a badge that was entered offline and is nobody's."""
    device: str
    floor: int | None = None
    """The floorperson whose rights stand behind the request, be it the author or another."""
    was_at_the_table: bool = False
    """The table's own tablet took it offline, so it counts even if its dealer has moved on."""
    unverified: bool = False
    """The person was named by badge, with no PIN."""
    is_host: bool = False
    """The request only seats and moves players, which needs no hold on the table."""


class Began(msgspec.Struct, omit_defaults=True):
    number: int
    engine: int
    dealer: int | None
    record: dict[str, Any]
    """The hand's record without its commands."""
    due: int
    """The collection that the house is owed if the hand stands."""
    recording: str
    """The table's level at that moment."""
    drawn_from: list[int] = []
    """The seats among which the button was drawn at random, if it was."""
    time_due: int = 0
    """What a time charge would have come to at that moment."""


class Charged(msgspec.Struct):
    half_hour: datetime
    amount: int
    waived: dict[str, int]
    """By stay."""


class Ended(msgspec.Struct):
    result: dict[str, Any]
    button: int
    counted_in: dict[int, int] = {}
    """By seat, the chips from outside the hand that a recount put into the result already."""


class Reopened(msgspec.Struct):
    dealer: int | None


class Recounted(msgspec.Struct):
    was: int | None
    added: int = 0
    """What had been bought or adjusted during the hand, and is in the new count."""


class Effect(msgspec.Struct, omit_defaults=True):
    """What the rules made of a command, kept so that the past never depends on today's engine."""

    began: Began | None = None
    ended: Ended | None = None
    reopened: Reopened | None = None
    recounted: Recounted | None = None
    adjusted: dict[str, int] = {}
    """What each stay gains."""
    standings: Standings | None = None
    """Where the command changed them."""
    charged: Charged | None = None


class EntryContent(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    table: int
    number: int
    seq: int
    """How many commands the table has accepted, this one included."""
    kind: str
    hand: int | None
    by: int | None
    unverified: bool
    authorised_by: int | None
    """Set on a ruling."""
    device: str
    at: datetime
    device_at: datetime | None
    key: str | None
    body: dict[str, Any]
    effect: Effect
    previous: str

    def as_text(self) -> str:
        return msgspec.json.encode(self).decode()


parse_entry = msgspec.json.Decoder(EntryContent).decode


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
