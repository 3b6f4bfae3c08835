"""The `floorcall` command.

Each subcommand is a module with a `run` function. It is imported only when it runs, so that
`replay` starts without Django.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path


class CommandError(Exception):
    """Stops a subcommand, which prints this message and exits with status 2."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the subcommand that the arguments name, and return its exit status."""
    arguments = vars(_parser().parse_args(argv))
    command = import_module(f"floor.cli.{arguments.pop('command')}")
    try:
        status: int = command.run(**arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"floorcall: {error}", file=sys.stderr)
        return 2
    # The reader has closed the pipe, as `| head` does.
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="floorcall", description="The dealer and floor system of a card room."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *, uses_data: bool = True) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        if uses_data:
            data_help = "the room's data folder (default: $FLOORCALL_DATA, else ./floorcall-data)"
            subparser.add_argument("--data", type=Path, metavar="DIR", help=data_help)
        return subparser

    serve = command("serve", "Serve the API and the pages, and run the background jobs.")
    migrate = command("migrate", "Bring the database up to date, before starting the processes.")
    web = command("web", "Serve the API and the pages, as one process of several.")
    for migrating in (serve, migrate):
        migrating.add_argument(
            "--demo", action="store_true", help="fill an empty database with a demo"
        )
    serve.add_argument(
        "--simulate", action="store_true", help="with --demo, keep its simulated dealers playing"
    )
    _add_network_arguments(serve, web)
    worker = command("worker", "Run background jobs, as one process of several.")
    worker.add_argument("--queue", choices=["audits", "reports"], help="default: both")
    command("scheduler", "Start the periodic jobs on time. A room needs one.")
    check = command("check", "Check the settings.")
    check.add_argument("--deploy", action="store_true", help="also those for production")

    backup = command("backup", "Write the whole room to one file, also while play goes on.")
    backup.add_argument("file", type=Path, metavar="FILE")

    restore = command("restore", "Make a room from a backup, on SQLite or on PostgreSQL.")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--replace", action="store_true", help="even if a room is there")

    token = command("token", "Print a new bearer token for a member of staff.")
    token.add_argument("username", metavar="USER")
    token.add_argument("--hours", type=_integer_between(1, 8784), help="its lifetime (default: 24)")

    reset = command("reset-password", "Give a member of staff a new password, and print it.")
    reset.add_argument("username", metavar="USER")
    reset.set_defaults(command="reset_password")

    replay = command("replay", "Replay hand records. Needs no database.", uses_data=False)
    replay.add_argument(
        "file", metavar="FILE", help="one record, an array, JSON Lines or PHH; - is stdin"
    )
    form = replay.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", dest="as_json", help="one result a line")
    form.add_argument("--phh", action="store_true", dest="as_phh", help="convert the hands to PHH")
    replay.add_argument(
        "--processes",
        type=_integer_between(1, 64),
        metavar="N",
        help="for JSON Lines or PHH (default: if it is large, one a core, up to 8)",
    )

    verify = command("verify", "Check that nothing in the history, or in a bundle, was altered.")
    verify.add_argument(
        "bundle", nargs="?", type=Path, metavar="BUNDLE", help="a zip; it needs no database"
    )
    verify.add_argument(
        "--against",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="end-of-day seals that were kept elsewhere",
    )
    verify.add_argument("--key", metavar="FINGERPRINT", help="the key that must have signed them")

    importing = command(
        "import", "Add or update staff or players from CSV or XLSX: all rows or none."
    )
    importing.add_argument("kind", choices=["staff", "players"], help="what the file lists")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--preview", action="store_true", help="say what would change, and stop")
    importing.add_argument(
        "--columns",
        metavar="LIST",
        help="what columns hold, as in A:first_name,B:last_name,E:ignore",
    )
    importing.add_argument("--header-row", metavar="N", help="the header's row, or 0 for none")
    importing.add_argument("--encoding", help="utf-8, utf-16, cp1252, mac-roman or cp850")
    importing.add_argument("--date-order", metavar="ORDER", help="mdy or dmy, for 3/4/1990")
    # `import` is a keyword, so the module has another name.
    importing.set_defaults(command="importing")
    return parser


def _add_network_arguments(serve: argparse.ArgumentParser, web: argparse.ArgumentParser) -> None:
    port = _integer_between(0, 65535)
    web.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    web.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    serve.add_argument("--host", help="default: 127.0.0.1, or 0.0.0.0 with --lan")
    serve.add_argument("--port", type=port, help="default: 8000, or 8443 with --lan")
    lan = serve.add_argument_group("on the room's network")
    lan.add_argument("--lan", action="store_true", help="serve HTTPS to tablets and phones")
    lan.add_argument(
        "--name",
        action="append",
        default=[],
        help="a host name or address of this server; may be repeated (default: its address)",
    )
    lan.add_argument("--cert", type=Path, metavar="FILE", help="default: the room's own")
    lan.add_argument("--cert-key", type=Path, metavar="FILE", help="the private key of --cert")
    lan.add_argument(
        "--http-port", type=port, metavar="PORT", help="for the start page (default: 8000)"
    )


def _integer_between(minimum: int, maximum: int) -> Callable[[str], int]:
    """Return an argparse type that accepts whole numbers in this range."""

    def number(text: str) -> int:
        if not text.isdecimal() or not minimum <= int(text) <= maximum:
            raise argparse.ArgumentTypeError(f"give a number from {minimum} to {maximum}")
        return int(text)

    return number
