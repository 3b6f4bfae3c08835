"""`floorcall verify`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dealing import Unreadable
from floor.cli import CommandError
from floor.cli.startup import django_running, existing_room, set_environment

if TYPE_CHECKING:
    from floor.proof.closes import CloseContent

_MAX_CLOSE_BYTES = 16 * 2**20


def run(bundle: Path | None, against: list[Path], key: str | None, data: Path | None) -> int:
    set_environment(data)
    with django_running() if bundle else existing_room(data):
        verifier = _Verifier(key)
        closes = {str(file): heads for file in against if (heads := verifier.close(file))}
        intact = verifier.bundle(bundle, closes) if bundle else verifier.room(closes)
    for fingerprint in sorted(verifier.keys):
        print(f"Signed with the key {fingerprint}.")
    print(f"Alterations found: {verifier.altered}." if verifier.altered else intact)
    return 1 if verifier.altered else 0


class _Verifier:
    def __init__(self, key: str | None) -> None:
        self.key = key and key.strip().lower().replace("-", "")
        self.keys: set[str] = set()
        self.altered = 0

    def room(self, closes: "dict[str, CloseContent]") -> str:
        from floor.proof import verification
        from tables.models import Entry, Table

        self._found(*verification.check_database())
        for name, heads in closes.items():
            self._found(*verification.check_against_close(heads, name))
        counts = f"Tables: {Table.objects.count():,}. Entries: {Entry.objects.count():,}."
        return f"The history is intact. {counts}"

    def bundle(self, file: Path, closes: "dict[str, CloseContent]") -> str:
        from floor.proof.bundle_check import Bundle

        with self._reading(file), file.open("rb") as stream:
            bundle = Bundle(stream)
            self._signed(file, bundle.fingerprint)
            self._found(*(f"{file}: {found}" for found in bundle.altered([*closes.values()])))
            for hand in bundle.replays_otherwise:
                print(f"Hand {hand} is as recorded, but this floorcall replays it otherwise.")
            return f"The bundle is intact. Hands: {bundle.manifest['hands']:,}."
        return ""

    def close(self, file: Path) -> "CloseContent | None":
        from floor.proof.closes import parse_close

        with self._reading(file), file.open("rb") as stream:
            heads, fingerprint = parse_close(stream.read(_MAX_CLOSE_BYTES))
            self._signed(file, fingerprint)
            return heads
        return None

    @contextmanager
    def _reading(self, file: Path) -> Iterator[None]:
        from floor.proof.signing import ForgedError

        try:
            yield
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from None
        except Unreadable as error:
            raise CommandError(f"{file} {error}") from None
        except ForgedError as error:
            self._found(f"{file} {error}")

    def _signed(self, file: Path, fingerprint: str) -> None:
        self.keys.add(fingerprint)
        if self.key is not None and self.key != fingerprint.replace("-", ""):
            self._found(f"{file} is signed with another key than the one given")

    def _found(self, *alterations: str) -> None:
        for alteration in alterations:
            self.altered += 1
            print(f"ALTERED: {alteration}")
