"""Writes evidence bundles: zips of reports, records and hashes that verify without a database."""

import hashlib
import io
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

import msgspec
from django.db.models import Q
from django.utils import timezone

from floor.accounts import staff
from floor.audit.audits import ended_hands
from floor.audit.evidence import Evidence
from floor.cage import boxes
from floor.models import Close, Jackpot, Player, Room
from floor.periods import Period
from floor.proof import signing
from floor.reports import pdf
from floor.reports.document import Document
from floor.reports.hand_report import hand_report
from floor.reports.jackpot_packet import jackpot_packet
from floor.reports.naming import hand_name
from floor.reports.period_report import period_report
from floor.reports.player_reports import PlayerHistory, player_data, player_report
from tables.db.batches import in_batches
from tables.db.raw_sql import read_snapshot
from tables.entries import parse_entry
from tables.models import Entry, Hand
from tables.presenters import hands as hand_presenter

MANIFEST = "manifest.json"
SUMS = "SHA256SUMS"
MAX_HANDS = 10_000


class _BundleWriter:
    """Adds files to the zip, and writes the hash of each to `sums`."""

    def __init__(self, archive: zipfile.ZipFile, sums: IO[bytes]) -> None:
        self.archive = archive
        self.sums = sums
        self.hands = 0

    def add(self, name: str, data: bytes) -> None:
        self.archive.writestr(name, data)
        self.sums.write(f"{hashlib.sha256(data).hexdigest()}  {name}\n".encode())

    def add_json(self, name: str, data: object) -> None:
        self.add(name, msgspec.json.format(msgspec.json.encode(data)))

    def add_pdf(self, name: str, document: Document) -> None:
        pdf.write(document, printed := io.BytesIO())
        self.add(name, printed.getvalue())

    def add_hand(self, hand_id: int) -> None:
        # One snapshot keeps the hand's report consistent with its record.
        with read_snapshot():
            hand = ended_hands().filter(pk=hand_id).first()
            if hand is None:
                # The hand has just been reopened, so its down cards are secret again.
                return
            evidence = _hand_evidence(hand)
            report = hand_report(hand)
        self.add_json(f"hands/{hand_id}.json", evidence)
        self.add_pdf(f"hands/{hand_id}.pdf", report)
        self.hands += 1


def write_for_hand(hand: Hand, file: IO[bytes]) -> None:
    with _signed_bundle(file, str(hand_name(hand))) as bundle:
        bundle.add_hand(hand.pk)


def write_for_period(period: Period, file: IO[bytes], on_progress: Callable[[], object]) -> None:
    """Write a bundle of the period's ended hands, calling `on_progress` after each hand."""
    hands = period.hands().exclude(status=Hand.RUNNING).values_list("pk", flat=True)
    with _signed_bundle(file, period.title) as bundle:
        for hand_id in in_batches(hands):
            bundle.add_hand(hand_id)
            on_progress()
        bundle.add_pdf("report.pdf", period_report(period))
        bundle.add_json("counts.json", _counts(period))
        for hit in Jackpot.objects.filter(**period.lookups("hand__started_at")).order_by("pk"):
            bundle.add_pdf(f"jackpots/{hit.pk}.pdf", jackpot_packet(hit))
        span = (period.since, period.until + timedelta(days=1))
        for close in in_batches(Close.objects.filter(at__range=span)):
            bundle.add(f"closes/{close.filename}", close.text.encode())


def write_for_player(player: Player, file: IO[bytes]) -> None:
    """Write a bundle of all that the room has recorded about one player."""
    with read_snapshot():
        history = PlayerHistory.of(player)
        report, data = player_report(history), player_data(history)
    with _signed_bundle(file, player.label) as bundle:
        bundle.add_pdf("player.pdf", report)
        bundle.add_json("player.json", data)


@contextmanager
def _signed_bundle(file: IO[bytes], title: str) -> Iterator[_BundleWriter]:
    """Yield a new bundle, and sign the list of its files when the block ends."""
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        tempfile.TemporaryFile() as sums,
    ):
        yield (bundle := _BundleWriter(archive, sums))
        sums.seek(0)
        digest = hashlib.file_digest(sums, "sha256").hexdigest()
        sums.seek(0)
        with archive.open(SUMS, "w") as listed:
            shutil.copyfileobj(sums, listed)
        manifest = {
            "kind": "bundle",
            "format": 1,
            "room": Room.current().name,
            "title": title,
            "at": timezone.now(),
            "hands": bundle.hands,
            "sums": digest,
        }
        archive.writestr(MANIFEST, signing.sign(manifest))


def _counts(period: Period) -> list[dict[str, Any]]:
    """Return every count and withdrawal that touches the period, each with its entry."""
    return [
        count.as_recorded()
        | {
            "table": count.table_id,
            "counters": [one.name_and_username for one in (count.by, count.second_counter) if one],
            "entry": Entry.objects.values("text", "hash").get(
                table=count.table_id, number=count.entry
            ),
        }
        for count in boxes.overlapping(period).select_related("by", "second_counter")
    ]


def _hand_evidence(hand: Hand) -> dict[str, Any]:
    """Return the hand's record for `floorcall replay`, with its entries, audits and people."""
    since_previous_hand = Q(
        table=hand.table_id, number__range=(Evidence(hand).previous_ending + 1, hand.ending_entry)
    )
    entries = [
        *Entry.objects.filter(since_previous_hand | Q(hand=hand))
        .order_by("number")
        .values("text", "hash")
    ]
    contents = [parse_entry(entry["text"]) for entry in entries]
    people = staff.people_by_id(
        person for content in contents for person in (content.by, content.authorised_by)
    )
    audits = hand.audits.order_by("version").values("version", "at", "status", "checks")
    return hand_presenter.hand_record(hand) | {
        "result": hand.result,
        "audits": list(audits),
        "people": {pk: person.name_and_username for pk, person in people.items()},
        "entries": entries,
    }
