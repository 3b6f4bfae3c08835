"""How much of a file is taken, and how much is told of it."""

from django.utils.translation import gettext

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED_BYTES = 25 * MEGABYTE
MOST_ROWS = 20_000
MOST_COLUMNS = 256
FAULTS_LISTED = 20
ROWS_LISTED = 200


class TooLargeError(Exception):
    def __init__(self) -> None:
        said = gettext("A file holds at most %(size)s MB. Split it.")
        super().__init__(said % {"size": MOST_BYTES // MEGABYTE})
