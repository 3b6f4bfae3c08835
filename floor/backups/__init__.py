"""The whole room in one file that either database, and any later release, can read."""


class BackupError(Exception):
    """Why a backup cannot be taken or restored, in words for the operator."""
