"""`floorcall verify` checks that the history, or an evidence bundle, has not been altered."""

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
        closes = {str(file): close for file in against if (close := verifier.read_close(file))}
        success_message = (
            verifier.check_bundle(bundle, closes) if bundle else verifier.check_room(closes)
        )
    for fingerprint in sorted(verifier.fingerprints):
        print(f"Signed with the key {fingerprint}.")
    print(
        f"Alterations found: {verifier.alterations}." if verifier.alterations else success_message
    )
    return 1 if verifier.alterations else 0


class _Verifier:
    """Runs the checks, printing and counting each alteration that they find."""

    def __init__(self, key: str | None) -> None:
        self.key = key and key.strip().lower().replace("-", "")
        self.fingerprints: set[str] = set()
        self.alterations = 0

    def check_room(self, closes: "dict[str, CloseContent]") -> str:
        """Check the database, and return the message to print if nothing was altered."""
        from floor.proof import verification
        from tables.models import Entry, Table

        self._report(*verification.check_database())
        for name, close in closes.items():
            self._report(*verification.check_against_close(close, name))
        counts = f"Tables: {Table.objects.count():,}. Entries: {Entry.objects.count():,}."
        return f"The history is intact. {counts}"

    def check_bundle(self, file: Path, closes: "dict[str, CloseContent]") -> str:
        """Check a bundle, and return the message to print if nothing was altered."""
        from floor.proof.bundle_check import Bundle

        with self._reading(file), file.open("rb") as stream:
            bundle = Bundle(stream)
            self._check_signer(file, bundle.fingerprint)
            self._report(
                *(f"{file}: {problem}" for problem in bundle.alterations([*closes.values()]))
            )
            for hand in bundle.replay_mismatches:
                print(f"Hand {hand} is as recorded, but this floorcall replays it otherwise.")
            return f"The bundle is intact. Hands: {bundle.manifest['hands']:,}."
        return ""

    def read_close(self, file: Path) -> "CloseContent | None":
        """Return the content of a close file, or None if its signature does not match."""
        from floor.proof.closes import parse_close

        with self._reading(file), file.open("rb") as stream:
            close, fingerprint = parse_close(stream.read(_MAX_CLOSE_BYTES))
            self._check_signer(file, fingerprint)
            return close
        return None

    @contextmanager
    def _reading(self, file: Path) -> Iterator[None]:
        """Stop the command if the file is unreadable, but report a bad signature and go on."""
        from floor.proof.signing import ForgedError

        try:
            yield
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from None
        except Unreadable as error:
            raise CommandError(f"{file} {error}") from None
        except ForgedError as error:
            self._report(f"{file} {error}")

    def _check_signer(self, file: Path, fingerprint: str) -> None:
        self.fingerprints.add(fingerprint)
        if self.key is not None and self.key != fingerprint.replace("-", ""):
            self._report(f"{file} is signed with another key than the one given")

    def _report(self, *alterations: str) -> None:
        for alteration in alterations:
            self.alterations += 1
            print(f"ALTERED: {alteration}")
