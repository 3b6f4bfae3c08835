"""Run the `floorcall` command with password hashes that cost next to nothing.

Every sign-in checks a password. The command always uses floor.settings, so the hasher that
tests/settings.py names does not reach it.
"""

import sys

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from floor.cli import main

if __name__ == "__main__":
    PBKDF2PasswordHasher.iterations = 1
    sys.exit(main())
