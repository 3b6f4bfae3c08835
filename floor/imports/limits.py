"""Limits on the size of an imported file, and on how much of it is reported back."""

from django.utils.translation import gettext

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_ERRORS_LISTED = 20
MAX_ROWS_LISTED = 200


class TooLargeError(Exception):
    """The file is larger than `MAX_BYTES`."""

    def __init__(self) -> None:
        message = gettext("A file holds at most %(size)s MB. Split it.")
        super().__init__(message % {"size": MAX_BYTES // MEGABYTE})
