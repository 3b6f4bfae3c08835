"""The types of the API's answers, from which the OpenAPI schema is made."""

from datetime import date, datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from dealing.findings import Result
from dealing.money.fees import Fees
from floor.devices.readiness import Readiness
from tables.commands import Recording
from tables.state.table_state import Spread

T = TypeVar("T")

RoleName = Literal["dealer", "floor", "auditor", "cage", "host", "service", "manager"]
Language = Literal["en", "es"]
Digits = Annotated[str, Meta(pattern="^[0-9]{1,20}$(?!\\n)")]
HandRecording = Literal["full", "picked_up", "summary", "reconstructed"]
AuditStatus = Literal["pending", "clean", "partial", "exceptions"]


class Page(Struct, Generic[T]):
    results: list[T]
    next: str | None


class Allowed(Struct):
    """A command that may come next, with its other fields.

    It can be sent as it is, once the fields in `hints.needs` are filled in. `hints.floor` marks a
    ruling.
    """

    type: str
    hints: dict[str, Any] | UnsetType = UNSET


class Flag(Struct):
    """A rule that the command at `index` of the hand's record broke."""

    index: int
    code: str
    rule: str
    detail: str


class HandView(Struct):
    """A hand. Each game adds its result keys, and what can be seen of the hand at the table."""

    id: int
    table: int
    number: int
    game: str
    recording: HandRecording
    reconstructs: int | None
    button: int
    dealers: list[str]
    stays: dict[str, str]
    started_at: datetime
    ended_at: datetime | None
    phase: str
    to_act: int | None
    prompt: str
    stacks: dict[str, int | None]
    flags: list[Flag]
    allowed: list[Allowed]
    net: dict[str, int] | UnsetType = UNSET
    house: int | UnsetType = UNSET
    promo: int | UnsetType = UNSET
    held: int | UnsetType = UNSET
    adjusted: dict[str, int] | UnsetType = UNSET
    scores: dict[str, int] | UnsetType = UNSET
    rescored: dict[str, Any] | UnsetType = UNSET


class SeatView(Struct):
    """`added` is what was bought during the running hand. It joins `stack` when the hand ends.

    A charge or a tip during the hand makes it negative. `owed` is what the stack could not take,
    or give if it is negative, and `unpaid` is a time charge that it could not pay.
    """

    seat: int
    stack: int | None
    added: int
    stay: str
    player: str | None
    sitting_out: bool
    held_until: datetime | None
    waived: int
    visit: str
    owed: int
    unpaid: int
    score: int | UnsetType = UNSET


class StreetLayout(Struct):
    """On this `street`, a seat has `cards`, of which `down` are down, and the table has `board`."""

    street: int
    name: str
    cards: int
    down: int
    board: int


class TableView(Struct):
    """`cards_in_a_hand` is 0 where no showdown can be read, and no hand picked up.

    `layouts` give each street's number of cards, for entering a showdown or a hand in progress.
    `shows_button` is false at a stud table, unless the button marks who pays the collection.
    """

    id: int
    name: str
    game: str
    rules: dict[str, Any]
    recording: Recording
    cards_in_a_hand: int
    layouts: list[StreetLayout]
    shows_button: bool
    fees: Fees | None
    size: int
    section: str | None
    tournament: bool
    rule_set: Spread | None
    feeds: int | None
    open: bool
    reconstructs: int | None
    seq: int
    dealer: str | None
    dealer_unverified: bool
    button: int | None
    seats: list[SeatView]
    hand: HandView | None
    allowed: list[Allowed]


class Event(Struct):
    seq: int
    entry: int
    hand: int | None
    command: dict[str, Any]
    by: str | None
    unverified: bool
    authorised_by: str | None
    device: str
    at: datetime
    device_at: datetime | None


class ListedHand(Struct):
    """`audit` is left out for those who may not read audits."""

    id: int
    table: int
    number: int
    game: str
    status: Literal["running", "complete", "misdeal", "void"]
    recording: HandRecording
    dealers: list[str]
    started_at: datetime
    ended_at: datetime | None
    audit: AuditStatus | UnsetType = UNSET


class HandRecord(Struct):
    """A hand's record, in the format that `floorcall replay` reads."""

    version: int
    game: str
    rules: dict[str, Any]
    button: int
    seats: list[dict[str, Any]]
    commands: list[dict[str, Any]]


class AuditCheck(Struct):
    code: str
    result: Result
    detail: str
    entries: list[int]


class AuditView(Struct):
    status: AuditStatus
    checks: list[AuditCheck]
    version: int | None = None
    at: datetime | None = None


class HouseRule(Struct):
    id: str
    version: int
    text: str
    house: str


class GameView(Struct):
    name: str
    title: str
    players: list[int]
    deck: list[str]
    rule_book: list[HouseRule]


class PersonView(Struct):
    id: int
    username: str
    name: str
    roles: list[RoleName]
    active: bool
    badge: str | None
    language: Language | None
    licence_expires: date | None
    games: list[str]
    locked_out: bool
    second_factor: bool


class TokenView(Struct):
    id: int
    username: str
    issued_at: datetime
    expires_at: datetime
    revoked_at: datetime | None


class EnrolmentView(Struct):
    id: int
    table: int
    code: str
    link: str
    expires_at: datetime


class TabletView(Struct):
    """`seen_at` is when a dealer last used it. `faults` is empty if it is ready, or revoked."""

    id: int
    table: int
    enrolled_at: datetime
    seen_at: datetime | None
    revoked_at: datetime | None
    reported_at: datetime | None
    readiness: Readiness | None
    faults: list[str]


class TabletState(Struct):
    """`screen` has the taps, in place of the hand's `allowed`. `plain` has the offline taps.

    `calls` are the table's waiting calls, those for a ruling first. `call` is the first of them.
    """

    entry: int
    table: TableView
    dealer: dict[str, Any] | None
    screen: dict[str, Any]
    plain: list[dict[str, Any]]
    call: dict[str, Any] | None
    calls: list[dict[str, Any]]
    discreet: bool
    clock: int


class Problem(Struct):
    """`field` comes with `invalid`. A refusal has its `rule`, the `index` of the command that was
    refused, and the `table` as it is now. A refused import has its `needs` and its `reading`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    field: str | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    in_english: str | UnsetType = UNSET
    index: int | UnsetType = UNSET
    lifted_by: Literal["as_played", "override"] | UnsetType | None = UNSET
    table: TableView | UnsetType = UNSET
    needs: list[str] | UnsetType = UNSET
    reading: dict[str, Any] | UnsetType | None = UNSET
