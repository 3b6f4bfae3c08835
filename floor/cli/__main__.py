"""Runs the `floorcall` command as `python -m floor.cli`."""

import sys

from floor.cli import main

sys.exit(main())
