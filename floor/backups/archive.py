"""The file: a zip of one JSON Lines member a table, the secret key, and a manifest of them all."""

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

KIND, FORMAT = "floorcall backup", 1
MANIFEST, KEY = "manifest.json", "secret-key"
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
    lines: int
    sha256: str
    columns: list[str] = []


class Header(msgspec.Struct):
    """All that every format must keep, so that any release can say why it cannot read one."""

    kind: str
    format: int
    release: str


class Manifest(Header):
    at: datetime
    migrations: list[schema.Migration]
    members: dict[str, Member]


def member_name(table: str) -> str:
    return f"{table}.jsonl"


def add_member(archive: zipfile.ZipFile, name: str, lines: Iterable[bytes]) -> Member:
    digest, count = hashlib.sha256(), 0
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines:
            member.write(line)
            digest.update(line)
            count += 1
    return Member(count, digest.hexdigest())


class Backup:
    """A file that was read to its end, and found whole and fit for this release."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = name
        try:
            self._archive = zipfile.ZipFile(file)
        except (*_CORRUPTION_ERRORS, OSError):
            file.seek(0)
            is_zip = file.read(4) == b"PK\x03\x04"
            problem = "is cut off or damaged" if is_zip else "is not a floorcall backup"
            raise BackupError(f"{name} {problem}") from None
        self.manifest = self._manifest()
        self.models = schema.room_models(self.manifest.migrations)
        listed = {name: one.columns for name, one in self.manifest.members.items() if name != KEY}
        if listed != {member_name(table): rows.columns(one) for table, one in self.models.items()}:
            raise self._damaged("its tables are not those of the migrations that it names")
        for member in listed:
            for _ in self.lines(member):
                pass
        with self._reading(KEY):
            self.key = b"".join(self.lines(KEY)).decode() if KEY in self.manifest.members else None

    def lines(self, name: str) -> Iterator[bytes]:
        digest, count = hashlib.sha256(), 0
        with self._reading(name), self._archive.open(name) as member:
            while line := member.readline(_MAX_LINE_BYTES):
                digest.update(line)
                count += 1
                yield line
        listed = self.manifest.members[name]
        if (count, digest.hexdigest()) != (listed.lines, listed.sha256):
            raise self._damaged(f"{name} does not match its hash")

    def _manifest(self) -> Manifest:
        foreign = BackupError(f"{self.name} is not a floorcall backup")
        if MANIFEST not in self._archive.namelist():
            raise foreign
        with self._reading(MANIFEST), self._archive.open(MANIFEST) as member:
            text = member.read(_MAX_LINE_BYTES)
        try:
            heading = msgspec.json.decode(text, type=Header)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise foreign from None
        if heading.kind != KIND:
            raise foreign
        if heading.format > FORMAT:
            raise self._newer(heading, f"format {heading.format}")
        with self._reading(MANIFEST):
            manifest = msgspec.json.decode(text, type=Manifest)
        if unknown := schema.first_unknown(manifest.migrations):
            raise self._newer(heading, unknown)
        if not manifest.migrations:
            raise self._damaged("it names no migration")
        return manifest

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except KeyError:
            raise self._damaged(f"{name} is missing") from None
        except (*_CORRUPTION_ERRORS, OSError, msgspec.DecodeError) as error:
            raise self._damaged(f"{name} cannot be read ({error})") from None

    def _damaged(self, how: str) -> BackupError:
        return BackupError(f"{self.name} is damaged: {how}")

    def _newer(self, heading: Header, unknown: str) -> BackupError:
        return BackupError(
            f"{self.name} is from a newer floorcall ({heading.release}), and this one does not "
            f"know {unknown}. Upgrade, and restore it then."
        )
