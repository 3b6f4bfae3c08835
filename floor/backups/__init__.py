"""Backup and restore.

A backup is one file, which either database and any later release can read.
"""


class BackupError(Exception):
    """A backup cannot be written or restored. The message is meant for the operator."""
