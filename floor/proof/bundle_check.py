"""Verifies an evidence bundle for `floorcall verify`, without a database."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgspec

from dealing import replay
from dealing.fields import Unreadable
from floor.audit.checks.records import differing_keys
from floor.proof import closes, signing
from floor.proof.bundles import MANIFEST, SUMS
from tables.entries import EntryContent, hash_of, parse_entry
from tables.history.verification import AlteredError
from tables.state.hand_log import HandLog

MAX_MEMBER_BYTES = 64 * 2**20
_OS_METADATA_FILES = re.compile(
    r"__MACOSX/(.*/)?(\._[^/]*)?|(.*/)?(\.DS_Store|Thumbs\.db|desktop\.ini)"
)


class Bundle:
    """An evidence bundle that is open for reading.

    The constructor raises `Unreadable` if the file is not a bundle, and `ForgedError` if its
    manifest was altered.
    """

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self.archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Unreadable(
                "is not a whole zip file. For an end-of-day seal, use --against"
            ) from None
        names = [name for name in self.archive.namelist() if not _OS_METADATA_FILES.fullmatch(name)]
        manifest = min((name for name in names if name.endswith(MANIFEST)), key=len, default=None)
        if manifest is None:
            raise Unreadable(f"has no {MANIFEST}, so it is not an evidence bundle")
        # A bundle that was unpacked and zipped again has its files inside a folder.
        self.folder = manifest.removesuffix(MANIFEST)
        self.names = [name.removeprefix(self.folder) for name in names if not name.endswith("/")]
        self.manifest, self.fingerprint = signing.verify(self._read(MANIFEST))
        if (self.manifest.get("kind"), self.manifest.get("format")) != ("bundle", 1):
            raise Unreadable("is not a bundle that this floorcall can read")
        self.replay_mismatches: list[int] = []
        self._last_endings: dict[int, tuple[int, str]] = {}
        self._close_hashes: dict[tuple[int | None, int], str] = {}

    def alterations(self, against: Sequence[closes.CloseContent] = ()) -> Iterator[str]:
        """Yield a description of each alteration, also comparing the entries with these closes."""
        sums = self._read(SUMS) if SUMS in self.names else b""
        if hashlib.sha256(sums).hexdigest() != self.manifest["sums"]:
            yield f"{SUMS} is not the list that was signed"
            return
        listed = {name: digest for digest, name in map(str.split, sums.decode().splitlines())}
        present = set(self.names)
        yield from (f"{name} was added" for name in present - {MANIFEST, SUMS, *listed})
        yield from (f"{name} is missing" for name in listed.keys() - present)
        if len(present) < len(self.names):
            yield "two files have the same name"
        self._close_hashes = {
            (head.table, head.entry): head.hash for close in against for head in close.heads
        }
        for name in (name for name in listed if name in present):
            try:
                if hashlib.sha256(data := self._read(name)).hexdigest() != listed[name]:
                    yield f"{name} does not match its hash"
                elif name.startswith("hands/") and name.endswith(".json"):
                    self._check_hand(msgspec.json.decode(data))
            except (AlteredError, Unreadable) as error:
                yield f"{name}: {error}"

    def _check_hand(self, hand: dict[str, Any]) -> None:
        """Check a hand's record against its entries, and note if it replays differently."""
        contents = list(self._verified_entries(hand["table"], hand["entries"]))
        log = HandLog.from_entries(content for content in contents if content.hand == hand["hand"])
        from_entries = {**log.setup, "commands": log.commands, "result": log.result}
        if key := next((key for key in from_entries if hand[key] != from_entries[key]), None):
            raise AlteredError(log.last_entry, f"disagrees with the record's {key}")
        ending = next(
            entry for entry in hand["entries"] if _entry_number(entry) == log.ending_entry
        )
        self._last_endings[hand["table"]] = (log.ending_entry, ending["hash"])
        if differing_keys(log.result or {}, replay(from_entries)):
            self.replay_mismatches.append(log.id)

    def _verified_entries(
        self, table: int, entries: list[dict[str, str]]
    ) -> Iterator[EntryContent]:
        """Yield the entries, checking each hash and each link between consecutive entries.

        An entry made long after the hand ended cannot be linked, because the entries in between
        belong to other hands.
        """
        number, previous = self._last_endings.get(table, (-1, ""))
        for entry in entries:
            content = parse_entry(entry["text"])
            if hash_of(entry["text"]) != entry["hash"]:
                raise AlteredError(content.number, "does not match its hash")
            if content.number == number + 1 and content.previous != previous:
                raise AlteredError(content.number, f"does not follow from entry {number}")
            if self._close_hashes.get((table, content.number), entry["hash"]) != entry["hash"]:
                raise AlteredError(content.number, "is not the one that the seal lists")
            number = content.number
            previous = entry["hash"]
            yield content

    def _read(self, name: str) -> bytes:
        try:
            with self.archive.open(self.folder + name) as member:
                data = member.read(MAX_MEMBER_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, OSError):
            raise Unreadable(f"cannot be unpacked at {name}") from None
        if len(data) > MAX_MEMBER_BYTES:
            raise Unreadable(f"holds a file of over 64 MB, {name}, which no bundle does")
        return data


def _entry_number(entry: dict[str, str]) -> int:
    return parse_entry(entry["text"]).number
