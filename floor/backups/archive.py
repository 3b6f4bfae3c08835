"""The backup file format: a zip with one JSON Lines file per table, the key, and a manifest."""

import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO

import msgspec

from floor.backups import BackupError, rows, schema

KIND = "floorcall backup"
FORMAT = 1
MANIFEST = "manifest.json"
KEY = "secret-key"
_MAX_LINE_BYTES = 64 * 2**20
_CORRUPTION_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
)


class Member(msgspec.Struct):
    """The manifest's description of one file in the zip."""

    lines: int
    sha256: str
    columns: list[str] = []


class Header(msgspec.Struct):
    """The manifest fields that no format may change, so that any release can identify a backup."""

    kind: str
    format: int
    release: str


class Manifest(Header):
    """Says when the backup was taken, which migrations had run, and what the zip holds."""

    at: datetime
    migrations: list[schema.Migration]
    members: dict[str, Member]


def member_name(table: str) -> str:
    return f"{table}.jsonl"


def add_member(archive: zipfile.ZipFile, name: str, lines: Iterable[bytes]) -> Member:
    """Write the lines to a new file in the zip, and return their count and hash."""
    digest = hashlib.sha256()
    count = 0
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines:
            member.write(line)
            digest.update(line)
            count += 1
    return Member(count, digest.hexdigest())


class Backup:
    """A backup file that is open for reading.

    The constructor reads the whole file, and raises `BackupError` if it is damaged or comes from a
    newer release.
    """

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = name
        try:
            self._archive = zipfile.ZipFile(file)
        except (*_CORRUPTION_ERRORS, OSError):
            file.seek(0)
            is_zip = file.read(4) == b"PK\x03\x04"
            problem = "is cut off or damaged" if is_zip else "is not a floorcall backup"
            raise BackupError(f"{name} {problem}") from None
        self.manifest = self._read_manifest()
        self.models = schema.room_models(self.manifest.migrations)
        listed = {
            name: member.columns for name, member in self.manifest.members.items() if name != KEY
        }
        if listed != {
            member_name(table): rows.columns(model) for table, model in self.models.items()
        }:
            raise self._damaged_error("its tables are not those of the migrations that it names")
        for member in listed:
            for _ in self.lines(member):
                pass
        with self._reading(KEY):
            self.key = b"".join(self.lines(KEY)).decode() if KEY in self.manifest.members else None

    def lines(self, name: str) -> Iterator[bytes]:
        """Yield the lines of one file in the zip, and check its hash after the last line."""
        digest = hashlib.sha256()
        count = 0
        with self._reading(name), self._archive.open(name) as member:
            while line := member.readline(_MAX_LINE_BYTES):
                digest.update(line)
                count += 1
                yield line
        listed = self.manifest.members[name]
        if (count, digest.hexdigest()) != (listed.lines, listed.sha256):
            raise self._damaged_error(f"{name} does not match its hash")

    def _read_manifest(self) -> Manifest:
        not_a_backup = BackupError(f"{self.name} is not a floorcall backup")
        if MANIFEST not in self._archive.namelist():
            raise not_a_backup
        with self._reading(MANIFEST), self._archive.open(MANIFEST) as member:
            text = member.read(_MAX_LINE_BYTES)
        try:
            header = msgspec.json.decode(text, type=Header)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise not_a_backup from None
        if header.kind != KIND:
            raise not_a_backup
        if header.format > FORMAT:
            raise self._too_new_error(header, f"format {header.format}")
        with self._reading(MANIFEST):
            manifest = msgspec.json.decode(text, type=Manifest)
        if unknown := schema.first_unknown(manifest.migrations):
            raise self._too_new_error(header, unknown)
        if not manifest.migrations:
            raise self._damaged_error("it names no migration")
        return manifest

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        """Report any failure to read this file of the zip as a `BackupError`."""
        try:
            yield
        except KeyError:
            raise self._damaged_error(f"{name} is missing") from None
        except (*_CORRUPTION_ERRORS, OSError, msgspec.DecodeError) as error:
            raise self._damaged_error(f"{name} cannot be read ({error})") from None

    def _damaged_error(self, problem: str) -> BackupError:
        return BackupError(f"{self.name} is damaged: {problem}")

    def _too_new_error(self, header: Header, unknown: str) -> BackupError:
        return BackupError(
            f"{self.name} is from a newer floorcall ({header.release}), and this one does not "
            f"know {unknown}. Upgrade, and restore it then."
        )
